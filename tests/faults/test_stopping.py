"""SIGTERM finishes work in hand."""

import signal
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
import requests

from reminders.services.deliveries import LEASE
from tests.faults.rows import Rows
from tests.support.servers import eventually, in_seconds

pytestmark = pytest.mark.standalone

BODY = b'{"title": "Sent slowly"}'


@contextmanager
def stopped_in_the_middle(installation, receiver, processes):
    """Of a request and of a delivery. The block runs while only the delivery is left."""
    ada = installation.person()
    webhook = ada.webhook(f"{receiver.url}/hang")
    with closing(HTTPConnection("127.0.0.1", installation.port, timeout=30)) as slow:
        headers = {
            "authorization": f"Bearer {ada.token}",
            "content-type": "application/json",
            "content-length": len(BODY),
        }
        slow.request("POST", "/api/v1/todos/", BODY[:5], headers)
        ada.post(f"destinations/{webhook['id']}/test/")
        receiver.wait_for(1, seconds=30)
        for each in processes:
            each.send(signal.SIGTERM)
        eventually(lambda: takes_no_more(installation))
        slow.send(BODY[5:])
        assert slow.getresponse().status == 201
    yield
    assert processes[-1].popen.poll() is None
    receiver.released.set()
    assert {each.popen.wait(20) for each in processes} == {0}
    assert delivery(installation)[:2] == (1, "sent")


def takes_no_more(installation):
    try:
        installation.http("GET", "/healthz")
    except requests.ConnectionError:
        return True
    return False


def delivery(installation):
    return Rows(installation).deliveries([1])[1]


def test_serve_finishes_its_request_and_its_delivery(alone, receiver):
    with stopped_in_the_middle(alone, receiver, [alone.start("serve")]):
        leased = delivery(alone)
        eventually(lambda: delivery(alone).next_at > leased.next_at)


def test_web_finishes_its_request_and_a_worker_keeps_its_lease(cluster, receiver):
    worker = cluster.start("worker", "--concurrency", "1")
    with stopped_in_the_middle(cluster, receiver, [cluster.start("web"), worker]):
        renewed_while_stopping = in_seconds(3) + LEASE
        eventually(lambda: delivery(cluster).next_at > renewed_while_stopping)
