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
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.rules.count import SWITCHES
from toolstudio.analysis.text import names, phrases
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.analysis.text.words import added_terms, words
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
_GRAVE = _DELETES - {"delete"} | {"pay", "charge", "refund", "transfer", "withdraw"}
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
_OVERWRITES = re.compile(
    r"(?<!not )(?<!never )(?<!without )\boverwrit(?:es|e the|e an|ing the)\b"
    r"|\breplaces (?:the |all |any )(?:current|existing|entire|whole)|덮어[씁쓴]"
)
# Words with which a note on access or on a log says something, whatever the tool is about.
_ACCESS_OR_LOG = re.compile(
    r"(?i)\blog|audit|histor|admin|role|sign|authent|permission|scope|token|member|staff|caller"
    r"|\d|로그|감사|이력|기록|관리자|권한|역할|인증|직원|담당"
)
# The share of the axis that a tool without hints earns when its name tells what it does.
_NAMED_EFFECT_SHARE = 0.15
_QUESTIONS = {
    "readOnlyHint": Message("Does it change anything?"),
    "destructiveHint": Message("Can it destroy anything?"),
    "openWorldHint": Message("How far does it reach?"),
}
_READ = hinted("get_order", readOnly=True, openWorld=False)
_DESTRUCTIVE = {"readOnlyHint": False, "destructiveHint": True}


def _has_hints(tool: ToolContext) -> bool:
    return any(hint in tool.hints for hint in HINTS)


def _writes(tool: ToolContext) -> bool:
    """Declared to write, and not just a read with the wrong hint."""
    return tool.hints.get("readOnlyHint") is False and not _seems_to_read(tool)


def _seems_to_read(tool: ToolContext) -> bool:
    is_lookup = tool.verb in ("get", "list", "search", "find", "read", "fetch", "describe", "view")
    return (
        is_lookup
        and tool.named_effect is VerbEffect.READS
        and not _MENTIONS_A_WRITE.search(tool.prose.opening)
    )


def _actions(tool: ToolContext) -> set[str]:
    """Returns the verbs of the name, of the opening sentence, and of a switch between jobs."""
    switches = (f for f in tool.input.fields if f.is_top_level and f.key in SWITCHES)
    choices = " ".join(str(choice) for field in switches for choice in field.choices)
    return {*tool.name_words, names.opening_verb(tool.prose.opening), *words(choices)}


def _is_hard_to_undo(tool: ToolContext) -> bool:
    """Many servers mark every tool destructive, so the tool's own words must agree."""
    if not (_writes(tool) and tool.hints.get("destructiveHint") is True):
        return False
    return _is_said_to_be_permanent(tool) or not _HARD_TO_UNDO.isdisjoint(_actions(tool))


def _is_said_to_be_permanent(tool: ToolContext) -> bool:
    is_chosen = tool.notes.effect is Effect.HARD_TO_UNDO
    return is_chosen or bool(phrases.PERMANENT.search(tool.lower_description))


def _needs_a_guard(tool: ToolContext) -> bool:
    """Whether one call can lose money, or much at once."""
    is_sweeping = tool.verb in _DELETES and not _SWEEPING.isdisjoint(tool.name_words)
    return _is_hard_to_undo(tool) and (
        is_sweeping or tool.verb in _GRAVE or _is_said_to_be_permanent(tool)
    )


def _makes_another(tool: ToolContext) -> bool:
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


def _declare_a_read(document: JsonObject, finding: Finding) -> Edit:
    if not finding.values["reads"]:
        return []
    return schema_edits.set_value(document, "/definition/annotations/readOnlyHint", True, ABSENT)


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    1.0,
    kind=Kind.UNMET,
    control="/notes/effect:effect",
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
        is_evident = tool.prose.has_purpose and tool.named_effect is not VerbEffect.UNKNOWN
        yield Hit("/annotations", 1 - _NAMED_EFFECT_SHARE * is_evident, reads=_seems_to_read(tool))


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.7,
    kind=Kind.UNMET,
    message=Message("Answer “{question}” (`{hint}`)."),
    reason=Message("An unstated hint takes its most cautious default, which may be untrue."),
    bad=hinted("create_order", readOnly=False),
    good=hinted("create_order", readOnly=False, destructive=False, openWorld=False),
)
def hint_unstated(tool: ToolContext) -> Hits:
    shares = {"readOnlyHint": 1.0, "openWorldHint": 0.15}
    if tool.hints.get("readOnlyHint") is False:
        shares["destructiveHint"] = 0.35
    for hint, share in shares.items() if _has_hints(tool) else ():
        if hint not in tool.hints:
            yield Hit(f"/annotations/{hint}", share, hint=hint, question=_QUESTIONS[hint])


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
    Severity.WARNING,
    0.4,
    fix=Fix(
        Message("Mark it destructive"), fix_builders.use_suggestion, fix_builders.CHECK_IT_IS_TRUE
    ),
    message=Message("It overwrites, but is marked as only adding."),
    reason=Message("What was there before is lost, and clients may not warn of that."),
    bad=hinted("save_note", "Overwrites the note.", readOnly=False, destructive=False),
    good=hinted("save_note", "Overwrites the note.", readOnly=False, destructive=True),
)
def overwrite_marked_harmless(tool: ToolContext) -> Hits:
    # The author who chose "can be undone" has said that the old value is kept.
    is_harmless = tool.hints.get("destructiveHint") is False and tool.notes.effect is None
    if is_harmless and _writes(tool) and _OVERWRITES.search(tool.lower_description):
        yield Hit("/annotations/destructiveHint", suggestion=True)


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
    if not (_writes(tool) and _makes_another(tool)) or tool.hints.get("idempotentHint") is True:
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
    0.08,
    kind=Kind.UNMET,
    control="/notes/callers",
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
    0.07,
    kind=Kind.UNMET,
    control="/notes/guards/log",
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
    given = tool.notes.justifications
    stated = (
        [hint for hint in effects.JUSTIFIED_HINTS if hint in tool.hints] if _writes(tool) else []
    )
    if lacking := [
        hint for hint in stated if not added_terms(given.get(hint, ""), tool.name_terms)
    ]:
        yield Hit(f"/annotations/{lacking[0]}", len(lacking) / len(stated), hint=lacking[0])
