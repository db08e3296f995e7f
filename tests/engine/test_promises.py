"""Whatever people do, and in whatever order, `next_reminder` is when they next hear of a to-do."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from reminders.engine.claims import earliest_firing
from reminders.engine.firing import fire_batch
from reminders.models import Notification, User
from reminders.services import peace, todo_views

STEPS = 15
QUIET_HOURS = [None, {"start": "22:00", "end": "08:00"}, {"start": "17:00", "end": "10:00"}]
REPEATS = [None, None, "FREQ=DAILY", "FREQ=HOURLY;INTERVAL=3", "FREQ=DAILY;BYHOUR=6,12,23"]
ZONES = ["Asia/Shanghai", "Asia/Tokyo", "Europe/London"]


class Household:
    """Two people do things at random to one to-do. What is refused changes nothing."""

    def __init__(self, seed, people, list_id, clock):
        self.dice, self.people, self.clock = random.Random(seed), people, clock
        self.story, self.seen = [], set()
        self.todo = people[0].add(list=list_id, following=True, **self.timing())
        for person in people:
            person.patch("me/", quiet_hours=self.dice.choice(QUIET_HOURS), nag_times=3)

    def soon(self):
        minutes = self.dice.choice([0, 30, 120, 420, 660, 840, 1200, 2000])
        return (timezone.now() + timedelta(minutes=minutes)).isoformat()

    def timing(self):
        due = self.dice.choice([self.soon(), self.soon(), self.soon()[:10]])
        return {"due": due, "repeat": self.dice.choice(REPEATS[: None if "T" in due else 3])}

    def act(self):
        pick, path = self.dice.choice, f"todos/{self.todo['id']}/"
        rules = [{"before_minutes": 0}, {"before_minutes": 240}, {"at": self.soon()}]
        request = pick(
            [
                ("PATCH", path, self.timing()),
                ("PATCH", path, {"remind": self.dice.sample(rules, pick([1, 2]))}),
                ("PATCH", path, {"nag_minutes": pick([None, 0, 45, 200])}),
                ("PATCH", path, {"assignee": pick([None, "ada", "ben"])}),
                ("PATCH", path, {"escalate": {"user": "ada", "after_minutes": 50}}),
                ("PATCH", path, {"muted": pick([True, False, False])}),
                ("POST", f"{path}snooze/", {"until": self.soon()}),
                ("POST", f"{path}reopen/", {}),
                ("POST", "tools/complete-todos/", {"ids": [self.todo["id"]]}),
                ("POST", "tools/undo/", {}),
                ("PATCH", "me/", {"quiet_hours": pick(QUIET_HOURS)}),
                ("PATCH", "me/", {"paused_until": pick([None, self.soon()])}),
                ("PATCH", "me/", {"nag_minutes": pick([None, 90])}),
                ("PATCH", "me/", {"morning": pick(["07:00", "09:00", "11:00"])}),
                ("PATCH", "me/", {"timezone": pick(ZONES)}),
            ]
        )
        person = pick(self.people)
        self.story.append(f"{timezone.now()} {person.name} {request}")
        assert person.request(*request).status_code < 500

    def wait(self):
        """With the server up, or now and then down until the end."""
        end = timezone.now() + timedelta(minutes=self.dice.choice([1, 40, 150, 400]))
        down = self.dice.random() < 0.15
        while (moment := end if down else max(earliest_firing(), timezone.now())) <= end:
            self.clock.set(moment.isoformat())
            self.fire()
            if down:
                break
        self.clock.set(end.isoformat())

    def fire(self):
        now, people = timezone.now(), User.objects.all()
        before = {each: todo_views.get(each, [int(self.todo["id"])], now)[0] for each in people}
        fire_batch(now)
        new = list(Notification.objects.exclude(id__in=self.seen))
        self.seen |= {each.id for each in new}
        for person, todo in before.items():
            kinds = [each.kind for each in new if each.user_id == person.id and each.todo_ids]
            promise = todo.next_reminder
            self.story.append(f"{now} {person} was promised {promise} and got {kinds}")
            story, quiet = "\n".join(self.story), peace.of(person)
            assert kinds.count("deadline") <= 1, story
            assert not (kinds and (quiet.is_paused(now) or todo.done or todo.muted)), story
            if promise is None or promise > now:
                assert "deadline" not in kinds, story
            elif promise == now or quiet.release(now) == now:
                assert kinds, story


@pytest.mark.parametrize("seed", range(3))
def test_a_promise_is_kept(owner, teammate, shared, clock, seed):
    household = Household(seed, [owner, teammate], shared, clock)
    for _ in range(STEPS):
        household.act()
        household.wait()
