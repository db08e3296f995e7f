"""What is exported comes back: whole from JSON, and as far as they can say from the others."""

import json
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from reminders.errors import InvalidError
from reminders.exchange import importing
from reminders.exchange.formats import own_json
from reminders.models import Membership, Reminder, Todo
from reminders.models.todos import PLACE
from reminders.services import orders
from tests.exports.downloads import download

# Every other column of a to-do must come back, including any that is added later.
GIVEN_ANEW = {"id", "list_id", "parent_id", "position", "version"}
TEXT = st.text(st.sampled_from("aZ 中🎂,;\"'\\=-<#@\u202e"), min_size=1, max_size=8)
DUES = ["2027-01-31", "2027-01-05T08:00:30", "2027-01-07T00:00Z", "2027-10-31T01:30Z", "1900-01-02"]
RULES = [
    "FREQ=MONTHLY",
    "FREQ=DAILY;COUNT=3",
    "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SA;UNTIL=20280101",
    "FREQ=HOURLY;INTERVAL=8",
    "FREQ=DAILY;X-WORKDAYS=CN",
    "FREQ=YEARLY;RSCALE=CHINESE",
]
EARLIER = st.integers(0, 5)
FIELDS = st.fixed_dictionaries(
    {"title": TEXT, "list": st.integers(0, 3)},
    optional={
        "notes": st.lists(TEXT).map("\n".join),
        "tags": st.lists(TEXT, max_size=3),
        "priority": st.integers(0, 10),
        "due": st.sampled_from(DUES),
        "repeat": st.sampled_from(RULES),
        "parent": EARLIER,
        "blocked_by": st.lists(EARLIER, max_size=2),
    },
)
EDITS = [
    {"repeat_from": "completion"},
    {"repeat_zone": "Europe/London"},
    {"paused": True},
    {"assignee": "ada"},
    {"assignee": "ben"},
    {"escalate": {"user": "ben", "after_minutes": 30}},
    {"nag_minutes": 0},
    {"nag_minutes": 15, "nag_times": 3},
    {"remind": []},
    {"remind": [{"before_minutes": 0}]},
    {"remind": [{"before_minutes": 90}, {"at": "2027-02-01T07:00"}, {"at": "2020-01-01T07:00"}]},
    {"following": True},
    {"muted": True},
]
STEPS = [
    *[("PATCH", "", edit) for edit in EDITS],
    *[("POST", action, {}) for action in ("complete/", "complete/", "skip/", "reopen/")],
    ("POST", "move/", {"due": "2027-02-03"}),
    ("POST", "snooze/", {"until": "2027-03-01T10:00"}),
    ("DELETE", "", None),
]
LIVES = st.lists(
    st.tuples(FIELDS, st.lists(st.sampled_from(STEPS), max_size=5)), min_size=2, max_size=6
)
SERIES = {"title": "Series", "list": 1, "due": DUES[1], "repeat": "FREQ=DAILY", "priority": 7}
FULL_LIVES = [
    (
        SERIES,
        [
            step
            for step in STEPS
            if step[2] not in ({"paused": True}, {"repeat_from": "completion"})
        ],
    ),
    (SERIES | {"notes": "a\r\nb ", "tags": ["b", "a"], "blocked_by": [0]}, STEPS[: len(EDITS)]),
    ({"title": "Last, until it is moved up", "list": 1}, []),
    ({"title": "Step", "list": 0, "parent": 0}, [("POST", "complete/", {})]),
]


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def live(person, shared, lives):
    """Through the API, which refuses the steps that make no sense."""
    twins = [person.post("lists/", name="Twin")["id"] for _ in range(2)]
    person.patch(f"lists/{twins[1]}/", following=True)
    lists, ids = [str(person.user.inbox.id), shared, *twins], [person.add("First")["id"]]
    for drawn, steps in lives:
        fields = drawn | {"list": lists[drawn["list"]]}
        fields["blocked_by"] = [ids[number % len(ids)] for number in drawn.get("blocked_by", [])]
        if "parent" in drawn:
            fields["parent"] = ids[drawn["parent"] % len(ids)]
            del fields["list"]
        response = person.request("POST", "todos/", fields)
        if response.status_code == 201:
            ids.append(response.json()["id"])
            for method, action, body in steps:
                person.request(method, f"todos/{ids[-1]}/{action}", body)
    tops = Todo.objects.filter(list=shared, parent=None, deleted_at=None).order_by("-id")
    orders.arrange(person.user, [todo.id for todo in tops])


