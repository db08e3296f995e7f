"""The whole installation, to a file and back."""

import signal
from pathlib import Path

import click

from todo_ai import startup


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace FILE if it is an earlier backup.")
def backup(file: Path, replace: bool) -> None:
    """Copy everything, the secret key too, to FILE. Serving may go on."""
    from todo_ai.backups.archive import is_backup

    if file.exists() and not (replace and is_backup(file)):
        raise click.ClickException(f"{file} exists. --replace replaces an earlier backup only.")
    _clean_up_when_stopped()
    startup.set_up_django()
    startup.connect()
    from django.db import DatabaseError, connection

    from todo_ai.backups import making, tables

    try:
        if not tables.hold_accounts():
            raise click.ClickException(
                f"There are no accounts in {connection.settings_dict['NAME']}, so nothing to back"
                " up. Are TODO_AI_DATA_DIR and TODO_AI_DATABASE_URL as they are for the server?"
            )
        # This never migrates, since an older version may be serving.
        if not startup.pending_migrations():
            startup.require_our_key()
        manifest = making.back_up(file)
    except DatabaseError as error:
        raise click.ClickException(f"No backup was made. The database said: {error}") from None
    click.echo(f"Backed up to {file}: {manifest.summary}. It holds the secret key.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace the data here, after keeping a copy of it.")
@click.option("--check", is_flag=True, help="Only check FILE.")
def restore(file: Path, replace: bool, check: bool) -> None:
    """Make this installation what it was in the backup FILE, on either database."""
    _clean_up_when_stopped()
    startup.set_up_django()
    from django.utils import timezone

    from reminders.models import Reminder
    from reminders.models.schedule import PENDING
    from todo_ai.backups import archive, loading, restoring

    with archive.reading(file) as found:
        models = loading.models_of(found.manifest)
        contents = f"{found.manifest.created:%Y-%m-%d %H:%M} UTC: {found.manifest.summary}"
        if check:
            click.echo(f"{file} is a whole backup of {contents}.")
            return
        restoring.restore(found, models, replace=replace)
    startup.migrate(keep_copy=False)
    startup.require_our_key()
    click.echo(f"Restored the backup of {contents}.")
    if missed := Reminder.objects.filter(PENDING, fire_at__lt=timezone.now()).count():
        click.echo(f"Reminders that have fallen due since, to be sent at the next start: {missed}")


def _clean_up_when_stopped() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
