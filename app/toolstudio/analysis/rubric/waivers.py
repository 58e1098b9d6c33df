"""A waiver gives a finding's points back, for a stated reason.

A tool's notes hold waivers of one finding or of one rule. A toolset's own fields hold waivers of
a rule for all its tools.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.design.edits import Edit, Put
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, JsonObject, as_list, as_object, as_text


@dataclass(frozen=True)
class Waiver:
    rule: str
    reason: str
    # None waives the rule wherever it applies.
    pointer: str | None = None
    whole_toolset: bool = False


def read(holder: JsonObject, whole_toolset: bool = False) -> tuple[Waiver, ...]:
    """A waiver without a reason, or of invalid MCP, has no effect."""
    stored = map(as_object, as_list(holder.get("waivers")))
    return tuple(
        Waiver(
            rule, reason, as_text(entry["pointer"]) if "pointer" in entry else None, whole_toolset
        )
        for entry in stored
        if (rule := as_text(entry.get("rule"))) in RULES
        and RULES[rule].waivable
        and (reason := as_text(entry.get("reason")).strip())
    )


def waiver_for(finding: Finding, waivers: Sequence[Waiver]) -> Waiver | None:
    for waiver in waivers:
        if waiver.rule == finding.rule.id and waiver.pointer in (None, finding.pointer):
            return waiver
    return None


def grant_waiver(holder: JsonObject, pointer: str, waiver: Waiver) -> Edit:
    """The edit that adds `waiver` to `holder`, which is at `pointer`."""
    if waiver.rule not in RULES or not RULES[waiver.rule].waivable:
        raise BadInput(Message("Invalid MCP cannot be waived."))
    if not waiver.reason.strip():
        raise BadInput(Message("A waiver needs a reason."))
    place = {} if waiver.pointer is None else {"pointer": waiver.pointer}
    entry = {"rule": waiver.rule, **place, "reason": waiver.reason.strip()}
    return _replacing(holder, pointer, [*_others(holder, waiver), entry])


def withdraw_waiver(holder: JsonObject, pointer: str, waiver: Waiver) -> Edit:
    return _replacing(holder, pointer, _others(holder, waiver))


def _others(holder: JsonObject, waiver: Waiver) -> list[JsonObject]:
    return [
        entry
        for entry in as_list(holder.get("waivers"))
        if (as_object(entry).get("rule"), as_object(entry).get("pointer"))
        != (waiver.rule, waiver.pointer)
    ]


def _replacing(holder: JsonObject, pointer: str, entries: list[JsonObject]) -> Edit:
    return [Put(f"{pointer}/waivers", entries or ABSENT, holder.get("waivers", ABSENT))]
