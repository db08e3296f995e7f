from urllib.parse import urlsplit

import pytest
from django.test import Client

from reminders.models import User
from tests.pages.using import HTMX
from tests.support.common import PASSWORD

NEWCOMER = {"username": "zoe", "password": PASSWORD}


def roles(person, list_id):
    members = person.get(f"lists/{list_id}/members/")["results"]
    return {each["user"]: each["role"] for each in members}


def link_to(person, list_id, role="editor"):
    return urlsplit(person.post(f"lists/{list_id}/invitations/", role=role)["url"]).path


def test_an_owner_manages_a_list_from_its_page(owner, shared, outsider):
    browser, page = owner.browser(headers=HTMX), f"/lists/{shared}/settings/"
    browser.post(page, {"name": "<b>House</b>"})
    browser.post(page + "follow/", {"following": "on"})
    browser.post(page + "members/", {"user": "Eve ", "role": "viewer"})
    browser.post(page + "members/remove/", {"user": "ben"})
    assert owner.get(f"lists/{shared}/")["following"] is True
    assert roles(owner, shared) == {"ada": "owner", "eve": "viewer"}
    assert "&lt;b&gt;House" in browser.get(page).text
    assert "needs an owner" in browser.post(page + "members/remove/", {"user": "ada"}).text
    browser.post(page + "delete/")
    assert outsider.browser().get(page).status_code == 404


def test_a_member_may_only_follow_and_leave(owner, teammate, shared):
    browser, page = teammate.browser(headers=HTMX), f"/lists/{shared}/settings/"
    assert "Invite with a link" not in browser.get(page).text
    for step, form in [
        ("", {"name": "Mine"}),
        ("members/", {"user": "ben", "role": "owner"}),
        ("members/remove/", {"user": "ada"}),
        ("invitations/", {"role": "owner"}),
        ("delete/", {}),
    ]:
        assert browser.post(page + step, form).status_code == 403
    assert browser.post(page + "members/remove/", {"user": "ben"})["HX-Redirect"] == "/"
    assert roles(owner, shared) == {"ada": "owner"}


def test_a_link_lets_one_person_join_with_its_role(owner, teammate, outsider, shared):
    link, browser = link_to(owner, shared, "viewer"), outsider.browser()
    teammate.browser().post(link)
    assert "Join as eve" in browser.get(link).text
    assert roles(owner, shared) == {"ada": "owner", "ben": "editor"}
    assert browser.post(link).url == f"/lists/{shared}/"
    assert roles(owner, shared)["eve"] == "viewer"
    assert browser.get(link).status_code == 404


def test_only_someone_allowed_to_brings_a_new_person_in(owner, shared, client):
    before = link_to(owner, shared)
    assert "Sign in to join" in client.get(before).text
    User.objects.filter(username="ada").update(may_invite=True)
    assert client.post(before, NEWCOMER).status_code == 403
    link, spare = link_to(owner, shared), link_to(owner, shared)
    assert client.post(link, NEWCOMER).url == f"/lists/{shared}/"
    assert roles(owner, shared)["zoe"] == "editor"
    assert client.get("/api/v1/me/").json()["admin"] is False
    User.objects.update(may_invite=False)
    assert Client().post(spare, NEWCOMER | {"username": "yan"}).status_code == 403


@pytest.mark.parametrize("end", ["revoked", "expired", "demoted", "turned off", "deleted"])
def test_a_link_ends(owner, teammate, outsider, shared, clock, end):
    issued = owner.post(f"lists/{shared}/invitations/", role="owner")
    outsider.refused(404, "DELETE", f"invitations/{issued['id']}/")
    teammate.refused(403, "GET", f"lists/{shared}/invitations/")
    owner.patch(f"lists/{shared}/members/ben/", role="owner")
    [listed] = teammate.get(f"lists/{shared}/invitations/")["results"]
    assert issued["code"] not in str(listed)
    {
        "revoked": lambda: teammate.delete(f"invitations/{listed['id']}/"),
        "expired": lambda: clock.skip(days=7),
        "demoted": lambda: teammate.patch(f"lists/{shared}/members/ada/", role="editor"),
        "turned off": lambda: User.objects.filter(username="ada").update(is_active=False),
        "deleted": lambda: teammate.delete(f"lists/{shared}/"),
    }[end]()
    outsider.refused(404, "POST", "lists/join/", {"code": issued["code"]})


def test_joining_over_rest_and_never_an_inbox(owner, outsider, shared):
    code = owner.post(f"lists/{shared}/invitations/")["code"]
    assert outsider.post("lists/join/", code=code)["role"] == "editor"
    inbox = owner.get("lists/")["results"][0]["id"]
    owner.refused(400, "POST", f"lists/{inbox}/invitations/")
    assert "cannot be renamed" in owner.browser().get(f"/lists/{inbox}/settings/").text


def test_someone_added_unasked_hears_only_of_what_is_theirs_and_may_leave(owner, outsider, clock):
    list_id = owner.post("lists/", name="Spam")["id"]
    owner.post(f"lists/{list_id}/members/", user="eve", role="owner")
    owner.add("Not hers", list=list_id, due="2027-01-06T17:00", priority=9)
    clock.tick("2027-01-07T09:00")
    assert outsider.get("notifications/")["results"] == []
    hers = owner.add("Hers", list=list_id, due="2027-01-07T10:00", assignee="eve")
    outsider.browser().post(f"/lists/{list_id}/settings/members/remove/", {"user": "eve"})
    clock.tick("2027-01-08T09:00")
    assert outsider.get("notifications/")["results"] == []
    assert owner.get(f"todos/{hers['id']}/")["assignee"] is None
