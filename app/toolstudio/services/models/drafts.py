"""Asks the model for a draft in the background, and keeps its answer apart from the design."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlmodel import Session

from toolstudio.bulk.edit import BulkContext, BulkEdit
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.db import model_drafts
from toolstudio.db.enums import Role, RunState
from toolstudio.db.tables.models import ModelDraftRow
from toolstudio.design.limits import MAX_TEXT
from toolstudio.design.naming import new_id
from toolstudio.drafting.registry import task_named
from toolstudio.drafting.task import DraftedItem, DraftTask
from toolstudio.errors import BadInput, Conflict, NotFound, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.i18n.translator import LANGUAGES, Translator
from toolstudio.providers.client import ModelClient
from toolstudio.providers.endpoint import ModelEndpoint
from toolstudio.providers.failures import Failure, RequestFailed
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject, compact
from toolstudio.services.auth.access import Access
from toolstudio.services.auth.records import User
from toolstudio.services.idempotency import idempotent
from toolstudio.services.jobs.queue import Job, Lease, enqueue
from toolstudio.services.models import endpoints
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.analysis_cache import analyse_cached

_DRAFT_TOKENS, _MOST_AT_ONCE = 8_192, 3
_TOOL_GONE = Message("The tool has been moved or deleted.")


@dataclass(frozen=True)
class DraftRequest:
    """Exactly what would be sent, and where. Making it sends nothing."""

    endpoint: ModelEndpoint
    task_name: str
    task: DraftTask[Any]
    instructions: str
    material: str

    @property
    def fingerprint(self) -> str:
        parts = [self.endpoint.destination, self.instructions, self.material]
        return blake2b(compact(parts).encode(), digest_size=8).hexdigest()

    @property
    def cost(self) -> Message:
        return Message(
            "This goes to `{model}` at `{host}`: "
            "about {tokens:,} tokens in, and at most {most:,} out.",
            model=self.endpoint.model,
            host=self.endpoint.address,
            tokens=TOKEN_COUNTERS["openai"].count(self.instructions + self.material),
            most=self.endpoint.most_tokens(_DRAFT_TOKENS),
        )


@dataclass(frozen=True)
class DraftOutcome:
    items: list[JsonObject] = field(default_factory=list)
    # A key of `FAILURES`, and what the endpoint or the model said instead.
    failure: str = ""
    said: str = ""


_OUTCOME = TypeAdapter(DraftOutcome)


@dataclass(frozen=True)
class StoredDraft:
    id: str
    task_name: str
    tool_id: str
    model: str
    material: str
    state: RunState
    outcome: DraftOutcome
    author: User
    created_at: datetime

    @classmethod
    def of(cls, row: ModelDraftRow) -> "StoredDraft":
        asked = row.id, row.task, row.tool_id, row.model, row.material
        answered = RunState(row.state), _OUTCOME.validate_json(row.outcome)
        return cls(*asked, *answered, User.of(row.author), row.created_at)

    @property
    def label(self) -> Message:
        return task_named(self.task_name).LABEL

    @property
    def is_running(self) -> bool:
        return self.state == RunState.RUNNING


class CheckedItem(NamedTuple):
    item: DraftedItem
    obstacle: Message | None


class CheckedDraft:
    """A draft's items, held against the design as it is now."""

    def __init__(self, access: Access, draft: StoredDraft, translator: Translator) -> None:
        self._task = _task(access, draft.task_name, draft.tool_id, translator)
        self._draft, self._sent = draft, parse(draft.material)

    @cached_property
    def checked(self) -> list[CheckedItem]:
        items = list(map(self._task.ITEM.model_validate, self._draft.outcome.items))
        if self._task.lacks_its_tool:
            return [CheckedItem(it, _TOOL_GONE) for it in items]
        return [CheckedItem(item, self._task.obstacle(item, self._sent)) for item in items]

    def edit(self, positions: Collection[int]) -> BulkEdit:
        picked = [each for position, each in enumerate(self.checked) if position in positions]
        if not picked:
            raise BadInput(Message("Tick at least one suggestion."))
        for obstacle in filter(None, (each.obstacle for each in picked)):
            raise Conflict(obstacle)
        return self._task.edit([each.item for each in picked], self._sent)


