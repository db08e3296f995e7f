"""Moving in from another app."""

from django.urls import path
from rest_framework.parsers import MultiPartParser

from reminders.exchange import importing
from reminders.exchange.importing import Options, Report, history, undoing
from reminders.exchange.importing.history import ImportView
from reminders.exchange.importing.undoing import UndoneImport
from reminders.services.paging import Page, PageQuery
from todo_ai.api.endpoint import Call, Endpoint, operation
from todo_ai.uploads import Upload


class Imports(Endpoint):
    parser_classes = [MultiPartParser]

    @operation(query=PageQuery, answer=Page[ImportView])
    def get(self, call: Call, query: PageQuery) -> Page[ImportView]:
        return history.all_of(call.user, query, call.now)

    @operation(form=Options, answer=Report)
    def post(self, call: Call, upload: Upload, options: Options) -> Report:
        """The format is recognised from the content. Sending a file again adds nothing."""
        return importing.run(call.user, upload.name, upload.data, call.now, options)


class Import(Endpoint):
    @operation(answer=ImportView)
    def get(self, call: Call, id: int) -> ImportView:
        return history.get(call.user, id, call.now)


class UndoImport(Endpoint):
    ignores_key = True  # It is long, takes turns with other writers, and is safe to repeat.

    @operation(answer=UndoneImport)
    def post(self, call: Call, id: int) -> UndoneImport:
        """Erases what it added, but for what has been changed since."""
        return undoing.undo(call.user, id, call.now)


urlpatterns = [
    path("imports/", Imports.as_view()),
    path("imports/<id:id>/", Import.as_view()),
    path("imports/<id:id>/undo/", UndoImport.as_view()),
]
