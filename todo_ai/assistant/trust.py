"""Notices when a conversation comes to hold text that someone other than the person wrote."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from reminders.models import Change, Membership, Role, User
from reminders.models.prepared import Prepared, given, given_ids
from reminders.services.inputs import ID_PATTERN, row_id
from todo_ai.assistant.models import Conversation
from todo_ai.assistant.turns import Turn, todo_ids_in
from tools.runtime import ToolResponse
from tools.runtime.declaring import DECLARED

FREE_TEXT = ["title", "notes", "tags"]


@Prepared
def _written_by_others() -> QuerySet[Change, tuple[int]]:
    return (
        Change.objects.filter(todo__in=given_ids("ids"), fields__has_any_keys=FREE_TEXT)
        .exclude(change_set__user=given("user"))
        .values_list("todo")
    )


@Prepared
def _lists_of_others() -> QuerySet[Membership, tuple[str]]:
    return (
        Membership.objects.filter(list__members__user=given("user"), role=Role.OWNER)
        .exclude(user=given("user"))
        .values_list("list__name")
    )


def check_result(turn: Turn, arguments: Any, response: ToolResponse) -> None:
    """Before the model reads it."""
    tool = DECLARED.get((response.metadata.tool, response.metadata.version or ""))
    if tool and not tool.built_in and response.status == "SUCCESS":
        _mark(turn)  # Nobody can say where its words came from.
        return
    ids = [*todo_ids_in(response), *response.data.get("reverted", [])]
    if response.status != "SUCCESS":
        # An error may quote a to-do that the call named.
        ids = re.findall(rf"\b{ID_PATTERN}\b", json.dumps(arguments))
    check_text(turn, ids, json.dumps([response.summary, response.data], ensure_ascii=False))


def check_text(turn: Turn, todo_ids: Iterable[str], text: str) -> None:
    """`text` is about these to-dos, and may name lists."""
    if turn.conversation.read_others_text:
        return
    ids = [row_id(each) for each in todo_ids]
    if (ids and written_by_others(turn.user, ids)) or _names_their_list(turn.user, text):
        _mark(turn)


def written_by_others(user: User, todo_ids: Collection[int]) -> set[int]:
    return {todo_id for (todo_id,) in _written_by_others(user=user.id, ids=todo_ids)}


def _names_their_list(user: User, text: str) -> bool:
    """Any owner can rename a list, and anyone can add the person to one."""
    names = (name for (name,) in _lists_of_others(user=user.id))
    return any(name in text or json.dumps(name, ensure_ascii=False)[1:-1] in text for name in names)


def _mark(turn: Turn) -> None:
    turn.conversation.read_others_text = True
    Conversation.objects.filter(id=turn.conversation.id).update(read_others_text=True)
