"""Which due reminders still have something to say."""

from collections.abc import Mapping, Sequence

from django.db.models import Exists, F, OuterRef, Q

from reminders.engine.claims import DueReminder, Person
from reminders.models import Reminder
from reminders.models.todos import is_blocked


def ringing(due: Sequence[DueReminder], people: Mapping[int, Person]) -> list[DueReminder]:
    moot = _overtaken([each for each in due if each.kind not in ("deadline", "morning")])
    return [
        each
        for each in due
        if each.still_holds and people[each.user_id].is_active
        if not each.fired_already and each.id not in moot
    ]


def _overtaken(news: Sequence[DueReminder]) -> set[int]:
    """Those that ring once and are no longer true, or whose person has muted the to-do."""
    if not news:
        return set()
    theirs = Reminder.objects.filter(
        todo=OuterRef("todo"), user=OuterRef("user"), kind=Reminder.Kind.DEADLINE
    )
    listening = Exists(theirs.filter(active=True))
    true = (
        Q(~is_blocked("todo"), listening, kind="unblocked")
        | Q(listening, kind__in=["assigned", "nudge"], todo__assignee=F("user"))
        | Q(~Exists(theirs.filter(muted=True)), kind="escalation", todo__escalate_to=F("user"))
    )
    ids = {each.id for each in news}
    return ids - set(Reminder.objects.filter(true, id__in=ids).values_list("id", flat=True))
