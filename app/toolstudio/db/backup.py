"""Copies a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from toolstudio.db.location import Location, require_file
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.whole_files import replacing


def back_up(source: Location, target: Path) -> None:
    """The source is opened as it is, not migrated, so this is safe to run before an upgrade."""
    if not isinstance(source, Path):
        raise BadInput(Message("Back up a PostgreSQL database with `pg_dump`."))
    require_file(source)
    if target.exists():
        raise BadInput(Message("`{path}` exists already. Choose a new name.", path=target))
    try:
        with (
            replacing([target], 0o600) as temporary,
            closing(sqlite3.connect(source)) as connection,
        ):
            # One consistent snapshot in one file, with all that is still in the write-ahead log.
            connection.execute("VACUUM INTO ?", [str(temporary[target])])
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BadInput(Message("The backup failed: {reason}", reason=reason)) from error