def _task(access: Access, name: str, tool_id: str, translator: Translator) -> DraftTask[Any]:
    kind = task_named(name)
    context = BulkContext(toolsets.load(access), translator.translate, analyse_cached)
    return kind(context, tool_id if kind.NEEDS_TOOL else "")


def prepare(
    access: Access, endpoint: ModelEndpoint, task_name: str, tool_id: str, translator: Translator
) -> DraftRequest:
    task = _task(access, task_name, tool_id, translator)
    if task.lacks_its_tool:
        raise NotFound(_TOOL_GONE)
    if len(material := compact(task.material())) > MAX_TEXT:
        raise TooLarge(Message("At most 100,000 characters of a design are sent for one draft."))
    instructions = task.instructions(LANGUAGES[translator.language])
    return DraftRequest(endpoint, task_name, task, instructions, material)


@idempotent
def start(access: Access, request: DraftRequest, seen: str) -> str:
    """`seen` is the fingerprint of the request that the person agreed to.

    Returns another draft's id if the very same request is under way, as from a second tab.
    """
    with access.writing(Role.EDITOR) as session:
        if seen != request.fingerprint:
            raise Conflict(Message("What would be sent has changed. Reload to see it."))
        waiting = model_drafts.running(session, access.id)
        for row in (row for row in waiting if row.fingerprint == seen):
            return row.id
        if len(waiting) >= _MOST_AT_ONCE:
            raise Conflict(Message("Three drafts are still waiting for the model."))
        row = ModelDraftRow(
            id=new_id(),
            toolset_id=access.id,
            task=request.task_name,
            tool_id=request.task.tool_id,
            fingerprint=seen,
            model=request.endpoint.model,
            material=request.material,
            author_id=access.user.id,
        )
        model_drafts.add(session, row)
        job = DraftJob(
            draft_id=row.id,
            destination=request.endpoint.destination,
            instructions=request.instructions,
        )
        enqueue(session, job)
    return row.id


class DraftJob(Job):
    draft_id: str
    # The model and the address that the person agreed to send the design to.
    destination: str
    instructions: str

    def run(self, lease: Lease) -> None:
        """There is no second try, because a request that was cut off may have been paid for."""
        endpoint = endpoints.current(lease.database, lease.config)
        with lease.database.reading() as session:
            row = model_drafts.get_if_running(session, self.draft_id)
        if row and lease.start == 1 and endpoint and endpoint.destination == self.destination:
            outcome = _OUTCOME.dump_json(self._ask(endpoint, row)).decode()
            with lease.writing(row.toolset_id) as session:
                model_drafts.end(session, row.id, RunState.FINISHED, outcome)

    def finish(self, session: Session) -> None:
        model_drafts.end(session, self.draft_id, RunState.INTERRUPTED)

    def _ask(self, endpoint: ModelEndpoint, row: ModelDraftRow) -> DraftOutcome:
        try:
            with ModelClient(endpoint, _DRAFT_TOKENS) as client:
                turn = client.next_turn(client.conversation(self.instructions, row.material))
        except RequestFailed as error:
            return DraftOutcome(failure=error.failure, said=error.said)
        try:
            items = task_named(row.task).read_answer(endpoint.redacted(turn.text, longest=MAX_TEXT))
        except (BadInput, ValidationError):
            return DraftOutcome(failure=Failure.MALFORMED, said=endpoint.redacted(turn.text))
        return DraftOutcome([item.model_dump(mode="json") for item in items])


def cancel(access: Access, draft_id: str) -> None:
    """A request under way is left to finish, and its answer is not kept."""
    with access.writing(Role.EDITOR) as session:
        row = model_drafts.get(session, access.id, draft_id)
        model_drafts.end(session, row.id, RunState.CANCELLED)


def list_drafts(access: Access) -> list[StoredDraft]:
    with access.database.reading() as session:
        return list(map(StoredDraft.of, model_drafts.latest(session, access.id)))


def read(access: Access, draft_id: str) -> StoredDraft:
    with access.database.reading() as session:
        return StoredDraft.of(model_drafts.get(session, access.id, draft_id))