def stored(user):
    """Straight from the tables, with places for ids."""
    lists = list(Membership.objects.filter(user=user).order_by("list"))
    todos = list(Todo.objects.order_by("list", PLACE))
    place = {todo.id: number for number, todo in enumerate(todos)}
    columns = [f.attname for f in Todo._meta.concrete_fields if f.attname not in GIVEN_ANEW]

    def facts(todo):
        mine = todo.reminders.filter(user=user, kind="deadline").first() or Reminder()
        return {name: getattr(todo, name) for name in columns} | {
            "list": [each.list_id for each in lists].index(todo.list_id),
            "parent": place.get(todo.parent_id),
            "blocked_by": sorted(place[each.blocker_id] for each in todo.blockers.all()),
            "tags": [tag.name for tag in todo.tags.order_by("id")],
            "record": list(todo.occurrences.order_by("id").values_list(*RECORD)),
            "mine": (mine.rules, mine.following, mine.muted, mine.snoozed_until),
        }

    found = {(place[todo.id], name): value for todo in todos for name, value in facts(todo).items()}
    return found | {"lists": [(each.list.name, each.following) for each in lists]}


RECORD = ("due", "state", "change_set__created", "change_set__user")


def bring_in(person, data, name="export.json"):
    return importing.run(person.user, name, data, timezone.now())


def there_and_back(owner, shared, clock, lives):
    """The file that made the journey."""
    with taken_back():
        clock.set("2027-01-06T16:00:00.25")
        live(owner, shared, lives)
        before, data = stored(owner.user), download(owner, "json")
    with taken_back():
        clock.skip(hours=1)
        assert bring_in(owner, data).skipped == []
        assert stored(owner.user) == before
    return json.loads(data)


def test_every_field_of_the_json_comes_back(owner, shared, clock):
    todos = there_and_back(owner, shared, clock, FULL_LIVES)["todos"]
    assert set().union(*todos) == set(own_json.TodoPart.model_fields)


@pytest.mark.standalone
@settings(max_examples=10, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(lives=LIVES)
def test_json_comes_back_with_nothing_lost(owner, shared, clock, lives):
    there_and_back(owner, shared, clock, lives)


@pytest.fixture
def household(owner, shared):
    trip = owner.add("=Trip; 旅行", list=shared, notes='One, "two"\n- three\n=four\nC:\\New')
    owner.add("Pack", parent=trip["id"], tags=["家", "bag"], priority=7, due="2027-01-08")
    owner.add("Go", blocked_by=[trip["id"]], due="2027-01-08T15:00:30", priority=3)
    owner.add("Leads", due="2027-01-09", remind=[{"before_minutes": 1440}], priority=9)
    owner.add("Fixed", due="2027-01-09T00:00", remind=[{"at": "2027-01-08T12:00"}])
    owner.add("Silent", due="2027-01-09", remind=[])
    owner.add("Water", due="2027-01-07", repeat="FREQ=DAILY;INTERVAL=3", repeat_from="completion")
    owner.add("Moon", due="2027-09-15", repeat="FREQ=YEARLY;RSCALE=CHINESE")
    owner.add("Dose", due="2027-01-07T06:00", repeat="FREQ=HOURLY;INTERVAL=8")
    owner.add("Work", due="2027-01-07T09:00", repeat="FREQ=DAILY;X-WORKDAYS=CN")
    owner.do("complete", owner.add("Finished", priority=5))


@pytest.mark.parametrize("format", ["json", "ics", "csv"])
def test_each_format_adds_nothing_here_and_the_same_elsewhere(owner, outsider, household, format):
    def seen_by(person):
        todos = person.get("todos/?state=all")["results"]
        titles = {todo["id"]: todo["title"] for todo in todos}
        names = ["notes", "list_name", "tags", "priority", "due", "repeat", "repeat_from"]
        names += ["repeat_zone", "created", "done_at"]
        names += [] if format == "csv" else ["remind", "next_reminder"]
        for todo in todos:
            todo["links"] = [titles.get(each) for each in (todo["parent"], *todo["blocked_by"])]
        return {(todo["title"], name): todo[name] for todo in todos for name in (*names, "links")}

    data, before = download(owner, format), seen_by(owner)
    assert bring_in(owner, data, f"export.{format}").created == 0
    assert seen_by(owner) == before
    assert bring_in(outsider, data, f"export.{format}").skipped == []
    assert seen_by(outsider) == before


def test_an_own_export_makes_no_copy_of_an_empty_list_that_is_only_viewed(owner, teammate, shared):
    owner.patch(f"lists/{shared}/members/ben/", role="viewer")
    before = teammate.get("lists/")
    bring_in(teammate, download(teammate, "json"))
    assert teammate.get("lists/") == before


def file_of(*todos, version=1):
    return json.dumps({"format": "todo-ai", "version": version, "todos": todos}).encode()


@pytest.mark.standalone
def test_a_bad_todo_is_reported_and_the_rest_are_read(owner):
    todos = [{"title": "Good"}, {"title": "A", "due": "8/1/2027"}, {"title": "B", "nots": ""}, 7]
    report = bring_in(owner, file_of(*todos))
    assert owner.titles() == ["Good"]
    assert [(each.where, each.why[:5]) for each in report.skipped] == [
        ("to-do 2", "due: "),
        ("to-do 3", "nots:"),
        ("to-do 4", "This "),
    ]


@pytest.mark.standalone
def test_a_later_version_is_refused(owner):
    with pytest.raises(InvalidError, match="newer version"):
        bring_in(owner, file_of({"title": "From the future"}, version=2))
