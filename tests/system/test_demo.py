"""`todo-ai demo`, on a machine that has a real installation."""

import re
import signal
from datetime import UTC, datetime, timedelta

import requests

from reminders.models import Todo
from tests.support.common import PASSWORD
from tests.support.servers import free_port
from todo_ai.demo.story import Story


def signed_in(url, username, password):
    session = requests.Session()
    form = session.get(f"{url}/sign-in/", timeout=10).text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    fields = {"username": username, "password": password, "csrfmiddlewaretoken": token}
    session.post(f"{url}/sign-in/", fields, timeout=10).raise_for_status()
    return session


def test_the_demo_is_lived_in_and_leaves_nothing(brand_new, tmp_path):
    closed = f"127.0.0.1:{free_port()}"
    brand_new.set(DATABASE_URL=f"postgresql://{closed}/real", EMAIL_URL="bad", MODEL_URL="bad")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    brand_new.environment["TMPDIR"] = str(scratch)
    demo = brand_new.start("demo", "--port", str(brand_new.port), "--language", "zh-hans")
    brand_new.wait_until_healthy()
    visitor = signed_in(
        brand_new.url, *re.search(r"as (\w+) .* password (\w+)", demo.output).groups()
    )

    todos = visitor.get(f"{brand_new.url}/api/v1/todos/?state=all&limit=200").json()["results"]
    assert "交房租" in [todo["title"] for todo in todos]
    for field in ("parent", "blocked_by", "repeat", "tags", "notes", "done", "assignee"):
        assert any(todo[field] for todo in todos), field
    soonest = min(datetime.fromisoformat(t["next_reminder"]) for t in todos if t["next_reminder"])
    assert soonest < datetime.now(UTC) + timedelta(minutes=1)
    feed = visitor.get(f"{brand_new.url}/api/v1/notifications/").json()["results"]
    assert not [each for each in feed if each["late"]]

    assert list(scratch.iterdir())
    demo.send(signal.SIGHUP)
    assert demo.popen.wait(20) == 0
    assert not list(scratch.iterdir())
    assert not brand_new.data.exists()


def test_the_story_can_be_told_in_english_on_the_night_that_the_clocks_change(db, clock):
    clock.set("2027-03-28T00:59:50Z")
    assert Story("en", "Europe/London", datetime.now(UTC)).act_out(PASSWORD)[0] == "alex"
    assert Todo.objects.filter(title="Pay the rent").exists()
