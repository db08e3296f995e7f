import re

from reminders.models import User
from reminders.services import recovery
from tests.destinations.conftest import path_of
from tests.pages.using import ask_for_reset, sign_in
from tests.support.common import NEW_PASSWORD, PASSWORD
from todo_ai.links import set_password_link


def choose(person, destination, password=PASSWORD):
    form = {"destination": destination["id"], "password": password}
    return person.browser().post("/settings/password/reset/", form)


def test_a_reset_link_goes_only_to_the_chosen_address(
    owner, teammate, confirmed, mailbox, settings, client
):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    assert choose(owner, confirmed).status_code == 302
    owner.patch("me/", language="zh-hans")
    teammate.reach("email", address="unconfirmed@example.org")
    answers = [ask_for_reset(name) for name in ("nobody", "ben", "Ada")]
    assert len({(each.status_code, each.text) for each in answers}) == 1
    [mail] = mailbox.wait_for(1)
    assert (mail["To"], mail["Subject"]) == ("ada@example.org", "设置新的 Todo AI 密码")
    link = path_of(re.search(r"http\S+", mail.get_content())[0])
    client.post(link, {"password": NEW_PASSWORD})
    assert sign_in(password=NEW_PASSWORD).status_code == 302
    assert client.get(link).status_code == 404


def test_an_address_gets_resets_only_by_the_password_and_only_while_it_is_theirs(
    owner, teammate, confirmed, client
):
    def address():
        owner.user.refresh_from_db()
        return recovery.address_of(owner.user)

    assert address() is None  # A token has added and confirmed it.
    refusals = [
        choose(owner, confirmed, "guess"),
        choose(teammate, confirmed),
        choose(owner, owner.reach("email", address="unconfirmed@example.org")),
    ]
    assert ([each.status_code for each in refusals], address()) == ([400] * 3, None)
    choose(owner, confirmed)
    assert "can be sent to ada@example.org" in owner.browser().get("/settings/").text
    link = path_of(set_password_link(User.objects.get(username="ada")))
    assert client.get(link).status_code == 200
    choose(owner, {"id": ""})
    assert (address(), client.get(link).status_code) == (None, 404)
    choose(owner, confirmed)
    owner.delete(f"destinations/{confirmed['id']}/")
    assert address() is None
