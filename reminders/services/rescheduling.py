"""Moving everything that is overdue."""

from datetime import datetime

from reminders.core.moments import local_day
from reminders.models import Role, User
from reminders.services import finding, repeats
from reminders.services.access import Access
from reminders.services.finding import TodoQuery
from reminders.services.turns import in_turns


def overdue_to_today(user: User, now: datetime) -> int:
    """Each keeps its time of day. Gives how many the person was allowed to move."""
    access = Access(user)
    writable = [list_id for list_id, role in access.roles.items() if role != Role.VIEWER]
    overdue = finding.matching(access, TodoQuery(view="earlier"), now).filter(list__in=writable)
    ids = list(overdue.values_list("id", flat=True))
    for some in in_turns(ids):
        repeats.move(user, dict.fromkeys(some, local_day(now, user.zone)), now)
    return len(ids)
