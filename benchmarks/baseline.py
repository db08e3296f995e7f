"""The usual design, done properly: one Celery task per reminder, on the ORM.

It writes the same rows and sends the same requests as the engine. All connections and the VAPID
token are reused, and no database connection is held while a request waits.
"""

import sys

import requests
from celery import Celery
from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend
from django.db import connection, transaction
from django.utils import timezone

from todo_ai.startup import set_up_django

set_up_django()

from reminders.core.moments import spell  # noqa: E402
from reminders.destinations import mail, web_push, webhook  # noqa: E402
from reminders.destinations.contract import Config, Message  # noqa: E402
from reminders.models import Delivery, Destination, Firing, Notification, Reminder  # noqa: E402
from reminders.sealing import unseal  # noqa: E402
from reminders.services import actions  # noqa: E402
from reminders.wording import Subject, Wording  # noqa: E402

ON_GEVENT = "gevent" in sys.argv
if ON_GEVENT:
    # Each task is a new greenlet, so only a pool can reuse connections.
    settings.DATABASES["default"] |= {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": False}
    settings.DATABASES["default"]["OPTIONS"]["pool"] = {"min_size": 20, "max_size": 20}

app = Celery("baseline", broker=settings.REDIS_URL, set_as_current=False)
app.conf.update(task_ignore_result=True, CELERY_DB_REUSE_MAX=1_000_000)

smtp = EmailBackend()
http = requests.Session()
http.trust_env = False
http.mount("http://", requests.adapters.HTTPAdapter(pool_maxsize=50))


def enqueue_due() -> None:
    due = Reminder.objects.filter(fire_at__lte=timezone.now(), set_aside__isnull=True)
    with app.producer_or_acquire() as producer:
        for reminder_id in due.values_list("id", flat=True):
            remind.apply_async([reminder_id], producer=producer)


@app.task(name="baseline.remind", shared=False)
def remind(reminder_id: int) -> None:
    now = timezone.now()
    with transaction.atomic():
        due = Reminder.objects.filter(id=reminder_id, fire_at__lte=now)
        reminder = due.select_related("todo", "user").select_for_update(of=["self"]).first()
        if reminder is None or not reminder.todo.is_open:
            return
        user, todo = reminder.user, reminder.todo
        wording = Wording("standard", user.language, user.zone, now)
        subject = Subject(todo.id, todo.title, todo.priority, todo.due)
        notification = Notification.objects.create(
            id=Notification.new_id(now),
            user=user,
            kind="deadline",
            text=wording.notification("deadline", [subject]),
            todo_ids=[todo.id],
            unlisted=0,
            meant_for=reminder.fire_at,
            created=now,
        )
        Firing.objects.create(
            reminder=reminder, instant=reminder.fire_at, notification=notification
        )
        reminder.fire_at = None
        reminder.save(update_fields=["fire_at"])
        deliveries = [
            Delivery.objects.create(
                notification=notification, destination=destination, state="pending", next_at=now
            )
            for destination in user.destinations.filter(state="active")
        ]
    for delivery in deliveries:
        _release_connection()
        destination = delivery.destination
        message = _message(notification, subject, wording, destination)
        SENDERS[destination.kind](message, unseal(destination.sealed_config))
        Delivery.objects.filter(id=delivery.id).update(state="sent", attempts=1, next_at=None)
    _release_connection()


def _post_webhook(message: Message, config: Config) -> None:
    body, headers = webhook.request_for(message, config)
    http.post(config["url"], data=body, headers=headers, timeout=15).raise_for_status()


def _push(message: Message, config: Config) -> None:
    body, headers = web_push.request_for(message, config)
    http.post(config["endpoint"], data=body, headers=headers, timeout=15).raise_for_status()


def _mail(message: Message, config: Config) -> None:
    smtp.open()
    smtp.send_messages([mail.mail_for(message, config)])


SENDERS = {"webhook": _post_webhook, "push": _push, "email": _mail}


def _message(
    notification: Notification, todo: Subject, wording: Wording, destination: Destination
) -> Message:
    url = actions.base_url(notification.id, todo.id, todo.due)
    return Message(
        id=notification.id.hex,
        kind="deadline",
        channel="standard",
        text=notification.text,
        late=False,
        todos=[{"id": str(todo.id), "title": todo.title, "due": spell(todo.due, wording.zone)}],
        actions=[
            {"name": name, "todo": str(todo.id), "label": wording.action(name), "url": url + name}
            for name in actions.NAMES
        ],
        urgent=False,
        link=actions.page_url(notification.id),
        link_label=wording.action("open"),
        thread=f"todo-{todo.id}",
        language=wording.language,
        destination_id=destination.id,
    )


def _release_connection() -> None:
    if ON_GEVENT:
        connection.close()
