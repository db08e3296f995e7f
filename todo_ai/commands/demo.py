"""A look around, which touches nothing of a real installation."""

import os
import secrets
import signal
import tempfile

import click

from todo_ai import startup
from todo_ai.commands.roles import address_options
from todo_ai.config import PREFIX


@click.command()
@address_options
@click.option("--language", type=click.Choice(["en", "zh-hans"]), default="en", show_default=True)
@click.option("--timezone", "zone", help="[default: this machine's]")
def demo(host: str, port: int, language: str, zone: str | None) -> None:
    """Serve made-up data from a folder that is removed at the end. No setting counts."""
    # Being stopped, or losing the terminal, must remove the folder as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    for name in [name for name in os.environ if name.startswith(PREFIX)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="todo-ai-demo-") as folder:
        os.environ.update({f"{PREFIX}DATA_DIR": folder, f"{PREFIX}LOG_LEVEL": "warning"})
        startup.start_alone()
        from django.conf import settings
        from django.utils import timezone
        from tzlocal import get_localzone_name

        from todo_ai import processes
        from todo_ai.demo.story import Story

        # Browsers share cookies between ports, so the usual name would sign out a real session.
        settings.SESSION_COOKIE_NAME = "demo-session"
        password = secrets.token_hex(6)
        story = Story(language, zone or get_localzone_name() or "UTC", timezone.now())
        visitor, *others = story.act_out(password)
        click.echo(
            f"Sign in as {visitor} with the password {password}\n"
            f"{' and '.join(others)} share lists with you, and have the same password.\n"
            "A reminder rings within a minute. Ctrl+C stops the demo and removes its data."
        )
        processes.serve(host, port)
