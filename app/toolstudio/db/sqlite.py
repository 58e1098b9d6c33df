"""A SQLite file, to which one connection writes at a time, whichever process it is in."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import lock_descriptor
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlmodel import Session

from toolstudio.db.backend import holding
from toolstudio.db.migration import migrate


class Sqlite:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds private designs and password hashes. SQLite's side files copy this mode.
        if not path.exists():
            path.touch(mode=0o600)
        self._among_threads = threading.Lock()
        self._lock_path = f"{path.resolve()}-lock"
        with self.turn_to_write():
            _prepare(path)
        durable = ("synchronous=FULL", "foreign_keys=ON")
        self.writers = _engine(path, "BEGIN IMMEDIATE", durable, pool_size=1, max_overflow=0)
        self.readers = _engine(
            path, "BEGIN", ("query_only=ON",), max_overflow=-1, pool_use_lifo=True
        )

    @contextmanager
    def turn_to_write(self, locks: tuple[str, ...] = ()) -> Iterator[None]:
        """SQLite's own lock ends before the checkpoint that may follow a commit.

        Before version 3.51.3, a write by another connection at that moment can corrupt the file
        (https://sqlite.org/wal.html#walresetbug). So this lock is held until both are over.
        """
        with holding(self._among_threads), _holding_file(self._lock_path):
            yield

    def lock(self, session: Session, names: tuple[str, ...]) -> None:
        """A writer has the whole file already."""


@contextmanager
def _holding_file(path: str) -> Iterator[None]:
    """Closing the file releases the lock, and so does the end of the process."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        lock_descriptor(descriptor, poll_interval=0.001)
        yield
    finally:
        os.close(descriptor)


def _prepare(path: Path) -> None:
    # Foreign keys stay off here: rebuilding a table with them on deletes its children's rows.
    engine = _engine(path, "BEGIN IMMEDIATE", (), poolclass=NullPool)
    with engine.begin() as connection:
        migrate(connection, path)
    # The file keeps this mode, which lets others read while one connection writes.
    with closing(sqlite3.connect(path)) as direct:
        direct.execute("PRAGMA journal_mode=WAL")


def _engine(path: Path, begin: str, pragmas: tuple[str, ...], **pool: Any) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), paramstyle="named", **pool)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # The driver would otherwise begin transactions itself, too late to take the lock first.
        connection.isolation_level = None
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def take_the_lock(connection: Connection) -> None:
        # Through SQLAlchemy, this would take as long as the query that follows it.
        connection.connection.cursor().execute(begin)

    return engine
