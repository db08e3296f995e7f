import re
from urllib.parse import urlsplit

import pytest

NOW = "2027-01-06T16:00"
CHINESE = "给妈妈买药 💊 café"
MARKUP = "send tax_2026 *draft [v2] <b> @everyone {{7*7}}"
# Over every service's limit once JSON has escaped it.
HUGE = '𠮷"' * 250


def path_of(link):
    return urlsplit(link).path


def link_in(mail, purpose):
    return path_of(re.search(rf"http\S+/{purpose}\b", mail.get_body(["plain"]).get_content())[0])


def fill_a_bundle(person, **fields):
    for _ in range(6):
        person.add(HUGE, due=NOW, **fields)


@pytest.fixture
def confirmed(sender, owner, mailbox, client):
    """The owner's confirmed address, with nothing in the mailbox."""
    added = owner.reach("email", address="ada@example.org")
    owner.post(f"destinations/{added['id']}/test/")
    client.post(link_in(mailbox.wait_for(1)[0], "confirm"))
    owner.delivery(state="sent")
    mailbox.messages.clear()
    return added
