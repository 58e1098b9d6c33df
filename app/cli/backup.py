from pathlib import Path

import click

from app.cli.console import notify, say
from app.spec.message import Message


@click.command(help=say(Message("Copy the database to a new file, safely while it is in use.")))
@click.argument("path", type=click.Path(path_type=Path))
def backup(path: Path) -> None:
    from app.services.settings import load_settings
    from app.store.backup import back_up

    back_up(load_settings().db, path)
    notify(Message("Wrote `{path}`.", path=path))
