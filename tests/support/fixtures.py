"""The fixed cast and stage: Wednesday 2027-01-06 16:00 in Shanghai, with the server on UTC."""

from contextlib import closing
from datetime import datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from reminders.engine.scheduler import Scheduler
from reminders.engine.sender import Sender
from reminders.services import accounts, allowances, tokens
from tests.support.client import ApiClient
from tests.support.common import PASSWORD, SHANGHAI, need
from tests.support.installation import Installation
from tests.support.mailbox import Mailbox
from tests.support.model_server import ModelServer
from tests.support.receiver import Receiver
from tests.support.servers import Postgres, Redis
from todo_ai.config import ModelConfig


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    def set(self, when):
        """To an ISO time; one with no offset is in Shanghai."""
        moment = datetime.fromisoformat(when)
        self._traveller.move_to(
            (moment if moment.tzinfo else moment.replace(tzinfo=SHANGHAI)).timestamp()
        )

    def skip(self, **length):
        self._traveller.shift(timedelta(**length))

    def tick(self, when=None):
        """Moves on and lets the scheduler do what is due."""
        if when:
            self.set(when)
        Scheduler().tick()


@pytest.fixture
def clock():
    with time_machine.travel(0, tick=False) as traveller:
        clock = Clock(traveller)
        clock.set("2027-01-06T16:00")
        yield clock


@pytest.fixture(autouse=True)
def fresh_counts():
    """Rate limits and quotas are counted in the process, by ids that recur between tests."""
    allowances.forget()


class Person(ApiClient):
    def __init__(self, name, *, admin=False, **fields):
        fields = {"timezone": "Asia/Shanghai", "password": PASSWORD} | fields
        self.name = name
        self.user = accounts.create(
            accounts.NewAccount(username=name, **fields), timezone.now(), admin=admin
        )
        super().__init__(
            in_process, tokens.issue(self.user, tokens.NewToken(), timezone.now()).token
        )

    def with_scope(self, scope):
        return ApiClient(in_process, self.post("tokens/", scope=scope)["token"])

    def browser(self, **options):
        client = Client(**options)
        client.force_login(self.user)
        return client


def in_process(method, path, body, headers):
    return Client().generic(method, path, body, "application/json", headers=headers)


@pytest.fixture
def owner(db, clock):
    return Person("ada")


@pytest.fixture
def teammate(db, clock):
    return Person("ben")


@pytest.fixture
def outsider(db, clock):
    return Person("eve")


@pytest.fixture
def admin(db, clock):
    return Person("root", admin=True)


@pytest.fixture
def shared(owner, teammate):
    """The id of the owner's list on which the teammate is an editor."""
    list_id = owner.post("lists/", name="Home")["id"]
    owner.post(f"lists/{list_id}/members/", user="ben", role="editor")
    return list_id


@pytest.fixture
def receiver():
    with closing(Receiver()) as receiver:
        yield receiver


@pytest.fixture
def mailbox(settings):
    with closing(Mailbox()) as mailbox:
        settings.MAIL_IS_SET_UP, settings.DEFAULT_FROM_EMAIL = True, "Todo AI <todo@example.org>"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox


@pytest.fixture
def model(settings):
    """A scripted server behind the real client. `model.named(...)` changes the settings."""

    def named(name="llama3:8b", **options):
        settings.MODEL = ModelConfig(name, server.url, **{"key": "sk-ours"} | options)

    with closing(ModelServer()) as server:
        server.named = named
        named()
        yield server


@pytest.fixture
def sender(transactional_db, clock, receiver):
    sender = Sender()
    sender.start()
    yield sender
    receiver.released.set()
    sender.stop()


@pytest.fixture(scope="session")
def postgres():
    need("initdb", "PostgreSQL")
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def redis():
    need("redis-server", "Redis")
    with closing(Redis()) as server:
        yield server


@pytest.fixture
def brand_new(tmp_path):
    """An installation on SQLite that has never been run."""
    with closing(Installation(tmp_path)) as installation:
        yield installation


@pytest.fixture
def alone(brand_new, migrated_sqlite):
    """An installation on SQLite, migrated and not yet started."""
    brand_new.start_from(migrated_sqlite)
    return brand_new


@pytest.fixture
def cluster(tmp_path, postgres, redis, migrated_postgres):
    """An installation on PostgreSQL and Redis, migrated and not yet started."""
    installation = Installation.with_workers(tmp_path, postgres, redis, migrated=migrated_postgres)
    with closing(installation):
        yield installation


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """The file as `todo-ai migrate` leaves it. Copying it spares each test two seconds."""
    installation = Installation(tmp_path_factory.mktemp("migrated"))
    installation.run("migrate")
    return installation.data / "todo-ai.sqlite3"


@pytest.fixture(scope="session")
def migrated_postgres(tmp_path_factory, postgres):
    url = postgres.new_database()
    Installation(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url).run("migrate")
    return url
