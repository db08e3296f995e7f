import re

from tests.destinations.conftest import path_of
from tests.pages.test_account import NEW, ask_for_reset
from tests.pages.test_entrance import sign_in


def test_a_reset_link_goes_only_to_a_confirmed_address(
    owner, teammate, confirmed, mailbox, settings, client
):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    owner.patch("me/", language="zh-hans")
    teammate.reach("email", address="unconfirmed@example.org")
    answers = [ask_for_reset(name) for name in ("nobody", "ben", "Ada")]
    assert len({(each.status_code, each.text) for each in answers}) == 1
    [mail] = mailbox.wait_for(1)
    assert (mail["To"], mail["Subject"]) == ("ada@example.org", "设置新的 Todo AI 密码")
    link = path_of(re.search(r"http\S+", mail.get_content())[0])
    client.post(link, {"password": NEW})
    assert sign_in(password=NEW).status_code == 302
    assert client.get(link).status_code == 404
