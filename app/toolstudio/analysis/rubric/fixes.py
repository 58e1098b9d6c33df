"""Applies the mechanical mends that rules offer."""

from collections import Counter
from collections.abc import Container
from copy import deepcopy

from toolstudio.analysis.rubric import waivers
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.tool_analysis import run_rules
from toolstudio.clients.client import Severity
from toolstudio.design import edits
from toolstudio.design.edits import Edit
from toolstudio.design.notes import Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import StudioError


def edit_for(tool: Tool, finding: Finding, tool_names: Container[str] = ()) -> Edit:
    """Empty when this finding has no mechanical mend."""
    takes_a_used_name = (
        finding.pointer == "/name" and finding.values.get("suggestion") in tool_names
    )
    if finding.rule.fix is None or finding.rule.fix.edits_settings or takes_a_used_name:
        return []
    try:
        return finding.rule.fix.build(tool.document, finding)
    except StudioError:
        # In a draft, what surrounds the finding may be too broken to build on.
        return []


def settings_edit_for(settings: ToolsetSettings, finding: Finding) -> Edit:
    """Empty unless this finding is mended in the toolset's settings."""
    fix = finding.rule.fix
    return fix.build(settings.stored, finding) if fix and fix.edits_settings else []


def errors_added(tool: Tool, edit: Edit, clients: tuple[str, ...]) -> list[Finding]:
    """Clients want opposite things, so what mends a tool for one may break it for another."""
    before, after = (_errors(each, clients) for each in (tool, _edited(tool, edit)))
    rules_before, rules_after = (Counter(f.rule for f in errors) for errors in (before, after))
    return [error for error in after if rules_after[error.rule] > rules_before[error.rule]]


def all_safe(tool: Tool, clients: tuple[str, ...], granted: tuple[Waiver, ...]) -> Edit:
    """Every fix that changes neither what callers may send nor what the tool claims to be."""
    granted += waivers.in_effect(tool.notes)
    mended, combined = deepcopy(tool), []
    for _, finding in run_rules(ToolContext(tool), clients):
        is_safe = finding.rule.fix is not None and finding.rule.fix.caution is None
        if is_safe and not waivers.waiver_for(finding, granted):
            edit = edit_for(mended, finding)
            edits.apply_in_place(mended.document, edit)
            combined += edit
    return [] if combined and errors_added(tool, combined, clients) else combined


def _edited(tool: Tool, edit: Edit) -> Tool:
    document, _ = edits.apply(tool.document, edit)
    return Tool.from_document(document, tool.id)


def _errors(tool: Tool, clients: tuple[str, ...]) -> list[Finding]:
    found = run_rules(ToolContext(tool), clients)
    return [finding for _, finding in found if finding.severity is Severity.ERROR]
