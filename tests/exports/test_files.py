import codecs
import csv
import io
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reminders.exchange import formulas
from reminders.exchange.exporting import holdings
from tests.exports.downloads import as_json, csv_rows, download, vtodos

FORMATS = ["json", "ics", "csv"]


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_holds_what_the_person_sees_and_no_secret(
    format, owner, teammate, shared, receiver
):
    secret = owner.webhook(f"{receiver.url}/private-path")["secret"]
    hidden = teammate.add("Buy her a present")
    teammate.add(
        "Shared chore", list=shared, blocked_by=[hidden["id"]], remind=[{"at": "2031-05-05T05:05"}]
    )
    owner.do("complete", owner.add("Finished"))
    owner.trash(owner.add("Thrown away"))
    text = download(owner.with_scope("read"), format).decode()
    assert "Shared chore" in text
    assert "Finished" in text
    assert ("Thrown away" in text) == (format == "json")
    private = ("present", f"todo-ai-{hidden['id']}-", "2031", "private-path", secret, owner.token)
    assert not [each for each in private if each in text]


@pytest.mark.standalone
@pytest.mark.parametrize("format", FORMATS)
def test_the_page_offers_the_same_file(format, owner, client):
    owner.add("交房租")
    path = f"/settings/export/{format}/"
    assert path in owner.browser().get("/settings/export/").text
    response = owner.browser().get(path)
    assert response["Content-Disposition"] == f'attachment; filename="todo-ai-2027-01-06.{format}"'
    assert response.getvalue() == download(owner, format)
    assert client.get(path).status_code == 302


@pytest.mark.standalone
def test_an_unknown_format_and_an_agents_token_are_refused(owner):
    assert owner.refused(400, "GET", "exports/xlsx/") == {"format"}
    owner.with_scope("agent").refused(403, "GET", "exports/json/")


def test_an_empty_account_gives_whole_files(owner):
    assert (as_json(owner)["todos"], csv_rows(owner), vtodos(owner)) == ([], [], {})


def test_rows_are_read_as_they_are_sent(owner, monkeypatch):
    monkeypatch.setattr(holdings, "BATCH", 2)
    todos = [owner.add(f"Number {number}") for number in range(5)]
    assert [todo["title"] for todo in as_json(owner)["todos"]] == [todo["title"] for todo in todos]
    pieces = iter(owner.request("GET", "exports/csv/"))
    assert b"Number 1" in next(pieces) + next(pieces)
    owner.edit(todos[4], title="Changed meanwhile")
    assert b"Changed meanwhile" in b"".join(pieces)


@pytest.mark.standalone
def test_csv_as_excel_wants_it(owner):
    owner.patch("me/", language="zh-hans")
    notes = 'Say "hi",\n- then go'
    owner.add("给妈妈买药", due="2027-01-08T15:00", tags=["家", "药"], priority=7, notes=notes)
    assert download(owner, "csv").startswith(codecs.BOM_UTF8 + b"title,list,due,")
    [row] = csv_rows(owner)
    expected = {
        "title": "给妈妈买药",
        "list": "收件箱",
        "due": "2027-01-08 15:00:00",
        "notes": notes,
    }
    assert row.items() >= (expected | {"tags": "家, 药", "priority": "7", "done": "no"}).items()


@pytest.mark.standalone
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(owner, separator):
    for text in ("=SUM(1)", "+SUM(1)", "-SUM(1)", "@SUM(1)", "＝SUM(1)", "a;=SUM(1);b"):
        list_id = owner.post("lists/", name=text)["id"]
        owner.add(text, list=list_id, tags=[text], notes=f"\t {text}\n- SUM(1)\n{text}")
    table = io.StringIO(download(owner, "csv").decode(), newline="")
    cells = [cell.strip() for row in csv.reader(table, delimiter=separator) for cell in row]
    assert any("SUM" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@＝"))]


@pytest.mark.standalone
@given(st.text("=-' \";\n\ta(", max_size=8))
def test_the_guard_against_formulas_loses_nothing(text):
    assert formulas.as_typed(formulas.defuse(text)) == text


@pytest.mark.standalone
def test_icalendar_keeps_text_and_links(owner):
    title = "买菜; 做饭, " * 20 + "🎂"
    parent, blocker = owner.add("Parent"), owner.add("Blocker")
    fields = {"tags": ["a,b", "家"], "priority": 9, "notes": "One\nEND:VTODO\x07\nC:\\New"}
    owner.add(title, parent=parent["id"], blocked_by=[blocker["id"]], **fields)
    owner.do("complete", blocker)
    data = download(owner, "ics")
    assert all(len(line) <= 75 and line.decode() for line in data.split(b"\r\n")[:-1])
    assert b"DESCRIPTION:One\\nEND:VTODO\\nC:\\\\New\r\n" in data
    todos = vtodos(owner)
    assert (todos[title].categories, todos[title]["PRIORITY"]) == (["a,b", "家"], 1)
    links = {link.params["RELTYPE"]: str(link) for link in todos[title]["RELATED-TO"]}
    assert links == {"PARENT": todos["Parent"].uid, "DEPENDS-ON": todos["Blocker"].uid}
    assert todos["Blocker"]["COMPLETED"].dt == datetime(2027, 1, 6, 8, tzinfo=UTC)


def test_alarms_ring_when_ours_do(owner, teammate, shared):
    owner.add("Default", due="2027-01-08T15:00")
    owner.add("A date", due="2027-01-08", remind=[{"before_minutes": 0}, {"before_minutes": 1440}])
    owner.add("Fixed", remind=[{"at": "2027-01-07T12:00"}, {"before_minutes": 5}])
    owner.add("Muted", due="2027-01-08", muted=True)
    teammate.add("Theirs", list=shared, due="2027-01-08")
    todos = vtodos(owner)
    assert todos["A date"]["DUE"].dt == date(2027, 1, 8)
    assert todos["Default"]["DUE"].dt == datetime(2027, 1, 8, 7, tzinfo=UTC)
    alarms = {title: todo.walk("VALARM") for title, todo in todos.items()}
    assert {title: [alarm.TRIGGER for alarm in alarms[title]] for title in todos} == {
        "Default": [timedelta(0)],
        "A date": [timedelta(hours=9), timedelta(hours=-15)],
        "Fixed": [datetime(2027, 1, 7, 4, tzinfo=UTC)],
        "Muted": [],
        "Theirs": [],
    }
    assert alarms["Default"][0].TRIGGER_RELATED == "END"
