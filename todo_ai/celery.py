"""The Celery application, and how the scheduler calls its workers."""

import ssl
import time
from typing import Any

import structlog
from celery import Celery, signals
from django.conf import settings

from reminders.engine.sender import Sender
from reminders.engine.tasks import fire_due_reminders
from reminders.events import redis_client

QUEUE = "todo-ai"
# Idle workers take these at once, so topping up to two soon has every worker draining.
WAITING_TASKS = 2
BROKER_TIMEOUT_SECONDS = 0.5
PAUSE_AFTER_FAILURE_SECONDS = 5

log = structlog.get_logger()

app = Celery("todo_ai")
app.set_default()
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    broker_use_ssl=(settings.REDIS_URL or "").startswith("rediss:")
    and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A task may be lost. A worker whose acknowledgement failed would never take another.
    broker_transport_options={"ack_emulation": False},
    task_default_queue=QUEUE,
    task_ignore_result=True,
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # Celery otherwise reconnects to the database for every task.
    CELERY_DB_REUSE_MAX=10_000,
)


class WorkerCall:
    """Keeps drain tasks waiting in the broker while reminders are due."""

    def __init__(self) -> None:
        self._skip_until = 0.0
        self._connection = app.connection_for_write(
            connect_timeout=BROKER_TIMEOUT_SECONDS,
            transport_options={
                "socket_timeout": BROKER_TIMEOUT_SECONDS,
                "socket_connect_timeout": BROKER_TIMEOUT_SECONDS,
                "max_retries": 0,
            },
        )

    def __call__(self) -> bool:
        if time.monotonic() < self._skip_until:
            return False
        try:
            waiting: Any = redis_client(settings.REDIS_URL).llen(QUEUE)
            for _ in range(WAITING_TASKS - waiting):
                app.send_task(fire_due_reminders.name, connection=self._connection, retry=False)
        except Exception as error:
            log.warning("broker unreachable; the scheduler fires by itself", error=repr(error))
            self._skip_until = time.monotonic() + PAUSE_AFTER_FAILURE_SECONDS
            self._connection.collect()
            self._connection = self._connection.clone()
            return False
        return True


@signals.setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """Celery leaves logging alone if anything listens for this signal."""


@signals.worker_process_init.connect
def start_sender(**_: object) -> None:
    sender = Sender()
    sender.start()
    signals.worker_process_shutdown.connect(lambda **_: sender.stop(), weak=False)
