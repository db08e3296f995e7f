import builtins
from typing import Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from reminders.errors import InvalidError
from reminders.services import list_states, lists, members
from reminders.services.inputs import parse
from reminders.services.lists import ListPatch, NewList
from reminders.services.members import MemberView, NewMember, RoleName
from reminders.wording import labels
from tools.runtime import Effect, Output, Telling, ToolContext, tool
from tools.todos._arguments import list_id

NEEDS = {
    "show": (),
    "create": ("name",),
    "rename": ("list", "name"),
    "share": ("list", "user"),
    "unshare": ("list", "user"),
    "delete": ("list",),
}


class Managing(BaseModel):
    action: Literal["show", "create", "rename", "share", "unshare", "delete"]
    list: str | None = None
    name: str | None = Field(None, description="The new name")
    user: str | None = None
    role: RoleName = "editor"


class ListOut(BaseModel):
    id: str
    name: str
    role: str
    members: list[MemberView]


class Lists(Output):
    lists: builtins.list[ListOut]


def _put_back(reverse: dict[str, Any], context: ToolContext) -> Telling:
    """Putting a member back or off again is sharing, so it too is asked about."""
    before, after = reverse["before"], reverse["after"]
    list_states.put_back(context.user, reverse["id"], before, after, context.now)
    name = (before or after)["name"]
    people = sorted(list_states.changed_people(before, after)) if before and after else []
    questions = [_question(name, each, before["roles"].get(each)) for each in people]
    return Telling(
        context.wording.phrase("list_put_back", list=name), ask_first="\n".join(questions)
    )


def _question(name: str, username: str, role: str | None) -> str:
    words = {"old": name, "user": username}
    if role is None:
        return _("Take %(user)s off the list %(old)s") % words
    return _("Share the list %(old)s with %(user)s, as %(role)s") % (
        words | {"role": labels.roles()[role]}
    )


@tool(
    "manage-lists",
    "Show, create, rename, share or delete lists.",
    effect=Effect.WRITE,
    undo=_put_back,
)
def manage_lists(asked: Managing, context: ToolContext) -> Lists:
    for name in NEEDS[asked.action]:
        if getattr(asked, name) is None:
            raise InvalidError(
                name, f"To {asked.action}, give {' and '.join(NEEDS[asked.action])}."
            )
    telling = None if asked.action == "show" else _change(asked, context)
    everyone = members.of_all_lists(context.user)
    shown = [
        ListOut(id=each.id, name=each.name, role=each.role, members=everyone[int(each.id)])
        for each in lists.all_of(context.user)
    ]
    names = ", ".join(each.name for each in shown)
    listing = Telling(
        f"{len(shown)} lists.", ("lists", context.wording.phrase("lists", lists=names))
    )
    return Lists(lists=shown).told(telling or listing)


def _change(asked: Managing, context: ToolContext) -> Telling:
    user, now, ask_first = context.user, context.now, ""
    if asked.action == "create":
        target, before = lists.create(user, parse(NewList, {"name": asked.name})), None
    else:
        target = list_id(asked.list or "", context)
        before = list_states.snapshot(target)
    words = {"old": before["name"] if before else "", "user": asked.user or ""}
    if asked.action == "rename":
        lists.update(user, target, parse(ListPatch, {"name": asked.name}), now)
    elif asked.action == "share":
        added = members.add(user, target, NewMember(user=words["user"], role=asked.role), now)
        ask_first = _question(words["old"], added.user, added.role)
    elif asked.action == "unshare":
        members.remove(user, target, words["user"], now)
        ask_first = _question(words["old"], words["user"], None)
    elif asked.action == "delete":
        lists.delete(user, target, now)
        ask_first = _("Delete the list %(old)s") % words
    after = list_states.snapshot(target)
    phrase = f"list_{asked.action}d"
    text = context.wording.phrase(phrase, list=after["name"] if after else words["old"], **words)
    left = after is not None and user.username not in after["roles"]
    reverse = None if left or before == after else {"id": target, "before": before, "after": after}
    touches = [target, before] if before else None
    return Telling(
        text,
        (phrase, text),
        ask_first=ask_first,
        touches=touches,
        final=left,
        changed=left,
        reverse=reverse,
    )
