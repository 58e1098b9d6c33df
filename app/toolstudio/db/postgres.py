"""A PostgreSQL database, in which advisory locks keep the writers of one toolset apart."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from psycopg import Connection
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown, TextLoader
from sqlalchemy import URL, Engine, create_engine, event, text
from sqlmodel import Session

from toolstudio.db.backend import LOCK_WAIT_SECONDS, holding
from toolstudio.db.location import shown
from toolstudio.db.migration import migrate
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

# For reading, and as many for writing, in each worker.
_MOST_CONNECTIONS = 10
_SETTINGS = (
    f"lock_timeout = '{LOCK_WAIT_SECONDS}s'",
    # A machine that vanishes in the middle of a write must not keep its locks for ever.
    "idle_in_transaction_session_timeout = '5min'",
)
_CONNECTION_DEFAULTS = {"client_encoding": "utf8", "connect_timeout": "10"}
# Locks that are named by two numbers never collide with those that are named by one.
_LOCK_STUDIO = text("SELECT pg_advisory_xact_lock(8750, 0)")
_LOCK_NAME = text(
    "SELECT pg_advisory_xact_lock_shared(8750, 0), "
    "pg_advisory_xact_lock(hashtextextended(:name, 0))"
)


class Postgres:
    def __init__(self, url: URL) -> None:
        self._turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._making_a_lock = Lock()
        # Each query of a writer sees all that was committed while it waited for its locks.
        self.writers = _engine(url, "READ COMMITTED")
        self.readers = _engine(url, "REPEATABLE READ", "default_transaction_read_only = on")
        with Session(self.writers) as session, session.begin():
            _require_unicode(session, url)
            self.lock(session, ())
            migrate(session.connection(), url)

    @contextmanager
    def turn_to_write(self, locks: tuple[str, ...]) -> Iterator[None]:
        """The threads that want one lock wait here, or they would use up the connections."""
        with self._making_a_lock:
            turns = [self._turns.setdefault(name, Lock()) for name in sorted({*locks})]
        with ExitStack() as stack:
            for turn in turns:
                stack.enter_context(holding(turn))
            yield

    def lock(self, session: Session, names: tuple[str, ...]) -> None:
        if not names:
            session.connection().execute(_LOCK_STUDIO)
        # Everyone locks in the same order, so that two writers cannot wait for each other.
        for name in sorted(names):
            session.connection().execute(_LOCK_NAME, {"name": name})


def _require_unicode(session: Session, url: URL) -> None:
    if session.connection().scalar(text("SHOW server_encoding")) != "UTF8":
        message = Message("`{path}` cannot hold every language. Make it with `ENCODING 'UTF8'`.")
        raise BadInput(message.with_values({"path": shown(url)}))


def _engine(url: URL, isolation_level: str, *settings: str) -> Engine:
    engine = create_engine(
        url.set(drivername="postgresql+psycopg", query=_CONNECTION_DEFAULTS | dict(url.query)),
        isolation_level=isolation_level,
        pool_size=_MOST_CONNECTIONS,
        max_overflow=0,
        # So that the first requests after a restart of PostgreSQL do not fail.
        pool_pre_ping=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Connection, _: Any) -> None:
        connection.adapters.register_dumper(str, _EscapingDumper)
        connection.adapters.register_loader("varchar", _UnescapingLoader)
        for setting in (*_SETTINGS, *settings):
            connection.execute(f"SET {setting}")
        connection.commit()

    return engine


# PostgreSQL refuses the character NUL, which SQLite stores and anyone can paste. It is written
# with U+FFFF, a code point that Unicode keeps for such use inside a program.
class _EscapingDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer:
        return obj.replace("\uffff", "\uffff1").replace("\x00", "\uffff0").encode()


class _UnescapingLoader(TextLoader):
    def load(self, data: Buffer) -> str:
        return str(data, "utf-8").replace("\uffff0", "\x00").replace("\uffff1", "\uffff")
