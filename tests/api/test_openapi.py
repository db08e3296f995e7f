import jsonschema
import pytest
from django.core.management import call_command

from reminders.models import User


@pytest.fixture
def schema(client):
    return client.get("/api/schema/", headers={"accept": "application/json"}).json()


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/v1/todos/{id}/complete/" in (tmp_path / "schema.yaml").read_text()


def test_every_collection_answers_as_the_schema_says(schema, owner, shared, receiver, clock):
    User.objects.update(is_superuser=True)
    owner.use("find-todos")
    todo = owner.add(list=shared, due="2027-01-06T16:00", remind=[{"at": "2027-01-06T16:00"}])
    owner.trash(owner.add(due="2027-01-08", blocked_by=[todo["id"]]))
    owner.webhook(receiver.url)
    clock.tick()
    ids = {"todos": todo["id"], "lists": shared}
    checked = 0
    for template, operations in schema["paths"].items():
        path = template.removeprefix("/api/v1/")
        if "get" in operations and ("{" not in path or path.split("/")[0] in ids):
            answer = owner.get(path.format(id=ids.get(path.split("/")[0])))
            declared = operations["get"]["responses"]["200"]["content"]["application/json"][
                "schema"
            ]
            jsonschema.validate(answer, declared | {"components": schema["components"]})
            checked += 1
    assert checked >= 11


def test_the_schema_states_the_limits(schema):
    assert schema["components"]["schemas"]["TodoPatch"]["properties"]["title"]["maxLength"] == 500
    parameters = schema["paths"]["/api/v1/todos/"]["get"]["parameters"]
    assert next(each for each in parameters if each["name"] == "limit")["schema"]["maximum"] == 200
