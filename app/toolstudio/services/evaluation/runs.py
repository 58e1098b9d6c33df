"""Model runs in the background, each stored with the revision that it tried."""

import time
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import Thread

from pydantic import TypeAdapter
from sqlmodel import Session

from toolstudio.db import revisions, runs
from toolstudio.db.database import Database
from toolstudio.db.enums import RunState
from toolstudio.db.tables.runs import RunRow
from toolstudio.design.naming import new_id
from toolstudio.design.prompts import Prompt
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.auth.records import User
from toolstudio.services.evaluation.model_run import ModelAnswer, ModelRun, totals
from toolstudio.services.idempotency import idempotent

STATES = {
    RunState.RUNNING: Message("Running"),
    RunState.FINISHED: Message("Finished"),
    RunState.CANCELLED: Message("Cancelled"),
    RunState.INTERRUPTED: Message("Interrupted"),
}
_ANSWER = TypeAdapter(ModelAnswer)
_MOST_LISTED = 30


@dataclass(frozen=True)
class StoredRun:
    id: str
    model: str
    revision: int
    state: RunState
    prompt_count: int
    author: User
    created_at: datetime
    answers: list[ModelAnswer]

    @property
    def is_running(self) -> bool:
        return self.state == RunState.RUNNING

    @property
    def totals(self) -> dict[str, tuple[int, int]]:
        return totals(self.answers)

    @property
    def failed(self) -> int:
        return sum(bool(answer.failure) for answer in self.answers)

    @property
    def called_nothing(self) -> bool:
        """Some servers ignore `tools`, which looks like a model that never wants one."""
        return self.failed < len(self.answers) and not any(each.calls for each in self.answers)


class _RunEnded(Exception):
    """The run was cancelled, or its toolset erased."""


def start(access: Access, run: ModelRun, draft_version: str) -> str:
    """`draft_version` is the version of the draft whose cost the person saw."""
    run_id = _add(access, fresh_id := new_id(), run, draft_version)
    # A command that is sent again gets the first run's id, and starts nothing.
    if run_id == fresh_id:
        Thread(target=_ask_all_prompts, args=(access.database, run_id, run), daemon=True).start()
    return run_id


@idempotent
def _add(access: Access, run_id: str, run: ModelRun, draft_version: str) -> str:
    with access.drafting() as draft:
        if draft.toolset.draft_version != draft_version:
            raise Conflict(Message("The draft has changed. Reload to see what a run costs now."))
        if any(row.toolset_id == access.id for row in runs.running(draft.session)):
            raise Conflict(Message("A run is still going. Wait for it, or cancel it."))
        row = RunRow(
            id=run_id,
            toolset_id=access.id,
            revision=draft.seal(),
            model=run.endpoint.model,
            prompt_count=len(run.prompts),
            author_id=access.user.id,
        )
        runs.add(draft.session, row)
    return run_id


def _ask_all_prompts(database: Database, run_id: str, run: ModelRun) -> None:
    ending = RunState.INTERRUPTED
    try:
        for position, answer in enumerate(run.answers(partial(_wait, database, run_id))):
            with database.writing() as session:
                if not runs.get_if_running(session, run_id):
                    return
                runs.add_answer(session, run_id, position, _ANSWER.dump_json(answer).decode())
            if position + 1 == len(run.prompts):
                ending = RunState.FINISHED
    except _RunEnded:
        pass
    finally:
        _end(database, run_id, ending)


def _wait(database: Database, run_id: str, seconds: float) -> None:
    time.sleep(seconds)
    with database.reading() as session:
        if not runs.get_if_running(session, run_id):
            raise _RunEnded


def _end(database: Database, run_id: str, state: RunState) -> None:
    with database.writing() as session:
        if row := runs.get_if_running(session, run_id):
            row.state = state


def cancel(access: Access, run_id: str) -> None:
    """The request under way is left to finish, and its answer is not kept."""
    _end(access.database, read(access, run_id).id, RunState.CANCELLED)


def interrupt_all(database: Database) -> None:
    """At a start, whatever is still marked as running was stopped with the last process."""
    with database.writing() as session:
        for row in runs.running(session):
            row.state = RunState.INTERRUPTED


def _stored_run(session: Session, row: RunRow) -> StoredRun:
    return StoredRun(
        id=row.id,
        model=row.model,
        revision=row.revision,
        state=RunState(row.state),
        prompt_count=row.prompt_count,
        author=User.of(row.author),
        created_at=row.created_at,
        answers=[_ANSWER.validate_json(text) for text in runs.answers(session, row.id)],
    )


def list_runs(access: Access) -> list[StoredRun]:
    with access.database.reading() as session:
        return [_stored_run(session, row) for row in runs.latest(session, access.id, _MOST_LISTED)]


def read(access: Access, run_id: str) -> StoredRun:
    with access.database.reading() as session:
        return _stored_run(session, runs.get(session, access.id, run_id))


def prompts_with_answers(access: Access, run: StoredRun) -> list[tuple[Prompt, ModelAnswer]]:
    with access.database.reading() as session:
        settings = revisions.settings(session, access.id, run.revision)
    return list(zip(settings.assigned_prompts, run.answers, strict=False))
