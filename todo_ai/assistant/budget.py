"""Each person's daily tokens. The day is the server's, so changing zone buys no second one."""

from datetime import date

from django.db import connection
from django.db.models import QuerySet

from reminders.models import User
from reminders.models.prepared import Prepared, given
from todo_ai.assistant.models import DailyUse
from tools.runtime import unflushed

_SPEND = """
    INSERT INTO assistant_dailyuse AS used (user_id, day, tokens) VALUES (%s, %s, %s)
    ON CONFLICT (user_id, day) DO UPDATE SET tokens = used.tokens + excluded.tokens
"""


@Prepared
def _spent() -> QuerySet[DailyUse, tuple[int]]:
    return DailyUse.objects.filter(user=given("user"), day=given("day")).values_list("tokens")


def spent(user: User, day: date) -> int:
    return sum(tokens for (tokens,) in _spent(user=user.id, day=day.isoformat()))


def spend(user: User, day: date, tokens: int) -> None:
    with unflushed.atomic(), connection.cursor() as cursor:
        cursor.execute(_SPEND, [user.id, day.isoformat(), tokens])
