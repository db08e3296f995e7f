"""The `todo-ai` command. Anything that it does not know goes to Django."""

import pkgutil
import sys
from importlib import import_module

import click

import todo_ai.commands
from reminders.errors import RefusedError
from todo_ai import startup
from todo_ai.config import ConfigError
from tools.errors import DeclarationError

# Django commands that read or write rows, and so need the tables.
NEED_TABLES = {"dbshell", "dumpdata", "loaddata", "shell"}
INSTEAD_OF_DJANGOS = {
    "createsuperuser": "adduser NAME --admin",  # Its account would have no Inbox and no morning.
    "changepassword": "password-link NAME",  # It would leave a lost device its reminders.
}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "--help"
    ours = commands()
    try:
        if name in ours.commands or name.startswith("-"):
            ours()
        else:
            _run_django_command(name)
    except (ConfigError, RefusedError) as error:
        sys.exit(f"Error: {error}")
    except DeclarationError as error:
        sys.exit(f"Error: {ConfigError('TOOL_MODULES', str(error))}")


def commands() -> click.Group:
    @click.group(epilog="Any Django command, such as migrate or shell, works too.")
    @click.version_option(package_name="todo-ai")
    def group() -> None:
        """A self-hosted to-do list whose reminders arrive."""

    for found in pkgutil.iter_modules(todo_ai.commands.__path__, "todo_ai.commands."):
        for value in vars(import_module(found.name)).values():
            if isinstance(value, click.Command):
                group.add_command(value)
    return group


def _run_django_command(name: str) -> None:
    from django.core.management import execute_from_command_line

    if name in INSTEAD_OF_DJANGOS:
        sys.exit(f"Error: Use `todo-ai {INSTEAD_OF_DJANGOS[name]}`.")
    startup.set_up_django()
    if name in NEED_TABLES:
        startup.migrate()
    elif name == "migrate":
        startup.copy_before_migrating()
    execute_from_command_line(["todo-ai", *sys.argv[1:]])
