"""Moving in from another app."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, get_args

import click

from reminders.exchange.reading.encodings import Encoding
from todo_ai import startup

if TYPE_CHECKING:
    from reminders.exchange.importing import Report

# What a file says must not steer the terminal.
CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


@click.command("import")
@click.argument("user")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="How to read 3/4/2027, where the file does not show it.",
)
@click.option(
    "--encoding",
    type=click.Choice(get_args(Encoding), case_sensitive=False),
    default="utf-8",
    show_default=True,
    help="How the file was saved, if it has no byte order mark.",
)
def import_file(
    user: str,
    file: BinaryIO,
    dry_run: bool,
    dates: Literal["day-first", "month-first"] | None,
    encoding: Encoding,
) -> None:
    """Import that person's to-dos from another app's file. A FILE of - is standard input."""
    startup.open_database()
    from django.utils import timezone, translation

    from reminders.exchange import importing, limits
    from todo_ai.people import named

    person, options = (
        named(user),
        importing.Options(dry_run=dry_run, dates=dates, encoding=encoding),
    )
    name = "" if file.name == "<stdin>" else Path(file.name).name
    data = file.read(limits.FILE_BYTES + 1)
    with translation.override(person.language), Bar() as bar:
        report = importing.run(person, name, data, timezone.now(), options, bar.show)
    _print(report, dry_run=dry_run)


class Bar(ExitStack):
    """Appears once it is known how much there is to write."""

    _bar: Any = None

    def show(self, done: int, total: int) -> None:
        if self._bar is None:
            bar = click.progressbar(length=total, show_pos=True, file=sys.stderr)
            self._bar = self.enter_context(bar)
        self._bar.update(done - self._bar.pos)


def _print(report: "Report", *, dry_run: bool) -> None:
    lines = [f"Skipped {each.where}: {each.why}" for each in report.skipped]
    lines += [f"Check {each.where}: {each.why}" for each in report.warnings]
    lines += [f"{each.name}{' (new list)' * each.new}: {each.todos}" for each in report.lists]
    lines.append(
        f"{report.format}: {report.created} created, {report.updated} updated, "
        f"{report.unchanged} already here, {len(report.skipped)} skipped."
    )
    if dry_run:
        lines.append("This was a dry run: nothing was written.")
    for line in lines:
        click.echo(line.translate(CONTROLS))
