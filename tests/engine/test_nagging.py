"""Nags and escalation."""

import pytest

DAY = "2027-01-06T"
NOW = f"{DAY}16:00"


def run(clock, *times):
    for each in times:
        clock.tick(each if "T" in each else DAY + each)


def heard(person, kind="deadline"):
    return [each["created"][11:16] for each in person.feed(kind)]


def every_five_minutes(first, count):
    return [f"{first + n // 12}:{n % 12 * 5:02}" for n in range(count)]


def test_a_snooze_is_silence_and_then_the_nags_go_on(owner, clock):
    todo = owner.add(due=NOW, nag_minutes=5)
    clock.tick()
    assert owner.read(todo)["next_reminder"][11:16] == "16:05"
    owner.do("snooze", todo, until=f"{DAY}16:30")
    run(clock, *every_five_minutes(16, 9))
    assert heard(owner) == ["16:00", "16:30", "16:35", "16:40"]


def test_it_stops_after_twelve_and_the_last_says_so(owner, clock):
    todo = owner.add(due=NOW, nag_minutes=5)
    run(clock, *every_five_minutes(16, 16))
    texts = [each["text"] for each in owner.feed()]
    assert len(texts) == 13
    assert texts[1].endswith("(nag 1 of 12)")
    assert texts[-1].endswith("(last nag; no more will come)")
    assert owner.read(todo)["next_reminder"] is None


def test_a_persons_setting_holds_where_the_todo_has_none(owner, clock):
    owner.patch("me/", nag_minutes=5, nag_times=2)
    for title, fields in {
        "Usual": {},
        "Never": {"nag_minutes": 0},
        "Once": {"nag_times": 1},
    }.items():
        owner.add(title, due=NOW, **fields)
    run(clock, *every_five_minutes(16, 5))
    counts = {
        title: str([each["text"] for each in owner.feed()]).count(title)
        for title in ("Usual", "Never", "Once")
    }
    assert counts == {"Usual": 3, "Never": 1, "Once": 2}


@pytest.mark.parametrize(
    "stop",
    [
        lambda person, todo: person.do("complete", todo),
        lambda person, todo: person.trash(todo),
        lambda person, todo: person.edit(todo, muted=True),
        lambda person, todo: person.edit(todo, nag_minutes=0),
        lambda person, todo: person.edit(todo, due="2027-01-09T16:00"),
        lambda person, todo: person.patch("me/", nag_minutes=None),
    ],
)
def test_what_stops_it(owner, clock, stop):
    owner.patch("me/", nag_minutes=5)
    todo = owner.add(due=NOW)
    run(clock, "16:00", "16:05")
    owner.edit(todo, title="Not a reason to stop")
    run(clock, "16:10")
    stop(owner, todo)
    run(clock, "16:15", "16:20")
    assert heard(owner) == ["16:00", "16:05", "16:10"]


UNDOABLE = [
    ("complete-todos", {}),
    ("set-reminders", {"muted": True}),
    ("set-reminders", {"minutes_before": []}),
    ("snooze-reminders", {"until": "tomorrow"}),
    ("reschedule-todos", {"when": "tomorrow"}),
]


@pytest.mark.parametrize(
    ("repeat", "tool", "arguments"),
    [(None, *each) for each in UNDOABLE] + [("FREQ=DAILY", *UNDOABLE[0])],
)
def test_an_undo_brings_back_the_nags_and_the_escalation(
    owner, teammate, shared, clock, repeat, tool, arguments
):
    owner.patch("me/", nag_minutes=5)
    escalate = {"user": "ben", "after_minutes": 10}
    todo = owner.add(list=shared, due=NOW, repeat=repeat, escalate=escalate)
    run(clock, "16:00", "16:05", "16:07")
    owner.use(tool, ids=[todo["id"]], **arguments)
    owner.use("undo")
    run(clock, "16:10", "16:12", "16:17")
    assert heard(owner) == ["16:00", "16:05", "16:12", "16:17"]
    assert owner.feed()[-1]["text"].endswith("(nag 3 of 12)")
    assert heard(teammate, "escalation") == ["16:17"]


