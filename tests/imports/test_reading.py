"""Files as people save them, and files that must be refused. Reading needs no database."""

import csv
import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reminders.core import limits as stored
from reminders.core.moments import spell
from reminders.exchange import limits
from reminders.exchange.importing.contents import check
from reminders.exchange.reading.source import Source, UnreadableError
from reminders.models import User
from tests.imports.files import SAMPLES, sample, zipped
from tests.support.common import SHANGHAI

pytestmark = pytest.mark.standalone

NAMES = sorted(path.name for path in SAMPLES.iterdir())
TABLES = [name for name in NAMES if name.endswith(".csv")]


def read(content, name="file.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    source = Source(name, data, SHANGHAI, datetime(2027, 1, 6, 8, tzinfo=UTC), **options)
    return check(User(id=1, timezone="Asia/Shanghai"), source, workdays={})


def records(content, name="file.csv", **options):
    return [
        replace(item.record, where="", key="", parent="")
        for item in read(content, name, **options).items
    ]


def due_of(text, *others, **options):
    rows = "".join(f'x,"{each}"\n' for each in (text, *others))
    return spell(records("title,due\n" + rows, **options)[0].due, SHANGHAI)


def why(content, name="file.csv"):
    with pytest.raises(UnreadableError) as refused:
        read(content, name)
    return refused.value.errors["file"][0]


def resaved(text, change=lambda rows: rows, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
    return saved.getvalue()


SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: f"\n{text}\n \n",
}
TABLE_SAVED_AS = {
    "semicolons": lambda text: "sep=;\n" + resaved(text, delimiter=";"),
    "tabs": lambda text: resaved(text, delimiter="\t"),
    "title": lambda text: "Tasks\n,,\nExported by,Ada\n" + text,
    "empty rows": lambda text: resaved(text, lambda rows: [x for r in rows for x in (r, ["", ""])]),
    "padding": lambda text: resaved(
        text, lambda rows: [[f" {c} " for c in r] + [""] for r in rows]
    ),
}


@pytest.mark.parametrize("name", NAMES)
def test_how_a_file_was_saved_does_not_matter(name):
    clean = records(sample(name), name)
    for form, save in (SAVED_AS | (TABLE_SAVED_AS if name in TABLES else {})).items():
        assert records(save(sample(name)), name) == clean, form


@pytest.mark.parametrize("name", NAMES)
def test_the_format_is_known_from_the_content(name):
    assert read(sample(name), "download").format == read(sample(name), name).format


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("读《哈利·波特》——第一部", "gb18030"),
        ("Café für Müller", "windows-1252"),
        ("Zadzwonić do żony", "windows-1250"),
        ("Позвонить маме", "windows-1251"),
        ("記得帶袋子", "big5"),
        ("牛乳を買う", "shift_jis"),
        # The bytes of these are Chinese too.
        ("Grüße", "windows-1252"),
        ("Маме", "windows-1251"),
        ("ﾒﾓ", "shift_jis"),
        ("우유 사기", "euc-kr"),
    ],
)
def test_an_encoding_is_never_guessed(title, encoding):
    text = f"title\n{title}"
    assert "not text in UTF-8" in why(text.encode(encoding))
    for data in (text.encode(encoding), text.encode("utf-8-sig"), text.encode("utf-16")):
        assert records(data, encoding=encoding)[0].title == title


@pytest.mark.parametrize(
    ("title", "encoding", "code_page"),
    [
        ("9～10點‧繳€5，買碁盤", "big5", "cp950"),
        ("①髙橋さん 9～10時", "shift_jis", "cp932"),
        ("똠얌꿍 €5", "euc-kr", "cp949"),
    ],
)
def test_a_file_is_read_in_the_code_page_that_excel_wrote(title, encoding, code_page):
    data = f"title\n{title}".encode(code_page)
    assert records(data, encoding=encoding)[0].title == title


def test_a_calendar_folded_inside_a_character():
    data = "BEGIN:VTODO\r\nSUMMARY:买菜\r\nEND:VTODO".encode().replace(b"\x8f", b"\r\n \x8f")
    assert records(data)[0].title == records(zipped({"a.ics": data}))[0].title == "买菜"


