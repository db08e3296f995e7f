"""Finds a cookie's session and its person as Django does, by queries that are built once."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from reminders.models import User
from reminders.models.prepared import Prepared, columns_of, given


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        for data, expires in _session(key=key) if key.isalnum() else ():
            if expires > timezone.now():
                return self.decode(data)
        self._session_key = None
        return {}


class People(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        rows = _active_person(id=user_id)
        return User.from_db("default", columns_of(User), rows[0]) if rows else None


@Prepared
def _session() -> QuerySet[Any, Any]:
    return Session.objects.filter(pk=given("key")).values_list("session_data", "expire_date")


@Prepared
def _active_person() -> QuerySet[Any, Any]:
    return User.objects.filter(id=given("id"), is_active=True).values_list(*columns_of(User))
