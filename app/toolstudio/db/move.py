"""Copies a whole studio from its SQLite file into a PostgreSQL database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, Table, func, select

from toolstudio.db.database import Database
from toolstudio.db.location import require_file, shown
from toolstudio.db.tables import all_tables
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message

_ROWS_AT_ONCE = 200


def move(source: Path, target: URL) -> int:
    """All of it arrives, or none. The file is kept. Returns the number of rows."""
    require_file(source)
    _require_unused(source)
    with (
        closing(Database(target)) as new,
        closing(Database(source)) as old,
        old.reading() as reading,
        new.writing() as writing,
    ):
        _clear_new_studio(writing.connection(), target)
        tables = all_tables().sorted_tables
        return sum(_copy(table, reading.connection(), writing.connection()) for table in tables)


def _require_unused(path: Path) -> None:
    """A server that still ran on the file would go on taking edits, which would be left behind."""
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            # Opening the database reports any other fault, with its cause.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                message = Message("`{path}` is in use. Stop the server first.", path=path)
                raise Conflict(message) from error


def _clear_new_studio(connection: Connection, target: URL) -> None:
    """A server that was only started there has left a link, which would make another admin."""
    if connection.scalar(select(func.count()).select_from(all_tables().tables["user"])):
        message = Message("`{path}` holds a studio already. Choose an empty database.")
        raise Conflict(message.with_values({"path": shown(target)}))
    for table in reversed(all_tables().sorted_tables):
        connection.execute(table.delete())


def _copy(table: Table, source: Connection, target: Connection) -> int:
    count = 0
    for rows in source.execute(table.select()).partitions(_ROWS_AT_ONCE):
        target.execute(table.insert(), [row._asdict() for row in rows])
        count += len(rows)
    if (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        target.execute(select(func.setval(sequence, func.max(serial))))
    return count