def test_a_readme_in_a_zip_is_no_list():
    members = {"README.txt": "Thank you", "todo.txt": "Call", "work.txt": "(A) Write"}
    assert [record.title for record in records(zipped(members))] == ["Call", "Write"]


@pytest.mark.parametrize(
    ("rule", "kept", "warnings"),
    [
        ("FREQ=WEEKLY;BYDAY=MO", "FREQ=WEEKLY", 0),
        ("FREQ=MONTHLY;BYMONTHDAY=4", "FREQ=MONTHLY", 0),
        ("FREQ=MONTHLY;BYDAY=1MO", "FREQ=MONTHLY;BYDAY=1MO", 1),
    ],
)
def test_a_series_that_starts_before_it_is_due(rule, kept, warnings):
    [record] = records(
        f"BEGIN:VTODO\nSUMMARY:x\nDTSTART:20270104\nDUE:20270108\nRRULE:{rule}\nEND:VTODO"
    )
    assert (str(record.due), record.repeat.rule) == ("2027-01-08", kept)
    assert len(record.warnings) == warnings


@pytest.mark.parametrize(
    ("excluded", "due", "notes"),
    [
        ("EXDATE:20270111T010000Z,20270118T010000Z", "2027-01-25", ""),
        ("EXDATE;TZID=Asia/Tokyo:20270111T100000\nEXDATE:20270104T010000Z", "2027-01-18", ""),
        ("EXDATE;VALUE=DATE:20270111,20270125", "2027-01-18", "EXDATE: 2027-01-25"),
    ],
)
def test_a_series_starts_after_its_excluded_dates(excluded, due, notes):
    [record] = records(
        f"BEGIN:VTODO\nSUMMARY:x\nDUE:20270111T090000\nRRULE:FREQ=WEEKLY\n{excluded}\nEND:VTODO"
    )
    assert (spell(record.due, SHANGHAI), record.notes) == (f"{due}T09:00:00+08:00", notes)
    assert len(record.warnings) == bool(notes)


def test_an_excluded_day_takes_all_of_its_times():
    todo = "BEGIN:VTODO\nSUMMARY:x\nDUE:20270111T090000\nEXDATE:20270111\nRRULE:%s\nEND:VTODO"
    [twice_daily] = records(todo % "FREQ=DAILY;BYHOUR=9,21")
    assert spell(twice_daily.due, SHANGHAI) == "2027-01-12T09:00:00+08:00"
    assert records(todo % "FREQ=DAILY;COUNT=1")[0].done_at


def test_todoist_repeats_after_a_number_of_days():
    [record] = records("TYPE,CONTENT,DATE\ntask,Water,after 3 days")
    assert (record.repeat.rule, record.repeat.from_completion) == ("FREQ=DAILY;INTERVAL=3", True)


def test_the_times_in_a_tables_repeats_and_reminders():
    pills, report, call = records(
        "title,due,repeat,reminder\n"
        "Pills,2027-01-25,every day at 8am,\n"
        "Report,2027-01-25 10:00,weekly,2027-01-25 09:00\n"
        "Call,2027-01-25,,2027-01-24"
    )
    assert spell(pills.due, SHANGHAI) == "2027-01-25T08:00:00+08:00"
    assert report.remind == [{"before_minutes": 60}]
    assert call.remind == [{"at": "2027-01-24T01:00:00+00:00"}]


def test_marks_of_what_is_over():
    found = records("任务,状态\n甲,√\n乙,✔\ufe0f\n丙,已取消\n丁,☐")
    assert [record.done for record in found] == [True, True, True, False]
    assert [record.notes for record in found] == ["", "", "Status: 已取消", ""]


def test_json_is_read_to_its_stated_depth():
    def nested(levels):
        return '{"uuid": "a", "description": "[[", "x": ' + "[" * levels + "]" * levels + "}"

    assert len(records(nested(limits.JSON_DEPTH - 1))) == 1
    assert "more than 100 levels" in why(nested(limits.JSON_DEPTH))


