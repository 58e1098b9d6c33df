"""Copies a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message


def back_up(source: Path, target: Path) -> None:
    """The source is opened as it is, not migrated, so this is safe to run before an upgrade."""
    if not source.is_file():
        raise BadInput(Message("There is no database at `{path}`.", path=source))
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise BadInput(Message("{path}: {message}", path=target, message=error.strerror)) from error
    try:
        with closing(sqlite3.connect(source)) as connection:
            # One consistent snapshot in one file, with all that is still in the write-ahead log.
            connection.execute("VACUUM INTO ?", [str(target.resolve())])
    except sqlite3.Error as error:
        target.unlink()
        raise BadInput(Message("The backup failed: {reason}", reason=error)) from error
