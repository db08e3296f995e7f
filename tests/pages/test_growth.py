"""A view's work must not grow with what it does not show. SQLite counts that work exactly."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from reminders.models import ChangeSet, Occurrence, Tag, Todo
from tests.pages.using import Tab

pytestmark = [
    pytest.mark.standalone,
    pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's steps"),
]


def steps_for(tab, path):
    counted = []
    connection.connection.set_progress_handler(lambda: counted.append(1), 10)
    try:
        tab.get(path)
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(counted)


def test_ten_times_the_data_takes_no_more_work(owner, shared, clock):
    tab, now = Tab(owner), timezone.now()
    series = owner.add(due="2027-01-06", repeat="FREQ=DAILY")
    owner.do("complete", series)
    common = {"list_id": shared, "assignee": owner.user, "created": now}

    def make(count, **fields):
        return Todo.objects.bulk_create(Todo(**common, **fields) for _ in range(count))

    def work_after_adding(count):
        todos = make(count)
        for number, todo in enumerate(todos):
            todo.set_due(now.date() + timedelta(days=number % 40 - 10), "Asia/Shanghai")
        Todo.objects.bulk_update(todos, ["due_date", "due_order"])
        Todo.objects.bulk_create(Todo(**common, parent=todo) for todo in todos)
        make(count, done_at=now)
        make(count, deleted_at=now)
        tag = {"name": "a", "folded": "a", "open_on": shared}
        Tag.objects.bulk_create(Tag(todo=todo, **tag) for todo in todos + make(count))
        assert len(owner.titles("tag=a")) == 50
        ticks = ChangeSet.objects.bulk_create(ChangeSet(created=now) for _ in range(count))
        tick = {"todo_id": series["id"], "due": "2027-01-05", "state": "done"}
        Occurrence.objects.bulk_create(Occurrence(change_set=each, **tick) for each in ticks)
        # Not Today or the month: to allow for zones, they pass over the day before in the index.
        paths = ["/upcoming/", "/assigned/", "/done/", "/trash/", "/search/"]
        return {
            path: steps_for(tab, path) for path in (*paths, f"/lists/{shared}/", "/tagged/?tag=a")
        }

    few, many = work_after_adding(300), work_after_adding(2700)
    assert {path: (few[path], many[path]) for path in few if many[path] > 1.5 * few[path]} == {}
