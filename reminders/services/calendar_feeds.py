"""A person's calendar feed has one secret address at a time, which is shown once."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from reminders.models import User
from reminders.models.calendars import CalendarFeed
from reminders.sealing import digest
from reminders.services.tokens import LAST_USED_PRECISION


@dataclass
class CalendarFeedView:
    active: bool
    created: datetime | None = None
    last_used: datetime | None = None


@dataclass
class CalendarFeedAddress:
    url: str


def of(user: User) -> CalendarFeedView:
    feed = CalendarFeed.objects.filter(user=user).first()
    if feed is None:
        return CalendarFeedView(active=False)
    last_used = feed.last_used.astimezone(user.zone) if feed.last_used else None
    return CalendarFeedView(True, feed.created.astimezone(user.zone), last_used)


def issue(user: User, now: datetime) -> CalendarFeedAddress:
    """Any earlier address stops working."""
    secret = secrets.token_urlsafe(32)
    fresh = {"digest": digest(secret), "created": now, "last_used": None}
    CalendarFeed.objects.update_or_create(user=user, defaults=fresh)
    return CalendarFeedAddress(f"{settings.BASE_URL}/calendar/{secret}.ics")


def revoke(user: User) -> None:
    CalendarFeed.objects.filter(user=user).delete()


def owner(secret: str, now: datetime) -> User | None:
    matching = CalendarFeed.objects.filter(digest=digest(secret))
    feed = matching.filter(user__is_active=True).select_related("user").first()
    if feed and (feed.last_used is None or now - feed.last_used > LAST_USED_PRECISION):
        matching.update(last_used=now)
    return feed.user if feed else None
