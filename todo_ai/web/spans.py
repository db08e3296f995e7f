"""Lengths of time in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reminders.wording.labels import MINUTES_IN_AN_HOUR


def length(minutes: int) -> str:
    hours, rest = divmod(minutes, MINUTES_IN_AN_HOUR)
    if rest:
        return ngettext("%s minute", "%s minutes", minutes) % minutes
    return ngettext("%s hour", "%s hours", hours) % hours


def nagging(minutes: int) -> str:
    return _("Every %s until done") % length(minutes)
