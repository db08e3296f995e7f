"""Any table with English or Chinese headings that say what its columns hold."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, time, timedelta

from django.utils.translation import gettext_lazy as _

from reminders.core.moments import Due
from reminders.core.text import fold
from reminders.exchange.formats import Format, Likeness
from reminders.exchange.formulas import ESCAPE, as_typed
from reminders.exchange.reading.alarms import add_alarm, add_reminder
from reminders.exchange.reading.dates import Dates, as_instant
from reminders.exchange.reading.source import Source
from reminders.exchange.reading.tables import find_table, plain
from reminders.exchange.reading.values import is_yes, tags_in, whole_number
from reminders.exchange.records import HIGH, LOW, MEDIUM, URGENT, Entry, Record, Skipped

# For each field its headings, the surest first.
HEADINGS = {
    "title": "title task taskname tasktitle todo subject summary name item actionitem tasks todos "
    "what content description 标题 任务 任务名称 任务名 任务标题 待办 待办事项 事项 名称 主题 内容 "
    "任务内容 工作内容",
    "notes": "notes note 备注 description details body content comments comment remarks "
    "描述 说明 详情 笔记 任务描述 内容",
    "due": "due duedate deadline dueon dueat dueby date when enddate "
    "截止日期 截止时间 截止 到期日 到期日期 到期时间 到期 期限 日期 结束日期 时间",
    "time": "duetime time 截止时间 到期时间 时间",
    "timezone": "timezone 时区",
    "list": "list listname project projectname folder 清单 清单名称 列表 项目",
    "tags": "tags tag labels label categories category 标签 分类 类别",
    "priority": "priority importance prio 优先级 重要性 重要程度",
    "done": "done completed complete iscompleted isdone finished status state "
    "完成 已完成 是否完成 完成状态 状态",
    "done_at": "doneat completedat completedon completeddate datecompleted completiondate "
    "完成时间 完成日期",
    "created": "created createdat createdon createddate datecreated 创建时间 创建日期",
    "repeat": "repeat repeats recurrence recurring rrule 重复 重复规则 周期",
    "repeat_from": "repeatfrom",
    "remind": "reminder remind remindat 提醒 提醒时间",
    "key": "id taskid uid 编号 序号",
    "parent": "parent parentid parenttask 父任务 上级任务",
    "blocked_by": "blockedby dependson waitsfor 依赖 前置任务",
    "assignee": "assignee assignedto owner 负责人 执行人",
}
KNOWN = {field: names.split() for field, names in HEADINGS.items()}
# A row's text by field.
Cells = Mapping[str, str]
NO_CELLS = dict.fromkeys(HEADINGS, "")
PRIORITY_WORDS = {
    0: "none no nopriority normal 无 普通",
    LOW: "low l p4 低",
    MEDIUM: "medium med m p3 中 一般",
    HIGH: "high h important p2 高 重要",
    URGENT: "urgent critical highest p1 p0 紧急 最高",
}
PRIORITIES = {word: value for value, words in PRIORITY_WORDS.items() for word in words.split()}
DONE = {"done", "completed", "complete", "finished", "closed", "完成", "已完成", "已办"}
ABANDONED = {"cancelled", "canceled", "abandoned", "取消", "已取消", "已放弃"}
NOT_DONE = {"", "false", "no", "n", "0", "open", "todo", "to do", "pending", "not started"}
NOT_DONE |= {"☐", "否", "未完成", "待办", "未开始"}
TOTALS = {"total", "totals", "合计", "总计"}
NO_REPEAT = {"", "no", "none", "never", "false", "0", "无", "否", "不重复"}


def recognises(source: Source) -> bool:
    table = find_table(source, _fit)
    if table is None or source.json is not None:
        return False
    # One familiar word does not make a table of a text file.
    is_first = table.header_row == 1 and not source.name.lower().endswith(".txt")
    return len(_columns(table.names)) > 1 or is_first or source.name.lower().endswith(".csv")


def read(source: Source) -> Iterator[Entry]:
    table = find_table(source, _fit)
    assert table
    columns = _columns(table.names)
    dated = [columns[each] for each in ("due", "done_at", "created", "remind") if each in columns]
    dates, used = Dates(source, lambda: table.column(*dated)), set(columns.values())
    for row in table.rows():
        given = {field: row[name] for field, name in columns.items() if name in row}
        if len(table.names) == 1:
            given["title"], row.cells = f"{table.separator} ".join(row.cells), []
        cells = NO_CELLS | given
        cells |= {field: as_typed(cell) for field, cell in given.items() if ESCAPE in cell}
        if len(given) == 1 and len(row) > 1 and fold(cells["title"]) in TOTALS:
            yield Skipped(row.where, str(_("It is a total, not a to-do.")))
            continue
        record = _task(cells, row.where, dates, source)
        table.keep_the_rest(row, used, record)
        yield record


def _columns(names: Sequence[str]) -> Mapping[str, str]:
    """The heading that holds each field."""
    columns: dict[str, str] = {}
    for field, known in KNOWN.items():
        free = (name for name in known if name in names and name not in columns.values())
        if name := next(free, None):
            columns[field] = name
    return columns


def _fit(names: Sequence[str]) -> int:
    """Of two rows with as many familiar headings, the wider is the header and the other a title."""
    columns = _columns(names)
    width = sum(bool(name) and " " not in name for name in names)
    return 2 * len(columns) + (width > 1) if "title" in columns else 0


def _task(cells: Cells, where: str, dates: Dates, source: Source) -> Record:
    record = Record(
        where=where,
        # A parent or a blocker is named by its id, or in a table without ids by its title.
        key=cells["key"] or cells["title"],
        title=cells["title"],
        notes=cells["notes"],
        list=cells["list"] or None,
        tags=[tag.strip().removeprefix("#") for tag in tags_in(cells["tags"])],
        parent=cells["parent"] or None,
        blocked_by=[each.strip() for each in tags_in(cells["blocked_by"])],
        assignee=cells["assignee"] or None,
    )
    if cells["priority"]:
        _set_priority(record, cells["priority"])
    if cells["done"] or cells["done_at"]:
        _set_done(record, cells, dates)
    if cells["created"]:
        record.created = dates.stamp(record, _("Created"), cells["created"])
    _set_due(record, cells, dates)
    if fold(cells["repeat"]) not in NO_REPEAT:
        _set_repeat(record, cells, dates)
    if cells["remind"] and (rings := dates.take(record, _("Reminder"), cells["remind"])):
        _set_reminder(record, rings, source)
    return record


def _set_reminder(record: Record, rings: Due, source: Source) -> None:
    """A fixed time would ring once, and leave the rest of a series silent."""
    if not isinstance(rings, datetime):
        rings = datetime.combine(rings, source.morning)
    if record.repeat:
        add_alarm(record, rings, timedelta(), source)
    else:
        add_reminder(record, {"at": rings.isoformat()})


def _set_priority(record: Record, text: str) -> None:
    number = whole_number(text)
    priority = PRIORITIES.get(plain(text)) if number is None else number
    if priority is not None and 0 <= priority <= 10:
        record.priority = priority
    else:
        record.set_aside(_("Priority"), text)


def _set_done(record: Record, cells: Cells, dates: Dates) -> None:
    state = fold(cells["done"])
    if cells["done_at"]:
        record.done_at = dates.stamp(record, _("Done"), cells["done_at"])
    record.keep(_("Status"), state in ABANDONED and cells["done"])
    is_over = is_yes(state) or state in DONE or state in ABANDONED
    record.done = is_over or (not state and bool(record.done_at))
    if not record.done and state not in NOT_DONE:
        record.done_at = as_instant(dates.read(cells["done"], record.where))
        record.done = bool(record.done_at)
        record.keep(_("Status"), not record.done and cells["done"])


def _set_due(record: Record, cells: Cells, dates: Dates) -> None:
    dates.take_due(record, cells["due"])
    due = record.due
    if isinstance(due, datetime) and not due.tzinfo and due.time() == time.min:
        record.due = due = due.date()  # As a spreadsheet writes a date.
    if cells["time"]:
        is_day = due and not isinstance(due, datetime)
        timed = dates.read(f"{due} {cells['time']}", record.where) if is_day else None
        if isinstance(timed, datetime):
            record.due = timed
        else:
            record.set_aside(_("Time"), cells["time"])
    if isinstance(record.due, datetime):
        record.timezone = cells["timezone"] or None


def _set_repeat(record: Record, cells: Cells, dates: Dates) -> None:
    text = cells["repeat"]
    said = None if "FREQ=" in text.upper() else dates.words(text)
    record.repeat = said.repeat if said and said.repeat else text
    record.from_completion = (said.repeat_from if said else cells["repeat_from"]) == "completion"
    if not (said and said.repeat):
        return
    if not record.due:
        record.due, record.due_words = said.due, text
    elif isinstance(said.due, datetime) and not isinstance(record.due, datetime):
        record.due = datetime.combine(record.due, said.due.timetz())


FORMAT = Format("csv", "CSV", recognises, read, likeness=Likeness.HEADINGS)
