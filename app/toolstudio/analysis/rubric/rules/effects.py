"""Axis 6: side effects are reversible, or guarded."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    FLAG,
    TEXT,
    definition,
    fields,
    hinted,
    named,
    noted,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, rule
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.analysis.text.words import added_terms
from toolstudio.clients.client import Severity
from toolstudio.design import schema_edits
from toolstudio.design.edits import Edit
from toolstudio.design.notes import Effect
from toolstudio.design.responses import effects
from toolstudio.design.validity import HINTS
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, JsonObject

REQUEST_KEY = re.compile(r"idempoten|request_(?:key|id|token)|client_token|dedup|expected_rev")
_GUARD = re.compile(r"dry_run|confirm|preview|validate_only|max_(?:amount|total|price)")
_SAYS_IT_WRITES = re.compile(
    r"(?i)^(?:permanently )?(?:creates?|deletes?|removes?|updates?|sends?|inserts?|saves?) "
    r"|^[^.]{0,80}(?:삭제|등록|저장|전송|발송|결제|접수)(?:합니다|한다)"
)
_MENTIONS_A_WRITE = re.compile(
    r"(?i)(?:^|\b(?:and|or|then|also),? )(?:creat|delet|remov|updat|send|sav|writ|mark|stor|record)"
    r"|(?:생성|삭제|등록|저장|전송|기록|변경|수정)(?:합니다|한다|하고|하며|하거나)"
)
_DELETES = frozenset({"delete", "drop", "destroy", "purge", "erase", "wipe", "truncate"})
_READ = hinted("get_order", readOnly=True, openWorld=False)
_DESTRUCTIVE = {"readOnlyHint": False, "destructiveHint": True}


def _has_hints(tool: ToolContext) -> bool:
    return any(hint in tool.hints for hint in HINTS)


def _writes(tool: ToolContext) -> bool:
    """Declared to write, and not just a read with the wrong hint."""
    return tool.hints.get("readOnlyHint") is False and not _seems_to_read(tool)


def _seems_to_read(tool: ToolContext) -> bool:
    is_lookup = tool.verb in ("get", "list", "search", "find", "read", "fetch", "describe", "view")
    opening = tool.prose.sentences[0] if tool.prose.sentences else ""
    return (
        is_lookup
        and tool.named_effect is VerbEffect.READS
        and not _MENTIONS_A_WRITE.search(opening)
    )


def _is_hard_to_undo(tool: ToolContext) -> bool:
    return _writes(tool) and tool.hints.get("destructiveHint") is True


def _says_something(text: str, tool: ToolContext) -> bool:
    return bool(added_terms(text, tool.name_terms))


def _recorded_guards(tool: ToolContext) -> set[str]:
    return {name for name, text in tool.notes.guards.items() if _says_something(text, tool)}


def _declare_a_read(document: JsonObject, finding: Finding) -> Edit:
    if not finding.values["reads"]:
        return []
    return schema_edits.set_value(document, "/definition/annotations/readOnlyHint", True, ABSENT)


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    0.85,
    fix=Fix(Message("Mark it read-only"), _declare_a_read, fix_builders.CHECK_IT_IS_TRUE),
    message=Message("Side effects are not declared yet, so clients assume the worst."),
    reason=Message(
        "A tool without hints counts as destructive. Even a look-up then waits for approval."
    ),
    bad=named("get_order"),
    good=_READ,
)
def hints_missing(tool: ToolContext) -> Hits:
    if not _has_hints(tool):
        yield Hit("/annotations", reads=_seems_to_read(tool))


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.5,
    message=Message("`{hint}` is not stated."),
    reason=Message("An unstated hint takes its most cautious default, which may be untrue."),
    bad=hinted("create_order", readOnly=False),
    good=hinted("create_order", readOnly=False, destructive=False, openWorld=False),
)
def hint_unstated(tool: ToolContext) -> Hits:
    shares = {"readOnlyHint": 1.3, "openWorldHint": 0.25}
    if tool.hints.get("readOnlyHint") is False:
        shares["destructiveHint"] = 1.0
    for hint, share in shares.items() if _has_hints(tool) else ():
        if hint not in tool.hints:
            yield Hit(f"/annotations/{hint}", share, hint=hint)


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    0.9,
    fix=Fix(
        Message("Mark it as writing"), fix_builders.use_suggestion, fix_builders.CHECK_IT_IS_TRUE
    ),
    message=Message("It is marked read-only, but its name or description says that it writes."),
    reason=Message(
        "Clients run read-only tools without asking, in parallel, and again on a retry."
    ),
    bad=hinted("create_order", readOnly=True),
    good=hinted("create_order", readOnly=False),
)
def write_marked_read_only(tool: ToolContext) -> Hits:
    says_so = tool.named_effect is not VerbEffect.READS and _SAYS_IT_WRITES.search(tool.description)
    if tool.hints.get("readOnlyHint") is True and (
        tool.named_effect >= VerbEffect.WRITES or says_so
    ):
        yield Hit("/annotations/readOnlyHint", suggestion=False)


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    0.55,
    fix=Fix(
        Message("Mark it read-only"), fix_builders.use_suggestion, fix_builders.CHECK_IT_IS_TRUE
    ),
    message=Message("It is marked as writing, but its name and description say that it reads."),
    reason=Message("Needless approval prompts teach people to approve without reading."),
    bad=hinted("get_order", readOnly=False, destructive=True),
    good=_READ,
)
def read_marked_as_write(tool: ToolContext) -> Hits:
    if tool.hints.get("readOnlyHint") is False and _seems_to_read(tool):
        yield Hit("/annotations/readOnlyHint", suggestion=True)


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    0.3,
    fix=Fix(Message("Mark it as not destructive"), fix_builders.use_suggestion),
    message=Message("It is marked both read-only and destructive."),
    reason=Message("Both cannot be true, and clients differ in which they believe."),
    bad=hinted("get_order", readOnly=True, destructive=True),
    good=_READ,
)
def hints_contradict(tool: ToolContext) -> Hits:
    both = tool.hints.get("readOnlyHint") is True and tool.hints.get("destructiveHint") is True
    if both and tool.named_effect < VerbEffect.WRITES:
        reads = tool.named_effect is VerbEffect.READS
        yield Hit("/annotations/destructiveHint", suggestion=False if reads else None)


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    0.7,
    fix=Fix(
        Message("Mark it destructive"), fix_builders.use_suggestion, fix_builders.CHECK_IT_IS_TRUE
    ),
    message=Message("It deletes, but is marked as only adding."),
    reason=Message("Clients may skip the confirmation that a deletion deserves."),
    bad=hinted("delete_order", readOnly=False, destructive=False),
    good=hinted("delete_order", readOnly=False, destructive=True),
)
def deletion_marked_harmless(tool: ToolContext) -> Hits:
    deletes = tool.verb in _DELETES and tool.named_effect is VerbEffect.HARD_TO_UNDO
    if _writes(tool) and deletes and tool.hints.get("destructiveHint") is False:
        yield Hit("/annotations/destructiveHint", suggestion=True)


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.25,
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
    if not _writes(tool) or tool.hints.get("idempotentHint") is True:
        return
    has_key = any(map(REQUEST_KEY.search, tool.input.keys))
    if not has_key and not phrases.REPEATABLE.search(tool.description):
        yield Hit("/annotations/idempotentHint")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.25,
    message=Message("This is hard to undo. Say in the description that the user must agree first."),
    reason=Message("A server cannot make a client ask for approval, but it can ask the model to."),
    bad=hinted("delete_order", "Deletes one purchase.", readOnly=False, destructive=True),
    good=hinted(
        "delete_order", "Call only after the user has confirmed.", readOnly=False, destructive=True
    ),
)
def consent_unstated(tool: ToolContext) -> Hits:
    if _is_hard_to_undo(tool) and tool.is_readable and not phrases.CONSENT.search(tool.description):
        yield Hit("/description")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.2,
    message=Message("This is hard to undo and has no guard, such as a dry run or a cap."),
    reason=Message("Hints are only advice. A guard in the tool works with every client."),
    bad=toolset(definition("delete_order", annotations=_DESTRUCTIVE)),
    good=toolset(
        definition("delete_order", inputSchema=fields(dry_run=FLAG), annotations=_DESTRUCTIVE)
    ),
)
def guard_missing(tool: ToolContext) -> Hits:
    if not _is_hard_to_undo(tool) or _recorded_guards(tool):
        return
    if not (any(map(_GUARD.search, tool.input.keys)) or phrases.GUARD.search(tool.description)):
        yield Hit("/inputSchema")


_WRITE = definition("create_order", annotations={"readOnlyHint": False, "destructiveHint": False})


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    0.3,
    message=Message("`{hint}` disagrees with the effect that was chosen for this tool."),
    reason=Message("Clients act on the hints, and never see the design's notes."),
    bad=noted(_WRITE, effect="hard_to_undo"),
    good=noted(_WRITE, effect="reversible"),
)
def effect_contradicts_hints(tool: ToolContext) -> Hits:
    if effect := tool.notes.effect:
        # A write that can be undone may still overwrite, so only these follow for certain.
        certain = ["readOnlyHint", *["destructiveHint"] * (effect is Effect.HARD_TO_UNDO)]
        wrong = (h for h in certain if tool.hints.get(h) is (not effects.HINTS_OF[effect][h]))
        if hint := next(wrong, None):
            yield Hit(f"/annotations/{hint}", hint=hint)


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.1,
    message=Message("This writes. Say who may call it."),
    reason=Message("A valid argument is not an authorised one. The server checks the two apart."),
    bad=noted(_WRITE),
    good=noted(_WRITE, callers="Signed-in customers, for their own basket."),
)
def callers_unstated(tool: ToolContext) -> Hits:
    if _writes(tool) and not _says_something(tool.notes.callers, tool):
        yield Hit("/annotations/readOnlyHint")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.08,
    message=Message("This writes. Say where each call is logged."),
    reason=Message("What an agent did can be undone only if someone can find out what it was."),
    bad=noted(_WRITE),
    good=noted(_WRITE, guards={"log": "The order history keeps each change with its caller."}),
)
def write_unlogged(tool: ToolContext) -> Hits:
    if _writes(tool) and "log" not in _recorded_guards(tool):
        yield Hit("/annotations/readOnlyHint")


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.08,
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
    given = tool.notes.justifications
    stated = (
        [hint for hint in effects.JUSTIFIED_HINTS if hint in tool.hints] if _writes(tool) else []
    )
    if lacking := [hint for hint in stated if not _says_something(given.get(hint, ""), tool)]:
        yield Hit(f"/annotations/{lacking[0]}", len(lacking) / len(stated))
