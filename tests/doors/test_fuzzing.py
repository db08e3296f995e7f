"""Seeded nonsense for every door and parser. Each must answer or refuse, and never crash.

`FUZZ_ROUNDS=20` runs twenty times as much.
"""

import os
import random
import re
from contextlib import suppress
from urllib.parse import quote, urlencode

import pytest
from django.utils import timezone

from reminders.destinations import TRANSPORTS
from reminders.errors import InvalidError
from reminders.services import wordings
from reminders.services.inputs import parse
from reminders.wording.overrides import PLACEHOLDERS
from tests.admin.conftest import Fields
from tests.doors import permissions as table
from tests.doors.trying import filled, routes, taken_back
from tests.imports.files import SAMPLES, zipped

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))

ODD_TEXT = [
    *["", " ", "\n", "\0", "-1", "0", "00", "²", "٣", "1e9", "9" * 19, "9" * 5000, "%s", "{0}"],
    *["'", '"', "\\", "<", "[", "]", ":", ";", ",", "=", "/", "..", "_", "é", "İ", "𠮷", "\u202e"],
    *["0001-01-01", "9999-12-31T23:59", "1900-01-01T00:00+23:59", "2200-12-31", "2027-02-30"],
    *["24:00", "1_1", "-99999999999999999_1", "999999999999999999_1", "x" * 3000],
]
ODD_JSON = [*ODD_TEXT, None, True, -1, 0, 2**63, 1e308, 0.5, [], [None], [[]], {}, "\ud800"]
WORDS = [
    "every",
    "other",
    "last",
    "next",
    "in",
    "at",
    "on",
    "until",
    "for",
    "from",
    "to",
    "of",
    "before",
    "after",
    "day",
    "weekday",
    "month",
    "year",
    "hour",
    "minutes",
    "Friday",
    "feb",
    "29",
    "31st",
    "0",
    "12",
    "99999",
    "9am",
    "23:59",
    "1/2",
    "2200-12-31",
    "1900",
    "noon",
    "ago",
    "times",
    "!",
    "#",
    "@",
    "每",
    "隔",
    "个",
    "天",
    "周",
    "月",
    "年",
    "号",
    "点",
    "半",
    "后",
    "前",
    "下",
    "农历",
    "闰",
    "腊月",
    "三十",
    "初一",
    "零",
    "万",
    "工作日",
    "春节",
    "提前",
    "到",
    "次",
]
ORDERS = [
    "add",
    "remind me to",
    "done",
    "delete",
    "move",
    "snooze",
    "undo",
    "what is due",
    "rename",
    "skip",
    "yes",
    "find",
    "the first one",
    "提醒我",
    "完成",
    "删除",
    "把",
    "改到",
    "推迟",
    "撤销",
    "有什么",
    "第二个",
    "全部",
]
RULE_PARTS = {
    "INTERVAL COUNT BYMONTH BYMONTHDAY BYSETPOS BYYEARDAY BYWEEKNO BYHOUR BYMINUTE": (
        "0 1 -1 2 13 30 31 -31 53 366 1,2,3 12L 99999999999 ²"
    ),
    "BYDAY WKST": "MO 5FR -5SU 53MO 0TU MO,TU",
    "UNTIL": "19000101 22001231T235959Z 99991231 20270230",
    "RSCALE X-WORKDAYS SKIP": "CHINESE CN FORWARD",
}
JINJA = [
    *["{{ %s }}", "{%% if %s %%}", "{%% if %s > 1 %%}a{%% endif %%}", "{{ 1 if %s }}"],
    *["{{ 'a' in %s }}", "{{ %s in 1 }}", "{{ %s.x }}", "{{ (1 if not %s) < 2 }}", "{# %s"],
    *["{%% endif %%}%s", "{{ '\\ud800' or %s }}", "{{ '\\x00' or %s }}", "{{ " + "(" * 200 + "%s"],
]


@pytest.fixture
def dice():
    return random.Random(ROUNDS)


def mangled(dice, text):
    for _ in range(dice.randint(1, 3)):
        pieces = re.findall(r"\w+|\W", text) or [""]
        other = dice.choice(pieces)
        pieces[dice.randrange(len(pieces))] = dice.choice([dice.choice(ODD_TEXT), other, other * 2])
        text = "".join(pieces)
    return text


@pytest.fixture
def crashes(cast):
    """Sends requests, and at the end fails with each that crashed."""
    found = {}

    def send(method, path, body, caller="owner"):
        try:
            with taken_back():
                response = cast.ask(caller, method, path, body)
                text = response.getvalue()
            assert response.status_code < 500
            assert b'"status":"FAILED"' not in text
        except Exception as error:
            found.setdefault(repr(error)[:90], f"{method} {path[:150]} {body!r:.400}")

    yield send
    assert not found, "\n".join(f"{error}: {request}" for error, request in found.items())


def field_names(schema, node):
    if "$ref" in node:
        node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
    return list(node.get("properties", ()))


