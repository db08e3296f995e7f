from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from reminders.core.text import fold
from reminders.errors import InvalidError
from reminders.models import Change, Reminder, Todo, TodoList, User
from reminders.models.todos import OPEN
from reminders.services import todos, trash
from reminders.services.inputs import parse
from reminders.services.oversight import overseer
from reminders.services.todo_inputs import TodoPatch
from reminders.wording import labels
from todo_ai.admin.columns import badge, column, lines, related, shown
from todo_ai.admin.listing import belonging_to, one_of
from todo_ai.admin.people import by_person
from todo_ai.admin.site import site, visit_of
from todo_ai.admin.tables import ServiceForm, Table
from todo_ai.web.visits import Visit

RECENT = 10


class TodoForm(ServiceForm):
    title = forms.CharField(label=_("Title"))
    notes = forms.CharField(
        label=_("Notes"), widget=forms.Textarea({"rows": 3}), strip=False, required=False
    )
    day = forms.CharField(
        label=_("Due date"), widget=forms.TextInput({"type": "date"}), required=False
    )
    time = forms.CharField(
        label=_("Time"), widget=forms.TextInput({"type": "time"}), required=False
    )
    repeat = forms.CharField(
        label=_("Repeat"), help_text=_("A rule such as FREQ=WEEKLY;BYDAY=TU."), required=False
    )
    priority = forms.IntegerField(label=_("Priority"), min_value=0, max_value=10)
    assignee = forms.CharField(
        label=_("Assignee"), help_text=_("The username of someone on its list."), required=False
    )
    done = forms.BooleanField(label=_("Done"), required=False)
    version = forms.IntegerField(widget=forms.HiddenInput)
    renamed = {"due": "day"}

    def __init__(self, visit: Visit, row: Todo) -> None:
        super().__init__(visit, row)
        self.fields["time"].help_text = _("In its own zone, %s.") % row.timezone

    def stored(self) -> dict[str, Any]:
        todo: Todo = self.row
        return {
            "title": todo.title,
            "notes": todo.notes,
            "day": todo.due_date.isoformat() if todo.due_date else "",
            "time": todo.due_time.isoformat() if todo.due_time else "",
            "repeat": todo.repeat["rule"] if todo.repeat else "",
            "priority": todo.priority,
            "assignee": todo.assignee.username if todo.assignee else "",
            "done": todo.done_at is not None,
            "version": todo.version,
        }

    def apply(self) -> Any:
        patch = self.changed("title", "notes", "priority", "done")
        patch |= {name: text or None for name, text in self.changed("repeat", "assignee").items()}
        if self.changed("day", "time"):
            patch["due"] = self._due()
        checked = parse(TodoPatch, patch | {"version": self.cleaned_data["version"]})
        acting = overseer(self.visit.user, [self.row.list_id], self.row.timezone)
        todos.update(acting, {self.row.id: checked}, self.visit.now)
        return self.row

    def _due(self) -> str | None:
        day, time = self.cleaned_data["day"], self.cleaned_data["time"]
        if time and not day:
            raise InvalidError("day", str(_("Give a date with the time, or clear both.")))
        return f"{day}T{time}" if time else day or None


def _states() -> dict[str, tuple[Any, Q]]:
    return {
        "open": (_("Not done"), OPEN),
        "done": (_("Done"), Q(done_at__isnull=False, deleted_at=None)),
        "trash": (_("Trash"), Q(deleted_at__isnull=False)),
    }


def _state(todo: Todo) -> str:
    if todo.deleted_at:
        return badge(_("Trash"), "bad")
    return badge(_("Done"), "good") if todo.done_at else badge(_("Not done"), "plain")


def _coming_reminders(todo: Todo) -> str:
    coming = todo.reminders.filter(fire_at__isnull=False).select_related("user").order_by("fire_at")
    return lines(
        format_html("{} · {}", shown(each.fire_at), shown(each.user)) for each in coming[:RECENT]
    )


def _history(todo: Todo) -> str:
    def line(change: Change) -> str:
        names = ", ".join(labels.fields().get(name, name) for name in change.fields)
        made = change.change_set
        what = names if change.version > 1 else _("added it")
        return format_html("{} · {} · {}", shown(made.created), shown(made.user), what)

    return lines(
        map(line, todo.changes.select_related("change_set__user").order_by("-version")[:RECENT])
    )


def _acting_on(visit: Visit, rows: QuerySet[Todo]) -> User:
    return overseer(visit.user, [todo.list_id for todo in rows])


LIST, CREATOR = column(_("List"), "list"), column(_("Creator"), "creator")
STATE = column(_("State"), _state)


@admin.register(Todo, site=site)
class Todos(Table):
    names = (_("To-do"), _("To-dos"))
    about = _("A change here moves the reminders, and the to-do's history names you.")
    list_display = [
        column(_("Title"), "title"),
        STATE,
        column(_("Due"), "due"),
        LIST,
        CREATOR,
    ]
    prefetched = ["list", "creator"]
    list_filter = [
        by_person("creator"),
        belonging_to(_("List"), "list", TodoList, "list"),
        one_of(_("State"), "state", _states),
    ]
    search_help_text = _("Words of a title, notes or tags, or an id.")
    facts = [
        STATE,
        LIST,
        CREATOR,
        column(_("Parent"), "parent"),
        column(_("Next reminders"), _coming_reminders),
        column(_("History"), _history),
        column(_("See also"), lambda todo: related([Reminder], todo=todo.id)),
    ]
    actions = ["move_to_trash", "restore"]

    def matching(self, words: str) -> Q:
        each_word = (Q(search_text__contains=word) for word in fold(words).split()[:RECENT])
        return super().matching(words) | Q(*each_word)

    def buttons(self, row: Todo) -> list[str]:
        return ["restore" if row.deleted_at else "move_to_trash"]

    def form_for(self, row: Todo) -> type[ServiceForm] | None:
        return None if row.deleted_at else TodoForm

    @admin.action(description=_("Move to the trash"))
    def move_to_trash(self, request: HttpRequest, rows: QuerySet[Todo]) -> Any:
        visit, ids = visit_of(request), [todo.id for todo in rows if not todo.deleted_at]
        trash.delete(_acting_on(visit, rows), ids, visit.now)
        return _("Moved to the trash: %s.") % len(ids)

    @admin.action(description=_("Restore"))
    def restore(self, request: HttpRequest, rows: QuerySet[Todo]) -> Any:
        visit, ids = visit_of(request), [todo.id for todo in rows if todo.deleted_at]
        trash.restore(_acting_on(visit, rows), ids, visit.now)
        return _("Restored: %s.") % len(ids)
