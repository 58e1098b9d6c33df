from pathlib import Path

import click

from toolstudio.cli.console import notify, translate
from toolstudio.i18n.message import Message


@click.command(
    help=translate(Message("Copy the database to a new file, safely while it is in use."))
)
@click.argument("path", type=click.Path(path_type=Path))
def backup(path: Path) -> None:
    from toolstudio.db.backup import back_up
    from toolstudio.services.config import load_config

    back_up(load_config().db, path)
    notify(Message("Wrote `{path}`.", path=path))
