import pytest

from tests.pages.using import HTMX, ask_for_reset, sign_in
from tests.support.common import NEW_PASSWORD, PASSWORD


def test_changing_the_password_signs_out_other_browsers_only(owner):
    here, there = owner.browser(), owner.browser()
    wrong = here.post(
        "/settings/password/", {"current": "x", "password": NEW_PASSWORD}, headers=HTMX
    )
    assert (wrong.status_code, "not your password" in wrong.text) == (400, True)
    weak = here.post("/settings/password/", {"current": PASSWORD, "password": "password"})
    assert "too common" in weak.text
    here.post("/settings/password/", {"current": PASSWORD, "password": NEW_PASSWORD}, headers=HTMX)
    assert [each.get("/settings/").status_code for each in (here, there)] == [200, 302]
    assert [sign_in(password=each).status_code for each in (PASSWORD, NEW_PASSWORD)] == [400, 302]


@pytest.mark.parametrize(("path", "more"), [("me/password/", {"current": "x"}), ("me/delete/", {})])
def test_a_token_cannot_guess_the_password_even_with_keys(owner, path, more):
    tries = [
        owner.request("POST", path, {"password": NEW_PASSWORD} | more, {"Idempotency-Key": str(n)})
        for n in range(9)
    ]
    assert [each.status_code for each in tries] == [400] * 8 + [429]


def test_changing_the_password_over_rest(owner):
    change = {"current": PASSWORD, "password": NEW_PASSWORD}
    owner.with_scope("read").refused(403, "POST", "me/password/", change)
    owner.post("me/password/", **change)
    assert sign_in(password=NEW_PASSWORD).status_code == 302


def test_with_no_mail_server_the_reset_page_says_to_ask_an_admin(owner, client):
    assert "Ask an admin" in client.get("/forgot-password/").text
    assert "on its way" not in client.post("/forgot-password/", {"username": "ada"}).text


@pytest.mark.parametrize("name", ["ada", "nobody"])
def test_asking_for_resets_is_throttled_whether_or_not_the_name_exists(
    owner, settings, clock, name
):
    settings.MAIL_IS_SET_UP = True
    assert [ask_for_reset(name).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [ask_for_reset(name, f"192.0.2.{n}").status_code for n in (2, 3, 4, 5)][-2:] == [
        200,
        429,
    ]
    assert sign_in().status_code == 302
    clock.skip(hours=1)
    assert ask_for_reset(name).status_code == 200
