"""The Jinja environment of the pages."""

from datetime import date, datetime
from functools import cache, lru_cache, partial
from typing import Any

from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.functional import SimpleLazyObject
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined, pass_context
from jinja2.runtime import Context
from lucide.jinja import lucide
from markupsafe import Markup

from reminders.core.moments import Due, is_overdue, local_day
from reminders.services.entries import Entry
from reminders.wording import dates, labels
from todo_ai.web import days, notes, spans, stories


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    jinja = Environment(extensions=["jinja2.ext.i18n"], **options)
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        translation.gettext, translation.ngettext, newstyle=True, pgettext=translation.pgettext
    )
    jinja.globals |= {
        "_": _translated,
        "static": cache(static),
        "url": _url,
        "language": translation.get_language,
        "htmx_script": htmx_script,
        "icon": _icon,
        "labels": labels,
        "spans": spans,
        "stories": stories,
    }
    jinja.filters |= {
        "icon": _icon,
        "when": _when,
        "when_within": _when_within,
        "lateness": _lateness,
        "priority": lambda value: _priority(translation.get_language(), value),
        "local_day": _local_day,
        "day": _day,
        "markdown": notes.as_html,
    }
    jinja.tests["entry"] = lambda row: isinstance(row, Entry)
    return jinja


def csrf_once(request: HttpRequest) -> dict[str, object]:
    """Django masks the token afresh for each form, and the detail panel has a dozen."""
    return {"csrf_input": SimpleLazyObject(partial(csrf_input, request))}


def _translated(message: str, /, **values: object) -> Markup:
    """As Jinja's own `_`, but looked up once. A page has hundreds."""
    pattern, plain = _wording(translation.get_language(), message)
    return pattern % values if values else plain


@cache
def _wording(language: str, message: str) -> tuple[Markup, Markup]:
    pattern = Markup(translation.gettext(message))
    return pattern, Markup(str(pattern).replace("%%", "%"))


@cache
def _priority(language: str, value: int) -> str:
    return labels.priority(value)


@lru_cache(maxsize=8192)
def _url(name: str, *values: object) -> str:
    return reverse(name, args=values)


@cache
def _icon(name: str, size: int = 16) -> Markup:
    return Markup(lucide(name, size=size, aria_hidden="true"))


@pass_context
def _when(context: Context, due: date | datetime) -> str:
    user = context["user"]
    return dates.written(due, user.language, user.zone, context["now"])


@pass_context
def _when_within(context: Context, due: Due, day: date | None) -> str:
    """Under a heading that names its day, only the time is left to say."""
    zone = context["user"].zone
    if local_day(due, zone) != day:
        return _when(context, due)
    return f"{due.astimezone(zone):%H:%M}" if isinstance(due, datetime) else ""


@pass_context
def _local_day(context: Context, due: Due) -> date:
    return local_day(due, context["user"].zone)


@pass_context
def _day(context: Context, day: date, style: str) -> str:
    return days.named(day, style, context["user"].language)


@pass_context
def _lateness(context: Context, due: Due) -> str:
    zone, now = context["user"].zone, context["now"]
    if is_overdue(due, zone, now):
        return "overdue"
    return "today" if local_day(due, zone) == local_day(now, zone) else "later"
