import asyncio

import pytest

from todo_ai.web import streams


def statuses_of_open_pages(person, count):
    cookie = f"sessionid={person.browser().cookies['sessionid'].value}".encode()
    door, statuses = streams.Streams(), asyncio.Queue()

    async def send(message):
        if "status" in message:
            statuses.put_nowait(message["status"])

    async def open_one_by_one():
        pages, found = [], []
        for _ in range(count):
            opening = door.serve({"headers": [(b"cookie", cookie)]}, asyncio.Future, send)
            pages.append(asyncio.create_task(opening))
            found.append(await statuses.get())
        return found

    return asyncio.run(open_one_by_one())


@pytest.mark.django_db(transaction=True)
def test_a_person_may_have_only_so_many_pages_open(owner, monkeypatch):
    monkeypatch.setattr(streams, "MOST_OPEN_PAGES", 2)
    assert statuses_of_open_pages(owner, 3) == [200, 200, 429]


@pytest.mark.django_db(transaction=True)
def test_opening_a_page_counts_as_a_request(owner, settings):
    settings.REQUESTS_A_MINUTE = 2
    assert statuses_of_open_pages(owner, 3) == [200, 200, 429]