def test_an_undo_brings_back_no_nags_that_had_run_out(owner, clock):
    todo = owner.add(due=NOW, nag_minutes=5, nag_times=1)
    run(clock, "16:00", "16:05")
    owner.do("complete", todo)
    assert owner.do("reopen", todo)["next_reminder"] is None


@pytest.mark.parametrize(("minutes", "when"), [(None, "16:30"), (10, "16:10")])
def test_a_new_gap_keeps_them_going(owner, clock, minutes, when):
    owner.patch("me/", nag_minutes=30)
    todo = owner.add(due="2027-01-09T12:00", remind=[{"at": NOW}], nag_minutes=5)
    clock.tick()
    assert owner.edit(todo, nag_minutes=minutes)["next_reminder"][11:16] == when


@pytest.mark.parametrize("due", ["2027-01-10T12:00", None])
def test_a_move_ends_the_nags_of_a_fixed_time_and_the_wait(owner, teammate, shared, clock, due):
    fields = {"nag_minutes": 5, "escalate": {"user": "ben", "after_minutes": 5}}
    todo = owner.add(list=shared, due="2027-01-09T12:00", remind=[{"at": NOW}], **fields)
    clock.tick()
    owner.edit(todo, due=due)
    run(clock, "16:05")
    assert (heard(owner), teammate.feed()) == (["16:00"], [])


def test_they_go_with_the_todo_to_its_new_assignee(owner, teammate, shared, clock):
    todo = owner.add(list=shared, due=NOW, nag_minutes=5)
    run(clock, "16:00", "16:02")
    owner.edit(todo, assignee="ben")
    run(clock, "16:02", "16:07")
    assert (heard(owner), heard(teammate)) == (["16:00"], ["16:07"])


def test_an_escalation_that_is_set_after_the_reminder_waits_from_then(
    owner, teammate, shared, clock
):
    rung, coming = (owner.add(list=shared, due=due) for due in (NOW, f"{DAY}18:00"))
    run(clock, "16:00", "16:30")
    for todo in (rung, coming):
        owner.edit(todo, escalate={"user": "ben", "after_minutes": 10})
    run(clock, "16:39", "16:40")
    owner.edit(rung, title="No reason to tell again")
    run(clock, "16:50")
    assert [(each["created"][11:16], each["todos"]) for each in teammate.feed()] == [
        ("16:40", [rung["id"]])
    ]


def test_downtime_makes_up_no_nags(owner, clock):
    todo = owner.add(due=NOW, nag_minutes=5)
    run(clock, "16:00", "17:02")
    assert [each["late"] for each in owner.feed()] == [False, True]
    assert owner.read(todo)["next_reminder"][11:16] == "17:07"


def test_a_newer_nag_replaces_an_undelivered_one(owner, clock, receiver):
    owner.webhook(receiver.url)
    owner.add(due=NOW, nag_minutes=5)
    run(clock, "16:00", "16:05", "16:10")
    states = [each["deliveries"][0]["state"] for each in owner.feed()]
    assert states == ["cancelled", "cancelled", "pending"]


def test_a_series_nags_afresh_for_each_occurrence_until_it_is_ticked(owner, clock):
    todo = owner.add(due=NOW, repeat="FREQ=HOURLY", nag_minutes=25)
    run(clock, "16:00", "16:25", "16:50", "17:00", "17:15", "17:25")
    assert owner.feed()[-1]["text"].endswith("today 17:00 (nag 1 of 12)")
    owner.do("complete", todo)
    run(clock, "17:50", "18:00")
    assert heard(owner) == ["16:00", "16:25", "16:50", "17:00", "17:25", "18:00"]


def test_asking_for_nags_with_no_reminder_to_wait_for_starts_them(owner):
    assert owner.add(nag_minutes=10)["next_reminder"][11:16] == "16:10"
    overdue = owner.add(due="2027-01-05T12:00", nag_minutes=5)
    assert overdue["next_reminder"] is None
    assert owner.edit(overdue, nag_minutes=15)["next_reminder"][11:16] == "16:15"
    coming = owner.add(due=f"{DAY}18:00")
    assert owner.edit(coming, nag_minutes=15)["next_reminder"][11:16] == "18:00"


