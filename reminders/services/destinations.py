"""The places where a person, or a list's group, is reached."""

import builtins
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

import orjson
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from pydantic import ConfigDict, Field

from reminders import events
from reminders.core import limits
from reminders.destinations import TRANSPORTS, address_links, obstacles
from reminders.destinations.contract import Setup, Transport
from reminders.errors import InvalidError, NotFoundError, QuotaError, ThrottledError
from reminders.models import Delivery, Destination, Notification, Role, User
from reminders.sealing import seal, unseal
from reminders.services import deliveries, feed, group_chats, lists
from reminders.services.access import Access
from reminders.services.inputs import LEFT_OUT, Id, Input, Name

ChannelName = Literal["standard", "mobile", "voice"]
State = Destination.State

# So that nobody can have a stranger's mailbox flooded.
CONFIRMATIONS_AN_HOUR = 5
HEALTHY = {"error": "", "failures": 0, "failing_since": None}


class NewDestination(Input):
    """The other fields depend on `kind`: a webhook takes `url`."""

    model_config = ConfigDict(extra="allow")

    kind: str = Field(examples=builtins.list(TRANSPORTS))
    name: Name = LEFT_OUT
    channel: ChannelName = LEFT_OUT
    priority_only: bool = False
    list: Id | None = Field(default=None, description="Makes it this list's group chat.")


class DestinationPatch(Input):
    name: Name = LEFT_OUT
    channel: ChannelName = LEFT_OUT
    priority_only: bool = LEFT_OUT
    state: Literal["active", "disabled"] = LEFT_OUT


@dataclass
class DestinationView:
    """`error` is the last failure since a message arrived. `advice` is what else needs doing."""

    id: str
    kind: str
    name: str
    channel: str
    priority_only: bool
    list: str | None
    state: str
    last_sent: datetime | None
    error: str | None
    advice: str | None


@dataclass
class AddedDestination(DestinationView):
    secret: str | None = None


def add(user: User, fields: NewDestination, now: datetime) -> AddedDestination:
    """Adding the same place again renews it, so that nothing arrives there twice.

    A webhook is the exception: each has its own secret, which its receiver goes on checking.
    """
    transport = _transport(fields.kind)
    setup = transport.check(fields.model_extra or {})
    with transaction.atomic():
        access = Access.locked(user)
        if fields.list is not None:
            access.require(fields.list, Role.OWNER)
        _check_audience(transport, setup, fields.list)
        destination = _row_for(user, fields, _fingerprint(fields.kind, setup), now)
        destination.name = fields.name or destination.name or setup.name[: limits.NAME]
        destination.channel = fields.channel or destination.channel or transport.default_channel
        if fields.given("priority_only"):
            destination.priority_only = fields.priority_only
        if destination.id and destination.state != State.UNCONFIRMED:
            destination.state = State.ACTIVE
        elif transport.needs_confirming:
            destination.state = State.UNCONFIRMED
        vars(destination).update(HEALTHY, sealed_config=seal(setup.config))
        destination.save()
        events.publish([user.id])
    if fields.list is not None:
        lists.plan_reminders(user, fields.list, now)
    return AddedDestination(**vars(_view(destination, user)), secret=setup.secret)


def all_of(user: User) -> list[DestinationView]:
    """Their own, and the group chats of lists that they own."""
    return [_view(destination, user) for destination in _theirs(user).order_by("id")]


def get(user: User, destination_id: int) -> DestinationView:
    return _view(_one(user, destination_id), user)


def reaches(user: User) -> bool:
    """Whether anything reaches them with the page closed."""
    return user.destinations.filter(state=State.ACTIVE).exists()


def failing() -> QuerySet[Destination]:
    """Everyone's, for an admin; the longest failing first."""
    return _existing().filter(failing_since__isnull=False).order_by("failing_since")


@transaction.atomic
def update(user: User, destination_id: int, patch: DestinationPatch) -> None:
    destination = _one(user, destination_id)
    changes = patch.model_dump(exclude_unset=True)
    if patch.given("state"):
        if destination.state == State.UNCONFIRMED:
            raise InvalidError("state", _("This address has not been confirmed yet."))
        changes |= HEALTHY
    _change(_existing().filter(id=destination_id), changes)


@transaction.atomic
def remove(user: User, destination_id: int) -> None:
    destination = _one(user, destination_id)
    if destination.user.chat_of_id:
        group_chats.remove_stand_in(user, destination.user_id)
    else:
        _forget(_existing().filter(id=destination_id))
    events.publish([user.id])


def forget_browser(destination_id: int | None, unless_of: User | None = None) -> None:
    """On the word of the browser itself, whoever is signed in there."""
    if destination_id:
        with transaction.atomic():
            _forget(_existing().filter(id=destination_id, kind="push").exclude(user=unless_of))


@transaction.atomic
def forget_browsers(user: User, keep: int | None = None) -> None:
    """A browser that is signed out from afar may be lost, and must show no more reminders."""
    browsers = _existing().filter(user=user, kind="push")
    _forget(browsers.exclude(id=keep) if keep else browsers)


