"""What differs between SQLite and PostgreSQL: how to connect, and how to keep writers apart."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock
from typing import Protocol

from sqlalchemy import Engine
from sqlmodel import Session

# A writer that has waited this long for its turn gives up.
LOCK_WAIT_SECONDS = 30


class Backend(Protocol):
    readers: Engine
    writers: Engine

    def turn_to_write(self, locks: tuple[str, ...]) -> AbstractContextManager[object]:
        """Held from before a write's transaction begins until after it has committed."""

    def lock(self, session: Session, names: tuple[str, ...]) -> None:
        """Takes the locks that `Database.writing` describes, until the transaction ends."""


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    if not lock.acquire(timeout=LOCK_WAIT_SECONDS):
        raise TimeoutError(f"another write has taken more than {LOCK_WAIT_SECONDS} seconds")
    try:
        yield
    finally:
        lock.release()