def test_the_assignee_is_nagged_and_a_follower_is_not(owner, teammate, shared, clock):
    owner.patch("me/", nag_minutes=5)
    owner.add(list=shared, assignee="ben", due=NOW, nag_minutes=5, following=True)
    run(clock, "16:00", "16:05")
    assert (heard(owner), heard(teammate)) == (["16:00"], ["16:00", "16:05"])


@pytest.mark.parametrize(
    ("text", "title", "due", "minutes"),
    [
        ("take pills 8pm, nag me every 10 min", "take pills", "20:00", 10),
        ("nag me every half hour to call the bank at 5pm", "call the bank", "17:00", 30),
        ("bins at 7pm remind me every 5 minutes until done", "bins", "19:00", 5),
        ("晚上8点吃药，每10分钟催我", "吃药", "20:00", 10),
        ("每隔半小时催我一次 晚上9点交报告", "交报告", "21:00", 30),
        ("nag Ben about the keys", "nag Ben about the keys", None, None),
        ("催我妈去体检", "催我妈去体检", None, None),
    ],
)
def test_by_phrase(owner, text, title, due, minutes):
    todo = owner.post("todos/", text=text)
    assert (todo["title"], todo["due"] and todo["due"][11:16]) == (title, due)
    assert (todo["nag_minutes"], todo["repeat"]) == (minutes, None)


@pytest.mark.parametrize(
    "message",
    [
        "remind me to take pills at 8pm and nag me every 10 min",
        "晚上8点吃药，每10分钟催我",
        "nag me every 10 min to take pills at 8pm",
    ],
)
def test_by_chat(owner, message):
    owner.post("chat/", message=message)
    [todo] = owner.get("todos/")["results"]
    assert (todo["nag_minutes"], todo["due"][11:16]) == (10, "20:00")


class TestEscalation:
    @pytest.fixture
    def todo(self, owner, teammate, shared, clock):
        escalate = {"user": "ada", "after_minutes": 20}
        todo = owner.add(
            "Pills", list=shared, assignee="ben", due=NOW, nag_minutes=5, escalate=escalate
        )
        assert todo["escalate"] == escalate
        clock.tick()
        return todo

    def test_the_chosen_member_is_told_once_and_can_act(
        self, sender, todo, owner, clock, receiver, client
    ):
        owner.webhook(receiver.url)
        run(clock, *every_five_minutes(16, 10)[1:])
        assert heard(owner, None) == ["16:20"]
        body = receiver.wait_for(1)[0].body
        assert body["text"].startswith("ben was reminded and has not acted\n[Urgent] Pills")
        assert client.post(body["actions"][0]["url"]).json()["done"]

    @pytest.mark.parametrize(
        "act",
        [
            lambda ada, ben, todo: ben.do("complete", todo),
            lambda ada, ben, todo: ben.do("snooze", todo, until="2027-01-07"),
            lambda ada, ben, todo: ben.edit(todo, due="2027-01-09"),
            lambda ada, ben, todo: ben.edit(todo, escalate=None),
            lambda ada, ben, todo: ada.edit(todo, assignee="ada"),
            lambda ada, ben, todo: ada.edit(todo, muted=True),
        ],
    )
    def test_acting_in_time_ends_it(self, todo, owner, teammate, clock, act):
        clock.set(f"{DAY}16:10")
        act(owner, teammate, todo)
        run(clock, "16:20", "16:40")
        assert owner.feed("escalation") == []

    def test_the_wait_starts_again_after_a_snooze(self, todo, owner, teammate, clock):
        teammate.do("snooze", todo)
        run(clock, "16:10", "16:20", "16:30")
        assert heard(owner, "escalation") == ["16:30"]

    def test_only_a_member_can_be_chosen_or_stay_chosen(
        self, owner, teammate, outsider, shared, clock
    ):
        body = {"title": "x", "list": shared, "escalate": {"user": "eve", "after_minutes": 5}}
        assert owner.refused(400, "POST", "todos/", body) == {"escalate"}
        todo = owner.add(list=shared, due=NOW, escalate={"user": "ben", "after_minutes": 5})
        clock.tick()
        owner.delete(f"lists/{shared}/members/ben/")
        run(clock, "16:05")
        assert (owner.read(todo)["escalate"], teammate.feed()) == (None, [])
