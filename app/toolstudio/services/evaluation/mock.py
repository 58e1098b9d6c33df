"""Each draft as a live MCP server, with a short log of its calls."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Any

from anyio import to_thread
from cachetools import LRUCache, cached
from pydantic import TypeAdapter

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.codegen.served_design import served_design
from toolstudio.db import credentials, mock_calls
from toolstudio.db.database import Database
from toolstudio.db.enums import CredentialKind, Role
from toolstudio.db.tables.columns import now
from toolstudio.design.naming import new_id
from toolstudio.design.primitive_faults import without_invalid
from toolstudio.design.profile_design import pinned_constants, profile_named
from toolstudio.design.references.follow import follow_in_arguments
from toolstudio.design.references.moves import Moves
from toolstudio.design.responses import cases
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.design.validity import tool_faults
from toolstudio.errors import Conflict, NotFound, Unavailable
from toolstudio.i18n.message import Message
from toolstudio.runtime.mock_responses import MockResponse, ResponseSource, mock_response
from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.replies import Reply
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject, compact
from toolstudio.services.auth.access import Access
from toolstudio.services.auth.records import Credential
from toolstudio.services.idempotency import idempotent
from toolstudio.services.toolsets import editing, toolsets

if TYPE_CHECKING:
    from mcp.server import Server

    from toolstudio.runtime.server import Call

_LONGEST_ARGUMENTS, _LONGEST_REPLY = 10_000, 2_000


@dataclass(frozen=True)
class LoggedCall:
    # Empty when the call named no tool that exists.
    tool_id: str
    tool_name: str
    # As JSON. Empty if they were too long to keep.
    arguments: str
    outcome: Outcome
    source: ResponseSource
    reply: str
    # The tool's definition at the time, which shows what has been renamed since.
    definition: dict[str, Any]
    at: datetime = field(default_factory=now)
    id: str = field(default_factory=new_id)


_LOGGED_CALL = TypeAdapter(LoggedCall)


def servable(design: Design) -> tuple[list[Tool], list[Tool]]:
    """The tools that are served, and those left out. One invalid tool would fail the whole list."""
    counts = Counter(tool.name for tool in design.tools)
    left_out = {
        tool.id: tool for tool in design.tools if counts[tool.name] > 1 or tool_faults(tool)
    }
    return [tool for tool in design.tools if tool.id not in left_out], list(left_out.values())


@cached(
    LRUCache(8),
    key=lambda access, profile: (access.id, access.toolset.draft_version, profile),
    lock=Lock(),
)
def server(access: Access, profile: str | None) -> "Server[Any]":
    # The SDK takes a second to import, which a studio whose mock is unused need not spend.
    from toolstudio.runtime.primitives import Primitives
    from toolstudio.runtime.server import build_server

    design = toolsets.load(access, profile=profile)
    log = partial(_log, access.database, access.id)
    tools, _ = servable(design)
    ids = {tool.name: tool.id for tool in tools}
    # The log has each call as the whole toolset would get it, so that it can become an example.
    pinned = _constants(access, profile)

    async def answer(call: "Call") -> Reply:
        made = await to_thread.run_sync(mock_response, call.tool, call.arguments)
        arguments = call.arguments | pinned.get(call.tool.name, {})
        await to_thread.run_sync(log, ids[call.tool.name], call.tool.definition, arguments, made)
        return made.reply

    async def log_unknown(name: str, arguments: JsonObject) -> None:
        refusal = MockResponse(
            Reply(f"There is no tool named {name[:200]}."), ResponseSource.REFUSAL
        )
        await to_thread.run_sync(log, "", {"name": name[:200]}, arguments, refusal)

    served = served_design(Design(without_invalid(design.settings), tools))
    built = build_server(served, answer, log_unknown)
    if "primitives" in served:
        Primitives(served).add_to(built)
    return built


def _constants(access: Access, profile: str | None) -> dict[str, JsonObject]:
    if profile is None:
        return {}
    whole = toolsets.load(access)
    return pinned_constants(whole, profile_named(whole.settings, profile))


def _log(
    database: Database,
    toolset_id: str,
    tool_id: str,
    definition: JsonObject,
    arguments: JsonObject,
    made: MockResponse,
) -> None:
    text = compact(arguments)
    kept = text if len(text) <= _LONGEST_ARGUMENTS else ""
    reply = made.reply.text[:_LONGEST_REPLY]
    entry = LoggedCall(
        tool_id, definition["name"], kept, made.outcome, made.source, reply, definition
    )
    # A call is answered even if the disk is full, or its toolset has just been deleted.
    with suppress(Unavailable, NotFound), database.writing(f"mock {toolset_id}") as session:
        mock_calls.add(session, toolset_id, _LOGGED_CALL.dump_json(entry).decode())


def calls(access: Access, count: int = mock_calls.MOST_KEPT) -> list[LoggedCall]:
    """The newest first."""
    with access.database.reading() as session:
        return list(map(_LOGGED_CALL.validate_json, mock_calls.latest(session, access.id, count)))


@idempotent
def save_call(access: Access, call_id: str, name: str) -> LoggedCall:
    call = next((call for call in calls(access) if call.id == call_id and call.arguments), None)
    if call is None or not call.tool_id:
        raise NotFound(Message("That call is no longer in the log."))

    def adding(document: JsonObject) -> Any:
        tool = AnalysisOptions.of(access.settings).contract(Tool.from_document(document))
        moves = Moves({"definition": call.definition}, {"definition": tool.definition})
        arguments = follow_in_arguments(parse(call.arguments), moves)
        was_refused = call.outcome is Outcome.REFUSED
        if (mock_response(tool, arguments).outcome is Outcome.REFUSED) != was_refused:
            raise Conflict(
                Message(
                    "The tool has changed, and this call would now end differently. Call again."
                )
            )
        return cases.add_tried_call(document, tool, name, arguments)

    editing.edit(access, call.tool_id, adding)
    return call


@idempotent
def add_token(access: Access, label: str) -> str:
    with access.writing() as session:
        return credentials.issue(
            session, CredentialKind.MOCK, access.user.id, label, toolset_id=access.id
        )


def tokens(access: Access) -> list[Credential]:
    with access.database.reading() as session:
        return [*map(Credential.of, credentials.for_mock(session, access.id))]


@idempotent
def revoke_token(access: Access, credential_id: str) -> None:
    with access.writing() as session:
        row = credentials.get(session, credential_id)
        if row is None or (row.kind, row.toolset_id) != (CredentialKind.MOCK, access.id):
            raise NotFound(Message("That has already been revoked."))
        if row.user_id != access.user.id:
            access.recheck(session, Role.OWNER)
        credentials.remove(session, row)
