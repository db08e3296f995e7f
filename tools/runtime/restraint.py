"""Holds a tool that runs in no transaction to the rules for approval, one save at a time."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import BaseModel

from reminders.models import Todo
from reminders.services import undo
from reminders.services.editing import Saved, quietly, watching
from tools.runtime import previews, proposals
from tools.runtime.processing import Call
from tools.runtime.proposals import Footprint
from tools.runtime.responses import ToolResponse


class NeedsApprovalError(Exception):
    """Raised into the tool, from the save that went too far and from each later one."""


class Restraint:
    def __init__(self, call: Call, *, approved: bool) -> None:
        self._call, self._approved = call, approved
        self._committed: list[Saved] = []
        self._wanted: Sequence[Saved] = ()
        self.reason: str | None = None

    def run(self, execute: Callable[[], BaseModel]) -> list[Saved]:
        """Afterwards `reason` says whether it was stopped, even if the tool hid that."""
        with watching(None if self._approved else self._check) as saved:
            try:
                self._call.output = execute()
            except Exception:
                if self.reason is None:
                    raise
        return saved

    def take_back_and_propose(self) -> ToolResponse:
        assert self.reason
        call, context = self._call, self._call.context
        with transaction.atomic(), quietly():
            for each in reversed(self._committed):
                undo.revert(context.user, each.change_set_id, context.now, undo.Undone())
        caution = _(
            "It was stopped partway, and may change more. Approving runs it again from the start."
            " What it did outside Todo AI was not taken back."
        )
        lines = [caution, *proposals.unrehearsed(call), *previews.lines(self._wanted, context)]
        touched = _versions(proposals.footprint(self._wanted))
        return proposals.propose(call, self.reason, lines, touched)

    def _check(self, saved: Sequence[Saved]) -> None:
        if self.reason is None:
            self._wanted = saved
            self.reason = proposals.reason_in_changes(saved, self._call.context.now)
        if self.reason:
            raise NeedsApprovalError(self.reason)
        transaction.on_commit(lambda: self._committed.append(saved[-1]))


def require_unchanged(shown: Footprint) -> None:
    """Before the approved run, since afterwards nothing could be rolled back."""
    if _versions(shown) != shown:
        raise proposals.changed_since()


def _versions(footprint: Footprint) -> Footprint:
    stored = Todo.objects.filter(id__in=footprint).values_list("id", "version")
    return {str(todo_id): [version] for todo_id, version in stored}
