"""The command line's work with tools."""

import json
from dataclasses import asdict

import click
from django.utils import timezone

from reminders.errors import InvalidError
from reminders.services.inputs import parse
from todo_ai.people import named
from tools.runtime import ToolContext, catalogue, reconciling
from tools.runtime.calling import call_tool


def call(username: str, name: str, text: str, channel: str, key: str | None) -> bool:
    """Prints the response, and says whether it succeeded."""
    try:
        arguments = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidError("JSON", str(error)) from None
    context = ToolContext(named(username), "shell", timezone.now(), channel=channel)
    response = call_tool(name, arguments, context, key=key)
    click.echo(response.model_dump_json(indent=2))
    return response.status == "SUCCESS"


def publish(name: str, profiles: tuple[str, ...]) -> None:
    change = parse(catalogue.Release, {"published": True, "profiles": list(profiles)})
    released = catalogue.release(int(catalogue.newest_declared(name).id), change)
    click.echo(
        f"{name} {released.version} is allowed on: {', '.join(released.profiles) or 'nothing'}"
    )


def reconcile(entry_id: int | None, happened: bool | None) -> None:
    if entry_id is None:
        for each in reconciling.unknown_calls(timezone.now()):
            click.echo(json.dumps(asdict(each), default=str, ensure_ascii=False))
    elif happened is None:
        raise click.UsageError("Say --happened or --did-not-happen.")
    else:
        reconciling.settle(entry_id, reconciling.Finding(happened=happened), timezone.now())
