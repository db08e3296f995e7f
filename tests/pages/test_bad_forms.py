"""Whatever a form or an address holds, the answer is a page or a refusal."""

import pytest

ODD = ["", " ", "-1", "9" * 30, "٣", "x" * 600, "0001-01-01", "2200-12-31T23:59", "25:61", "a=b"]
FIELDS = "title notes date time priority list tags assignee repeat pinned nag_minutes nag_times"
FORMS = {
    "/todos/": "text day list parent tag key age",
    "/todos/chips/": "text as_typed",
    "/todos/ID/": f"{FIELDS} escalate escalate_minutes muted following",
    "/todos/ID/reminders/": "add remove",
    "/todos/ID/blockers/": "add remove",
    "/todos/ID/complete/": "due",
    "/todos/ID/skip/": "due",
    "/todos/ID/snooze/": "due",
    "/todos/ID/steps/": "keep title-1 after-1",
    "/todos/accepted/": "keep title-1 date-1 time-1 priority-1 repeat-1",
    "/selection/date/": "ids due",
    "/selection/change/": "list priority",
    "/selection/snooze/": "until",
    "/selection/order/": "ids",
    "/lists/": "name",
}


@pytest.mark.parametrize("path", FORMS)
def test_an_odd_value_in_any_field(owner, path):
    todo, browser = owner.add(due="2027-01-08T10:00", repeat="FREQ=WEEKLY"), owner.browser()
    usual = {"ids": todo["id"], "text": "Tea", "keep": "1", "title-1": "Tea", "overwrite": "yes"}
    for name in FORMS[path].split():
        for value in ODD:
            form = usual | {name: value, f"was-{name}": "before"}
            answer = browser.post(path.replace("ID", todo["id"]), form, HTTP_HX_REQUEST="true")
            assert answer.status_code in (200, 400, 404, 409), (name, value)


@pytest.mark.parametrize("day", ["1900-01-01", "2200-12-31"])
def test_the_first_and_last_days_can_be_shown(owner, day):
    owner.add(due="2027-01-08T10:00", repeat="FREQ=DAILY")
    for view in ("upcoming", "calendar"):
        assert owner.browser().get(f"/{view}/?from={day}").status_code == 200


def test_pasted_text_that_is_refused_stays_in_its_box(owner):
    text = "Call the vet. " * 2000
    answer = owner.browser().post("/suggestions/", {"text": text})
    assert answer.status_code == 400
    assert f"{text}</textarea>" in answer.text
    assert "at most" in answer.text
