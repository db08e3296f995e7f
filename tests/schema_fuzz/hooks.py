"""Keeps every destination on our own receiver, and mixes in real ids to get past the 404s."""

import os
from random import Random

import requests
import schemathesis

API = f"{os.environ['FUZZ_SERVER']}/api/v1/"
OUR_WEBHOOK = {"kind": "webhook", "url": os.environ["FUZZ_RECEIVER"]}
OWN_TOKEN = "1"

chance, ada = Random(1), requests.Session()
ada.trust_env = False
ada.headers["Authorization"] = f"Bearer {os.environ['FUZZ_TOKEN']}"


@schemathesis.hook
def before_call(context, case, options):
    subject, named = case.operation.path.split("/")[3], case.path_parameters or {}
    if case.headers and chance.random() < 0.8:
        case.headers.pop("Idempotency-Key", None)
    if subject == "todos" and isinstance(case.body, dict) and chance.random() < 0.5:
        # With every field at once, one of them is always refused.
        case.body = {name: value for name, value in case.body.items() if chance.random() < 0.15}
        case.body |= {"title": "t"} if case.operation.path.endswith("/todos/") else {}
    if case.operation.path.endswith("/destinations/"):
        given = case.body if isinstance(case.body, dict) else {}
        case.body = {name: given[name] for name in given.keys() & {"name", "channel"}} | OUR_WEBHOOK
        case.media_type = "application/json"
    if chance.random() < 0.6:
        real = {"user": "ben", "name": "add-todos", "kind": chance.choice(["json", "csv", "ics"])}
        named |= {name: real.get(name) or _real_id(subject) for name in named}
    if subject == "tokens" and str(named.get("id")) == OWN_TOKEN:
        named["id"] = _real_id(subject)


def _real_id(subject):
    match subject:
        case "todos" | "suggestions":
            repeat = chance.choice([None, "FREQ=DAILY"])
            return _post("todos/", title="t", due="2100-03-01T10:00", repeat=repeat)["id"]
        case "trash":
            ada.delete(f"{API}todos/{(todo := _real_id('todos'))}/")
            return todo
        case "lists":
            _post(f"lists/{(shared := _post('lists/', name='l')['id'])}/members/", user="ben")
            return shared
        case "confirmations":
            return _post("tools/delete-todos/", ids=[_real_id("todos")])["data"]["confirmation"]
        case "tokens" | "invitations":
            return _post(f"{subject}/").get("id", "999999")
        case "destinations":
            _post("destinations/", **OUR_WEBHOOK)
    stored = ada.get(f"{API}{subject}/").json().get("results")
    return chance.choice(stored)["id"] if stored else "1"


def _post(path, /, **body):
    return ada.post(API + path, json=body).json()
