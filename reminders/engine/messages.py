"""Words a delivery as it is sent, so that a retry tells the truth of that moment."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings

from reminders.core.moments import GRACE, is_overdue, spell
from reminders.core.timing import URGENT_ABOVE
from reminders.destinations.contract import Message, MessageAction
from reminders.engine.parcels import Parcel
from reminders.services import actions
from reminders.wording import LISTED, Wording


def compose(parcel: Parcel, now: datetime) -> Message:
    zone = ZoneInfo(parcel.timezone)
    wording = Wording(parcel.channel, parcel.language, zone, now, parcel.overrides)
    late = now - parcel.meant_for > GRACE
    unlisted = 0 if parcel.priority_only else parcel.unlisted
    alone = parcel.todos[0] if len(parcel.todos) == 1 and parcel.kind != "morning" else None
    return Message(
        id=parcel.notification_id.hex,
        kind=parcel.kind,
        channel=parcel.channel,
        text=wording.notification(
            parcel.kind, parcel.todos, late=late, unlisted=unlisted, sender=parcel.sender
        ),
        late=late,
        todos=[
            {"id": str(todo.id), "title": todo.title, "due": spell(todo.due, zone)}
            for todo in parcel.todos
        ],
        # Anyone in a group could press them, so its links need sign-in.
        actions=[] if parcel.chat_of else _actions(parcel, wording),
        urgent=any(
            todo.nag or todo.priority > URGENT_ABOVE or is_overdue(todo.due, zone, now)
            for todo in parcel.todos
        ),
        link=_link(parcel),
        link_label=wording.action("open"),
        thread=f"todo-{alone.id}" if alone else parcel.notification_id.hex,
        language=parcel.language,
        destination_id=parcel.destination_id,
    )


def _link(parcel: Parcel) -> str:
    if parcel.chat_of:
        alone = len(parcel.todos) == 1
        page = f"todos/{parcel.todos[0].id}" if alone else f"lists/{parcel.chat_of}"
        return f"{settings.BASE_URL}/{page}/"
    if parcel.todos:
        return actions.page_url(parcel.notification_id)
    return f"{settings.BASE_URL}/settings/reminders/"


def _actions(parcel: Parcel, wording: Wording) -> list[MessageAction]:
    buttons: list[MessageAction] = []
    for todo in parcel.todos[:LISTED]:
        url = actions.base_url(parcel.notification_id, todo.id, todo.due)
        buttons += [
            {"name": name, "todo": str(todo.id), "label": wording.action(name), "url": url + name}
            for name in actions.NAMES
            if name != "done" or todo.may_finish
        ]
    return buttons
