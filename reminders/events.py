"""Says "something changed for these people", after commit.

An event carries no data: pages fetch again, so a lost or repeated one does no harm.
"""

import time
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import orjson
import structlog
from django.conf import settings
from django.db import transaction

if TYPE_CHECKING:
    from redis import Redis

REDIS_CHANNEL = "todo-ai:events"
REDIS_TIMEOUT_SECONDS = 0.25
PAUSE_AFTER_FAILURE_SECONDS = 1

log = structlog.get_logger()

# Without Redis, the pages of this process are the only ones to tell.
local_listeners: list[Callable[[Collection[int]], None]] = []
_skip_redis_until = 0.0


def publish(user_ids: Iterable[int]) -> None:
    if people := list(set(user_ids)):
        transaction.on_commit(lambda: _announce(people), robust=True)


def _announce(people: list[int]) -> None:
    if settings.REDIS_URL:
        _announce_on_redis(people)
    else:
        for listener in local_listeners:
            listener(people)


def _announce_on_redis(people: list[int]) -> None:
    from redis import RedisError

    global _skip_redis_until
    if time.monotonic() < _skip_redis_until:
        return
    try:
        redis_client(settings.REDIS_URL).publish(REDIS_CHANNEL, orjson.dumps(people))
    except RedisError as error:
        # A Redis that hangs must not cost every write its time-out.
        _skip_redis_until = time.monotonic() + PAUSE_AFTER_FAILURE_SECONDS
        log.warning("event not published", error=str(error))


@lru_cache
def redis_client(url: str) -> "Redis":
    """A client that fails quickly. Imported here so that `serve` alone never loads it."""
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(
        url,
        socket_timeout=REDIS_TIMEOUT_SECONDS,
        socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 1),
    )
