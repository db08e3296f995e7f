"""Reads a whole file and makes its records fit to store, before anything is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from pydantic import ValidationError

from reminders.core import limits as stored
from reminders.core.repeating import Workdays
from reminders.exchange import limits
from reminders.exchange.formats import Format, format_of, unknown_format
from reminders.exchange.importing import links
from reminders.exchange.importing.field_limits import Fitter, line_of
from reminders.exchange.importing.identities import Item, Namer, marks_of
from reminders.exchange.reading.archives import sources_in
from reminders.exchange.reading.shapes import first_fault
from reminders.exchange.reading.source import Source, UnreadableError, check_count
from reminders.exchange.records import Entry, ListRecord, Record, Remark, Skipped
from reminders.models import User


@dataclass
class Contents:
    format: str = ""
    # By key. A list that is only named has its name for a key.
    lists: dict[str, ListRecord] = field(default_factory=dict)
    # Parents come before their subtasks.
    items: list[Item] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def check(user: User, upload: Source, workdays: Workdays) -> Contents:
    checker = Checker(user, upload, workdays)
    for source in sources_in(upload):
        try:
            checker.take(source)
        except UnreadableError as error:
            if not source.in_zip:
                raise
            raise UnreadableError(f"{source.name}: {error.errors['file'][0]}") from None
    if not checker.contents.format:
        raise unknown_format()
    return checker.contents


class Checker:
    def __init__(self, user: User, upload: Source, workdays: Workdays) -> None:
        self.contents = Contents()
        self._fitter = Fitter(user, upload.now, workdays)
        self._namer = Namer(user)
        self._entries = self._occurrences = 0

    def take(self, source: Source) -> None:
        is_blank = not source.text or source.text.isspace()
        if is_blank and not source.in_zip:
            raise UnreadableError(_("This file is empty."))
        found = format_of(source)
        if found is None:
            if source.json != [] and not is_blank:
                why = _("No to-dos were recognised in it.")
                self.contents.warnings.append(Remark(source.name, why))
            return
        if source.json is not None:
            del source.text  # It can take four times the file's size, and has served.
        self.contents.format = self.contents.format or found.name
        items = links.arranged(list(self._items(found, source)))
        for item in items:
            self._namer.name(item, source.key)
            record = item.record
            self.contents.warnings += [Remark(record.where, why) for why in record.warnings]
        self.contents.items += items

    def _items(self, found: Format, source: Source) -> Iterator[Item]:
        within = f"{source.name}, " if source.in_zip else ""
        for entry in self._counted(found, source):
            if isinstance(entry, ListRecord):
                self._add_list(entry)
            elif isinstance(entry, Remark):
                told = (
                    self.contents.skipped if isinstance(entry, Skipped) else self.contents.warnings
                )
                told.append(Remark(within + entry.where, entry.why))
            else:
                entry.where = within + entry.where
                yield from self._item(entry)

    def _item(self, record: Record) -> Iterator[Item]:
        marks = marks_of(record)
        if not self._fitter.fit(record):
            self.contents.skipped.append(Remark(record.where, _("It has no title.")))
            return
        if record.list is not None and record.list not in self.contents.lists:
            self._add_list(ListRecord(key=record.list, name=record.list))
        yield Item(record, marks)

    def _counted(self, found: Format, source: Source) -> Iterator[Entry]:
        try:
            for entry in found.read(source):
                self._entries += not isinstance(entry, ListRecord)
                self._occurrences += (
                    len(entry.occurrences) + len(entry.excluded) if isinstance(entry, Record) else 0
                )
                check_count(self._entries)
                if self._occurrences > limits.OCCURRENCES:
                    most = f"{limits.OCCURRENCES:,}"
                    raise UnreadableError(_("A file may hold at most %s past occurrences.") % most)
                yield entry
        except ValidationError as error:
            raise UnreadableError(first_fault(error)) from None

    def _add_list(self, listed: ListRecord) -> None:
        name = line_of(listed.name)[: stored.NAME].strip() or _("Imported")
        self.contents.lists[listed.key] = replace(listed, name=name)
        if len(self.contents.lists) > limits.LISTS:
            raise UnreadableError(_("A file may hold at most %s lists.") % f"{limits.LISTS:,}")
