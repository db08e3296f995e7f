"""The places where a person is reached."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import ConfigDict, Field

from reminders.core import limits
from reminders.destinations import TRANSPORTS
from reminders.errors import InvalidError, NotFoundError
from reminders.models import Destination, Notification, User
from reminders.sealing import seal
from reminders.services import deliveries, feed
from reminders.services.inputs import LEFT_OUT, Input, Name

ChannelName = Literal["standard", "mobile", "voice"]


class NewDestination(Input):
    """The other fields depend on `kind`: a webhook takes `url`."""

    model_config = ConfigDict(extra="allow")

    kind: str = Field(examples=["webhook"])
    name: Name = LEFT_OUT
    channel: ChannelName = LEFT_OUT


class DestinationPatch(Input):
    name: Name = LEFT_OUT
    channel: ChannelName = LEFT_OUT
    state: Literal["active", "disabled"] = LEFT_OUT


@dataclass
class DestinationView:
    id: str
    kind: str
    name: str
    channel: str
    state: str
    error: str | None


@dataclass
class AddedDestination(DestinationView):
    secret: str | None = None


def add(user: User, fields: NewDestination, now: datetime) -> AddedDestination:
    transport = TRANSPORTS.get(fields.kind)
    if transport is None:
        raise InvalidError(
            "kind", _("This must be %(expected)s.") % {"expected": ", ".join(TRANSPORTS)}
        )
    setup = transport.set_up(fields.model_extra or {})
    if _theirs(user).count() >= limits.DESTINATIONS:
        message = _("You have %(limit)s destinations, the most allowed. Remove one first.")
        raise InvalidError("kind", message % {"limit": limits.DESTINATIONS})
    destination = user.destinations.create(
        kind=fields.kind,
        name=fields.name or setup.name[: limits.NAME],
        channel=fields.channel or transport.default_channel,
        sealed_config=seal(setup.config),
        created=now,
    )
    return AddedDestination(**vars(_view(destination)), **setup.shown_once)


def all_of(user: User) -> list[DestinationView]:
    return [_view(destination) for destination in _theirs(user).order_by("id")]


def get(user: User, destination_id: int) -> DestinationView:
    return _view(_one(user, destination_id))


@transaction.atomic
def update(user: User, destination_id: int, patch: DestinationPatch) -> None:
    _one(user, destination_id)
    changes = patch.model_dump(exclude_unset=True)
    if patch.given("state"):
        changes["error"] = ""
    _theirs(user).filter(id=destination_id).update(**changes)
    if patch.state == "disabled":
        deliveries.cancel(deliveries.pending().filter(destination=destination_id))


@transaction.atomic
def remove(user: User, destination_id: int) -> None:
    update(user, destination_id, DestinationPatch(state="disabled"))
    _theirs(user).filter(id=destination_id).update(
        state=Destination.State.REMOVED, sealed_config=""
    )


@transaction.atomic
def send_test(user: User, destination_id: int, now: datetime) -> UUID:
    if _one(user, destination_id).state != Destination.State.ACTIVE:
        raise InvalidError("state", _("This destination is turned off."))
    return feed.send_now(user, Notification.Kind.TEST, [], [destination_id], now)


def _theirs(user: User) -> QuerySet[Destination]:
    return user.destinations.exclude(state=Destination.State.REMOVED)


def _one(user: User, destination_id: int) -> Destination:
    destination = _theirs(user).filter(id=destination_id).first()
    if destination is None:
        raise NotFoundError("id", _("There is no such destination."))
    return destination


def _view(row: Destination) -> DestinationView:
    return DestinationView(
        str(row.id), row.kind, row.name, row.channel, row.state, row.error or None
    )
