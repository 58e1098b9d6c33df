"""A waiver gives a finding's points back, for a stated reason.

A tool's notes hold waivers of one finding or of one rule. A toolset's settings hold waivers of a
rule for all its tools.
"""

from collections.abc import Sequence

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.design.edits import Edit, Put
from toolstudio.design.notes import ToolNotes, Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT


def in_effect(holder: ToolNotes | ToolsetSettings) -> tuple[Waiver, ...]:
    """A waiver without a reason, or of invalid MCP, has no effect."""
    return tuple(each for each in holder.waivers if each.reason and _is_waivable(each.rule))


def waiver_for(finding: Finding, waivers: Sequence[Waiver]) -> Waiver | None:
    own = (waiver for waiver in waivers if waiver.rule == finding.rule.id)
    return next((waiver for waiver in own if _covers(waiver, finding.pointer)), None)


def grant_waivers(holder: ToolNotes | ToolsetSettings, granted: Sequence[Waiver]) -> Edit:
    if not all(_is_waivable(waiver.rule) for waiver in granted):
        raise BadInput(Message("Invalid MCP cannot be waived."))
    if not all(waiver.reason for waiver in granted):
        raise BadInput(Message("A waiver needs a reason."))
    return _replace_waivers(holder, [*_others(holder, granted), *dict.fromkeys(granted)])


def withdraw_waiver(holder: ToolNotes | ToolsetSettings, waiver: Waiver) -> Edit:
    return _replace_waivers(holder, _others(holder, [waiver]))


def _covers(waiver: Waiver, pointer: str) -> bool:
    """A field that may be null is wrapped in a union, but is still the field that was waived."""
    return waiver.pointer is None or waiver.pointer.replace("/anyOf/0", "") == pointer.replace(
        "/anyOf/0", ""
    )


def _is_waivable(rule_id: str) -> bool:
    return rule_id in RULES and RULES[rule_id].waivable


def _others(holder: ToolNotes | ToolsetSettings, waivers: Sequence[Waiver]) -> list[Waiver]:
    subjects = {(waiver.rule, waiver.pointer) for waiver in waivers}
    return [other for other in holder.waivers if (other.rule, other.pointer) not in subjects]


def _replace_waivers(holder: ToolNotes | ToolsetSettings, waivers: list[Waiver]) -> Edit:
    member, stored = type(holder).waivers, [waiver.stored for waiver in waivers]
    return [Put(member.pointer, stored or ABSENT, holder.stored.get(member.key, ABSENT))]
