"""Collections a page at a time. A cursor is the sort key of the last row, so no row is skipped."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from django.utils.translation import gettext as _
from pydantic import Field

from reminders.core import limits
from reminders.errors import InvalidError
from reminders.services.inputs import Input

Row = TypeVar("Row")
Item = TypeVar("Item")


class PageQuery(Input):
    limit: Annotated[int, Field(ge=1, le=limits.PAGE, strict=False)] = 50
    cursor: str | None = Field(default=None, description="From the last answer's `next`.")

    def position(self, parts: int = 1, digits: int = 18) -> tuple[int, ...] | None:
        if self.cursor is None:
            return None
        values = self.cursor.split("_")
        if len(values) != parts or not all(
            re.fullmatch(f"-?[0-9]{{1,{digits}}}", v) for v in values
        ):
            raise InvalidError("cursor", _("This cursor does not belong to this query."))
        return tuple(map(int, values))

    @property
    def offset(self) -> int:
        """Where the cursor is a count of rows."""
        return max((self.position() or (0,))[0], 0)


@dataclass
class Page(Generic[Item]):
    results: list[Item]
    cursor: str | None = None


def page_of(
    rows: Sequence[Row],
    query: PageQuery,
    key: Callable[[Row], tuple[int | None, ...]],
    present: Callable[[Sequence[Row]], list[Item]],
) -> Page[Item]:
    """`rows` holds one more than the limit if there is another page."""
    shown = rows[: query.limit]
    more = len(rows) > query.limit
    return Page(present(shown), "_".join(map(str, key(shown[-1]))) if more else None)


def page_in_memory(items: Sequence[Item], query: PageQuery) -> Page[Item]:
    """For short collections, and for orders that no index holds."""
    end = query.offset + query.limit
    return Page(list(items[query.offset : end]), str(end) if end < len(items) else None)
