"""The cast of the permission table, and one of everything for them to try."""

import json
from datetime import datetime
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from reminders.destinations import address_links
from reminders.models import ApiToken, ChangeSet, Delivery, LedgerEntry, Reminder
from reminders.services import actions
from tests.imports.files import bring
from tests.support.fixtures import Person
from tests.support.push import Subscription
from tools.models import AuditEntry, ToolVersion

# In everything of the owner's, so that a leak shows.
PRIVATE = "privatissimo"
ROLES = ("owner", "editor", "viewer", "outsider", "admin")


class Cast:
    def __init__(self):
        self.people = {name: Person(name, admin=name == "admin") for name in ROLES}
        self.owner = self.people["owner"]
        scoped = {scope: self.owner.with_scope(scope) for scope in ("full", "read", "agent")}
        self.tokens = {name: each.token for name, each in (self.people | scoped).items()}
        ApiToken.objects.update(last_used=timezone.now())  # Or a first use would be a write.
        self._client, self.sessions = Client(), {}
        for name, person in self.people.items():
            self._client.cookies.clear()
            self._client.force_login(person.user)
            self.sessions[name] = self._client.session.session_key

    def headers(self, caller):
        if caller in self.sessions:
            return {"Cookie": f"sessionid={self.sessions[caller]}"}
        return self.bearer(caller)

    def bearer(self, caller):
        return {"Authorization": f"Bearer {self.tokens[caller]}"} if caller in self.tokens else {}

    def ask(self, caller, method, path, body):
        self._client.cookies.clear()
        headers = self.headers(caller)
        if "file" in body:
            body = {"file": SimpleUploadedFile(body.get("name", "new.csv"), body["file"])}
        elif path.startswith("/api/v1/") or method != "POST":
            data = json.dumps(body) if body else ""
            return self._client.generic(method, path, data, "application/json", headers=headers)
        return self._client.post(path, body, headers=headers)


def furnish(cast, clock, receiver):
    """What the table's names in braces stand for."""
    owner, admin = cast.owner, cast.people["admin"]
    Person("second-admin", admin=True)  # Or the first could not delete their account.
    list_id = owner.post("lists/", name=PRIVATE)["id"]
    for role in ("editor", "viewer"):
        owner.post(f"lists/{list_id}/members/", user=role, role=role)
    webhook = owner.webhook(receiver.url, name=PRIVATE)
    mailbox = owner.reach("email", address="owner@example.org")
    invitation = owner.post(f"lists/{list_id}/invitations/")

    def add(**fields):
        return owner.add(PRIVATE, notes=PRIVATE, tags=["home"], list=list_id, **fields)

    todo, done, trashed = add(due="2027-01-06T16:00"), add(), add()
    series = add(due="2027-01-07T09:00", repeat="FREQ=DAILY", assignee="editor")
    owner.do("complete", done)
    owner.trash(trashed)
    clock.tick()
    [notification] = owner.feed("deadline")
    message = UUID(notification["id"])
    bring(owner, f"{PRIVATE}.csv", f"title\n{PRIVATE}\n")
    added = owner.use("add-todos", todos=[{"title": PRIVATE}])
    [undo] = [each for each in added["actions"] if each["tool"] == "undo"]
    admin.browser().post("/admin/reminders/workday/add/", {"day": "2027-02-01"})
    now = timezone.now()
    about = {"tool": "post", "version": "1.0.0", "call_id": "1", "arguments": PRIVATE}
    unknown = LedgerEntry.objects.create(user=owner.user, created=now, open_until=now, about=about)
    clock.skip(seconds=1)
    owner.user.refresh_from_db()
    return {
        "user": owner.user.id,
        "list": list_id,
        "todolist": list_id,
        "todo": todo["id"],
        "done": done["id"],
        "trashed": trashed["id"],
        "series": series["id"],
        "token": owner.post("tokens/", name=PRIVATE)["id"],
        "invitation": invitation["id"],
        "destination": webhook["id"],
        "notification": notification["id"],
        "import": owner.get("imports/")["results"][0]["id"],
        "change": undo["arguments"]["change"],
        "changeset": ChangeSet.objects.filter(user=owner.user).latest("id").id,
        "confirmation": owner.tool("delete-todos", ids=[todo["id"]])["data"]["confirmation"],
        "ledgerentry": unknown.id,
        "workday": "2027-02-01",
        **{
            model._meta.model_name: model.objects.latest("id").id
            for model in (Reminder, Delivery, ToolVersion, AuditEntry, LogEntry)
        },
        "subscription": Subscription().fields(receiver.url),
        "receiver": receiver.url,
        "code": invitation["code"],
        "password_link": default_token_generator.make_token(owner.user),
        "message_link": _secret(actions.page_url(message)),
        "action_link": _secret(actions.base_url(message, todo["id"], _due(todo))),
        "address_link": _secret(address_links.make("confirm", mailbox["id"], "owner@example.org")),
        "feed_link": owner.post("calendar-feed/")["url"].rpartition("/")[2].removesuffix(".ics"),
    }


def _secret(link):
    return link.split("/")[4]


def _due(todo):
    return datetime.fromisoformat(todo["due"])
