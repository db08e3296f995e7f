"""Whether a tool's result holds text that someone other than the person wrote."""

import json
from collections.abc import Collection

from reminders.models import Change, Membership, Role, User
from reminders.services.inputs import row_id
from todo_ai.assistant.turns import todo_ids_in
from tools.runtime import ToolResponse
from tools.runtime.declaring import DECLARED

FREE_TEXT = ["title", "notes", "tags"]


def holds_others_text(user: User, response: ToolResponse) -> bool:
    tool = DECLARED.get((response.metadata.tool, response.metadata.version or ""))
    if tool and not tool.built_in and response.status == "SUCCESS":
        return True  # Nobody can say where its words came from.
    reverted = response.data.get("reverted", [])
    ids = [row_id(each) for each in (*todo_ids_in(response), *reverted)]
    return bool(written_by_others(user, ids)) or _names_their_list(user, response)


def written_by_others(user: User, todo_ids: Collection[int]) -> set[int]:
    written = Change.objects.filter(todo__in=todo_ids, fields__has_any_keys=FREE_TEXT)
    return set(written.exclude(change_set__user=user).values_list("todo", flat=True))


def _names_their_list(user: User, response: ToolResponse) -> bool:
    """Any owner can rename a list, and anyone can add the person to one."""
    others = Membership.objects.filter(list__members__user=user, role=Role.OWNER).exclude(user=user)
    said = json.dumps([response.summary, response.data], ensure_ascii=False)
    names = others.values_list("list__name", flat=True)
    return any(json.dumps(name, ensure_ascii=False)[1:-1] in said for name in names)
