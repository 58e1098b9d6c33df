"""Commands that manage users and tokens. Anyone who can open the database file may run them."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolstudio.cli.address import studio_address
from toolstudio.cli.console import notify, translate
from toolstudio.db.enums import TokenScope
from toolstudio.i18n.message import Message
from toolstudio.services.auth.token_limits import TokenLimits

if TYPE_CHECKING:
    from toolstudio.db.database import Database
    from toolstudio.services.auth.records import User


def _open_database(*, may_be_new: bool = False) -> "Database":
    from toolstudio.db.database import Database
    from toolstudio.db.location import require_file
    from toolstudio.services.config import load_config

    location = load_config().db
    if isinstance(location, Path) and not may_be_new:
        require_file(location)
    database = Database(location)
    click.get_current_context().call_on_close(database.close)
    return database


def _print_link(database: "Database", person: "User") -> None:
    from toolstudio.services.auth.signin import personal_link
    from toolstudio.services.config import load_config

    notify(Message("This link signs in `{name}` once, within a day:", name=person.name))
    click.echo(f"{studio_address(load_config())}/link#{personal_link(database, person)}")


@click.group(help=translate(Message("Add a user, or let one back in.")))
def user() -> None:
    pass


@user.command("add", help=translate(Message("Add a user, and print their one-time sign-in link.")))
@click.argument("name")
@click.option(
    "--admin", is_flag=True, help=translate(Message("They may invite and remove people."))
)
def add_user(name: str, admin: bool) -> None:
    from toolstudio.services.auth import accounts

    database = _open_database(may_be_new=True)
    _print_link(database, accounts.add(database, name, admin))


@user.command(
    help=translate(Message("Print a one-time sign-in link, as for a forgotten password."))
)
@click.argument("name")
def link(name: str) -> None:
    from toolstudio.services.auth import accounts

    database = _open_database()
    _print_link(database, accounts.named(database, name))


@click.group(help=translate(Message("Make an API token.")))
def token() -> None:
    pass


@token.command(
    "add", help=translate(Message("Print a new API token for a user, and nothing else."))
)
@click.argument("name")
@click.option("--label", default="", help=translate(Message("What the token is for.")))
@click.option(
    "--scope",
    type=click.Choice([scope.value for scope in TokenScope]),
    help=translate(
        Message("What it may do. By default it edits in the API, and suggests at /mcp.")
    ),
)
@click.option("--toolset", metavar="ID", help=translate(Message("The only toolset that it opens.")))
@click.option("--days", type=int, help=translate(Message("It expires after this many days.")))
def add_token(
    name: str, label: str, scope: str | None, toolset: str | None, days: int | None
) -> None:
    from toolstudio.services.auth import accounts

    database, limits = _open_database(), TokenLimits(TokenScope(scope) if scope else None, toolset)
    click.echo(accounts.add_token(database, accounts.named(database, name), label, limits, days))
