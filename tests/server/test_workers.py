"""The server as real processes, which are killed."""

from contextlib import closing
from threading import Event

import psutil
from sqlmodel import update

from tests.designs import tool
from tests.endpoint import asked_draft, completion, started_run, wait_for_runs, wait_until
from tests.studio import Server
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.jobs import JobRow
from toolstudio.services.evaluation import runs


def test_after_a_crash_a_run_goes_on_and_a_draft_is_not_paid_for_twice(tmp_path, store, endpoint):
    go_on = Event()
    endpoint.replies = {"a": completion()}
    endpoint.otherwise = lambda: go_on.wait(60) and completion()
    model = {"TOOLSTUDIO_MODEL_URL": endpoint.url, "TOOLSTUDIO_MODEL": "stand-in"}
    prompts = [{"text": text, "expect": "find"} for text in "abc"]
    with closing(Server(tmp_path, store=store)) as server:
        server.start(**model).sign_in("ada")
        toolset = server.create(tool("find"), goldenPrompts=prompts)
        started_run(server, toolset)
        draft = asked_draft(server, toolset, "errors", server.ids(toolset)[0])
        wait_until(lambda: len(endpoint.requests) == 3)

        server.kill()
        go_on.set()
        # Rather than wait for the leases to run out.
        with server.database.writing() as session:
            session.exec(update(JobRow).values(due_at=now()))

        server.start(TOOLSTUDIO_WORKERS="2", **model)
        wait_for_runs(server.database)
        [run] = runs.list_runs(server.access(toolset))
        assert (run.state, len(run.answers)) == ("finished", 3)
        assert "stopped before" in server.read(draft)
        workers = psutil.Process(server.process.pid).children()
        assert sum("spawn_main" in " ".join(each.cmdline()) for each in workers) == 2
    # Closing kills only the server itself, whose workers must then stop too.
    wait_until(lambda: all(map(has_ended, workers)))
    # The question that was cut off is asked again. The answered one and the draft are not.
    assert len(endpoint.requests) == 5


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
