import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from reminders.models import Reminder, User
from reminders.services import ledger
from reminders.wording.overrides import PLACEHOLDERS
from tests.pages.using import sign_in
from tests.support.common import PASSWORD
from tools.models import ToolVersion


def page_of(todo):
    return f"reminders/todo/{todo['id']}/change/"


def person_page(person):
    return f"reminders/user/{person.user.id}/change/"


def test_a_new_due_time_moves_the_reminder_and_history_names_the_admin(owner, admin, desk, clock):
    admin.patch("me/", timezone="America/New_York")
    todo = owner.add(due="2027-01-06T17:00", notes="\nTwo\nlines")
    desk.change(page_of(todo), time="18:30")
    assert owner.read(todo)["next_reminder"] == "2027-01-06T18:30:00+08:00"
    latest = owner.get(f"todos/{todo['id']}/history/")["results"][0]
    assert (latest["user"], set(latest["fields"])) == ("root", {"due"})
    clock.tick("2027-01-06T17:00")
    assert owner.feed() == []
    clock.tick("2027-01-06T18:30")
    assert (len(owner.feed()), admin.feed()) == (1, [])
    admin.refused(404, "GET", f"todos/{todo['id']}/")
    assert "Edit <code>time</code>" in desk.read("admin/logentry/")


