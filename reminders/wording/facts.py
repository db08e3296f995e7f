"""What a template is given. These attributes are also an override's placeholders."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from reminders.wording import Subject, Wording


class Progress(NamedTuple):
    steps_done: int
    steps: int
    left_today: int


@dataclass(slots=True)
class TodoFacts:
    wording: "Wording"
    title: str
    due: str
    reminder: str
    overdue: bool
    urgent: bool
    assignee: str
    nag: int
    nags: int
    # Words to follow it in a list, such as who assigned it.
    news: str

    @property
    def line(self) -> str:
        return self.wording.render("todo", self)

    @property
    def last_nag(self) -> bool:
        return 0 < self.nags <= self.nag


@dataclass(slots=True)
class MessageFacts:
    """Whatever it lacks, such as `title`, is its first to-do's."""

    wording: "Wording"
    todos: Sequence[TodoFacts]
    count: int
    # Those that are not listed too.
    subjects: Sequence["Subject"] = ()
    late: bool = False
    sender: str = ""
    # Of a receipt: a key of the language's `deeds`.
    done: str = ""
    progress: Progress | None = None

    def __getattr__(self, name: str) -> Any:
        if not self.todos:
            raise AttributeError(name)
        return getattr(self.todos[0], name)

    @property
    def last_nag(self) -> bool:
        return any(0 < todo.nags <= todo.nag for todo in self.subjects)

    @property
    def more(self) -> int:
        return self.count - len(self.todos)

    @property
    def counted(self) -> str:
        return self.wording.count(self.count)

    @property
    def deed(self) -> str:
        return self.wording.deed(self.done)

    @property
    def moved_on(self) -> bool:
        """Whether a due value in this receipt is a series' next, not the one that was settled."""
        return self.done in ("done", "skipped")

    @property
    def list(self) -> str:
        return "\n".join(todo.line + todo.news for todo in self.todos)
