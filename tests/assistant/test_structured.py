import json

import pytest

from tests.support.model_server import calls, says

COUNT = {
    "type": "object",
    "properties": {"count": {"type": "integer", "default": 0}},
    "required": ["count"],
}
MAIL = "Hi Ada,\nplease send the slides by Friday.\n- book the room tomorrow 3pm\n"


def shaped(person, schema=COUNT):
    answer = person.post("chat/", message="show my to-dos", output_schema=schema)
    return answer["structured"], answer["structured_fallback"]


@pytest.mark.parametrize(
    "said", ['{"count": 2}', '```json\n{"count": 2,}\n```', "Sure! {'count': 2}"]
)
def test_native_mode_with_repairs(owner, model, said):
    model.script = [says(said)]
    assert shaped(owner) == ({"count": 2}, None)
    assert model.requests[0]["response_format"]["json_schema"]["schema"] == COUNT


def test_a_server_without_native_mode_gets_a_tool_and_is_remembered(owner, model):
    model.named("deepseek-chat")
    model.always = calls("answer", {"count": 2})
    assert [shaped(owner) for _ in range(2)] == [({"count": 2}, None)] * 2
    assert ["response_format" in each for each in model.requests] == [True, False, False]


def test_a_retry_shows_the_model_what_was_wrong(owner, model):
    model.script = [says('{"count": "two"}'), says('{"count": 2', "length"), says('{"count": 22}')]
    assert shaped(owner) == ({"count": 22}, None)
    told = [each["messages"][-1]["content"] for each in model.requests[1:]]
    assert ("'two' is not of type 'integer'" in told[0], "cut off" in told[1]) == (True, True)


@pytest.mark.parametrize("step", [says("No idea."), says('{"count": NaN}'), 500])
def test_then_it_falls_back_and_says_so(owner, model, step):
    model.always = step
    value, why = shaped(owner)
    assert (value, bool(why)) == ({"count": 0}, True)


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (COUNT, {"count": 0}),
        ({"type": "string"}, None),
        ({"type": "array", "default": []}, []),
        (COUNT | {"required": ["count", "more"]}, None),
        (
            {"$defs": {"c": COUNT}, "properties": {"pattern": {"$ref": "#/$defs/c"}}},
            {"pattern": {"count": 0}},
        ),
    ],
)
def test_with_no_model_it_is_the_defaults_else_null(owner, schema, value):
    assert shaped(owner, schema) == (value, "No model is set.")


def test_a_schema_that_is_not_an_object(owner, model):
    model.script = [says('{"value": ["a"]}')]
    assert shaped(owner, {"type": "array", "items": {"type": "string"}}) == (["a"], None)


def test_a_callers_schema_is_bounded_and_loads_nothing(owner, receiver):
    doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 9} for n in range(4)} | {
        "d4": {}
    }
    for schema in [
        {"$ref": f"{receiver.url}/schema.json"},
        {"$ref": "#"},
        {"$defs": doubling, "$ref": "#/$defs/d0"},
        {"$defs": {"d": {"description": "x" * 5000}}, "allOf": [{"$ref": "#/$defs/d"}] * 9},
        {"type": "thing"},
        {"properties": {"a": {"pattern": "(a+)+$"}}},
        {"description": "x" * 16_001},
        json.loads('{"items":' * 20 + "{}" + "}" * 20),
    ]:
        body = {"message": "add milk", "output_schema": schema}
        assert owner.refused(400, "POST", "chat/", body) == {"output_schema"}
    assert owner.titles() == receiver.requests == []


def test_pasted_text_gives_proposals_and_saves_nothing(owner, model):
    found = [
        {"title": "Send the slides", "when": "by Friday"},
        {"title": "Call Bo", "when": "after the launch"},
    ]
    model.script = [says(json.dumps({"todos": found}))]
    answer = owner.post("suggestions/", text=MAIL)
    assert [(each["title"], each["due"]) for each in answer["todos"]] == [
        ("Send the slides", "2027-01-08"),
        ("Call Bo (after the launch)", None),
    ]
    assert (answer["fallback"], owner.titles()) == (None, [])
    owner.post("todos/batch/", todos=answer["todos"])


def test_with_no_model_pasted_text_is_read_line_by_line(owner):
    answer = owner.post("suggestions/", text=MAIL)
    assert [(each["title"], each["due"]) for each in answer["todos"][1:]] == [
        ("send the slides", "2027-01-08"),
        ("book the room", "2027-01-07T15:00:00+08:00"),
    ]
    assert answer["fallback"] == "No model is set."


def test_steps_with_dependencies(owner, outsider, model):
    todo = owner.add("Paint the room")
    circular = [{"title": "Buy", "after": [2]}, {"title": "Paint", "after": [1]}]
    steps = [
        {"title": "Buy", "after": []},
        {"title": "Tape", "after": []},
        {"title": "Paint", "after": [1, 2]},
    ]
    model.script = [says(json.dumps({"steps": each})) for each in (circular, steps)]
    assert owner.post(f"suggestions/steps/{todo['id']}/") == {"steps": steps, "fallback": None}
    path = f"todos/{todo['id']}/steps/"
    owner.refused(400, "POST", path, {"steps": circular})
    outsider.refused(404, "POST", path, {"steps": steps})
    outsider.refused(404, "POST", f"suggestions/steps/{todo['id']}/")
    buy, tape, paint = owner.post(path, steps=steps)["results"]
    assert (paint["parent"], paint["blocked_by"]) == (todo["id"], [buy["id"], tape["id"]])
    assert len(owner.titles()) == 4
