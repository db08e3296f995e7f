"""The admin's first page: whether reminders are going out, and on time."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from reminders.core.moments import GRACE
from reminders.errors import RefusedError
from reminders.models import Delivery, Destination, Heartbeat, LedgerEntry, Reminder
from reminders.services import destinations
from todo_ai import vitals
from todo_ai.admin import probes
from todo_ai.admin.columns import shown, table_url
from todo_ai.admin.site import page
from todo_ai.web import problems
from todo_ai.web.visits import Visit

SILENT_AFTER = timedelta(seconds=45)
HOURS = 24
FAILING_SHOWN = 10
# The chart's scale is logarithmic, from the first of these to the second.
LEAST_SECONDS, MOST_SECONDS = 0.01, 3600
GRID_SECONDS = (0.1, 1, 10, 60, 600)


@dataclass
class Sign:
    name: str
    value: object
    note: str
    is_bad: bool
    url: str | None = None


def health(visit: Visit) -> HttpResponse:
    this_hour = timezone.localtime(visit.now).replace(minute=0, second=0, microsecond=0)
    failing = destinations.failing().prefetch_related("user")
    return page(
        visit,
        "admin/health.html",
        _("Health"),
        signs=[_scheduler(visit.now), *_backlog(visit.now)],
        hours=vitals.lateness(this_hour.astimezone(UTC) - (HOURS - 1) * vitals.HOUR, HOURS),
        grid=GRID_SECONDS,
        late_after=GRACE.total_seconds(),
        failing=list(failing[:FAILING_SHOWN]),
        all_failing=table_url(Destination, state="failing"),
        mail_host=settings.EMAIL_HOST if settings.MAIL_IS_SET_UP else None,
        model_name=settings.MODEL.name if settings.MODEL else None,
        address=visit.form.get("address", ""),
        results=_probe(visit),
        height=_height,
        seconds=_seconds,
        shown=shown,
    )


def _probe(visit: Visit) -> dict[str, tuple[str, str]]:
    """The tone and words of the test that was asked for, by its name."""
    probe = {
        "mail": lambda: probes.try_mail(visit.form.get("address", "").strip()),
        "model": lambda: probes.try_model(visit.user),
    }.get(name := visit.form.get("test", ""))
    try:
        return {name: ("good", probe())} if probe else {}
    except RefusedError as refusal:
        return {name: ("bad", problems.in_words(refusal))}


def _scheduler(now: datetime) -> Sign:
    beat = Heartbeat.objects.filter(role="scheduler").first()
    if beat is None:
        return Sign(_("Scheduler"), _("Never seen"), _("Nothing fires until one is started."), True)
    silent = now - beat.seen > SILENT_AFTER
    note = _("Last seen %s ago.") % _seconds((now - beat.seen).total_seconds())
    return Sign(_("Scheduler"), _("Stopped") if silent else _("Running"), note, silent)


def _backlog(now: datetime) -> list[Sign]:
    backlog, patience = vitals.backlog(now), GRACE.total_seconds()
    waited = _("The oldest has waited %s.") % _seconds(backlog.waited)
    return [
        Sign(
            _("Reminders waiting"),
            backlog.reminders,
            waited if backlog.reminders else _("None is waiting to fire."),
            backlog.waited > patience,
            table_url(Reminder, state="due"),
        ),
        Sign(
            _("Deliveries waiting"),
            backlog.deliveries,
            _("Being sent or to be retried: %s.") % (backlog.unsent - backlog.deliveries),
            backlog.delivery_waited > patience,
            table_url(Delivery, state="pending"),
        ),
        Sign(
            _("Reminders set aside"),
            backlog.set_aside,
            _("After an error. Tried again hourly."),
            backlog.set_aside > 0,
            table_url(Reminder, state="aside"),
        ),
        Sign(
            _("Unknown outcomes"),
            backlog.unknown_calls,
            _("Tool calls for you to reconcile."),
            backlog.unknown_calls > 0,
            table_url(LedgerEntry, state="unknown"),
        ),
    ]


def _height(seconds: float) -> float:
    """As a percentage of the chart. An hour that had messages always shows."""
    share = math.log(max(seconds / LEAST_SECONDS, 1), MOST_SECONDS / LEAST_SECONDS)
    return round(min(max(share * 100, 2), 100), 1)


def _seconds(seconds: float) -> str:
    if seconds >= 3600:
        return _("%s h") % f"{seconds / 3600:.0f}"
    if seconds >= 60:
        return _("%s min") % f"{seconds / 60:.0f}"
    return _("%s s") % f"{round(max(seconds, 0), 2):.2g}"
