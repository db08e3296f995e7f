"""Where the admin is served. Importing a table's module registers it."""

from django.urls import include, path

from todo_ai.admin import engine, health, lists, log, people, todos, tools, wording, workdays  # noqa: F401
from todo_ai.admin.site import site

pages = [
    path("", site.view_of(health.health), name="index"),
    path("wording/", site.view_of(wording.overview), name="wordings"),
    path("wording/<slug:template>/", site.view_of(wording.editor), name="wording"),
    *site.get_urls(),
]

urlpatterns = [path("", include((pages, "admin")))]
