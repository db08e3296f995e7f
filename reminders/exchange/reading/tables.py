"""CSV as people save it: any usual separator, headings in any case, other rows above them."""

import csv
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from itertools import islice

from django.utils.translation import gettext as _

from reminders.core.text import fold
from reminders.exchange import limits
from reminders.exchange.reading.source import Source, UnreadableError, check_count
from reminders.exchange.records import Record

SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 30
HEAD_CHARACTERS = 20_000
# What closes a table that was copied from a chat.
CODE_FENCE = ["```"]
NOT_PART_OF_A_NAME = re.compile(r"[\W_]+")

# The module's own limit would refuse a whole file for one long note.
csv.field_size_limit(limits.FILE_BYTES)


def plain(heading: str) -> str:
    """`Due Date`, `due_date` and `DUEDATE` are one name."""
    return NOT_PART_OF_A_NAME.sub("", fold(heading))


class Row(dict[str, str]):
    """Cells by plain heading, without the empty ones."""

    number: int
    where: str
    cells: list[str]

    def __missing__(self, name: str) -> str:
        return ""


@dataclass
class Table:
    source: Source
    separator: str
    header_row: int
    headings: list[str]
    names: list[str]

    def rows(self) -> Iterator[Row]:
        """Numbered as a spreadsheet would."""
        self._check_size()
        number = 0
        try:
            for number, cells in enumerate(self._reader(strict=True), 1):
                is_data = number > self.header_row and cells not in (self.headings, CODE_FENCE)
                if is_data and (row := self.row(number, cells)):
                    yield row
        except csv.Error:
            message = _("Row %s has a quotation mark that is not closed, or not doubled.")
            raise UnreadableError(message % (number + 1)) from None

    def row(self, number: int, cells: list[str]) -> Row:
        named, most = zip(self.names, cells, strict=False), limits.VALUE_CHARACTERS
        row = Row({name: text for name, cell in named if cell and (text := cell[:most].strip())})
        row.number, row.where, row.cells = number, self._place % number, cells
        return row

    def _reader(self, *, strict: bool) -> Iterator[list[str]]:
        lines = self.source.lines()
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def _check_size(self) -> None:
        if len(self.names) > limits.COLUMNS:
            raise UnreadableError(_("A table may have at most %s columns.") % limits.COLUMNS)
        if self.source.text.count(self.separator) > limits.CELLS:
            raise UnreadableError(_("A table may have at most %s cells.") % f"{limits.CELLS:,}")
        if self.source.text.count("\n") > limits.TODOS:
            filled = filter(any, islice(self._reader(strict=False), self.header_row, None))
            check_count(sum(1 for _cells in islice(filled, limits.TODOS + 1)))

    @cached_property
    def _place(self) -> str:
        return _("row %s")

    def column(self, *names: str) -> Iterator[str]:
        return (row[name] for row in self.rows() for name in names if name in row)

    def keep_the_rest(self, row: Row, used: Collection[str], record: Record) -> None:
        """The cells of other columns, and any beyond the last, go into the notes."""
        if row.keys() - used:
            for name, heading in zip(self.names, self.headings, strict=True):
                if name not in used:
                    record.keep(heading.strip() or _("Notes"), row[name])
        if beyond := list(filter(str.strip, row.cells[len(self.names) :])):
            record.keep(_("Notes"), ", ".join(beyond))
            record.warn(_("This row has more cells than headings. Check that it reads right."))


def find_table(source: Source, fit: Callable[[Sequence[str]], int]) -> Table | None:
    """Its header is the first row whose names have the greatest `fit`, if any is above zero."""
    best, best_fit = None, 0
    for separator in SEPARATORS:
        head = StringIO(source.text[:HEAD_CHARACTERS])
        reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, cells in enumerate(islice(reader, ROWS_ABOVE_HEADER), 1):
                names = _distinct([plain(cell) for cell in cells])
                if (found := fit(names)) > best_fit:
                    best, best_fit = Table(source, separator, number, cells, names), found
    return best


def having(*needed: str) -> Callable[[Sequence[str]], int]:
    return lambda names: set(needed).issubset(names)


def _distinct(names: list[str]) -> list[str]:
    """A second column of one name gets a name of its own, so that neither is lost."""
    first = {name: index for index, name in reversed(list(enumerate(names)))}
    return [name if first[name] == index else f"{name} {index}" for index, name in enumerate(names)]
