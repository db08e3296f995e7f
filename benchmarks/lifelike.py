"""`python -m benchmarks.lifelike COUNT SEED` gives ada that many to-dos of every kind.

Half are open. There are subtasks, dependencies, repeats, notes, skewed tags and lists, and a
teammate. They are saved through the services, and nothing is tidied afterwards.
"""

import sys
from datetime import datetime, timedelta
from random import Random
from typing import Any

from todo_ai.startup import set_up_django

set_up_django()

from django.utils import timezone  # noqa: E402

from reminders.models import User  # noqa: E402
from reminders.services import lists, members, todos, trash  # noqa: E402
from reminders.services.inputs import parse  # noqa: E402
from reminders.services.todo_inputs import NewTodo  # noqa: E402

VERBS = ("Call", "Book", "Renew", "Pay", "Review", "Order", "Return", "整理", "预约", "提交")
THINGS = ("the dentist", "insurance", "slides", "train tickets", "rent", "tyres", "报销单", "体检")
TAGS = ("work", "home", "errand", "money", "健康", *(f"project{n}" for n in range(25)))
RULES = ("FREQ=DAILY", "FREQ=WEEKLY", "FREQ=WEEKLY;INTERVAL=2", "FREQ=MONTHLY", "FREQ=YEARLY")
LISTS, SHARED_LISTS = 12, 3


def main(count: int, seed: int) -> None:
    ada, now, chance = User.objects.get(username="ada"), timezone.now(), Random(seed)
    list_ids = [lists.create(ada, lists.NewList(name=f"Area {n}")) for n in range(LISTS)]
    for list_id in list_ids[:SHARED_LISTS]:
        members.add(ada, list_id, members.NewMember(user="bob"), now)
    batch = min(count // 10, 500)
    still_open: list[int] = []
    for _ in range(count // batch):
        wanted = [_fields(chance, list_ids, still_open, now) for _ in range(batch)]
        ids = todos.add(ada, [parse(NewTodo, fields) for fields in wanted], now)
        tops = [each for each, fields in zip(ids, wanted, strict=True) if "list" in fields]
        binned = {each for each in tops if chance.random() < 0.04}
        if binned:
            trash.delete(ada, binned, now)
        done = {each for each, fields in zip(ids, wanted, strict=True) if fields.get("done")}
        still_open = sorted(set(tops) - binned - done)


def _fields(
    chance: Random, list_ids: list[int], still_open: list[int], now: datetime
) -> dict[str, Any]:
    def skewed(choices: Any) -> Any:
        return chance.choices(choices, [1 / (1 + n) for n in range(len(choices))])[0]

    title = f"{chance.choice(VERBS)} {chance.choice(THINGS)} {chance.randrange(10**6)}"
    fields: dict[str, Any] = {
        "title": title,
        "notes": f"{title}. " * chance.choice([0, 0, 0, 2, 20]),
        "priority": chance.choice([0, 0, 0, 0, 3, 5, 7, 9]),
        "tags": [skewed(TAGS) for _ in range(chance.choice([0, 0, 1, 2]))],
        "done": chance.random() < 0.46,
    }
    if still_open and chance.random() < 0.1:
        fields["parent"] = str(chance.choice(still_open))
    else:
        list_id = skewed(list_ids)
        fields["list"] = str(list_id)
        if list_id in list_ids[:SHARED_LISTS]:
            fields["assignee"] = chance.choice([None, None, None, "ada"])
        if still_open and chance.random() < 0.05:
            fields["blocked_by"] = [str(chance.choice(still_open))]
    days = chance.choices([-chance.randint(1, 200), 0, chance.randint(2, 200), None], [3, 1, 9, 7])
    if days[0] is not None:
        day = (now + timedelta(days=days[0])).date().isoformat()
        fields["due"] = f"{day}T{chance.randint(7, 21):02}:30" if days[0] % 2 else day
        if days[0] > 0 and not fields["done"] and chance.random() < 0.1:
            fields["repeat"] = chance.choice(RULES)
    return fields


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
