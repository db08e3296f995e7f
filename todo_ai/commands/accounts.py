"""Accounts, their tokens, and the key that protects them."""

import click

from todo_ai import startup


@click.command()
@click.argument("names", nargs=-1, required=True)
@click.option("--admin", is_flag=True)
@click.option("--timezone", "zone", default="UTC", show_default=True)
@click.option("--language", type=click.Choice(["en", "zh-hans"]), default="en", show_default=True)
def adduser(names: tuple[str, ...], admin: bool, zone: str, language: str) -> None:
    """Make accounts, and print a set-password link for each."""
    startup.open_database()
    from todo_ai import people

    click.echo("\n".join(people.add(names, admin=admin, zone=zone, language=language)))


@click.command()
@click.argument("names", nargs=-1, required=True)
def password_link(names: tuple[str, ...]) -> None:
    """Print a new set-password link for each person."""
    startup.open_database()
    from todo_ai import people

    click.echo("\n".join(people.password_links(names)))


@click.command()
@click.argument("names", nargs=-1, required=True)
@click.option(
    "--scope", type=click.Choice(["full", "read", "agent"]), default="full", show_default=True
)
def token(names: tuple[str, ...], scope: str) -> None:
    """Print a new API token for each person."""
    startup.open_database()
    from todo_ai import people

    click.echo("\n".join(people.new_tokens(names, scope)))


@click.command()
@click.confirmation_option(prompt="Everyone's destinations will be removed. Go on?")
def adopt_key() -> None:
    """Go on with a new secret key after the old one was lost."""
    startup.set_up_django()
    startup.migrate()
    from reminders.services import installation

    click.echo(f"The key is in use. Destinations removed: {installation.adopt_key()}")
