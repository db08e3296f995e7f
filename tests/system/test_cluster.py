"""Separate processes on PostgreSQL and Redis, with real Celery workers."""

import signal
import time
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from reminders.engine.tasks import fire_due_reminders
from tests.support.servers import eventually, in_seconds


@pytest.fixture
def ada(cluster, receiver):
    cluster.start("web")
    ada = cluster.person()
    ada.webhook(receiver.url)
    return ada


def ring(ada, receiver, title):
    ada.add(title, due=in_seconds(1).isoformat())
    eventually(lambda: any(title in each.body["text"] for each in receiver.requests), 30)


def test_two_schedulers_and_two_workers_send_one_morning_message(cluster, ada, receiver):
    for role in ("scheduler", "scheduler", "worker"):
        cluster.start(role)
    ada.add(priority=9)
    soon = datetime.now(UTC) + timedelta(hours=8, seconds=3)
    ada.patch("me/", morning=f"{soon:%H:%M:%S}")
    receiver.wait_for(1)
    ring(ada, receiver, "Afterwards")
    assert [each.body["kind"] for each in receiver.requests] == ["morning", "deadline"]
    assert [len(each["deliveries"]) for each in ada.feed()] == [1, 1]


def test_a_task_that_the_broker_repeats_sends_one_message(cluster, ada, receiver, redis):
    from todo_ai.celery import QUEUE, app

    ada.add(due=in_seconds(0).isoformat())
    with app.connection_for_write(redis.url) as broker:
        app.send_task(fire_due_reminders.name, connection=broker)
    redis.client.lpush(QUEUE, redis.client.lindex(QUEUE, 0))
    worker = cluster.start("worker")
    receiver.wait_for(1, seconds=30)
    eventually(lambda: not redis.client.exists(QUEUE))
    assert worker.stop() == 0
    assert [each["deliveries"][0]["state"] for each in ada.feed()] == ["sent"]
    assert len(receiver.requests) == 1


def test_a_worker_that_loses_redis_during_a_task_takes_more_afterwards(cluster, redis):
    from todo_ai.celery import QUEUE, app

    def have_a_task_taken():
        with app.connection_for_write(redis.url) as broker:
            app.send_task(fire_due_reminders.name, connection=broker)
        eventually(lambda: not redis.client.exists(QUEUE), 30)

    cluster.start("worker", "--concurrency", "1")
    with psycopg.connect(cluster.environment["TODO_AI_DATABASE_URL"]) as database:
        database.execute("LOCK TABLE reminders_reminder")
        have_a_task_taken()
        eventually(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").rowcount)
        redis.stop()
    time.sleep(0.5)
    redis.start()
    have_a_task_taken()


def test_reminders_arrive_whatever_else_is_down(cluster, ada, receiver, redis, postgres):
    scheduler = cluster.start("scheduler")
    ring(ada, receiver, "With no worker")

    cluster.start("worker")
    redis.process.send_signal(signal.SIGSTOP)
    ring(ada, receiver, "With Redis frozen")
    redis.stop()
    ring(ada, receiver, "With Redis gone")
    redis.start()

    postgres.stop()
    assert cluster.http("GET", "/healthz").status_code == 503
    assert ada.refused(503, "GET", "todos/") == {"server"}
    postgres.start()
    ring(ada, receiver, "After PostgreSQL restarted")
    assert len(ada.feed("deadline")) == 4
    assert scheduler.stop() == 0
