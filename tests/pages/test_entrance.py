from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from reminders.errors import InvalidError
from reminders.models import User
from reminders.services import invitations
from tests.pages.using import sign_in
from tests.support.common import PASSWORD
from tests.support.fixtures import Person
from todo_ai import people


def test_signing_in_ignores_the_names_case(owner):
    assert sign_in("Ada ").status_code == 302
    assert "The username or password is wrong." in sign_in(password="wrong").text
    assert sign_in("a\0").status_code == 400


def test_guessing_is_throttled_without_locking_the_person_out(owner, clock):
    assert [sign_in(password=str(n)).status_code for n in range(9)] == [400] * 8 + [429]
    assert sign_in("ADA").status_code == 429
    assert sign_in(address="192.0.2.2").status_code == 302
    clock.skip(minutes=15)
    assert sign_in().status_code == 302


def test_guessing_from_many_addresses_is_throttled_too(owner):
    statuses = [sign_in(password="wrong", address=f"192.0.2.{n}").status_code for n in range(41)]
    assert statuses == [400] * 40 + [429]


@pytest.mark.parametrize(
    ("asked", "goes_to"), [("/inbox/", "/inbox/"), ("//elsewhere.example/", "/"), ("sign-out", "/")]
)
def test_signing_in_leads_only_to_this_site(owner, asked, goes_to):
    assert sign_in(query=f"?next={asked}").url == goes_to


def test_the_first_link_makes_one_admin(db, clock, client):
    first, spare = (f"/join/{invitations.for_first_account(timezone.now())}/" for _ in range(2))
    assert "too common" in client.post(first, {"username": "ada", "password": "password"}).text
    client.post(first, {"username": "ada", "password": PASSWORD, "timezone": "Etc/Unknown"})
    assert client.get("/api/v1/me/").json().items() >= {"admin": True, "timezone": "UTC"}.items()
    for link in (first, spare):
        assert Client().post(link, {"username": "eve", "password": PASSWORD}).status_code == 404
    assert invitations.for_first_account(timezone.now()) is None


def test_an_invitation_makes_one_ordinary_account_within_a_week(admin, clock, client):
    link, old = (urlsplit(admin.post("invitations/")["url"]).path for _ in range(2))
    assert "taken" in client.post(link, {"username": "ROOT", "password": PASSWORD}).text
    client.post(link, {"username": "ben", "password": PASSWORD})
    assert client.get("/api/v1/me/").json()["admin"] is False
    assert client.get(link).status_code == 404
    clock.skip(days=7)
    assert client.get(old).status_code == 404


def test_a_set_password_link_works_once(db, clock, client):
    [link] = people.add(["ada"], admin=False, zone="UTC", language="en")
    assert sign_in(password="").status_code == 400
    assert client.post(urlsplit(link).path, {"password": PASSWORD}).status_code == 302
    assert Client().post(urlsplit(link).path, {"password": "taken-over-99"}).status_code == 404
    assert sign_in().status_code == 302


def test_signing_out(owner):
    browser = owner.browser()
    browser.post("/sign-out/")
    assert browser.get("/inbox/").url == "/sign-in/?next=%2Finbox%2F"


def test_names_that_differ_only_in_case_are_one_name(db, clock):
    Person("Émile")
    assert sign_in("émile").status_code == 302
    with pytest.raises(InvalidError, match="taken"):
        Person("émile")


def test_the_first_link_lasts_until_there_is_an_admin(owner):
    assert invitations.check(invitations.for_first_account(timezone.now()), timezone.now())


@pytest.mark.parametrize("end", ["expired", "turned off", "no such cookie", "a NUL in the cookie"])
def test_a_sign_in_ends(owner, clock, end):
    browser = owner.browser()
    clock.skip(days=89)
    assert browser.get("/").status_code == 200
    {
        "expired": lambda: clock.skip(days=1),
        "turned off": lambda: User.objects.update(is_active=False),
        "no such cookie": lambda: browser.cookies.load({"sessionid": "a" * 32}),
        "a NUL in the cookie": lambda: browser.cookies.load({"sessionid": "\0" * 32}),
    }[end]()
    assert browser.get("/").url == "/sign-in/"
