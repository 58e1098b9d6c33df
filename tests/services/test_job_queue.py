from contextlib import ExitStack, closing
from datetime import timedelta
from queue import Queue
from threading import Event

import pytest
from sqlmodel import select

from tests.endpoint import wait_until
from toolstudio.db.database import Database
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.jobs import JobRow
from toolstudio.services.jobs import queue
from toolstudio.services.jobs.queue import Job, JobRunner, LeaseLost, enqueue


@pytest.fixture
def database(store):
    with closing(Database(store.location)) as opened:
        yield opened


@pytest.fixture
def kind(monkeypatch):
    """Jobs that report each start, and then wait to be let go."""
    monkeypatch.setattr(queue, "_POLL_SECONDS", 0.02)
    started, go_on, finished = Queue(), Event(), []

    class Waiting(Job):
        name: str = ""

        def run(self, lease):
            started.put((self.name, lease))
            go_on.wait(30)
            if self.name == "faulty":
                raise ValueError

        def finish(self, _):
            finished.append(self.name)

    yield Waiting, started, go_on, finished
    go_on.set()


@pytest.fixture
def start_runner(database, config, kind):
    with ExitStack() as stack:

        def start():
            (runner := JobRunner(database, config, kind[:1])).start()
            stack.callback(runner.stop)
            return runner

        yield start


def add(database, *jobs, **options):
    with database.writing() as session:
        for job in jobs:
            enqueue(session, job, **options)


def stored(database):
    with database.reading() as session:
        return session.exec(select(JobRow)).all()


def test_each_job_that_is_due_runs_once_among_several_runners(database, kind, start_runner, caplog):
    waiting, started, go_on, finished = kind
    names = ["faulty", *map(str, range(30))]
    for _ in range(3):
        start_runner()
    add(database, waiting(name="later"), delay=timedelta(hours=1))
    with pytest.raises(ZeroDivisionError), database.writing() as session:
        enqueue(session, waiting(name="rolled back"))
        raise ZeroDivisionError
    add(database, *(waiting(name=name) for name in names))
    go_on.set()
    wait_until(lambda: len(stored(database)) == 1)
    assert (sorted(finished), started.qsize()) == (sorted(names), len(names))
    assert "Waiting failed" in caplog.text


def test_a_lease_is_renewed_while_its_job_runs(database, kind, start_runner, monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=0.3))
    start_runner()
    add(database, kind[0]())
    kind[1].get(timeout=30)
    [first] = stored(database)
    wait_until(lambda: stored(database)[0].due_at > first.due_at + queue.LEASE)
    assert stored(database)[0].starts == 1


def test_a_job_is_taken_over_and_its_first_runner_can_write_no_more(database, kind, start_runner):
    waiting, started, go_on, finished = kind
    first = start_runner()
    add(database, waiting(name="one"))
    _, old = started.get(timeout=30)
    start_runner()
    first.stop()
    _, new = started.get(timeout=30)
    assert (old.start, new.start) == (1, 2)
    with pytest.raises(LeaseLost), old.writing():
        pass
    go_on.set()
    wait_until(lambda: not stored(database))
    assert finished == ["one"]


def test_a_job_that_is_cut_off_again_and_again_is_given_up(database, kind, start_runner):
    waiting, started, _, finished = kind
    with database.writing() as session:
        session.add(JobRow(kind="Waiting", arguments="{}", due_at=now(), starts=10))
    start_runner()
    wait_until(lambda: not stored(database))
    assert (started.qsize(), finished) == (0, [waiting().name])
