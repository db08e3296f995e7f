"""Words a delivery as it is sent, so that a retry tells the truth of that moment."""

from datetime import datetime
from zoneinfo import ZoneInfo

from reminders.core.moments import GRACE, spell
from reminders.destinations.contract import Message, MessageAction
from reminders.engine.leases import Parcel
from reminders.services import actions
from reminders.wording import LISTED, Wording


def compose(parcel: Parcel, now: datetime) -> Message:
    zone = ZoneInfo(parcel.timezone)
    wording = Wording(parcel.channel, parcel.language, zone, now)
    late = now - parcel.meant_for > GRACE
    return Message(
        id=parcel.notification_id.hex,
        kind=parcel.kind,
        channel=parcel.channel,
        text=wording.notification(
            parcel.kind, parcel.todos, late=late, unlisted=parcel.unlisted, sender=parcel.sender
        ),
        late=late,
        todos=[
            {"id": str(todo.id), "title": todo.title, "due": spell(todo.due, zone)}
            for todo in parcel.todos
        ],
        actions=_actions(parcel, wording),
    )


def _actions(parcel: Parcel, wording: Wording) -> list[MessageAction]:
    buttons: list[MessageAction] = []
    for todo in parcel.todos[:LISTED]:
        url = actions.base_url(parcel.notification_id, todo.id, todo.due)
        buttons += [
            {"name": name, "todo": str(todo.id), "label": wording.action(name), "url": url + name}
            for name in actions.NAMES
        ]
    return buttons
