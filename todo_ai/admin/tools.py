"""Tool versions, the ledger of keyed writes, and the audit of calls."""

import json
from typing import Any, get_args

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from reminders.models import LedgerEntry
from reminders.services import ledger
from reminders.services.inputs import parse
from todo_ai.admin.columns import badge, code, column
from todo_ai.admin.listing import among, one_of
from todo_ai.admin.people import by_person
from todo_ai.admin.site import site, visit_of
from todo_ai.admin.tables import ServiceForm, Table
from tools.models import AuditEntry, Profile, ToolVersion
from tools.runtime import catalogue, reconciling
from tools.runtime.declaring import DECLARED
from tools.runtime.responses import Status


class AllowForm(ServiceForm):
    chat = forms.BooleanField(label=_("Allowed in chat"), required=False)
    mcp = forms.BooleanField(label=_("Allowed over MCP"), required=False)
    rest = forms.BooleanField(label=_("Allowed over REST"), required=False)

    def stored(self) -> dict[str, Any]:
        return {profile: getattr(self.row, profile) for profile in Profile.values}

    def apply(self) -> Any:
        allowed = self.stored() | self.changed(*Profile.values)
        profiles = [profile for profile in allowed if allowed[profile]]
        catalogue.release(self.row.id, parse(catalogue.Release, {"profiles": profiles}))
        return self.row


def _release_state(row: ToolVersion) -> str:
    if (row.name, row.version) not in DECLARED:
        return badge(_("not installed"), "bad")
    return badge(_("published"), "good") if row.published else badge(_("draft"), "plain")


def _definition(row: ToolVersion) -> str:
    text = code(json.dumps(catalogue.definition_of(row), indent=2, ensure_ascii=False))
    return format_html("<details><summary>JSON</summary>{}</details>", text)


RELEASE = column(_("State"), _release_state)


@admin.register(ToolVersion, site=site)
class ToolVersions(Table):
    names = (_("Tool version"), _("Tool versions"))
    about = _("A tool can be called once it is published, and only where it is allowed.")
    list_display = [
        column(_("Tool"), "name"),
        column(_("Version"), "version"),
        RELEASE,
        column(_("Assistant"), "chat"),
        column("MCP", "mcp"),
        column("REST", "rest"),
    ]
    search_help_text = _("Part of a name, or an id.")
    facts = [
        RELEASE,
        column(_("Description"), lambda row: catalogue.definition_of(row).get("description")),
        column(_("Definition"), _definition),
    ]
    actions = ["publish", "allow_everywhere", "allow_nowhere"]

    def title_of(self, row: ToolVersion) -> str:
        return f"{row.name} {row.version}"

    def matching(self, words: str) -> Q:
        return super().matching(words) | Q(name__icontains=words)

    def buttons(self, row: ToolVersion) -> list[str]:
        return [] if row.published else ["publish"]

    def form_for(self, row: ToolVersion) -> type[ServiceForm] | None:
        return AllowForm if row.published else None

    @admin.action(description=_("Publish"))
    def publish(self, request: HttpRequest, rows: QuerySet[ToolVersion]) -> Any:
        return _release(rows, catalogue.Release(published=True))

    @admin.action(description=_("Publish and allow everywhere"))
    def allow_everywhere(self, request: HttpRequest, rows: QuerySet[ToolVersion]) -> Any:
        change = {"published": True, "profiles": Profile.values}
        return _release(rows, parse(catalogue.Release, change))

    @admin.action(description=_("Allow nowhere"))
    def allow_nowhere(self, request: HttpRequest, rows: QuerySet[ToolVersion]) -> Any:
        return _release(rows, catalogue.Release(profiles=[]))


def _release(rows: QuerySet[ToolVersion], change: catalogue.Release) -> Any:
    for row in rows:
        catalogue.release(row.id, change)
    return _("Saved.")


def _is_unknown(entry: LedgerEntry) -> bool:
    return entry.open_until is not None and entry.open_until <= timezone.now()


def _ledger_state(entry: LedgerEntry) -> str:
    if _is_unknown(entry):
        return badge(_("outcome unknown"), "bad")
    return badge(_("running"), "plain") if entry.open_until else badge(_("settled"), "good")


def _ledger_states() -> dict[str, tuple[Any, Q]]:
    return {"unknown": (_("outcome unknown"), among(ledger.unsettled(timezone.now())))}


def _about(label: Any, name: str) -> Any:
    return column(label, lambda entry: (entry.about or {}).get(name))


WHEN, PERSON = column(_("Time"), "created"), column(_("Person"), "user")


@admin.register(LedgerEntry, site=site)
class Ledger(Table):
    names = (_("Ledger entry"), _("Ledger"))
    about = _(
        "Writes that may happen only once. If an outcome is unknown, look up the call id in the"
        " outside system, and say here what you found."
    )
    list_display = [
        WHEN,
        column(_("State"), _ledger_state),
        PERSON,
        _about(_("Tool"), "tool"),
        _about(_("Call id"), "call_id"),
    ]
    prefetched = ["user"]
    list_filter = [by_person("user"), one_of(_("State"), "state", _ledger_states)]
    facts = [*list_display, _about(_("Version"), "version"), _about(_("Arguments"), "arguments")]

    def buttons(self, row: LedgerEntry) -> list[str]:
        return ["happened", "did_not_happen"] if _is_unknown(row) else []

    @admin.action(description=_("It happened"))
    def happened(self, request: HttpRequest, rows: QuerySet[LedgerEntry]) -> Any:
        finding = reconciling.Finding(happened=True)
        reconciling.settle(rows.get().id, finding, visit_of(request).now)
        return _("A repeat of the call will answer that it succeeded.")

    @admin.action(description=_("It did not happen"))
    def did_not_happen(self, request: HttpRequest, rows: QuerySet[LedgerEntry]) -> Any:
        finding = reconciling.Finding(happened=False)
        reconciling.settle(rows.get().id, finding, visit_of(request).now)
        return _("A repeat of the call will run it.")


def _status(entry: AuditEntry) -> str:
    tones = {"SUCCESS": "good", "FAILED": "bad", "TIMEOUT": "bad", "UNKNOWN": "bad"}
    return entry.status and badge(entry.status, tones.get(entry.status, "plain"))


def _statuses() -> dict[str, tuple[Any, Q]]:
    return {status: (status, Q(status=status)) for status in get_args(Status)}


@admin.register(AuditEntry, site=site)
class Audit(Table):
    names = (_("Audit entry"), _("Audit"))
    about = _("Every tool call, and each question and answer in chat, with secrets masked.")
    list_display = [
        WHEN,
        PERSON,
        column(_("Tool"), "tool"),
        column(_("State"), _status),
        column(_("Through"), "source"),
        column(_("Took"), lambda entry: f"{entry.duration_ms} ms"),
    ]
    prefetched = ["user"]
    list_filter = [by_person("user"), one_of(_("State"), "status", _statuses)]
    search_help_text = _("A tool's name, a trace id or a conversation's id.")
    facts = [
        *list_display,
        column(_("Version"), "version"),
        column(_("Arguments"), lambda entry: code(entry.arguments)),
        column(_("Result"), "result"),
        column(_("Replayed"), "replayed"),
        column(_("Trace id"), lambda entry: code(entry.trace_id)),
        column(_("Conversation"), lambda entry: code(entry.conversation)),
    ]

    def matching(self, words: str) -> Q:
        return Q(tool=words) | Q(trace_id=words) | Q(conversation=words)
