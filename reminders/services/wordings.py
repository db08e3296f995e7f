"""An admin's overrides of the default wording."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field

from reminders.models import User, WordingOverride
from reminders.services.access import require_admin
from reminders.services.inputs import Input
from reminders.wording import Subject, Wording, overrides
from reminders.wording.facts import MessageFacts

SAMPLE_TITLES = {"en": ("Pay the rent", "Water the plants"), "zh-hans": ("交房租", "给花浇水")}
ABOUT_ONE_TODO = ("todo", "deadline", "unblocked")


def _known(template: str) -> str:
    if template not in overrides.PLACEHOLDERS:
        expected = ", ".join(overrides.PLACEHOLDERS)
        raise ValueError(_("This must be %(expected)s.") % {"expected": expected})
    return template


class Override(Input):
    """A blank `source` means the default."""

    channel: Literal["standard", "mobile", "voice"]
    language: Literal["en", "zh-hans"]
    template: Annotated[str, AfterValidator(_known)]
    source: Annotated[str, Field(max_length=overrides.LONGEST_SOURCE)] = ""


def preview(user: User, fields: Override, now: datetime) -> list[str]:
    """How it reads in a few different cases. Raises `InvalidError` as saving would."""
    require_admin(user)
    others = dict(overrides.stored())
    others.pop((fields.channel, fields.language, fields.template), None)
    wording = Wording(fields.channel, fields.language, user.zone, now, others)
    texts = [
        overrides.render(fields.template, fields.source, facts)
        if fields.source.strip()
        else wording.render(fields.template, facts)
        for facts in _samples(wording, fields.template, user.username)
    ]
    return list(dict.fromkeys(texts))


def save(user: User, fields: Override, now: datetime) -> None:
    preview(user, fields, now)
    which = fields.model_dump(exclude={"source"})
    if fields.source.strip():
        WordingOverride.objects.update_or_create(**which, defaults={"source": fields.source})
    else:
        WordingOverride.objects.filter(**which).delete()


def _samples(wording: Wording, template: str, username: str) -> Iterator[MessageFacts]:
    rent, plants = SAMPLE_TITLES[wording.language]
    hour = wording.now.replace(minute=0, second=0, microsecond=0)
    soon, past = hour + timedelta(hours=2), hour - timedelta(days=1)
    coming, undated = Subject(0, rent, 0, soon, reminder=soon), Subject(0, plants, 0, None)
    overdue = Subject(0, rent, 9, past, nag=12, nags=12, assignee=username)
    for todos, late in (([coming], False), ([undated], False), ([overdue, undated], True)):
        facts = wording.facts(todos[:1] if template in ABOUT_ONE_TODO else todos)
        facts.late, facts.sender, facts.done = late, username, "added"
        yield facts