def test_what_the_person_changed_meanwhile_is_kept(owner, desk):
    todo = owner.add()
    opened = desk.form(page_of(todo))
    owner.edit(todo, title="Hers")
    assert "Someone changed this" in desk.post(page_of(todo), **opened | {"title": "Mine"})
    desk.post(page_of(todo), **opened | {"priority": 9})
    assert owner.read(todo).items() >= {"title": "Hers", "priority": 9}.items()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"day": "2999-01-01"}, "The year must be"),
        ({"time": "09:00"}, "Give a date"),
        ({"assignee": "root"}, "not on this list"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_changes_nothing(owner, desk, fields, reason):
    todo = owner.add()
    html = desk.change(page_of(todo), title="Typed", **fields)
    assert (reason in html, 'value="Typed"' in html) == (True, True)
    assert owner.read(todo) == todo


def test_the_trash_takes_only_what_was_ticked(owner, teammate, desk):
    hers, his, _kept = owner.add("Hers", due="2027-01-08"), teammate.add("His"), owner.add("Kept")
    ticked = {"_selected_action": [hers["id"], his["id"]], "select_across": 1}
    desk.post("reminders/todo/", action="move_to_trash", index=0, **ticked)
    assert (owner.titles(), teammate.titles()) == (["Kept"], [])
    desk.post(page_of(hers), action="restore")
    assert owner.read(hers)["next_reminder"] == hers["next_reminder"]
    assert desk.read("admin/logentry/").count("Move to the trash") == 2


def test_a_list_is_handed_on_and_deleted_without_the_admin_joining(
    owner, teammate, admin, shared, desk
):
    path, todo = f"reminders/todolist/{shared}/change/", owner.add(list=shared)
    assert "needs an owner" in desk.change(path, name="Lost", user="ada", role="none")
    desk.change(path, name="House", user="ben", role="owner")
    desk.change(path, user="ada", role="none")
    assert teammate.get(f"lists/{shared}/members/")["results"] == [{"user": "ben", "role": "owner"}]
    assert teammate.get(f"lists/{shared}/")["name"] == "House"
    desk.post(path, action="delete_list")
    assert [each["id"] for each in teammate.get("trash/")["results"]] == [todo["id"]]
    assert admin.get("trash/")["results"] == []


def test_a_new_person_gets_a_link_and_so_does_one_who_forgot(owner, desk):
    made = desk.change("reminders/user/add/", username="zoe")
    again = desk.post(person_page(owner), action="make_password_link")
    for html, name in ((made, "zoe"), (again, "ada")):
        link = urlsplit(re.search(r"http\S+/set-password/[^<]+", html)[0]).path
        Client().post(link, {"password": "quince-ladder-77"})
        assert sign_in(name, "quince-ladder-77").status_code == 302
    assert "taken" in desk.change("reminders/user/add/", username="ZOE")


def test_changing_a_person(owner, desk):
    todo = owner.add(due="2027-01-08")
    desk.change(person_page(owner), morning="07:30", may_invite="on")
    assert owner.read(todo)["next_reminder"] == "2027-01-08T07:30:00+08:00"
    owner.post("invitations/")
    desk.change(person_page(owner), active=False)
    owner.refused(401, "GET", "me/")
    assert sign_in().status_code == 400
    desk.change(person_page(owner), active="on")
    desk.post(person_page(owner), action="revoke_tokens")
    owner.refused(401, "GET", "me/")
    assert sign_in(password=PASSWORD).status_code == 302


@pytest.mark.parametrize("box", ["admin", "active"])
def test_the_only_admin_cannot_step_down(admin, desk, box):
    assert "only admin" in desk.change(person_page(admin), **{box: False})
    assert admin.get("me/")["admin"] is True


def test_deleting_a_person_takes_their_name_typed(owner, desk):
    path = f"reminders/user/{owner.user.id}/delete/"
    assert "not their username" in desk.post(path, username="ben")
    desk.post(path, username="Ada")
    assert [each.username for each in User.objects.all()] == ["root"]
    assert not re.search(r"\bada\b", desk.read("admin/logentry/"))


def test_a_workday_moves_the_series_that_count_them(owner, desk):
    todo = owner.add(due="2027-01-07", repeat="FREQ=DAILY;X-WORKDAYS=CN")
    desk.post("reminders/workday/add/", day="2027-01-07")
    assert owner.read(todo)["due"] == "2027-01-08"
    desk.act("reminders/workday/", "remove", "2027-01-07")
    assert owner.read(todo)["due"] == "2027-01-07"


def test_publishing_and_allowing_a_tool(owner, desk):
    rows = ToolVersion.objects.filter(name="find-todos")
    rows.update(published=False, chat=False, mcp=False, rest=False)
    path = f"tools/toolversion/{rows.get().id}/change/"
    desk.post(path, action="publish")
    assert owner.tool("find-todos")["status"] == "DENIED"
    desk.change(path, rest="on")
    owner.use("find-todos")
    desk.act("tools/toolversion/", "allow_nowhere", rows.get().id)
    assert owner.tool("find-todos")["status"] == "DENIED"


@pytest.mark.parametrize(("finding", "replays"), [("happened", True), ("did_not_happen", False)])
def test_reconciling_an_unknown_call(owner, desk, finding, replays):
    now = timezone.now()
    about = {"tool": "ship", "version": "1.0.0", "call_id": "call-7", "arguments": "{}"}
    call = (owner.user, "key", "request", about, now, now + timedelta(seconds=5))
    ledger.leave_unsettled(entry := ledger.begin(*call))
    assert "call-7" in desk.read("reminders/ledgerentry/?state=unknown")
    desk.post(f"reminders/ledgerentry/{entry.id}/change/", action=finding)
    assert "call-7" not in desk.read("reminders/ledgerentry/?state=unknown")
    assert isinstance(ledger.begin(*call), ledger.Outcome) == replays


def test_a_reminder_that_was_set_aside_is_tried_again(owner, desk, clock):
    rows = Reminder.objects.filter(todo=owner.add("Stuck", due="2027-01-06T16:00")["id"])
    rows.update(set_aside=timezone.now(), error="KeyError")
    assert "Stuck" in desk.read("reminders/reminder/?state=aside")
    desk.act("reminders/reminder/", "try_again", rows.get().id)
    clock.tick()
    assert len(owner.feed()) == 1


def test_an_override_is_previewed_checked_and_used(owner, desk, clock):
    path, source = "wording/deadline/?channel=standard&language=en", "Psst: {{ title }}"
    assert "Psst: Pay the rent" in desk.post(path, source=source, step="preview")
    assert "overridden" not in desk.read("wording/")
    refused = desk.post(path, source="{{ secret }} typed", step="save")
    assert ("no placeholder secret" in refused, "}} typed<" in refused) == (True, True)
    assert "overridden" in desk.post(path, source=source, step="save")
    owner.add(due="2027-01-06T16:00")
    clock.tick()
    assert owner.feed()[0]["text"] == "Psst: Buy milk"
    assert "overridden" not in desk.post(path, source=source, step="reset")


def test_every_template_has_an_editor_that_explains_its_placeholders(desk):
    for template, placeholders in PLACEHOLDERS.items():
        html = desk.read(f"wording/{template}/?channel=voice&language=zh-hans")
        assert re.findall(r"<dt><code>{{ (\w+) }}", html) == list(placeholders)
