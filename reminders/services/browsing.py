"""What the app's views read, a page at a time."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Min, OuterRef, Q, QuerySet, Subquery

from reminders.core.moments import local_day
from reminders.models import Tag, Todo
from reminders.services import finding, finished, orders
from reminders.services.access import Access
from reminders.services.entries import Entry
from reminders.services.finding import TodoQuery
from reminders.services.paging import Page, PageQuery
from reminders.services.todo_views import TodoView

MOST_COUNTED = 100
MOST_TAGS = 1000
RECENT = 200


class Steps(NamedTuple):
    done: int
    all: int


@dataclass(frozen=True)
class Browser:
    """One person's reading at one moment."""

    access: Access
    now: datetime

    def found(self, query: PageQuery, **filters: Any) -> Page[TodoView]:
        asked = TodoQuery.model_construct(None, **vars(query), **filters)
        return finding.find(self.access, asked, self.now)

    def on_list(self, query: PageQuery, list_id: int) -> Page[TodoView]:
        todos = self._matching(list=list_id).filter(parent=None)
        return self._page(todos, orders.AS_ARRANGED, query)

    def left_over(self, query: PageQuery, list_id: int) -> Page[TodoView]:
        """Open subtasks of a parent that is done, as an import can bring."""
        parent = Todo.objects.filter(id=OuterRef("parent"))
        steps = self._matching(list=list_id).filter(parent__isnull=False)
        steps = steps.alias(parent_done=Subquery(parent.values("done_at")))
        return self._page(steps.filter(parent_done__isnull=False), orders.AS_ARRANGED, query)

    def subtasks(self, query: PageQuery, parent_id: int) -> Page[TodoView]:
        return self._page(self._matching(parent=parent_id, state="all"), orders.AS_ARRANGED, query)

    def assigned(self, query: PageQuery, *, dated: bool) -> Page[TodoView]:
        todos = self._matching().filter(assignee=self.access.user, due_order__isnull=not dated)
        return self._page(todos, orders.BY_DUE if dated else orders.OLDEST, query)

    def done(self, query: PageQuery) -> Page[TodoView | Entry]:
        return finished.page(self.access, query, self.now)

    def in_trash(self, query: PageQuery) -> Page[TodoView]:
        return finding.in_trash(self.access.user, query, self.now)

    def among(self, query: PageQuery, ids: Collection[int | str]) -> Page[TodoView]:
        return self._page(self.access.todos().filter(id__in=ids), orders.OLDEST, query)

    def waiting_for(self, query: PageQuery, blocker_id: int) -> Page[TodoView]:
        todos = self._matching().filter(blockers__blocker=blocker_id)
        return self._page(todos, orders.OLDEST, query)

    def steps(self, todos: Sequence[TodoView]) -> dict[str, Steps]:
        """For those that have subtasks."""
        below = Todo.objects.filter(parent__in=[int(todo.id) for todo in todos]).values("parent")
        kept = Q(deleted_at=None)
        counted = below.annotate(done=Count("done_at", filter=kept), all=Count("id", filter=kept))
        return {str(row["parent"]): Steps(row["done"], row["all"]) for row in counted if row["all"]}

    def parent_titles(self, todos: Sequence[TodoView]) -> dict[str, str]:
        parents = self.access.todos().filter(id__in={todo.parent for todo in todos if todo.parent})
        return {str(todo_id): title for todo_id, title in parents.values_list("id", "title")}

    def tags(self) -> list[tuple[str, int]]:
        """Of open to-dos, the most used first."""
        return _most_used(finding.tags_in_use(self.access))

    def recent_tags(self) -> list[str]:
        """Of the newest open to-dos."""
        newest = self._matching().order_by("-id")[:RECENT]
        return [name for name, _uses in _most_used(Tag.objects.filter(todo__in=newest))]

    def count_for_today(self) -> int:
        """With what is overdue, and no further than `MOST_COUNTED`."""
        return _count(self._matching(due_until=local_day(self.now, self.access.user.zone)))

    def count_in_inbox(self) -> int:
        return _count(self._matching(list=self.access.inbox_id).filter(parent=None))

    def _matching(self, **filters: Any) -> QuerySet[Todo]:
        return finding.matching(self.access, TodoQuery.model_construct(None, **filters), self.now)

    def _page(self, todos: QuerySet[Todo], order: orders.Order, query: PageQuery) -> Page[TodoView]:
        return orders.page(todos, order, self.access, query, self.now)


def _count(todos: QuerySet[Todo]) -> int:
    return len(todos.values_list("id")[:MOST_COUNTED])


def _most_used(tags: QuerySet[Tag]) -> list[tuple[str, int]]:
    # Counted for each list, which is the order of the index, and added up here.
    counted = tags.values_list("open_on", "folded").annotate(spelt=Min("name"), uses=Count("*"))
    uses: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for _list, folded, spelt, count in counted:
        uses[folded] += count
        spellings[folded] = min(spelt, spellings.get(folded, spelt))
    most_first = sorted(uses, key=lambda folded: (-uses[folded], folded))
    return [(spellings[folded], uses[folded]) for folded in most_first[:MOST_TAGS]]
