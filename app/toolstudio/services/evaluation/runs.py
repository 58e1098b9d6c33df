"""Model runs in the background, each stored with the revision that it tried."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from pydantic import TypeAdapter
from sqlmodel import Session

from toolstudio.db import revisions, runs
from toolstudio.db.database import Database
from toolstudio.db.enums import Role, RunState
from toolstudio.db.tables.runs import RunRow
from toolstudio.design.prompts import Prompt
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message
from toolstudio.providers.endpoint import ModelEndpoint
from toolstudio.services.auth.access import Access
from toolstudio.services.auth.records import User
from toolstudio.services.evaluation.model_run import ModelAnswer, ModelRun, totals
from toolstudio.services.idempotency import idempotent
from toolstudio.services.jobs.queue import Job, Lease, enqueue
from toolstudio.services.models import endpoints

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


@idempotent
def start(access: Access, run: ModelRun, draft_version: str) -> str:
    """`draft_version` is the version of the draft whose cost the person saw."""
    with access.drafting() as draft:
        if draft.toolset.draft_version != draft_version:
            raise Conflict(Message("The draft has changed. Reload to see what a run costs now."))
        if runs.any_running(draft.session, access.id):
            raise Conflict(Message("A run is still going. Wait for it, or cancel it."))
        row = RunRow(
            toolset_id=access.id,
            revision=draft.seal(),
            model=run.endpoint.model,
            prompt_count=len(run.prompts),
            author_id=access.user.id,
        )
        runs.add(draft.session, row)
        enqueue(
            draft.session,
            RunJob(
                run_id=row.id,
                toolset_id=access.id,
                destination=run.endpoint.destination,
                follows_up=run.follows_up,
            ),
        )
    return row.id


class RunJob(Job):
    """Asks the questions that have no answer yet, so a run goes on after a restart."""

    run_id: str
    toolset_id: str
    # The model and the address that the person agreed to send the design to.
    destination: str
    follows_up: bool

    def run(self, lease: Lease) -> None:
        endpoint = endpoints.current(lease.database, lease.config)
        if endpoint and endpoint.destination == self.destination:
            with suppress(_RunEnded):
                self._ask_the_rest(lease, endpoint)

    def finish(self, session: Session) -> None:
        if row := runs.get_if_running(session, self.run_id):
            is_whole = len(runs.answers(session, row.id)) == row.prompt_count
            runs.end(session, row.id, RunState.FINISHED if is_whole else RunState.INTERRUPTED)

    def _ask_the_rest(self, lease: Lease, endpoint: ModelEndpoint) -> None:
        with lease.database.reading() as session:
            design = revisions.design(session, self.toolset_id, self._row(session).revision)
            answered = len(runs.answers(session, self.run_id))
        run = ModelRun(endpoint, design, self.follows_up)
        answers = run.answers(partial(self._wait, lease.database), skip=answered)
        for position, answer in enumerate(answers, answered):
            with lease.writing(self.toolset_id) as session:
                content = _ANSWER.dump_json(answer).decode()
                runs.add_answer(session, self._row(session).id, position, content)

    def _wait(self, database: Database, seconds: float) -> None:
        time.sleep(seconds)
        with database.reading() as session:
            self._row(session)

    def _row(self, session: Session) -> RunRow:
        if row := runs.get_if_running(session, self.run_id):
            return row
        raise _RunEnded


def cancel(access: Access, run_id: str) -> None:
    """The request under way is left to finish, and its answer is not kept."""
    with access.writing(Role.EDITOR) as session:
        runs.end(session, runs.get(session, access.id, run_id).id, RunState.CANCELLED)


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
