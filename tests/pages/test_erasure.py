import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from reminders.engine.tasks import tidy_up
from reminders.models import Todo, User
from reminders.services import erasure, turns
from reminders.services.sign_in import OwnPassword
from tests.pages.using import sign_in
from tests.support.common import PASSWORD
from tests.support.fixtures import Person


def delete(person):
    person.post("me/delete/", password=PASSWORD)


def tables_holding(text):
    return [
        model.__name__
        for model in apps.get_models()
        if text in str(list(model._base_manager.values_list())).lower()
    ]


def test_nothing_of_the_person_is_left(owner, shared, receiver, clock):
    leaver = Person("quentin")
    owner.post(f"lists/{shared}/members/", user="quentin")
    private = leaver.post("lists/", name="Quentin's plans")["id"]
    parent = leaver.add("Quentin's secret", list=private, due="2027-01-06T16:01", tags=["quentin"])
    leaver.add("Quentin's step", parent=parent["id"])
    leaver.webhook(receiver.url, name="Quentin's phone")
    leaver.webhook(f"{receiver.url}/group", name="Quentin's group", list=private)
    leaver.use("add-todos", todos=[{"title": "Quentin by tool"}])
    leaver.post("chat/", message="add quentin by chat")
    leaver.post(f"lists/{private}/invitations/")
    leaver.use("nudge", ids=[owner.add(list=shared, assignee="ada")["id"]])
    sign_in("quentin", "wrong")
    clock.tick("2027-01-06T16:01")
    elsewhere, browser = leaver.browser(), leaver.browser()
    assert len(tables_holding("quentin")) >= 9

    assert "not your password" in browser.post("/settings/delete/", {"password": "x"}).text
    assert "is deleted" in browser.post("/settings/delete/", {"password": PASSWORD}).text
    assert tables_holding("quentin") == []
    assert not apps.get_model("sessions.Session").objects.exists()
    assert elsewhere.get("/settings/").status_code == 302
    leaver.refused(401, "GET", "me/")
    connection.check_constraints()


def test_shared_lists_survive_and_their_reminders_pass_on(
    owner, teammate, outsider, shared, clock, receiver
):
    owner.post(f"lists/{shared}/members/", user="eve", role="viewer")
    chat = owner.webhook(receiver.url, list=shared)
    hers = owner.add("Hers", list=shared, due="2027-01-06T17:00")
    his = outsider.add("Unrelated")
    assigned = teammate.add("For her", list=shared, assignee="ada", due="2027-01-06T18:00")
    assert "ben becomes its owner" in owner.browser().get("/settings/delete/").text
    delete(owner)
    members = teammate.get(f"lists/{shared}/members/")["results"]
    assert members == [{"user": "ben", "role": "owner"}, {"user": "eve", "role": "viewer"}]
    assert teammate.read(assigned)["assignee"] is None
    assert [each["user"] for each in teammate.get(f"todos/{hers['id']}/history/")["results"]] == [
        None
    ]
    assert teammate.get(f"destinations/{chat['id']}/")["state"] == "active"
    assert outsider.read(his)["title"] == "Unrelated"
    clock.tick("2027-01-06T17:00")
    clock.tick("2027-01-06T18:00")
    assert [each["todos"] for each in teammate.feed("deadline")] == [[hers["id"]], [assigned["id"]]]


def test_the_last_admin_stays(admin):
    Person("dormant", admin=True)
    User.objects.filter(username="dormant").update(is_active=False)
    admin.refused(400, "POST", "me/delete/", {"password": PASSWORD})
    assert "only admin" in admin.browser().get("/settings/delete/").text
    User.objects.update(is_active=True)
    delete(admin)
    assert [each.username for each in User.objects.all()] == ["dormant"]


def test_it_takes_turns_and_is_finished_if_cut_short(transactional_db, owner, monkeypatch):
    owner.post("todos/batch/", todos=[{"title": str(n)} for n in range(5)])

    def until_some_are_gone(keys):
        for turn in turns.in_turns(keys):
            assert not connection.in_atomic_block
            if Todo.objects.count() < 5:
                raise SystemExit
            yield turn

    with monkeypatch.context() as patch:
        patch.setattr(turns, "ROWS_PER_TURN", 2)
        patch.setattr(erasure, "in_turns", until_some_are_gone)
        with pytest.raises(SystemExit):
            erasure.delete_own(owner.user, OwnPassword(password=PASSWORD), "", timezone.now())
    assert Todo.objects.count() == 3
    assert sign_in().status_code == 400
    tidy_up()
    assert (User.objects.count(), Todo.objects.count()) == (0, 0)


def test_an_heir_is_reminded_of_what_the_last_owner_had_muted(owner, teammate, outsider, shared):
    owner.post(f"lists/{shared}/members/", user="eve")
    todo = outsider.add(list=shared, due="2027-01-07T10:00")
    owner.delete(f"lists/{shared}/members/eve/")
    owner.edit(todo, muted=True)
    delete(owner)
    assert teammate.read(todo)["next_reminder"] == todo["due"]
