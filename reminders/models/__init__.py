from reminders.models import calendars, imports
from reminders.models.accounts import ApiToken, Invitation, SignInAttempt, User
from reminders.models.bookkeeping import Heartbeat, Installation, LedgerEntry, Tally
from reminders.models.history import Change, ChangeSet
from reminders.models.lists import Membership, Role, TodoList
from reminders.models.messages import (
    Channel,
    Delivery,
    Destination,
    FailedAttempt,
    Lane,
    Notification,
    RateUse,
    WordingOverride,
)
from reminders.models.repeats import Occurrence, Workday
from reminders.models.schedule import Firing, Hold, Reminder
from reminders.models.todos import Dependency, Tag, Todo

__all__ = [
    "ApiToken",
    "Change",
    "ChangeSet",
    "Channel",
    "Delivery",
    "Dependency",
    "Destination",
    "FailedAttempt",
    "Firing",
    "Heartbeat",
    "Hold",
    "Installation",
    "Invitation",
    "Lane",
    "LedgerEntry",
    "Membership",
    "Notification",
    "Occurrence",
    "RateUse",
    "Reminder",
    "Role",
    "SignInAttempt",
    "Tag",
    "Tally",
    "Todo",
    "TodoList",
    "User",
    "WordingOverride",
    "Workday",
    "calendars",
    "imports",
]
