"""Sending files to `imports/`, and reading back what they became."""

import io
import zipfile
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

SAMPLES = Path(__file__).with_name("samples")


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """`members` are names and contents, as a dict or as pairs."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return packed.getvalue()


def upload(name, content=None):
    content = sample(name) if content is None else content
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def send(person, name, content=None, **fields):
    headers = {"Authorization": f"Bearer {person.token}"}
    body = {"file": upload(name, content), **fields}
    return Client().post("/api/v1/imports/", body, headers=headers)


def bring(person, name, content=None, **fields):
    """The report."""
    response = send(person, name, content, **fields)
    assert response.status_code == 200, response.content
    return response.json()


def refusal(person, name, content):
    response = send(person, name, content)
    assert response.status_code == 400, response.content
    assert person.titles("state=all") == []
    return response.json()["errors"]["file"][0]


def counts(report):
    return report["created"], report["updated"], report["unchanged"]


def list_names(person):
    return [each["name"] for each in person.get("lists/")["results"]]


def by_title(person):
    return {todo["title"]: todo for todo in person.get("todos/?state=all&limit=200")["results"]}


def outline(person):
    """Each to-do's fields that are set, with names for ids."""
    lists = {each["id"]: each["name"] for each in person.get("lists/")["results"]}
    todos = by_title(person)
    titles = {todo["id"]: title for title, todo in todos.items()}

    def fields(todo):
        named = {
            **{name: todo[name] for name in ("notes", "tags", "priority", "due", "repeat", "done")},
            "list": lists[todo["list"]] != "Inbox" and lists[todo["list"]],
            "parent": titles.get(todo["parent"]),
            "blocked_by": [titles[each] for each in todo["blocked_by"]],
            "from_completion": todo["repeat_from"] == "completion",
            "remind": todo["remind"] != [{"before_minutes": 0}] and todo["remind"],
        }
        return {name: value for name, value in named.items() if value}

    return {title: fields(todo) for title, todo in todos.items()}
