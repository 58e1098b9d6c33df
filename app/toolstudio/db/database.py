"""Transactions on the studio's database, which is a SQLite file or a PostgreSQL database."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Engine
from sqlalchemy.exc import DatabaseError, IntegrityError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlmodel import Session, select

from toolstudio.db.backend import Backend
from toolstudio.db.location import Location, shown
from toolstudio.db.sqlite import Sqlite
from toolstudio.errors import BadInput, NotFound, Unavailable
from toolstudio.i18n.message import Message

_log = logging.getLogger(__name__)
_FOREIGN_KEY_VIOLATION = "23503"
_FILE_FAILED = Message("The database cannot be used now: {reason}")
_SERVER_FAILED = Message("The database is not answering. Try again in a moment.")


class Database:
    """Opening a database creates or migrates its tables."""

    def __init__(self, location: Location) -> None:
        try:
            self._backend = Sqlite(location) if isinstance(location, Path) else _postgres(location)
        except (OSError, DatabaseError, sqlite3.DatabaseError) as error:
            message = Message("The database `{path}` cannot be opened: {reason}")
            reason = " ".join(str(getattr(error, "orig", error)).split())
            values = {"path": shown(location), "reason": reason}
            raise BadInput(message.with_values(values)) from error
        self._is_file, self._thread = isinstance(location, Path), threading.local()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Every query in the block sees the database as the first one did."""
        with self._as_refusals(), _session(self._backend.readers) as session:
            yield session

    @contextmanager
    def writing(self, *locks: str) -> Iterator[Session]:
        """Commits on leaving the block, unless the block is inside `one_transaction`.

        Without `locks`, nobody else writes until then. With them, only writers that name one of
        the same locks, or none, have to wait. A toolset's lock is its id.
        """
        join = getattr(self._thread, "join", None)
        with join(locks) if join else self._transaction(locks) as session:
            yield session

    @contextmanager
    def one_transaction(self, on_begin: Callable[[Session], None]) -> Iterator[None]:
        """Makes this thread's `writing` blocks share a transaction, which commits at the end.

        It begins with the first of them, so slow work before that holds up no other writer.
        """
        with ExitStack() as stack:
            begun: list[Session] = []

            @contextmanager
            def join(locks: tuple[str, ...]) -> Iterator[Session]:
                if begun:
                    self._backend.lock(begun[0], locks)
                else:
                    begun.append(stack.enter_context(self._transaction(locks)))
                    on_begin(begun[0])
                yield begun[0]

            self._thread.join = join
            stack.callback(delattr, self._thread, "join")
            yield

    @contextmanager
    def _transaction(self, locks: tuple[str, ...]) -> Iterator[Session]:
        """Commits on leaving the block, so nothing is acknowledged before it is on disk."""
        backend = self._backend
        with (
            self._as_refusals(),
            backend.turn_to_write(locks),
            _session(backend.writers) as session,
        ):
            backend.lock(session, locks)
            yield session
            if session.in_transaction():
                session.commit()

    @contextmanager
    def _as_refusals(self) -> Iterator[None]:
        # A `Statement` raises the driver's own errors, and SQLAlchemy wraps those of the others.
        driver = self._backend.readers.dialect.loaded_dbapi
        try:
            yield
        except (OperationalError, driver.OperationalError, PoolTimeout, TimeoutError) as error:
            reason = getattr(error, "orig", error)
            _log.warning("The database cannot be used: %s", reason)
            # A server's error names its host, which is not for everyone to read.
            raise Unavailable(
                _FILE_FAILED.with_values({"reason": reason}) if self._is_file else _SERVER_FAILED
            ) from error
        except (IntegrityError, driver.IntegrityError) as error:
            # A write that does not hold a toolset's lock can be overtaken by its erasure.
            if getattr(getattr(error, "orig", error), "sqlstate", None) == _FOREIGN_KEY_VIOLATION:
                raise NotFound(Message("That has just been deleted.")) from error
            raise

    def check(self) -> None:
        """Raises `Unavailable` unless the database answers."""
        with self.reading() as session:
            session.exec(select(1))

    def close(self) -> None:
        self._backend.readers.dispose()
        self._backend.writers.dispose()


@contextmanager
def _session(engine: Engine) -> Iterator[Session]:
    """The connection begins and commits, which is far quicker than having the session do so.

    The session joins that transaction once the ORM is used, and may then commit it too.
    """
    with (
        engine.begin() as connection,
        Session(
            connection, expire_on_commit=False, join_transaction_mode="control_fully"
        ) as session,
    ):
        yield session


def _postgres(url: URL) -> Backend:
    try:
        from toolstudio.db.postgres import Postgres
    except ImportError as error:
        message = Message('PostgreSQL needs the extra `postgres`. Run `pip install ".[postgres]"`.')
        raise BadInput(message) from error
    return Postgres(url)