@pytest.mark.parametrize("title", ["a\u200bb", "Temp 20°C", "#$%^&* é ÀÉÎ", "😎🍉", "Привет"])
def test_a_short_file_in_utf_8_is_never_taken_for_another_encoding(title):
    assert records(f"title\n{title}")[0].title == title


def test_headings_in_any_case_and_spacing():
    [record] = records(
        " TASK_NAME ;Due-Date;DUE TIME;ＰＲＩＯＲＩＴＹ\nCall;2027-01-25;3:30 PM;7.0"
    )
    assert (record.title, record.priority) == ("Call", 7)
    assert spell(record.due, SHANGHAI) == "2027-01-25T15:30:00+08:00"


def test_taskwarrior_line_by_line():
    lines = sample("taskwarrior.json").strip("[]\n")
    assert records(lines) == records(lines.replace("},\n", "}\n")) == records(f"[{lines}]")


@pytest.mark.parametrize(
    "text",
    [
        "2027/1/25",
        "2027.01.25",
        "20270125",
        "25/01/2027",
        "1/25/27",
        "25.1.2027",
        "25-Jan-27",
        "Jan 25, 2027",
        "Monday, 25 January 2027",
        "2027年1月25日",
        "46412",
        "2027-01-25 00:00:00",
        "Jan 25",
    ],
)
def test_spellings_of_a_day(text):
    assert due_of(text) == "2027-01-25"


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-25T07:30Z",
        "2027-01-25 02:30:00 -05:00",
        "1/25/2027 3:30 PM",
        "25.01.2027 15:30",
        "2027年1月25日 下午3:30",
        "46412.645833333",
        "1800862200",
        "2027-01-25 07:30 UTC",
        "2027-01-25 15:30 UTC+8",
        "Jan 25, 2027 2:30 AM GMT-5",
        "Mon Jan 25 2027 15:30:00 GMT+0800",
    ],
)
def test_spellings_of_a_time(text):
    assert due_of(text) == "2027-01-25T15:30:00+08:00"


@pytest.mark.parametrize(
    "text",
    [
        "2027-02-30",
        "31/31/2027",
        "0001-01-01",
        "2027",
        "soon",
        "2027-01-25 09:00 CST",
    ],
)
def test_what_is_no_date_is_kept_in_the_notes(text):
    contents = read(f"title,due\nx,{text}")
    record = contents.items[0].record
    assert (record.due, record.notes, len(contents.warnings)) == (None, f"Due: {text}", 1)


def test_a_span_of_hours_is_not_taken_for_an_offset():
    [record] = records("title,due\nx,2027-01-25 09:00-10:00")
    assert (spell(record.due, SHANGHAI), len(record.warnings)) == ("2027-01-25T09:00:00+08:00", 1)


def test_day_or_month_first_is_never_guessed():
    assert (
        due_of("03/04/2027", "25/04/2027") == due_of("03/04/2027", day_first=True) == "2027-04-03"
    )
    assert (
        due_of("03/04/2027", "4/25/2027") == due_of("03/04/2027", day_first=False) == "2027-03-04"
    )
    assert "In row 2, “03/04/2027” could have" in why("title,due\nx,03/04/2027")
    assert "could have" in why("title,due\nx,03/04/2027\ny,25/04/2027\nz,04/25/2027")


def test_what_is_too_long_goes_into_the_notes():
    title, tags = "长" * 600, [f"tag{number}" for number in range(22)]
    [record] = records(f'title,tags\n{title},"{",".join(tags)}"')
    assert (len(record.title), record.tags) == (stored.TITLE, tags[:20])
    assert record.notes == f"{title}\n\nTags: tag20, tag21"


def test_loops_and_deep_nesting_are_cut():
    chain = "".join(f"{n},t{n},{n + 1},{n + 1}\n" for n in range(3000))
    contents = read(f"id,title,parent,blocked by\n{chain}3000,t3000,0,0\nme,me,me,me")
    assert len(contents.items) == 3002
    assert max(item.depth for item in contents.items) == stored.NESTING
    assert sum(item.parent is None for item in contents.items) == 2
    assert sum(len(item.blockers) for item in contents.items) == 3000


