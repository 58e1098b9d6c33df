"""The commands for whoever runs the server. Holding the database file is their authority."""

from typing import TYPE_CHECKING

import click

from app.cli.console import notify, say
from app.spec.message import Message

if TYPE_CHECKING:
    from app.store.database import Database
    from app.store.tables.people import UserRow


def _database() -> "Database":
    from app.services.settings import load_settings
    from app.store.database import Database

    database = Database(load_settings().db)
    click.get_current_context().call_on_close(database.close)
    return database


def _print_link(database: "Database", person: "UserRow") -> None:
    from app.services.settings import load_settings
    from app.services.signin import personal_link

    notify(Message("This link signs in `{name}` once, within a day:", name=person.name))
    click.echo(f"{load_settings().address}/link/{personal_link(database, person)}")


@click.group(help=say(Message("Add a user, or let one back in.")))
def user() -> None:
    pass


@user.command("add", help=say(Message("Add a user, and print their one-time sign-in link.")))
@click.argument("name")
@click.option("--admin", is_flag=True, help=say(Message("They may invite and remove people.")))
def add_user(name: str, admin: bool) -> None:
    from app.services import accounts

    database = _database()
    _print_link(database, accounts.add(database, name, admin))


@user.command(help=say(Message("Print a one-time sign-in link, as for a forgotten password.")))
@click.argument("name")
def link(name: str) -> None:
    from app.services import accounts

    database = _database()
    _print_link(database, accounts.named(database, name))


@click.group(help=say(Message("Make an API token.")))
def token() -> None:
    pass


@token.command("add", help=say(Message("Print a new API token for a user, and nothing else.")))
@click.argument("name")
@click.option("--label", default="", help=say(Message("What the token is for.")))
def add_token(name: str, label: str) -> None:
    from app.services import accounts

    database = _database()
    click.echo(accounts.add_token(database, accounts.named(database, name), label))