def test_each_route_with_one_odd_field(client, things, crashes, dice):
    schema = client.get("/api/schema/", headers={"Accept": "application/json"}).json()
    operations = {
        (method.upper(), re.sub("{.*?}", "{}", path)): operation
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    }
    for method, pattern, allowed, body in routes():
        # Generated addresses go to `Transport.check` alone, below.
        if "schema" in pattern or (method == "POST" and "destinations" in pattern):
            continue
        path, sent = filled(pattern, things), filled(body, things)
        caller = "owner" if "owner" in allowed else "admin"
        bare = path.partition("?")[0]
        operation = operations.get((method, re.sub("{.*?}", "{}", pattern.partition("?")[0])), {})
        as_json = operation.get("requestBody", {}).get("content", {}).get("application/json")
        names = [*sent, *(field_names(schema, as_json["schema"]) if as_json else ())]
        filters = [
            each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"
        ]
        filters += re.findall(r"\?(\w+)=", path) or ["cursor"]
        for _ in range(ROUNDS):
            if names and "file" not in sent:
                odd = dice.choice(ODD_JSON if path.startswith("/api/") else ODD_TEXT)
                crashes(method, path, sent | {dice.choice(names): odd}, caller)
            elif method == "GET":
                query = urlencode({dice.choice(filters): dice.choice(ODD_TEXT)})
                crashes(method, f"{bare}?{query}", sent, caller)
            for name in re.findall("{(.*?)}", pattern):
                odd = quote(mangled(dice, str(things[name])))
                crashes(method, filled(pattern, things | {name: odd}), sent, caller)


def test_each_form_of_the_admin_with_one_odd_field(cast, things, crashes, dice):
    for _method, pattern, allowed, _body in routes():
        if pattern.startswith("/admin/") and allowed:
            path = filled(pattern, things)
            form = Fields(cast.ask("admin", "GET", path, {}).text).values
            names = sorted(form.keys() - {None, "csrfmiddlewaretoken"})
            for name in dice.choices(names, k=ROUNDS + len(names) * ROUNDS // 4) if names else ():
                sent = {each: form[each] for each in names} | {name: dice.choice(ODD_TEXT)}
                crashes("POST", path, sent, "admin")


def test_each_tool_with_one_odd_argument(cast, things, crashes, dice):
    schemas = {each["name"]: each["input_schema"] for each in cast.owner.get("tools/")["results"]}
    for name, _allowed, *arguments in table.TOOLS * ROUNDS * 2:
        odd = {dice.choice([*schemas[name].get("properties", ()), "x"]): dice.choice(ODD_JSON)}
        sent = filled(arguments[0] if arguments else {}, things) | odd
        crashes("POST", f"/api/v1/tools/{name}/", sent)


def phrase(dice):
    return dice.choice([" ", " ", ""]).join(dice.choices(WORDS, k=dice.randint(1, 8)))


def test_quick_add_and_the_plain_commands(things, crashes, dice):
    for _ in range(25 * ROUNDS):
        crashes("POST", "/api/v1/todos/", {"text": f"milk {phrase(dice)}"})
        now = dice.choice(["1900-01-01T00:00", "2200-12-31T23:59", "2028-02-29T12:00"])
        crashes("POST", "/api/v1/parse/", {"text": phrase(dice), "now": now})
        words = [dice.choice(ORDERS), dice.choice(["privatissimo", *ORDERS]), phrase(dice)]
        crashes("POST", "/api/v1/chat/", {"message": " ".join(words[: dice.randint(1, 3)])})


def test_repeat_rules(crashes, dice):
    for _ in range(40 * ROUNDS):
        parts = [
            "FREQ=" + dice.choice(["MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"])
        ]
        for names, values in dice.choices(
            list(RULE_PARTS.items()), [6, 2, 1, 1], k=dice.randint(0, 3)
        ):
            parts.append(f"{dice.choice(names.split())}={dice.choice(values.split())}")
        due = dice.choice([None, "1900-01-01", "2027-01-31T09:00", "2200-12-31T23:59"])
        crashes("POST", "/api/v1/todos/", {"title": "x", "due": due, "repeat": ";".join(parts)})


def test_importers(cast, crashes, dice):
    for path in sorted(SAMPLES.iterdir()) * 3 * ROUNDS:
        content = mangled(dice, path.read_text("utf-8")).encode()
        if dice.random() < 0.2:
            content = bytearray(zipped({path.name: content}))
            content[dice.randrange(len(content))] = dice.randrange(256)
        crashes("POST", "/api/v1/imports/", {"file": bytes(content), "name": path.name})


def test_wording_overrides(admin, dice):
    accepted = 0
    for template, names in list(PLACEHOLDERS.items()) * 10 * ROUNDS:
        pieces = dice.choices(JINJA, k=dice.randint(1, 2))
        source = "".join(piece % dice.choice([*names, "1"]) for piece in pieces)
        fields = {"channel": "standard", "language": "en", "template": template, "source": source}
        with suppress(InvalidError):
            texts = wordings.preview(admin.user, parse(wordings.Override, fields), timezone.now())
            assert b"\0" not in "".join(texts).encode(), source
            accepted += 1
    assert accepted


def test_destinations_are_checked_without_a_crash(settings, dice):
    """`check` sends nothing."""
    settings.MAIL_IS_SET_UP = True
    for transport in list(TRANSPORTS.values()) * 20 * ROUNDS:
        entered = {each.name: each.example for each in transport.fields}
        name = dice.choice(list(entered))
        entered[name] = dice.choice([mangled(dice, entered[name]), dice.choice(ODD_JSON[:-1])])
        with suppress(InvalidError):
            assert transport.check(entered).name, entered
