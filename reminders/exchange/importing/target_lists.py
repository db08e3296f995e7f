"""Chooses the list here for each list of a file."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from reminders.core.text import fold
from reminders.exchange.importing.identities import find_earlier, identity_of
from reminders.exchange.records import ListRecord
from reminders.models import Membership, Role, User
from reminders.models.imports import Import, Imported
from reminders.services import lists
from reminders.services.access import Access

INBOX_NAMES = frozenset({"inbox", "收件箱", "收集箱"})


class TargetLists:
    """One look at the person's lists. A write takes it under their lock."""

    def __init__(self, access: Access, listed: Mapping[str, ListRecord]) -> None:
        self._access, self._user, self._listed = access, access.user, listed
        self.writable = {each for each, role in access.roles.items() if role != Role.VIEWER}
        # The ids of each list's members, by folded username.
        self.people: dict[int, dict[str, int]] = defaultdict(dict)
        members = Membership.objects.filter(list__in=self.writable)
        for list_id, name, user_id in members.values_list("list", "user__folded_name", "user"):
            self.people[list_id][name] = user_id
        self._identities = _identities(access.user, listed)
        self._earlier = find_earlier(self._identities.values())
        self.found: dict[str | None, int] = {None: access.inbox_id}
        self._match()

    def missing(self, needed: Collection[str | None], used: Collection[str | None]) -> list[str]:
        """The lists to make: the needed ones, and those with no to-dos that are new to us."""
        viewed = {name for each, name in self._access.names.items() if each not in self.writable}
        return [
            key
            for key, listed in self._listed.items()
            if key not in self.found
            if key in needed
            or not (key in used or listed.name in viewed or self._identities[key] in self._earlier)
        ]

    def make(self, keys: Collection[str], batch: Import) -> None:
        for key in keys:
            listed = self._listed[key]
            list_id = lists.create(self._user, lists.NewList(name=listed.name))
            if listed.following:
                Membership.objects.filter(list=list_id).update(following=True)
            Imported.objects.create(
                batch=batch, identity=self._identities[key], list_id=list_id, is_new=True
            )
            self.found[key] = list_id
            self._access.roles[list_id] = Role.OWNER
            self.writable.add(list_id)
            self.people[list_id] = {self._user.folded_name: self._user.id}

    def _match(self) -> None:
        access = self._access
        for key, identity in self._identities.items():
            earlier = self._earlier.get(identity)
            if earlier and earlier.list_id and earlier.list_id in self.writable:
                self.found[key] = earlier.list_id
        by_name = defaultdict(list)
        for list_id in sorted(self.writable - set(self.found.values())):
            by_name[fold(access.names[list_id])].append(list_id)
        for key, listed in self._listed.items():
            namesakes = by_name[fold(listed.name)]
            if key in self.found:
                continue
            if fitting := next((each for each in namesakes if self._is_safe(each, listed)), None):
                self.found[key] = fitting
                namesakes.remove(fitting)
            elif key == listed.name and fold(key) in INBOX_NAMES:
                self.found[key] = access.inbox_id

    def _is_safe(self, list_id: int, listed: ListRecord) -> bool:
        """Sharing a name is no reason to show a person's to-dos to others."""
        return self.people[list_id].keys() <= {self._user.folded_name, *map(fold, listed.members)}


def _identities(user: User, listed: Mapping[str, ListRecord]) -> dict[str, int]:
    return {key: identity_of(user.id, "list", key, each.name) for key, each in listed.items()}
