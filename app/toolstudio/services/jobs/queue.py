"""Background work that is kept in the database, so that any process can do it or take it over.

A process that takes a job holds a lease on it, and renews the lease while it works. If the process
dies, the lease runs out and another one starts the job again.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from threading import Event, Thread
from typing import ClassVar

from pydantic import BaseModel
from sqlalchemy import event
from sqlmodel import Session

from toolstudio.db import jobs
from toolstudio.db.database import Database
from toolstudio.db.tables.columns import now
from toolstudio.errors import Unavailable
from toolstudio.services.config import ServerConfig

LEASE = timedelta(seconds=30)
_POLL_SECONDS = 1
# A job that kills its process must not do so for ever.
_MOST_STARTS = 10
_LOCK = "jobs"
_log = logging.getLogger(__name__)
# One for each runner in this process, so that a new job starts before the next poll.
_alarms: set[Event] = set()


class LeaseLost(Exception):
    """The job now belongs to another process."""


@dataclass(frozen=True)
class Lease:
    """What a job has to work with, for as long as this process holds it."""

    database: Database
    config: ServerConfig
    job_id: str
    # More than 1 if an earlier start was cut off, perhaps after some of its work was done.
    start: int

    @contextmanager
    def writing(self, *locks: str) -> Iterator[Session]:
        """Like `Database.writing`, but it writes nothing once the job has been taken over."""
        with self.database.writing(self.job_id, *locks) as session:
            if not jobs.lock_if_held(session, self.job_id, self.start):
                raise LeaseLost
            yield session


class Job(BaseModel):
    """A subclass is a kind of job. Its name and its fields are stored, so they hold no secret."""

    # In each process.
    MOST_AT_ONCE: ClassVar[int] = 20

    def run(self, lease: Lease) -> None:
        """The job is over when this returns or fails. Only `Unavailable` gets it another start."""
        raise NotImplementedError

    def finish(self, session: Session) -> None:
        """Runs in the transaction that removes the job, however the job ended."""


def enqueue(session: Session, job: Job, delay: timedelta = timedelta()) -> None:
    """The job exists only if the session's transaction commits."""
    jobs.add(session, type(job).__name__, job.model_dump_json(), now() + delay)
    event.listen(session, "after_commit", _wake_runners)


def _wake_runners(_: Session) -> None:
    for alarm in [*_alarms]:
        alarm.set()


class JobRunner:
    """Takes the jobs that are due, and runs each in a thread of its own."""

    def __init__(
        self, database: Database, config: ServerConfig, kinds: Sequence[type[Job]]
    ) -> None:
        self._database, self._config = database, config
        self._held: dict[type[Job], set[tuple[str, int]]] = {kind: set() for kind in kinds}
        self._alarm, self._is_stopping = Event(), False
        self._thread = Thread(target=self._poll, daemon=True)

    def start(self) -> None:
        _alarms.add(self._alarm)
        self._thread.start()

    def stop(self) -> None:
        _alarms.discard(self._alarm)
        self._is_stopping = True
        self._alarm.set()
        self._thread.join()
        # Ending the leases lets another process go on at once.
        with suppress(Unavailable):
            self._extend_leases(timedelta())

    def _poll(self) -> None:
        renewed_at = now()
        while not self._is_stopping:
            pause = _POLL_SECONDS
            try:
                if now() - renewed_at > LEASE / 3:
                    self._extend_leases(LEASE)
                    renewed_at = now()
                self._take_due()
            except Exception as error:
                _log.warning("Background jobs cannot be started now. %s", error)
                pause *= 5
            self._alarm.wait(pause)
            self._alarm.clear()

    def _extend_leases(self, length: timedelta) -> None:
        if held := set().union(*self._held.values()):
            with self._database.writing(_LOCK) as session:
                for row in filter(None, (jobs.lock_if_held(session, *each) for each in held)):
                    row.due_at = now() + length

    def _take_due(self) -> None:
        # Looking first spares an idle studio from taking the write lock every second.
        with self._database.reading() as session:
            due = jobs.kinds_due(session)
        for kind, held in self._held.items():
            if kind.__name__ in due and (room := kind.MOST_AT_ONCE - len(held)):
                self._take(kind, room)

    def _take(self, kind: type[Job], room: int) -> None:
        with self._database.writing(_LOCK) as session:
            for row in (taken := jobs.lock_due(session, kind.__name__, room)):
                row.due_at, row.starts = now() + LEASE, row.starts + 1
        for row in taken:
            self._held[kind].add((row.id, row.starts))
            lease = Lease(self._database, self._config, row.id, row.starts)
            Thread(target=self._run, args=(kind, row.arguments, lease), daemon=True).start()

    def _run(self, kind: type[Job], arguments: str, lease: Lease) -> None:
        with suppress(LeaseLost, Unavailable):
            try:
                _run_to_its_end(kind.model_validate_json(arguments), lease)
            finally:
                self._held[kind].remove((lease.job_id, lease.start))
                self._alarm.set()


def _run_to_its_end(job: Job, lease: Lease) -> None:
    try:
        if lease.start <= _MOST_STARTS:
            job.run(lease)
    except (LeaseLost, Unavailable):
        raise
    except Exception:
        _log.exception("A job of the kind %s failed.", type(job).__name__)
    with lease.writing() as session:
        job.finish(session)
        jobs.remove(session, lease.job_id)
