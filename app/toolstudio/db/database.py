"""Opens and migrates the SQLite file. All writes queue for one connection."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlmodel import Session

from toolstudio.errors import BadInput, Unavailable
from toolstudio.i18n.message import Message
from toolstudio.paths import ROOT


class Database:
    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds private designs and password hashes. SQLite's side files copy this mode.
            if not path.exists():
                path.touch(mode=0o600)
            migrate(path)
        except (OSError, DatabaseError) as error:
            reason = getattr(error, "orig", error)
            raise BadInput(
                Message(
                    "The database `{path}` cannot be opened: {reason}", path=path, reason=reason
                )
            ) from error
        durable = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")
        self._writer = _create_engine(path, "BEGIN IMMEDIATE", durable, pool_size=1, max_overflow=0)
        self._readers = _create_engine(path, "BEGIN", ("query_only=ON",), max_overflow=-1)
        self._thread = threading.local()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with Session(self._readers) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Commits on leaving the block, unless the block is inside `one_transaction`."""
        if join := getattr(self._thread, "join", None):
            yield join()
        else:
            with self._transaction() as session:
                yield session

    @contextmanager
    def one_transaction(self, on_begin: Callable[[Session], None]) -> Iterator[None]:
        """Makes this thread's `writing` blocks share a transaction, which commits at the end.

        It begins with the first of them, so slow work before that holds up no other writer.
        """
        with ExitStack() as stack:

            @cache
            def join() -> Session:
                session = stack.enter_context(self._transaction())
                on_begin(session)
                return session

            self._thread.join = join
            stack.callback(delattr, self._thread, "join")
            yield

    @contextmanager
    def _transaction(self) -> Iterator[Session]:
        """Commits on leaving the block, so nothing is acknowledged before it is on disk."""
        try:
            with Session(self._writer, expire_on_commit=False) as session, session.begin():
                yield session
        except OperationalError as error:
            raise Unavailable(
                Message("The database cannot be written to: {reason}", reason=error.orig)
            ) from error

    def close(self) -> None:
        self._readers.dispose()
        self._writer.dispose()


def _create_engine(path: Path, begin: str, pragmas: tuple[str, ...], **pool: int) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), **pool)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # The driver would otherwise begin transactions itself, too late to take the lock first.
        connection.isolation_level = None
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def take_the_lock(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _require_own_file(connection: Connection, path: Path) -> None:
    """Refuses a database that has tables, unless they include those of our first migration."""
    tables = set(inspect(connection).get_table_names())
    if tables and not tables >= {"alembic_version", "toolset", "tool"}:
        message = Message(
            "`{path}` is another program's database. Set `TOOLSTUDIO_DB` to a new file."
        )
        raise BadInput(message.with_values({"path": path}))


def migrate(path: Path) -> None:
    # Foreign keys stay off here: rebuilding a table with them on deletes its children's rows.
    engine = _create_engine(path, "BEGIN IMMEDIATE", ())
    config = Config()
    config.set_main_option("script_location", str(ROOT / "migrations").replace("%", "%%"))
    try:
        with engine.begin() as config.attributes["connection"]:
            _require_own_file(config.attributes["connection"], path)
            command.upgrade(config, "head")
    except CommandError as error:
        raise BadInput(
            Message("The database `{path}` is from a newer Tool Studio. Upgrade first.", path=path)
        ) from error
    finally:
        engine.dispose()
