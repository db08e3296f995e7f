"""What is recorded of calls: the audit trail and metrics."""

import pytest
from prometheus_client.parser import text_string_to_metric_families


@pytest.mark.parametrize(
    ("typed", "audited"),
    [
        ("call 13800138000", "call ***00"),
        ("打给+86 138-0013-8000问价", "打给***00问价"),
        ("ring (555) 013-4567", "ring ***67"),
        ("key sk-abcdef1234567890", "key ***"),
        ("the password is hunter2", "the password is ***"),
        ("密码：hunter2", "密码：***"),
        ("due 2027-01-08 15:00, room 1204", "due 2027-01-08 15:00, room 1204"),
    ],
)
def test_the_audit_trail_is_masked_and_the_todo_is_not(owner, typed, audited):
    owner.use("add-todos", todos=[{"title": typed}])
    [entry] = owner.get("audit/")["results"]
    assert entry["arguments"] == f'{{"todos": [{{"title": "{audited}"}}]}}'
    assert entry["result"] == f'Added: "{audited}".'
    assert owner.titles() == [typed]


@pytest.mark.parametrize(
    "typed",
    [
        'wifi password: "hunter2"',
        '{"token": "hunter2"}',
        "Authorization: Basic hunter2",
        "postgres://ada:hunter2@db",
        "030/123456",
        "030\u2011123456",
        "x" * 19 + " " + "y" * 19 + " " + "z" * 15 + " 0301234560",
    ],
)
def test_other_spellings_of_secrets_are_masked_too(owner, typed):
    owner.use("add-todos", todos=[{"title": typed}])
    owner.request("POST", "tools/add-todos/", b'{"password": "hunter2",}')
    said = [each["arguments"] + each["result"] for each in owner.get("audit/")["results"]]
    assert not any(secret in "".join(said) for secret in ("hunter2", "030"))


def test_each_call_is_audited_for_its_person_and_the_admin(owner, outsider, admin):
    first = owner.tool("find-todos", "conversation=c", "key")
    owner.tool("find-todos", "conversation=c", "key")
    owner.tool("no-such", token=owner.token)
    unknown, replay, original = owner.get("audit/")["results"]
    expected = {"user": "ada", "conversation": "c", "tool": "find-todos", "replayed": False}
    assert original.items() >= (expected | {"trace_id": first["metadata"]["trace_id"]}).items()
    assert (replay["replayed"], unknown["status"], unknown["arguments"]) == (
        True,
        "NOT_FOUND",
        "{}",
    )
    assert [len(each.get("audit/")["results"]) for each in (outsider, admin)] == [0, 3]


def test_metrics_are_for_admins_and_keep_counting(owner, admin, clock, client):
    def scrape(person):
        return client.get("/metrics", headers={"Authorization": f"Bearer {person.token}"})

    def samples():
        families = text_string_to_metric_families(scrape(admin).text)
        return {
            (s.name[8:], *s.labels.values()): s.value for each in families for s in each.samples
        }

    assert (client.get("/metrics").status_code, scrape(owner).status_code) == (401, 403)
    owner.use("add-todos", todos=[{"title": "x", "when": "in 1 minute"}])
    owner.tool("made-up")
    clock.set("2027-01-06T16:01:05")
    waiting = samples()
    assert (waiting["reminder_backlog",], waiting["reminder_backlog_age_seconds",]) == (1, 5)
    clock.tick()
    clock.skip(hours=1)
    samples()
    owner.use("add-todos", todos=[{"title": "x"}])
    later = samples()
    assert later["tool_calls_total", "SUCCESS", "add-todos"] == 2
    assert later["tool_calls_total", "NOT_FOUND", "other"] == 1
    assert [later["reminder_lateness_seconds_bucket", bound] for bound in ("3", "10")] == [0, 1]