def test_a_fault_in_one_to_do_spares_the_rest():
    tasks = [{"uuid": "a", "description": "Fine"}, {"uuid": "b", "description": ["?"]}, 7]
    contents = read(json.dumps(tasks))
    assert [item.record.title for item in contents.items] == ["Fine"]
    assert [each.where for each in contents.skipped] == ["item 2", "item 3"]


REFUSED = {
    "is empty": b"",
    "Save it as UTF-8": "title\nCafé 买菜".encode()[:-1] + b"\nmore",
    "not text in UTF-8": "title\nNo mark".encode("utf-16-le"),
    "names in this zip": zipped({"abcd.csv": "title\nx"}).replace(b"abcd", "工作".encode("gbk")),
    "needs a column headed Title": "a,b\n1,2",
    "No to-dos were recognised": '{"hello": "world"}',
    "Row 3 has a quotation mark": 'title,notes\na,b\nc,"d\ne,f',
    "not valid JSON": sample("Tasks.json")[:-20],
    "more than 100 levels": "[" * 100_000,
    "more than 10 levels": "BEGIN:VTODO\n" * 11,
    "begins on line 46 has no end": sample("tasks.ics").rpartition("END:VTODO")[0],
    "holds events": sample("tasks.ics").replace("VTODO", "VEVENT"),
    "is a spreadsheet": zipped({"xl/workbook.xml": ""}),
    "zip is damaged": zipped({"a.csv": sample("plain.csv")})[:-30],
    "unusual compression": zipped({"a.csv": "title\nx"}, zipfile.ZIP_BZIP2),
    "b.json: This is not valid JSON": zipped({"a.csv": "title\nx", "b.json": '{"a":'}),
    "at most 200 columns": "title" + ",x" * 200 + "\na",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert cause in why(REFUSED[cause])


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("FILE_BYTES", "title\n" + "x\n" * 1000, "MB"),
        ("FILE_BYTES", zipped({"a.csv": "title\n" + "x\n" * 1000}), "when unpacked"),
        ("TODOS", "title\n" + "x\n" * 501, "500 to-dos"),
        ("LISTS", "title,list\n" + "".join(f"x,{n}\n" for n in range(501)), "500 lists"),
        ("LINES", "title" + "\n" * 501, "500 lines"),
        ("CELLS", "title,notes\n" + "x,y\n" * 500, "500 cells"),
        ("LINES_OF_ONE", "BEGIN:VTODO\n" + "COMMENT:x\n" * 500, "500 properties"),
        ("JSON_VALUES", json.dumps([[]] * 300), "500 values"),
        ("ZIP_MEMBERS", zipped(dict.fromkeys(map(str, range(501)), "")), "500 files"),
    ],
    ids=lambda value: value if str(value).isupper() else "",
)
def test_limits(monkeypatch, limit, content, cause):
    monkeypatch.setattr(limits, limit, 500)
    assert cause in why(content)


SPLINTERS = st.sampled_from(
    [
        "",
        "\0",
        '"',
        ",",
        "\n",
        "-",
        "9" * 30,
        "null",
        "[]",
        "0001",
        "9999",
        ";",
        ":",
        "\\ud800",
        "é",
    ]
)


@settings(max_examples=400)
@given(st.sampled_from(NAMES), st.floats(0, 1), st.integers(0, 12), SPLINTERS)
def test_a_damaged_file_is_refused_or_fit_to_store(name, where, lost, splinter):
    text = sample(name)
    at = int(where * len(text))
    with suppress(UnreadableError):
        for record in records(text[:at] + splinter + text[at + lost :], name):
            assert 0 < len(record.title) <= stored.TITLE
            assert b"\0" not in (record.title + record.notes).encode()
            assert not isinstance(record.due, datetime) or record.due.tzinfo
