"""The built-in post-processors."""

from collections.abc import Iterable
from datetime import UTC

from django.db.models import QuerySet

from reminders.core.moments import spell
from reminders.models.bulk import insert_rows
from reminders.models.prepared import Prepared, given
from reminders.services.pressing import Pressing, most_pressing
from reminders.wording import Wording
from tools.models import Mention
from tools.runtime.declaring import Effect
from tools.runtime.processing import Call, post_processor
from tools.runtime.responses import Action, InjectedReminder, Template, ToolResponse

MOST_REMINDERS = 3
PHRASES = {"SUCCESS": "succeeded", "NEEDS_CONFIRMATION": "needs_confirmation", "UNKNOWN": "unknown"}


@Prepared
def _mentioned() -> QuerySet[Mention, tuple[int]]:
    return Mention.objects.filter(
        user=given("user"), conversation=given("conversation")
    ).values_list("todo_id")


@post_processor(order=10)
def inject_reminders(response: ToolResponse, call: Call) -> None:
    """Within a conversation each to-do comes up once."""
    if response.status != "SUCCESS":
        return
    context, conversation = call.context, call.context.conversation_id
    said = _mentioned(user=context.user.id, conversation=conversation) if conversation else []
    skip = {todo_id for (todo_id,) in said}
    pressing = most_pressing(context.user, context.now, MOST_REMINDERS, skip)
    response.reminders += [_reminder(each, context.wording) for each in pressing]
    if conversation:
        mention = {"user_id": context.user.id, "conversation": conversation, "created": context.now}
        insert_rows(Mention, [mention | {"todo_id": each.todo.id} for each in pressing])


@post_processor(order=20)
def render_template(response: ToolResponse, call: Call) -> None:
    phrase = PHRASES.get(response.status, "refused")
    name, text = call.telling.template or (phrase, call.context.wording.phrase(phrase))
    # A receipt for a write that found everything as asked would claim a change.
    idle = call.tool and call.tool.built_in and call.tool.effect != Effect.READ and not call.changed
    if idle and name.startswith("todo_"):
        name, text = "unchanged", call.context.wording.phrase("unchanged")
        response.summary = "It was already so. Nothing was changed."
    response.template = Template(name=name, channel=call.context.channel, text=text)


@post_processor(order=30)
def offer_actions(response: ToolResponse, call: Call) -> None:
    response.actions += call.telling.actions
    if call.write_id:
        label, change = call.context.wording.action("undo"), {"change": str(call.write_id)}
        response.actions.append(Action(label=label, tool="undo", arguments=change))


@post_processor(order=40)
def hint_what_is_next(response: ToolResponse, call: Call) -> None:
    hints: Iterable[str] = [*response.next_hints, *call.telling.next_hints]
    response.next_hints = list(dict.fromkeys(hints))


@post_processor(order=50)
def stamp_context(response: ToolResponse, call: Call) -> None:
    response.metadata.version = call.tool.version if call.tool else None
    response.metadata.conversation_id = call.context.conversation_id
    response.metadata.changed = call.changed
    response.metadata.trace_id = call.context.trace_id


def _reminder(pressing: Pressing, wording: Wording) -> InjectedReminder:
    """What is overdue or urgent comes with something to do about it."""
    todo, ids = pressing.todo, {"ids": [str(pressing.todo.id)]}
    if pressing.kind in ("soon", "unblocked"):
        kind = "deadline" if pressing.kind == "soon" else "unblocked"
        text = wording.notification(kind, [todo])
        return InjectedReminder.model_validate(
            {"type": "text", "kind": kind, "text": text, "todo": str(todo.id)}
        )
    meant = {"due": spell(todo.due, UTC)} if todo.repeats else {}
    done = Action(label=wording.action("done"), tool="complete-todos", arguments=ids | meant)
    actions = [done] if todo.may_finish else []
    if pressing.kind == "overdue" and todo.may_finish:
        later = ids | {"when": "tomorrow"}
        actions.append(
            Action(label=wording.action("tomorrow"), tool="reschedule-todos", arguments=later)
        )
    else:
        actions.append(
            Action(label=wording.action("snooze"), tool="snooze-reminders", arguments=ids)
        )
    return InjectedReminder(
        type="action",
        kind="deadline" if pressing.kind == "overdue" else "priority",
        text=wording.todo(todo),
        todo=str(todo.id),
        actions=actions,
    )
