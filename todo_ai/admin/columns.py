"""What the admin shows of a row. Only what a column names is ever shown, so no secret is."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from operator import attrgetter
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from reminders.models import TodoList, User

Column = Callable[[Any], str]

NOTHING = "—"
CELL_LENGTH = 80


def column(label: Any, read: str | Callable[[Any], object], *, short: bool = False) -> Column:
    """`read` is an attribute's path, or a function of the row."""
    value_of = attrgetter(read) if isinstance(read, str) else read

    @admin.display(description=label)
    def cell(row: Model) -> str:
        text = shown(value_of(row))
        return format_html('<span class="short">{}</span>', text) if short else text

    return cell


def shown(value: object) -> str:
    match value:
        case None | "" | False:
            return NOTHING
        case True:
            return _("Yes")
        case datetime():
            return format_html("<time>{}</time>", f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}")
        case date():
            return format_html("<time>{}</time>", value.isoformat())
        case User(chat_of_id=int(list_id)):
            return link(reverse("admin:reminders_todolist_change", args=[list_id]), _("Group chat"))
        case Model():
            return link(url_of(value), Truncator(name_of(value)).chars(CELL_LENGTH))
    return str(value)


def name_of(row: Model) -> str:
    return _("Inbox") if isinstance(row, TodoList) and row.inbox_of_id else str(row)


def url_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def table_url(model: type[Model], **filters: object) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{url}?{urlencode(filters)}" if filters else url


def link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def related(models: Iterable[type[Model]], **filters: object) -> str:
    """Links to other tables, narrowed to one row's."""
    links = ((link(table_url(each, **filters), each._meta.verbose_name_plural),) for each in models)
    return format_html_join(" · ", "{}", links)


def lines(items: Iterable[object]) -> str:
    return format_html_join("", "<div>{}</div>", ((each,) for each in items))


def badge(text: object, tone: str) -> str:
    """`tone` is good, bad or plain."""
    return format_html('<span class="badge {}">{}</span>', tone, text)


def code(text: str) -> str:
    return format_html("<code>{}</code>", text) if text else ""


def message_kinds() -> dict[str, str]:
    return {
        "todo": _("One to-do in a list"),
        "todo_count": _("Count of to-dos"),
        "deadline": _("Due reminder"),
        "unblocked": _("No longer blocked"),
        "morning": _("Morning message"),
        "bundle": _("Several at once"),
        "assigned": _("Assignment"),
        "nudge": _("Nudge"),
        "escalation": _("Escalation"),
        "notice": _("Destination paused"),
        "confirm": _("Address confirmation"),
        "test": _("Test message"),
        "receipt": _("Assistant's receipt"),
    }
