from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from reminders.services.inputs import ID_PATTERN
from todo_ai.api.schema import Schema
from todo_ai.metrics import Metrics
from todo_ai.web import problems, public


class IdConverter(IntConverter):
    regex = ID_PATTERN


register_converter(IdConverter, "id")

urlpatterns = [
    path("api/v1/", include("todo_ai.api.urls")),
    path("api/schema/", Schema.as_view(), name="schema"),
    path("api/docs/", public.api_docs, name="api-docs"),
    path("metrics", Metrics.as_view()),
    path("healthz", public.health),
    path("admin/", include("todo_ai.admin.urls")),
    path("", include("todo_ai.web.urls")),
    path("", include("todo_ai.web.account.urls")),
    path("", include("todo_ai.web.reach.urls")),
    path("", include("todo_ai.web.imports")),
    path("", include("todo_ai.web.exports")),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
