"""A burst of chats must not use up PostgreSQL's connections."""

from concurrent.futures import ThreadPoolExecutor

import psutil

from tests.support.model_server import says
from tests.support.servers import eventually

CHATS = 20


def test_a_burst_of_chats_leaves_few_connections_open(cluster, postgres, model):
    with ThreadPoolExecutor(CHATS) as pool:
        cluster.set(MODEL="m", MODEL_URL=model.url)
        web = psutil.Process(cluster.start("web").popen.pid)
        ada = cluster.person()
        model.always, model.delay = says("Hm."), 60
        chats = [pool.submit(ada.post, "chat/", message="the tooth thing") for _ in range(CHATS)]
        eventually(lambda: len(model.requests) == CHATS, 30)
        model.closed.set()
        assert {each.result()["error"] for each in chats} == {None}

    def connections():
        return sum(each.raddr[1:] == (postgres.port,) for each in web.net_connections())

    eventually(lambda: connections() <= 5)
