import pytest


def test_one_line_makes_the_whole_todo(owner, shared):
    todo = owner.post("todos/", text="pay rent on the 1st of every month p1 #home @bills +Ben")
    expected = {
        "title": "pay rent",
        "due": "2027-02-01",
        "repeat": "FREQ=MONTHLY;BYMONTHDAY=1",
        "priority": 9,
        "list": shared,
        "tags": ["bills"],
        "assignee": "ben",
    }
    assert todo.items() >= expected.items()


@pytest.mark.parametrize(
    ("text", "title", "due", "reminder"),
    [
        ("明天下午4点面试，提前15分钟提醒我", "面试", "07T16:00", "07T15:45"),
        ("dentist tomorrow 3pm remind me 30 minutes before", "dentist", "07T15:00", "07T14:30"),
        ("remind me to check the oven in 1 minute", "check the oven", "06T16:01", "06T16:01"),
    ],
)
def test_what_is_typed_is_when_it_reminds(owner, clock, text, title, due, reminder):
    todo = owner.post("todos/", text=text)
    assert (todo["title"], todo["due"][8:16], todo["next_reminder"][8:16]) == (title, due, reminder)
    clock.tick(todo["next_reminder"])
    assert [each["todos"] for each in owner.feed("deadline")] == [[todo["id"]]]


@pytest.mark.parametrize(
    "text",
    ["Paint the 3rd bedroom", "Watch 7/11 documentary again", "买一点水果", "ask +eve about #12"],
)
def test_ordinary_words_stay_in_the_title(owner, outsider, text):
    todo = owner.post("todos/", text=text)
    assert (todo["title"], todo["due"]) == (text, None)


def test_parse_saves_nothing_and_needs_no_title(owner):
    text = "💊 明天3pm #Errands"
    answer = owner.with_scope("read").post("parse/", text=text, now="2030-05-01T10:00")
    assert (answer["title"], answer["due"]) == ("💊", "2030-05-02T15:00:00+08:00")
    assert (answer["list"], answer["list_id"]) == ("Errands", None)
    spans = {span["field"]: text[span["start"] : span["end"]] for span in answer["spans"]}
    assert spans == {"due": "明天3pm", "list": "#Errands"}
    assert (
        owner.post("parse/", text="next Friday").items()
        >= {"title": "", "due": "2027-01-15"}.items()
    )
    assert (owner.titles(), len(owner.get("lists/")["results"])) == ([], 1)


def test_a_new_list_is_made_once_and_only_if_the_todo_is(owner, outsider):
    theirs = outsider.post("lists/", name="Garden")["id"]
    owner.refused(400, "POST", "todos/", {"text": "dig #Garden", "assignee": "nobody"})
    assert len(owner.get("lists/")["results"]) == 1
    added = owner.post("todos/batch/", todos=[{"text": "dig #Garden"}, {"text": "sow #garden"}])
    [_, garden] = owner.get("lists/")["results"]
    assert [todo["list"] for todo in added["results"]] == [garden["id"]] * 2
    assert garden["id"] != theirs


def test_given_fields_win_over_the_text(owner):
    todo = owner.post("todos/", text="call mum tomorrow 3pm p1", priority=3, notes="About Sunday")
    assert (todo["priority"], todo["notes"], todo["due"][:13]) == (
        3,
        "About Sunday",
        "2027-01-07T15",
    )


def test_the_persons_date_order_counts(owner):
    assert owner.post("parse/", text="tax due 3/4")["due"] == "2027-03-04"
    owner.patch("me/", date_order="day-first")
    assert owner.post("parse/", text="tax due 3/4")["due"] == "2027-04-03"


def test_a_rule_reads_back_in_the_persons_language(owner):
    todo = owner.post("todos/", text="bins every other Tuesday")
    owner.patch("me/", language="zh-hans")
    words = owner.read(todo)["repeat_text"]
    assert "周二" in words
    assert owner.post("parse/", text=words)["repeat"] == todo["repeat"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "title"),
        ({"text": "tomorrow 3pm"}, "text"),
        ({"text": " "}, "text"),
        ({"text": "x" * 2001}, "text"),
        ({"text": "x" * 501}, "title"),
        ({"text": "stretch every 2 minutes"}, "repeat"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_line_that_cannot_be_saved_says_why(owner, body, field):
    assert owner.refused(400, "POST", "todos/", body) == {field}
    assert owner.titles() == []
