from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import Field

from reminders.errors import InvalidError, NotFoundError
from reminders.services import undo
from reminders.wording import Subject
from tools.models import Write
from tools.runtime import Effect, Output, Telling, ToolContext, tool
from tools.runtime.declaring import DECLARED
from tools.todos._arguments import Arguments, Id

NAME = "undo"


class Undoing(Arguments):
    change: Id | None = Field(None, description="The last one if omitted")


class Undone(Output):
    """Ids of to-dos. `kept` have later edits, which stay."""

    tool: str
    reverted: list[str]
    kept: list[str]


@tool(NAME, "Take back a change made through these tools.", effect=Effect.WRITE)
def undo_change(asked: Undoing, context: ToolContext) -> Undone:
    write = _candidates(asked, context).select_for_update().order_by("-id").first()
    if write is None:
        raise NotFoundError("change", _("There is nothing to undo."))
    own_undo = next((t.undo for t in DECLARED.values() if t.name == write.tool and t.undo), None)
    if not write.change_set_ids and (own_undo is None or write.reverse is None):
        raise InvalidError("change", _("What %s did cannot be undone.") % write.tool)
    # First, since a to-do can go back only to a list that is there again.
    own = own_undo(write.reverse, context) if own_undo and write.reverse is not None else None
    result = undo.Undone()
    for change_set_id in reversed(write.change_set_ids):
        undo.revert(context.user, change_set_id, context.now, result)
    write.undone = True
    write.save(update_fields=["undone"])
    ids = {name: [str(each) for each in getattr(result, name)] for name in ("reverted", "kept")}
    return Undone(tool=write.tool, **ids).told(_telling(write, result, own or Telling(), context))


def _candidates(asked: Undoing, context: ToolContext) -> QuerySet[Write]:
    """With no id, repeated undos go further back rather than undoing each other."""
    writes = Write.objects.filter(user=context.user, undone=False)
    if asked.change is not None:
        return writes.filter(id=asked.change)
    if context.conversation_id:
        writes = writes.filter(conversation=context.conversation_id)
    return writes.exclude(tool=NAME)


def _telling(write: Write, result: undo.Undone, own: Telling, context: ToolContext) -> Telling:
    wording, note = context.wording, own.summary
    if not (result.reverted or write.reverse is not None):
        summary = f"Nothing of {write.tool} was taken back: its to-dos have changed since."
        return Telling(summary, ("not_undone", wording.phrase("not_undone")))
    subjects = [Subject(todo_id, title, 0, None) for todo_id, title in result.reverted.items()]
    text = note or (wording.receipt("undone", subjects) if subjects else wording.phrase("undone"))
    summary = f"Took back {write.tool}. {note}".strip()
    if result.kept:
        text, summary = (
            f"{text} {wording.phrase('partly_undone')}",
            f"{summary} Later edits were kept.",
        )
    return Telling(
        summary,
        ("todo_undone", text),
        ask_first=own.ask_first,
        touches=write.id,
        final=write.reverse is not None,
        changed=True,
    )
