from pydantic import BaseModel, Field

from reminders.core.moments import Due, instant_on, keeping_time, local_day
from reminders.core.repeating import parse_rule
from reminders.errors import InvalidError
from reminders.services import repeats, todos
from reminders.services.inputs import parse
from reminders.services.quick_add import Reader
from reminders.services.todo_inputs import TodoPatch
from reminders.services.todo_views import TodoView
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Ids, Words, is_a_time_alone, timing
from tools.todos._results import Todos, current, receipt


class Rescheduling(BaseModel):
    ids: Ids
    when: Words = Field(description="The person's own words. A new repeat replaces the old")
    whole_series: bool = False


@tool(
    "reschedule-todos",
    "Move to-dos to another day or time. Keeps the repeat and the time of day.",
    effect=Effect.WRITE,
)
def reschedule_todos(asked: Rescheduling, context: ToolContext) -> Todos:
    user, reader = context.user, Reader(context.user)
    fields = timing(asked.when, reader, context)
    due, clock_only = fields.pop("due"), is_a_time_alone(asked.when, reader, context)
    new_rule = "repeat" in fields
    moves, patches = {}, {}
    for view in current(asked.ids, context):
        when = keeping_time(due, view.due, user.zone)
        if (
            clock_only
            and not new_rule
            and view.due
            and (asked.whole_series or _is_ahead(view, context))
        ):
            when = instant_on(local_day(view.due, user.zone), due.time(), user.zone)
        if asked.whole_series or new_rule:
            _refuse_a_day_against_the_rule(view, when, context, new_rule=new_rule)
            patches[int(view.id)] = parse(TodoPatch, fields | {"due": when})
        else:
            moves[int(view.id)] = when if clock_only else due
            patches |= {int(view.id): parse(TodoPatch, fields)} if fields else {}
    if moves:
        repeats.move(user, moves, context.now)
    if patches:
        todos.update(user, patches, context.now)
    return receipt("rescheduled", current(asked.ids, context), context, hints=["set-reminders"])


def _is_ahead(view: TodoView, context: ToolContext) -> bool:
    zone = context.user.zone
    return view.due is not None and local_day(view.due, zone) > local_day(context.now, zone)


def _refuse_a_day_against_the_rule(
    view: TodoView, when: Due, context: ToolContext, *, new_rule: bool
) -> None:
    if new_rule or not (view.repeat and view.due):
        return
    rule, zone = parse_rule(view.repeat), context.user.zone
    old, new = local_day(view.due, zone), local_day(when, zone)
    if (rule.weekdays and old.weekday() != new.weekday()) or (
        rule.month_days and old.day != new.day
    ):
        raise InvalidError(
            "when", f'It repeats {view.repeat_text}. Give the new repeat, as in "every Thursday".'
        )
