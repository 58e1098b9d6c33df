"""Axis 6: a write is safe to repeat and accounted for, and what is hard to undo is guarded."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    FLAG,
    TEXT,
    definition,
    fields,
    hinted,
    noted,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.rules.count import SWITCHES
from toolstudio.analysis.rubric.rules.effects.hints import DELETES, writes
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text import names, phrases
from toolstudio.analysis.text.words import added_terms, words
from toolstudio.clients.client import Severity
from toolstudio.design.notes import Effect
from toolstudio.design.responses import effects
from toolstudio.i18n.message import Message

REQUEST_KEY = re.compile(r"idempoten|request_(?:key|id|token)|client_token|dedup|expected_rev")
_GUARD = re.compile(r"dry_run|confirm|preview|validate_only|max_(?:amount|total|price)")
_GRAVE = DELETES - {"delete"} | {"pay", "charge", "refund", "transfer", "withdraw"}
_HARD_TO_UNDO = _GRAVE | {"delete", "send", "cancel", "kill", "terminate", "revoke", "uninstall"}
_SWEEPING = frozenset(
    {"all", "many", "bulk", "batch", "database", "repository", "project", "account", "resources"}
)
# Doing one of these twice makes two. Setting, merging or deleting twice changes nothing more.
_ADDS = frozenset(
    {"create", "insert", "append", "post", "send", "submit", "place", "book", "reply"}
    | {"pay", "charge", "refund", "transfer"}
)
_ENTRIES = frozenset(
    {"comment", "reply", "note", "item", "row", "entry", "message", "task", "event"}
)
# Words with which a note on access or on a log says something, whatever the tool is about.
_ACCESS_OR_LOG = re.compile(
    r"(?i)\blog|audit|histor|admin|role|sign|authent|permission|scope|token|member|staff|caller"
    r"|\d|로그|감사|이력|기록|관리자|권한|역할|인증|직원|담당"
)
_DESTRUCTIVE = {"readOnlyHint": False, "destructiveHint": True}


def _actions(tool: ToolContext) -> set[str]:
    """Returns the verbs of the name, of the opening sentence, and of a switch between jobs."""
    switches = (field for field in tool.input.top_fields if field.key in SWITCHES)
    choices = " ".join(str(choice) for field in switches for choice in field.choices)
    return {*tool.name_words, names.opening_verb(tool.prose.opening), *words(choices)}


def _is_hard_to_undo(tool: ToolContext) -> bool:
    """Many servers mark every tool destructive, so the tool's own words must agree."""
    if not (writes(tool) and tool.hints.get("destructiveHint") is True):
        return False
    return _is_said_to_be_permanent(tool) or not _HARD_TO_UNDO.isdisjoint(_actions(tool))


def _is_said_to_be_permanent(tool: ToolContext) -> bool:
    is_chosen = tool.notes.effect is Effect.HARD_TO_UNDO
    return is_chosen or bool(phrases.PERMANENT.search(tool.lower_description))


def _needs_a_guard(tool: ToolContext) -> bool:
    """Whether one call can lose money, or much at once."""
    is_sweeping = tool.verb in DELETES and not _SWEEPING.isdisjoint(tool.name_words)
    return _is_hard_to_undo(tool) and (
        is_sweeping or tool.verb in _GRAVE or _is_said_to_be_permanent(tool)
    )


def _makes_another(tool: ToolShape) -> bool:
    """Whether a second call would make a second thing, rather than fail or change nothing."""
    if tool.verb == "add":
        # A label or a member is added to a set, where it can be only once.
        return not _ENTRIES.isdisjoint(tool.name_words)
    has_unique_name = not tool.input.keys.isdisjoint(("id", "name", *tool.name_words[-1:]))
    return tool.verb in _ADDS and not (tool.verb == "create" and has_unique_name)


def _says_something(note: str, tool: ToolContext) -> bool:
    if not added_terms(note, tool.name_terms):
        return False
    return bool(_ACCESS_OR_LOG.search(note)) or tool.result_topic.covers(note)


