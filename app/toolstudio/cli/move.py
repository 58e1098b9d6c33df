from pathlib import Path

import click

from toolstudio.cli.console import notify, translate
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message


@click.command(help=translate(Message("Move the studio from SQLite to PostgreSQL.")))
@click.argument("url")
def move(url: str) -> None:
    from toolstudio.db import move
    from toolstudio.db.location import parse_location, shown
    from toolstudio.services.config import load_config
    from toolstudio.services.encryption import secret_file

    config = load_config()
    source, target = config.db, parse_location(url)
    if not isinstance(source, Path) or isinstance(target, Path):
        raise BadInput(
            Message("`TOOLSTUDIO_DB` must name the SQLite file, and `URL` a PostgreSQL database.")
        )
    count = move.move(source, target)
    done = Message("Copied {count:,} rows to `{path}`. Now set `TOOLSTUDIO_DB` to its URL.")
    notify(done.with_values({"count": count, "path": shown(target)}))
    if not config.secret and (secret := secret_file(source)).exists():
        keys = Message(
            "Set `TOOLSTUDIO_SECRET` to the text in `{path}`, which unlocks stored keys."
        )
        notify(keys.with_values({"path": secret}))
