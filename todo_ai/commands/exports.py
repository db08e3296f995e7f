"""One person's to-dos, to standard output."""

import click

from todo_ai import startup


@click.command()
@click.argument("user")
@click.option(
    "--format", type=click.Choice(["json", "ics", "csv"]), default="json", show_default=True
)
def export(user: str, format: str) -> None:
    """Write every to-do that USER can see to standard output."""
    startup.open_database()
    from django.utils import timezone

    from reminders.exchange import exporting
    from todo_ai import people

    for piece in exporting.export(people.named(user), format, timezone.now()).pieces:
        click.echo(piece, nl=False)
