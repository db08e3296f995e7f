"""Who may see and change what. Every look-up of a list or a to-do starts here."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders.errors import DeniedError, NotFoundError
from reminders.models import Installation, Membership, Role, Todo, TodoList, User
from reminders.models.prepared import Prepared, given

RANK = {Role.VIEWER.value: 0, Role.EDITOR.value: 1, Role.OWNER.value: 2}

_memberships = Prepared(
    lambda: (
        Membership.objects.filter(user=given("user"))
        .order_by("id")
        .values_list("list", "role", "list__name", "list__inbox_of")
    )
)
_lock_lists_of = Prepared(lambda: _locking(TodoList.objects.filter(members__user=given("user"))))


class Access:
    """One person's roles, read once."""

    def __init__(self, user: User) -> None:
        self.user = user
        rows = _memberships(user=user.id)
        self.roles: dict[int, str] = {row[0]: row[1] for row in rows}
        self.names: dict[int, str] = {row[0]: _("Inbox") if row[3] else row[2] for row in rows}
        self.inbox_id: int = next(row[0] for row in rows if row[3])
        self.roles |= dict.fromkeys(user.overseen, Role.OWNER.value)

    @classmethod
    def locked(cls, user: User) -> "Access":
        """For a write: holds the person's lists until the transaction ends.

        People who share a list so write one after another, and taking the locks in one order
        keeps them from deadlocking. Firing takes none of these locks.
        """
        if user.overseen:
            list(_locking(TodoList.objects.filter(id__in=cls(user).roles)))
        else:
            _lock_lists_of(user=user.id)
        return cls(user)

    def todos(self) -> QuerySet[Todo]:
        return self.todos_and_trash().filter(deleted_at__isnull=True)

    def todos_and_trash(self) -> QuerySet[Todo]:
        return Todo.objects.filter(list__in=self.roles)

    def require(self, list_id: int, role: Role, field: str = "list") -> None:
        if list_id not in self.roles:
            raise NotFoundError(field, _("There is no such list."))
        if RANK[self.roles[list_id]] >= RANK[role]:
            return
        if role == Role.OWNER:
            raise DeniedError(field, _("Only an owner of this list can do that."))
        raise DeniedError(field, _("You can view this list but not change it."))


def _locking(lists: QuerySet[TodoList]) -> QuerySet[TodoList, tuple[int]]:
    return lists.order_by("id").select_for_update(no_key=True, of=["self"]).values_list("id")


def no_such_todo(field: str = "id") -> NotFoundError:
    return NotFoundError(field, _("There is no such to-do."))


def lock_across_lists() -> None:
    """For rules that span people's lists. Take it after `Access.locked`, before any reminder."""
    Installation.objects.select_for_update(no_key=True).get_or_create(id=Installation.ID)


def require_admin(user: User) -> None:
    if not user.is_superuser:
        raise DeniedError("user", _("Only an admin can do that."))
