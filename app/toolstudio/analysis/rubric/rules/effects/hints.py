"""Axis 6: the hints are stated, and agree with the name and the description."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    definition,
    hinted,
    named,
    noted,
)
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.clients.client import Severity
from toolstudio.design import schema_edits
from toolstudio.design.edits import Edit
from toolstudio.design.notes import Effect
from toolstudio.design.responses import effects
from toolstudio.design.validity import HINTS
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, JsonObject

_SAYS_IT_WRITES = re.compile(
    r"(?i)^(?:permanently )?(?:creates?|deletes?|removes?|updates?|sends?|inserts?|saves?) "
    r"|^[^.]{0,80}(?:삭제|등록|저장|전송|발송|결제|접수)(?:합니다|한다)"
)
_MENTIONS_A_WRITE = re.compile(
    r"(?i)(?:^|\b(?:and|or|then|also),? )(?:creat|delet|remov|updat|send|sav|writ|mark|stor|record)"
    r"|(?:생성|삭제|등록|저장|전송|기록|변경|수정)(?:합니다|한다|하고|하며|하거나)"
)
DELETES = frozenset({"delete", "drop", "destroy", "purge", "erase", "wipe", "truncate"})
_OVERWRITES = re.compile(
    r"(?<!not )(?<!never )(?<!without )\boverwrit(?:es|e the|e an|ing the)\b"
    r"|\breplaces (?:the |all |any )(?:current|existing|entire|whole)|덮어[씁쓴]"
)
# The share of the axis that a tool without hints earns when its name tells what it does.
_NAMED_EFFECT_SHARE = 0.15
_QUESTIONS = {
    "readOnlyHint": Message("Does it change anything?"),
    "destructiveHint": Message("Can it destroy anything?"),
    "openWorldHint": Message("How far does it reach?"),
}
_READ = hinted("get_order", readOnly=True, openWorld=False)


def _has_hints(tool: ToolShape) -> bool:
    return any(hint in tool.hints for hint in HINTS)


def writes(tool: ToolContext) -> bool:
    """Declared to write, and not just a read with the wrong hint."""
    return tool.hints.get("readOnlyHint") is False and not _seems_to_read(tool)


def _seems_to_read(tool: ToolContext) -> bool:
    is_lookup = tool.verb in ("get", "list", "search", "find", "read", "fetch", "describe", "view")
    return (
        is_lookup
        and tool.named_effect is VerbEffect.READS
        and not _MENTIONS_A_WRITE.search(tool.prose.opening)
    )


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
def hint_unstated(tool: ToolShape) -> Hits:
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
def hints_contradict(tool: ToolShape) -> Hits:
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
    deletes = tool.verb in DELETES and tool.named_effect is VerbEffect.HARD_TO_UNDO
    if writes(tool) and deletes and tool.hints.get("destructiveHint") is False:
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
    if is_harmless and writes(tool) and _OVERWRITES.search(tool.lower_description):
        yield Hit("/annotations/destructiveHint", suggestion=True)


_WRITE = definition("create_order", annotations={"readOnlyHint": False, "destructiveHint": False})


@rule(
    Axis.EFFECTS,
    Severity.WARNING,
    0.3,
    message=Message("The answer to “{question}” (`{hint}`) disagrees with the chosen effect."),
    reason=Message("Clients act on the hints, and never see the design's notes."),
    bad=noted(_WRITE, effect="hard_to_undo"),
    good=noted(_WRITE, effect="reversible"),
)
def effect_contradicts_hints(tool: ToolShape) -> Hits:
    if effect := tool.notes.effect:
        # A write that can be undone may still overwrite, so only these follow for certain.
        certain = ["readOnlyHint", *["destructiveHint"] * (effect is Effect.HARD_TO_UNDO)]
        wrong = (h for h in certain if tool.hints.get(h) is (not effects.HINTS_OF[effect][h]))
        if hint := next(wrong, None):
            yield Hit(f"/annotations/{hint}", hint=hint, question=_QUESTIONS[hint])
