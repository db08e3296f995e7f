"""Reads the parts of one message: its dates, titles and list names."""

from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from reminders.core.moments import Due, local_day
from reminders.core.text import fold
from reminders.services.access import Access
from reminders.services.quick_add import INBOX_NAMES, Reader, Understood
from todo_ai.assistant.commands.chinese import CHINESE
from todo_ai.assistant.commands.english import ENGLISH
from todo_ai.assistant.commands.shapes import Language
from todo_ai.assistant.turns import Turn

LANGUAGES = {"en": ENGLISH, "zh-hans": CHINESE}
MOST_SPLITS = 30


class Period(NamedTuple):
    """Days from `first` to `last`. One that is `overdue` is what has passed, on whatever day."""

    first: date
    last: date
    overdue: bool = False

    @property
    def filters(self) -> dict[str, str]:
        """As `find-todos` and a `TodoQuery` take them."""
        if self.overdue:
            return {"view": "overdue"}
        until = {} if self.last == date.max else {"due_until": self.last.isoformat()}
        return {"due_from": self.first.isoformat()} | until


class Hearing:
    def __init__(self, turn: Turn, language: Language) -> None:
        self.turn, self.language = turn, language
        self.reader = Reader(turn.user)
        self.today = self.day_of(turn.now)

    @cached_property
    def access(self) -> Access:
        return Access(self.turn.user)

    def read(self, text: str, now: datetime | None = None) -> Understood:
        return self.reader.read(text, now or self.turn.now)

    def title_of(self, text: str) -> str:
        """Empty if the text does not say what there is to do."""
        title = self.language.stray.sub("", self.read(text).title).strip()
        if title[:1] + title[-1:] in ('""', "“”", "''", "「」"):
            return title[1:-1]
        return "" if self.language.vague.fullmatch(title) else title

    def day_of(self, due: Due) -> date:
        return local_day(due, self.turn.user.zone)

    def is_when(self, text: str) -> bool:
        line = self.read(self.from_now(text))
        return line.due is not None and not line.title

    def from_now(self, when: str) -> str:
        """Makes a length, such as "2 hours", into a time."""
        # It may have been said before a question that was answered in the other language.
        for language in LANGUAGES.values():
            if length := language.length.fullmatch(when):
                return language.after_length.format(length["length"])
        return when

    def split_when(self, text: str) -> tuple[str, str]:
        """The to-do and the new date in "Friday's lunch to Monday". Either may be empty."""
        gaps = islice(self.language.before_when.finditer(text), MOST_SPLITS)
        # A gap with a word such as "to" in it is the surest.
        for gap in sorted(gaps, key=lambda gap: not gap[0].strip()):
            if self.is_when(text[gap.end() :].strip()):
                return text[: gap.start()].strip(), text[gap.end() :].strip()
        return text, ""

    def split_period(self, text: str) -> tuple[str, Period | None]:
        """The text without the days that it names, and those days."""
        monday = self.today - timedelta(days=self.today.weekday())
        named = {
            "overdue": Period(date.min, self.today, overdue=True),
            "this_week": Period(self.today, monday + timedelta(days=6)),
            "next_week": Period(monday + timedelta(days=7), monday + timedelta(days=13)),
            "upcoming": Period(self.today + timedelta(days=1), date.max),
        }
        for name, words in self.language.periods.items():
            if words.search(text):
                return words.sub("", text), named[name]
        line = self.read(self.language.possessive.sub(" ", text))
        if line.due is None:
            return text, None
        return line.title, Period(self.day_of(line.due), self.day_of(line.due))

    def list_id(self, name: str) -> int | None:
        wanted = _stem(name.removeprefix("#"))
        if wanted in map(_stem, INBOX_NAMES):
            return self.access.inbox_id
        names = self.access.names
        found = [each for each in names if _stem(names[each]) == wanted]
        exact = [each for each in found if fold(names[each]) == fold(name)]
        return next(iter(exact or found), None)


def _stem(list_name: str) -> str:
    """So that "my grocery list" is Groceries, and 购物 is 购物清单."""
    name = fold(list_name).strip().removesuffix(" list").removesuffix("清单")
    return name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s")
