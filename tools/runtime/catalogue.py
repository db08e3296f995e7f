"""Which declared tools an admin has published, and allowed for whom."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders.errors import DeniedError, InvalidError, NotFoundError
from reminders.models.prepared import Prepared, given
from reminders.services.inputs import LEFT_OUT, Input
from tools.errors import DeclarationError
from tools.models import Profile, ToolVersion
from tools.runtime.context import ToolContext
from tools.runtime.declaring import DECLARED, Effect, Tool


class Release(Input):
    published: bool = LEFT_OUT
    profiles: list[Literal["chat", "mcp", "rest"]] = LEFT_OUT


@dataclass
class VersionView:
    """`declared` says whether this process has the code for it."""

    id: str
    name: str
    version: str
    definition: dict[str, Any]
    declared: bool
    published: bool
    profiles: list[str]


@Prepared
def _all_releases() -> QuerySet[ToolVersion, tuple[Any, ...]]:
    return ToolVersion.objects.values_list("name", "version", *Profile.values)


@Prepared
def _releases_of() -> QuerySet[ToolVersion, tuple[Any, ...]]:
    named = ToolVersion.objects.filter(name=given("name"))
    return named.values_list("name", "version", *Profile.values)


def available(context: ToolContext) -> list[Tool]:
    """What this caller may use: of each tool, the newest allowed version."""
    newest = {each.name: each for each in _allowed(_all_releases(), context)}
    return [each for _name, each in sorted(newest.items()) if not _barred(each, context)]


def resolve(name: str, context: ToolContext, version: str | None = None) -> Tool:
    if not any(declared == name for declared, _version in DECLARED):
        known = ", ".join(each.name for each in available(context))
        raise NotFoundError("tool", f"There is no such tool. These exist: {known}.")
    # Asked on every call, so that withdrawing a tool holds at once in every process.
    releases = _releases_of(name=name)
    allowed = [each for each in _allowed(releases, context) if version in (None, each.version)]
    if not allowed:
        raise DeniedError("tool", "An admin has not published this tool and allowed it here.")
    if reason := _barred(allowed[-1], context):
        raise DeniedError("tool", reason)
    return allowed[-1]


def register_declared() -> None:
    """New tools become drafts. Built-in ones are allowed wherever their last version was."""
    if ToolVersion._meta.db_table not in connection.introspection.table_names():
        return
    stored = {(row.name, row.version): row for row in ToolVersion.objects.order_by("id")}
    last = {row.name: row for row in stored.values()}
    for key, each in DECLARED.items():
        row = stored.get(key)
        if row is None:
            flags = ("published", *Profile.values) if each.built_in else ()
            state = {flag: getattr(last.get(each.name), flag, True) for flag in flags}
            ToolVersion.objects.get_or_create(
                name=each.name,
                version=each.version,
                defaults={"definition": each.definition, **state},
            )
        # Working out the built-in schemas to compare them would slow every command's start.
        elif not each.built_in and row.definition != each.definition:
            if row.published:
                raise DeclarationError(
                    f"tool {each.name!r} has changed since {each.version} was published."
                    " Give it a new version."
                )
            ToolVersion.objects.filter(id=row.id).update(definition=each.definition)


def definition_of(row: ToolVersion) -> dict[str, Any]:
    """A built-in tool's may have changed with an upgrade."""
    declared = DECLARED.get((row.name, row.version))
    return declared.definition if declared else dict(row.definition)


def versions() -> list[VersionView]:
    return [_view(row) for row in ToolVersion.objects.order_by("name", "id")]


@transaction.atomic
def release(version_id: int, change: Release) -> VersionView:
    """Publishes a version, or sets the profiles that allow it. The caller checks for an admin."""
    row = ToolVersion.objects.select_for_update().filter(id=version_id).first()
    if row is None:
        raise NotFoundError("id", _("There is no such tool."))
    if change.published is False and row.published:
        raise InvalidError(
            "published", _("A published version stays so. Allow it nowhere instead.")
        )
    row.published = row.published or bool(change.published)
    if change.profiles and not row.published:
        raise InvalidError("profiles", _("Publish this version first."))
    for profile in Profile.values if change.given("profiles") else ():
        setattr(row, profile, profile in change.profiles)
    row.save()
    return _view(row)


def newest_declared(name: str) -> VersionView:
    declared = _oldest_first([key for key in DECLARED if key[0] == name])
    if not declared:
        raise NotFoundError(name, "No module in TODO_AI_TOOL_MODULES declares this tool.")
    return _view(ToolVersion.objects.get(name=name, version=declared[-1].version))


def _allowed(releases: Collection[tuple[Any, ...]], context: ToolContext) -> list[Tool]:
    position = Profile.values.index(context.profile)
    return _oldest_first([(name, version) for name, version, *on in releases if on[position]])


def _oldest_first(keys: Collection[tuple[str, str]]) -> list[Tool]:
    declared = [DECLARED[key] for key in keys if key in DECLARED]
    return sorted(declared, key=lambda each: [int(part) for part in each.version.split(".")])


def _barred(tool: Tool, context: ToolContext) -> str | None:
    if context.role not in tool.roles:
        return f"This tool is for the role {' or '.join(tool.roles)}."
    if context.read_only and tool.effect != Effect.READ:
        return "This token may only read."
    return None


def _view(row: ToolVersion) -> VersionView:
    profiles = [profile for profile in Profile.values if getattr(row, profile)]
    declared = (row.name, row.version) in DECLARED
    return VersionView(
        str(row.id), row.name, row.version, definition_of(row), declared, row.published, profiles
    )
