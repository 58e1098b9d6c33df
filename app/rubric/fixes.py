"""Applies the mechanical mends that rules offer."""

from collections.abc import Container

from app.rubric import waivers
from app.rubric.analysis import run_rules
from app.rubric.rule import Finding
from app.rubric.subject import Subject
from app.rubric.waivers import Waiver
from app.spec import edits
from app.spec.design import Tool
from app.spec.edits import Edit
from app.spec.errors import StudioError


def edit_for(tool: Tool, finding: Finding, tool_names: Container[str] = ()) -> Edit:
    """Empty when this finding has no mechanical mend."""
    takes_a_used_name = (
        finding.pointer == "/name" and finding.values.get("suggestion") in tool_names
    )
    if finding.rule.fix is None or takes_a_used_name:
        return []
    try:
        return finding.rule.fix.build(tool.document, finding)
    except StudioError:
        # In a draft, what surrounds the finding may be too broken to build on.
        return []


def all_safe(tool: Tool, clients: tuple[str, ...], granted: tuple[Waiver, ...]) -> Edit:
    """Every fix that changes neither what callers may send nor what the tool claims to be."""
    granted += waivers.read(tool.notes)
    combined: Edit = []
    for _, finding in list(run_rules(Subject(tool.definition), clients)):
        is_safe = finding.rule.fix is not None and finding.rule.fix.caution is None
        if is_safe and not waivers.covering(finding, granted) and (edit := edit_for(tool, finding)):
            document, _ = edits.apply(tool.document, edit)
            tool = Tool(document["definition"], document["notes"], tool.id)
            combined += edit
    return combined
