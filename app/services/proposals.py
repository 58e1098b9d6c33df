"""Changes that the studio works out and shows. Nothing is stored until someone accepts them."""

from contextlib import suppress
from dataclasses import dataclass, replace

from app.changes.text import line_changes
from app.rubric import fixes, references, waivers
from app.rubric.rule import Fix
from app.rubric.subject import Setting
from app.services import toolsets as toolset_service
from app.services.access import Access
from app.services.analysis import open_tool
from app.services.responses import applying_convention
from app.spec import edits
from app.spec.design import Design, Tool
from app.spec.edits import HEADER, Changes, Edit
from app.spec.errors import BadInput, Conflict
from app.spec.jsontext import JsonObject
from app.spec.message import Message, Say


@dataclass(frozen=True)
class Proposal:
    changes: Changes
    # The name of each tool that would change, and the lines of its diff.
    previews: list[tuple[str, list[str]]]


def fix(access: Access, tool_id: str, rule: str, pointer: str) -> tuple[Fix, Proposal]:
    opened = open_tool(access, tool_id)
    toolset, tool = opened.toolset, opened.tool
    for finding in toolset.report.findings(opened.position):
        is_meant = (finding.rule.id, finding.pointer) == (rule, pointer)
        fix = finding.rule.fix
        if is_meant and fix and (edit := fixes.edit_for(tool, finding, toolset.names)):
            if errors := fixes.errors_added(tool, edit, toolset.header.clients):
                details = [error.message for error in errors]
                raise Conflict(
                    Message("That fix would break the tool for a target client:"), details
                )
            worded = replace(fix, label=fix.label.filled(finding.values))
            return worded, _proposal(Design(toolset.header, [tool]), {tool_id: edit})
    raise Conflict(Message("That finding is no longer there."))


def all_safe_fixes(access: Access) -> Proposal:
    design = toolset_service.load(access)
    granted, clients = waivers.read(design.header.fields), design.header.clients
    return _proposal(design, {t.id: fixes.all_safe(t, clients, granted) for t in design.tools})


def convention_everywhere(access: Access, say: Say) -> Proposal:
    """Tools with errors of their own are left as they are."""
    design, found = toolset_service.load(access), {}
    for tool in design.tools:
        with suppress(BadInput):
            found[tool.id] = applying_convention(tool.document, Setting.of(design.header), say)
    return _proposal(design, found)


def mention_updates(access: Access, old: str, new: str, only: str | None) -> Proposal:
    """For a tool's name, everywhere. For a parameter's, `only` in its own tool."""
    design = toolset_service.load(access, [only] if only else [])
    found = {tool.id: references.in_tool(tool, old, new) for tool in design.tools}
    if not only:
        found[HEADER] = references.in_text("/instructions", design.header.instructions, old, new)
    return _proposal(design, found)


def _proposal(design: Design, found: dict[str, Edit]) -> Proposal:
    by_id: dict[str, Tool] = {tool.id: tool for tool in design.tools}
    changes = [(owner, edit) for owner, edit in found.items() if edit]
    previews = [
        (by_id[owner].name, _diff(by_id[owner].document, edit))
        if owner != HEADER
        else (design.header.name, _diff(design.header.fields, edit))
        for owner, edit in changes
    ]
    return Proposal(changes, previews)


def _diff(document: JsonObject, edit: Edit) -> list[str]:
    return line_changes(document, edits.apply(document, edit)[0])
