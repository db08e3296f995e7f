"""Calling, serving and publishing tools."""

import sys

import click

from todo_ai import startup


@click.command()
@click.argument("user")
@click.argument("name")
@click.argument("arguments", metavar="JSON", default="{}")
@click.option("--channel", type=click.Choice(["standard", "mobile", "voice"]), default="standard")
@click.option("--key", help="A repeat with the same key replays the first result.")
def tool(user: str, name: str, arguments: str, channel: str, key: str | None) -> None:
    """Call a tool as that person, and print its response. Exits with 1 unless it succeeded."""
    startup.start_alone()
    from todo_ai import tool_commands

    sys.exit(0 if tool_commands.call(user, name, arguments, channel, key) else 1)


@click.command()
@click.argument("user")
def mcp(user: str) -> None:
    """Serve that person's tools over MCP, on standard input and output."""
    startup.start_alone()
    from todo_ai.people import named
    from tools.mcp_server import serve_stdio

    serve_stdio(named(user))


@click.command()
@click.argument("name", metavar="TOOL")
@click.option(
    "--profile",
    "profiles",
    type=click.Choice(["chat", "mcp", "rest"]),
    multiple=True,
    default=["chat", "mcp", "rest"],
    help="Where to allow it; everywhere by default.",
)
def publish(name: str, profiles: tuple[str, ...]) -> None:
    """Publish the newest declared version of a tool, and allow it."""
    startup.start_alone()
    from todo_ai import tool_commands

    tool_commands.publish(name, profiles)


@click.command()
@click.argument("entry", metavar="[ID]", type=click.IntRange(1, 2**62), required=False)
@click.option("--happened/--did-not-happen", default=None)
def reconcile(entry: int | None, happened: bool | None) -> None:
    """List tool calls whose outcome is unknown, or settle one."""
    startup.start_alone()
    from todo_ai import tool_commands

    tool_commands.reconcile(entry, happened)