def _recorded_guards(tool: ToolContext) -> set[str]:
    return {name for name, text in tool.notes.guards.items() if _says_something(text, tool)}


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.2,
    kind=Kind.UNMET,
    control="/notes/guards:request-key",
    message=Message("A repeated call writes twice. Add a request key, or make it an upsert."),
    reason=Message("Agents retry after a time-out, without knowing whether the first call worked."),
    bad=hinted("create_order", readOnly=False),
    good=toolset(
        definition(
            "create_order",
            inputSchema=fields(request_key=TEXT),
            annotations={"readOnlyHint": False},
        )
    ),
)
def write_not_repeatable(tool: ToolContext) -> Hits:
    if not (writes(tool) and _makes_another(tool)) or tool.hints.get("idempotentHint") is True:
        return
    has_key = any(map(REQUEST_KEY.search, tool.input.keys))
    if not has_key and not phrases.REPEATABLE.search(tool.lower_description):
        yield Hit("/annotations/idempotentHint")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.2,
    kind=Kind.UNMET,
    message=Message("This is hard to undo. Say in the description that the user must agree first."),
    reason=Message("A server cannot make a client ask for approval, but it can ask the model to."),
    bad=hinted("delete_order", "Deletes one purchase.", readOnly=False, destructive=True),
    good=hinted(
        "delete_order", "Call only after the user has confirmed.", readOnly=False, destructive=True
    ),
)
def consent_unstated(tool: ToolContext) -> Hits:
    if (
        _is_hard_to_undo(tool)
        and tool.is_readable
        and not phrases.CONSENT.search(tool.lower_description)
    ):
        yield Hit("/description")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.15,
    kind=Kind.UNMET,
    control="/notes/guards:dry-run",
    message=Message("This is hard to undo and has no guard, such as a dry run or a cap."),
    reason=Message("Hints are only advice. A guard in the tool works with every client."),
    bad=toolset(definition("refund_order", annotations=_DESTRUCTIVE)),
    good=toolset(
        definition("refund_order", inputSchema=fields(dry_run=FLAG), annotations=_DESTRUCTIVE)
    ),
)
def guard_missing(tool: ToolContext) -> Hits:
    if not _needs_a_guard(tool) or _recorded_guards(tool):
        return
    if not (
        any(map(_GUARD.search, tool.input.keys)) or phrases.GUARD.search(tool.lower_description)
    ):
        yield Hit("/inputSchema")


_WRITE = definition("create_order", annotations={"readOnlyHint": False, "destructiveHint": False})


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.08,
    kind=Kind.UNMET,
    control="/notes/callers",
    message=Message("This writes. Say who may call it."),
    reason=Message("A valid argument is not an authorised one. The server checks the two apart."),
    bad=noted(_WRITE),
    good=noted(_WRITE, callers="Signed-in customers, for their own basket."),
)
def callers_unstated(tool: ToolContext) -> Hits:
    if writes(tool) and not _says_something(tool.notes.callers, tool):
        yield Hit("/annotations/readOnlyHint")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.07,
    kind=Kind.UNMET,
    control="/notes/guards/log",
    message=Message("This writes. Say where each call is logged."),
    reason=Message("What an agent did can be undone only if someone can find out what it was."),
    bad=noted(_WRITE),
    good=noted(_WRITE, guards={"log": "The order history keeps each change with its caller."}),
)
def write_unlogged(tool: ToolContext) -> Hits:
    if writes(tool) and "log" not in _recorded_guards(tool):
        yield Hit("/annotations/readOnlyHint")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.07,
    kind=Kind.UNMET,
    control="/notes/justifications/{hint}",
    message=Message("Say why the hints of this write are true."),
    reason=Message(
        "A reviewer cannot check a bare true or false, and ChatGPT's directory asks why."
    ),
    bad=noted(_WRITE),
    good=noted(
        _WRITE,
        justifications={
            "readOnlyHint": "It adds a row to the basket.",
            "destructiveHint": "Existing rows stay as they are.",
        },
    ),
)
def hints_unjustified(tool: ToolContext) -> Hits:
    if not writes(tool):
        return
    given = tool.notes.justifications
    stated = [hint for hint in effects.JUSTIFIED_HINTS if hint in tool.hints]
    if lacking := [
        hint for hint in stated if not added_terms(given.get(hint, ""), tool.name_terms)
    ]:
        yield Hit(f"/annotations/{lacking[0]}", len(lacking) / len(stated), hint=lacking[0])
