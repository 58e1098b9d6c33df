"""Applies the mechanical mends that rules offer."""

from collections import Counter
from collections.abc import Container, Iterable

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.clients.client import Severity
from toolstudio.design import edits
from toolstudio.design.edits import Edit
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


def edit_for_all(tool: Tool, findings: Iterable[Finding], tool_names: Container[str] = ()) -> Edit:
    """Each fix is built on what those before it left."""
    mended, combined = Tool.from_document(edits.copy_of(tool.document), tool.id), []
    for finding in findings:
        edit = edit_for(mended, finding, tool_names)
        edits.apply_in_place(mended.document, edit)
        combined += edit
    return combined


def errors_added(before: Iterable[Finding], after: Iterable[Finding]) -> list[Finding]:
    """Clients want opposite things, so what mends a tool for one may break it for another."""
    old, new = ([f for f in each if f.severity is Severity.ERROR] for each in (before, after))
    more = Counter(error.rule for error in new) - Counter(error.rule for error in old)
    return [error for error in new if more[error.rule]]