@transaction.atomic
def send_test(user: User, destination_id: int, now: datetime) -> UUID:
    """An address that is not confirmed yet gets its link. A paused one that answers is on again."""
    destination, kind = _one(user, destination_id), Notification.Kind.TEST
    if destination.state == State.DISABLED:
        raise InvalidError("state", _("This destination is turned off."))
    if destination.state == State.UNCONFIRMED:
        kind = Notification.Kind.CONFIRM
        _throttle_confirmations(user, now)
    return feed.announce(destination.user, kind, [destination], now)


@transaction.atomic
def follow_address_link(purpose: str, token: str, *, pressed: bool) -> Destination:
    """Confirms or stops the address that the link was sent to. Until `pressed`, only finds it."""
    destination_id, address = address_links.read(purpose, token)
    mailbox = _existing().filter(id=destination_id, kind="email")
    found = mailbox.select_related("user").first()
    if found is None or unseal(found.sealed_config)["address"] != address:
        raise NotFoundError("token", _("This link has been used or has expired."))
    if pressed and purpose == "confirm":
        _change(mailbox.filter(state=State.UNCONFIRMED), HEALTHY | {"state": State.ACTIVE})
    elif pressed:
        _change(mailbox.exclude(state=State.UNCONFIRMED), HEALTHY | {"state": State.DISABLED})
    return found


def _transport(kind: str) -> Transport:
    if kind not in TRANSPORTS:
        expected = {"expected": ", ".join(TRANSPORTS)}
        raise InvalidError("kind", _("This must be %(expected)s.") % expected)
    return TRANSPORTS[kind]


def _check_audience(transport: Transport, setup: Setup, list_id: int | None) -> None:
    if setup.group and list_id is None:
        message = _("A group chat gets one list's reminders. Add it in that list's settings.")
        raise InvalidError("list", message)
    if list_id is not None and not transport.for_lists:
        raise InvalidError("list", _("This kind reaches one person, so it cannot be a list's."))


def _row_for(user: User, fields: NewDestination, fingerprint: str, now: datetime) -> Destination:
    beside = _existing().filter(Q(user__chat_of=fields.list) if fields.list else Q(user=user))
    if same := beside.filter(fingerprint=fingerprint).first():
        return same
    most = limits.GROUP_CHATS if fields.list else limits.DESTINATIONS
    if beside.count() >= most:
        message = _("You have %(limit)s destinations, the most allowed. Remove one first.")
        raise QuotaError("kind", message % {"limit": most})
    if fields.kind == "push":
        # That browser is now this person's, and must stop showing the last one's reminders.
        _forget(_existing().filter(fingerprint=fingerprint))
    reader = group_chats.make_stand_in(user, fields.list, now) if fields.list else user
    return Destination(user=reader, kind=fields.kind, fingerprint=fingerprint, created=now)


def _fingerprint(kind: str, setup: Setup) -> str:
    place = orjson.dumps([kind, setup.place or setup.config])
    return salted_hmac("destination", place, algorithm="sha256").hexdigest()


def _throttle_confirmations(user: User, now: datetime) -> None:
    Access.locked(user)
    since = Notification.first_id_at(now - timedelta(hours=1))
    sent = Notification.objects.filter(user=user, id__gt=since, kind=Notification.Kind.CONFIRM)
    if sent.count() >= CONFIRMATIONS_AN_HOUR:
        raise ThrottledError("kind", _("Too many links were sent. Try again in an hour."))


def _forget(destinations: QuerySet[Destination]) -> None:
    _change(destinations, HEALTHY | {"state": State.REMOVED, "sealed_config": ""})


def _change(destinations: QuerySet[Destination], changes: Mapping[str, object]) -> None:
    readers = dict(destinations.values_list("id", "user"))
    Destination.objects.filter(id__in=readers).update(**changes)
    if changes.get("state") in (State.DISABLED, State.REMOVED):
        deliveries.cancel(deliveries.pending().filter(destination__in=readers))
    events.publish(readers.values())


def _existing() -> QuerySet[Destination]:
    return Destination.objects.exclude(state=State.REMOVED)


def _theirs(user: User) -> QuerySet[Destination]:
    chats = User.with_chats.filter(chat_of__in=group_chats.owned_lists(user))
    readers = [user.id, *chats.values_list("id", flat=True)]
    sent = Delivery.objects.filter(destination=OuterRef("id"), sent_at__isnull=False)
    last_sent = Subquery(sent.order_by("-id").values("sent_at")[:1])
    return _existing().filter(user__in=readers).select_related("user").annotate(last_sent=last_sent)


def _one(user: User, destination_id: int) -> Destination:
    destination = _theirs(user).filter(id=destination_id).first()
    if destination is None:
        raise NotFoundError("id", _("There is no such destination."))
    return destination


def _view(row: Destination, user: User) -> DestinationView:
    last_sent = getattr(row, "last_sent", None)
    return DestinationView(
        id=str(row.id),
        kind=row.kind,
        name=row.name,
        channel=row.channel,
        priority_only=row.priority_only,
        list=str(row.user.chat_of_id) if row.user.chat_of_id else None,
        state=row.state,
        last_sent=last_sent and last_sent.astimezone(user.zone),
        error=row.error or None,
        advice=obstacles.of(row),
    )
