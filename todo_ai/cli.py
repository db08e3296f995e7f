"""The `todo-ai` command. Anything that it does not know goes to Django.

Imports that need Django's settings are inside the commands, which keeps `--help` quick.
"""

import sys
from collections.abc import Callable

import click

from reminders.errors import RefusedError
from todo_ai import startup
from todo_ai.config import ConfigError
from tools.errors import DeclarationError

# Django commands that read or write rows, and so need the tables.
NEED_TABLES = {"changepassword", "dbshell", "dumpdata", "loaddata", "shell"}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "--help"
    try:
        if name in commands.commands or name.startswith("-"):
            commands()
        else:
            _run_django_command(name)
    except (ConfigError, RefusedError) as error:
        sys.exit(f"Error: {error}")
    except DeclarationError as error:
        sys.exit(f"Error: {ConfigError('TOOL_MODULES', str(error))}")


def _run_django_command(name: str) -> None:
    from django.core.management import execute_from_command_line

    startup.set_up_django()
    if name in NEED_TABLES:
        startup.migrate()
    elif name == "migrate":
        startup.connect()
    execute_from_command_line(["todo-ai", *sys.argv[1:]])


@click.group(epilog="Any Django command, such as migrate or shell, works too.")
@click.version_option(package_name="todo-ai")
def commands() -> None:
    """A self-hosted to-do list whose reminders arrive."""


def _address_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option("--host", default="127.0.0.1", show_default=True)
    port = click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
    return host(port(command))


@commands.command()
@_address_options
def serve(host: str, port: int) -> None:
    """Run everything in one process."""
    _start_alone()
    startup.require_redis_login()
    from todo_ai import processes

    processes.serve(host, port)


@commands.command()
@_address_options
def web(host: str, port: int) -> None:
    """Serve pages and the API."""
    _start_role()
    from todo_ai import processes

    processes.web(host, port)


@commands.command()
def scheduler() -> None:
    """Wake workers when reminders are due, and stand in when they do not come."""
    _start_role()
    from todo_ai import processes

    processes.scheduler()


@commands.command()
@click.option("--concurrency", type=click.IntRange(1), default=2, show_default=True)
def worker(concurrency: int) -> None:
    """Fire reminders and send them."""
    _start_role()
    from todo_ai import processes

    processes.worker(concurrency)


@commands.command()
@click.argument("names", nargs=-1, required=True)
@click.option("--admin", is_flag=True)
@click.option("--timezone", "zone", default="UTC", show_default=True)
@click.option("--language", type=click.Choice(["en", "zh-hans"]), default="en", show_default=True)
def adduser(names: tuple[str, ...], admin: bool, zone: str, language: str) -> None:
    """Make accounts, and print a set-password link for each."""
    _start_alone()
    from todo_ai import people

    click.echo("\n".join(people.add(names, admin=admin, zone=zone, language=language)))


@commands.command()
@click.argument("names", nargs=-1, required=True)
def password_link(names: tuple[str, ...]) -> None:
    """Print a new set-password link for each person."""
    _start_alone()
    from todo_ai import people

    click.echo("\n".join(people.password_links(names)))


@commands.command()
@click.argument("names", nargs=-1, required=True)
@click.option(
    "--scope", type=click.Choice(["full", "read", "agent"]), default="full", show_default=True
)
def token(names: tuple[str, ...], scope: str) -> None:
    """Print a new API token for each person."""
    _start_alone()
    from todo_ai import people

    click.echo("\n".join(people.new_tokens(names, scope)))


@commands.command()
@click.argument("user")
@click.argument("name")
@click.argument("arguments", metavar="JSON", default="{}")
@click.option("--channel", type=click.Choice(["standard", "mobile", "voice"]), default="standard")
@click.option("--key", help="A repeat with the same key replays the first result.")
def tool(user: str, name: str, arguments: str, channel: str, key: str | None) -> None:
    """Call a tool as that person, and print its response. Exits with 1 unless it succeeded."""
    _start_alone()
    from todo_ai import tool_commands

    sys.exit(0 if tool_commands.call(user, name, arguments, channel, key) else 1)


@commands.command()
@click.argument("user")
def mcp(user: str) -> None:
    """Serve that person's tools over MCP, on standard input and output."""
    _start_alone()
    from todo_ai.people import named
    from tools.mcp_server import serve_stdio

    serve_stdio(named(user))


@commands.command()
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
    _start_alone()
    from todo_ai import tool_commands

    tool_commands.publish(name, profiles)


@commands.command()
@click.argument("entry", metavar="[ID]", type=click.IntRange(1, 2**62), required=False)
@click.option("--happened/--did-not-happen", default=None)
def reconcile(entry: int | None, happened: bool | None) -> None:
    """List tool calls whose outcome is unknown, or settle one."""
    _start_alone()
    from todo_ai import tool_commands

    tool_commands.reconcile(entry, happened)


@commands.command()
@click.confirmation_option(prompt="Everyone's destinations will be removed. Go on?")
def adopt_key() -> None:
    """Go on with a new secret key after the old one was lost."""
    startup.set_up_django()
    startup.migrate()
    from reminders.services import installation

    click.echo(f"The key is in use. Destinations removed: {installation.adopt_key()}")


@commands.command(hidden=True, context_settings={"ignore_unknown_options": True})
@click.argument("ignored", nargs=-1)
def createsuperuser(ignored: tuple[str, ...]) -> None:
    """Django's own would make an account with no Inbox and no morning."""
    raise click.ClickException("Use `todo-ai adduser NAME --admin`.")


def _start_alone() -> None:
    startup.set_up_django()
    startup.migrate()
    startup.require_our_key()
    startup.register_tools()


def _start_role() -> None:
    startup.set_up_django()
    startup.require_shared_settings()
    startup.require_migrated()
    startup.require_our_key()
    startup.register_tools()
    startup.require_redis_login()
