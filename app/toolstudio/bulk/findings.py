"""Bulk edits that deal with findings: by their fixes, by one answer for all, or by waivers."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from toolstudio.analysis.rubric import fixes, waivers
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.analysis.work_list import Cause, PlacedFinding, causes, open_findings, wording_key
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.following import edited
from toolstudio.design import edits, schema_edits, text_codecs
from toolstudio.design.edits import TOOLSET, Edit
from toolstudio.design.notes import Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput, Conflict, NotFound
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, as_text

Answer = Literal["yes-no", "count", "text", "json-lines"]
_COUNTS = ("maximum", "maxItems", "maxLength", "minLength")
_NOTES = ("/notes/callers", "/notes/guards/", "/notes/justifications/")


class FixFindings(BulkEdit):
    action: Literal["fix"] = "fix"
    # Without any, all the rules whose fixes are safe.
    rules: tuple[str, ...] = ()

    def run(self, context: BulkContext) -> BulkResult:
        rules = [RULES[rule_id] for rule_id in self._checked_rule_ids()]
        found = [it for it in open_findings(context.report) if it.finding.rule in rules]
        changes = {TOOLSET: _settings_fix(context.design.settings, filter(_edits_settings, found))}
        notices = Notices()
        names = {tool.name for tool in context.design.tools}
        for position, own in _by_tool(it for it in found if not _edits_settings(it)).items():
            if position is not None:
                tool_id = context.design.tools[position].id
                changes[tool_id] = _harmless_fix(context, position, own, names, notices)
        fix = rules[0].fix if len(rules) == 1 else None
        if fix and "{" not in fix.label.text:
            title = fix.label
        else:
            title = Message("Fix these findings") if self.rules else Message("Fix all that is safe")
        return edited(title, context.design, changes, notices.messages())

    def _checked_rule_ids(self) -> list[str]:
        for rule_id in self.rules:
            if rule_id not in RULES:
                raise NotFound(Message("There is no rule `{rule}`.", rule=rule_id))
            if RULES[rule_id].fix is None:
                raise BadInput(Message("The rule `{rule}` has no fix.", rule=rule_id))
        return [*self.rules] or [it.id for it in RULES.values() if it.fix and not it.fix.caution]


def _edits_settings(placed: PlacedFinding) -> bool:
    return bool(placed.finding.rule.fix and placed.finding.rule.fix.edits_settings)


def _settings_fix(settings: ToolsetSettings, found: Iterable[PlacedFinding]) -> Edit:
    """Several tools may ask for the same thing, which is then done once."""
    combined: Edit = []
    for finding in {wording_key(each.finding): each.finding for each in found}.values():
        edit = fixes.settings_edit_for(settings, finding)
        settings = ToolsetSettings(edits.apply(settings.stored, edit)[0])
        combined += edit
    return combined


def _harmless_fix(
    context: BulkContext, position: int, findings: list[Finding], names: set[str], notices: Notices
) -> Edit:
    """Adds the tool's new name to `names`, so that no later fix gives another tool the same."""
    tool, before = context.design.tools[position], context.report.analyses[position]
    if not (edit := fixes.edit_for_all(tool, findings, names)):
        notices.add(Message("The fix does not fit here, so this needs an edit by hand."), tool.name)
        return []
    mended = Tool.from_document(edits.apply(tool.document, edit)[0])
    [after] = context.analyse(mended)
    if fixes.errors_added(before.findings, after.findings):
        notices.add(Message("Skipped, because the fix would break it for a client."), tool.name)
        return []
    for rule in dict.fromkeys(finding.rule for finding in findings):
        if rule.fix and rule.fix.caution:
            notices.add(rule.fix.caution)
    names.add(mended.name)
    return edit


class CauseEdit(BulkEdit):
    # The key of a row of the work list.
    cause: str

    def find_cause(self, context: BulkContext) -> Cause:
        for cause in causes(open_findings(context.report)):
            if cause.key == self.cause:
                return cause
        raise Conflict(Message("That finding is no longer there."))


class AnswerFindings(CauseEdit):
    """Gives the control that mends each finding the same value."""

    action: Literal["answer"] = "answer"
    text: str

    def run(self, context: BulkContext) -> BulkResult:
        cause = self.find_cause(context)
        if (kind := answer_kind(cause)) is None:
            raise BadInput(Message("These findings each need an answer of their own."))
        value = text_codecs.read("json" if kind == "yes-no" else kind, self.text.strip())
        if value is ABSENT or type(value) is not {"yes-no": bool, "count": int}.get(
            kind, type(value)
        ):
            raise BadInput(
                Message("`{field}` cannot have that value.", field=_last_key(cause.first))
            )
        changes: dict[str, Edit] = defaultdict(list)
        for position, own in _by_tool(cause.findings).items():
            tool = context.design.tools[position or 0]
            document = tool.document
            for place in dict.fromkeys(finding.control[0] for finding in own):
                edit = schema_edits.set_value(
                    document, place, value, pointers.find(document, place)
                )
                document, _ = edits.apply(document, edit)
                changes[tool.id] += edit
        return edited(
            Message("Give all the same answer"),
            context.design,
            changes,
            _overwritten(context, cause),
        )


def _overwritten(context: BulkContext, cause: Cause) -> list[Message]:
    """One name may mean different things, such as a notification's thread and a review's."""
    notices = Notices()
    for position, finding in cause.findings:
        tool = context.design.tools[position or 0]
        if text := as_text(pointers.find(tool.document, finding.control[0])):
            notices.add(Message("The answer replaces “{text}”.", text=text), tool.name)
    return notices.messages()


def answer_kind(cause: Cause) -> Answer | None:
    """Returns what kind of value mends all of a cause's findings at once, if one can."""
    place, action = cause.first.control
    key = _last_key(cause.first)
    if action or not cause.has_one_wording or len(cause.positions) < 2:
        return None
    if any(each.position is None or _last_key(each.finding) != key for each in cause.findings):
        return None
    if place.startswith("/definition/annotations/"):
        return "yes-no" if key.endswith("Hint") else None
    if place.startswith(_NOTES):
        return "text"
    if (
        "field" not in cause.first.values
        or pointers.last_key(pointers.parent(place)) == "properties"
    ):
        return None
    kinds: dict[str, Answer] = {"description": "text", "examples": "json-lines"}
    return "count" if key in _COUNTS else kinds.get(key)


def _last_key(finding: Finding) -> str:
    return pointers.last_key(finding.control[0])


class WaiveFindings(CauseEdit):
    """Each finding gets a waiver of its own, so that a later one of the same rule still shows."""

    action: Literal["waive"] = "waive"
    reason: str

    def run(self, context: BulkContext) -> BulkResult:
        design, changes = context.design, {}
        for position, own in _by_tool(self.find_cause(context).findings).items():
            granted = [Waiver.of(it.rule.id, self.reason, it.pointer) for it in own]
            if position is None:
                changes[TOOLSET] = waivers.grant_waivers(design.settings, granted)
            else:
                tool = design.tools[position]
                changes[tool.id] = waivers.grant_waivers(tool.notes, granted)
        return edited(Message("Waive these findings"), design, changes)


def _by_tool(findings: Iterable[PlacedFinding]) -> dict[int | None, list[Finding]]:
    by_position = defaultdict(list)
    for position, finding in findings:
        by_position[position].append(finding)
    return by_position
