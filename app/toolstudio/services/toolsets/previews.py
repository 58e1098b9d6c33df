"""Changes that the studio works out and shows. Nothing is stored until someone accepts them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from toolstudio.analysis.diff.text import line_changes
from toolstudio.analysis.rubric import fixes
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.rule import Fix
from toolstudio.bulk.language import in_language_of
from toolstudio.design import edits
from toolstudio.design.edits import TOOLSET, Changes, Edit
from toolstudio.design.references.mentions import follow_in_settings, mention_edits
from toolstudio.design.responses.roles import RoleMapping
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput, Conflict
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.analysis_cache import analyse_cached
from toolstudio.services.toolsets.responses import apply_convention
from toolstudio.services.toolsets.scoring import open_tool


@dataclass(frozen=True)
class EditPreview:
    changes: Changes
    # The name of each tool that would change, and the lines of its diff.
    previews: list[tuple[str, list[str]]]


def fix(access: Access, tool_id: str, rule: str, pointer: str) -> tuple[Fix, EditPreview]:
    opened = open_tool(access, tool_id)
    toolset, tool = opened.toolset, opened.tool
    for finding in toolset.report.findings(opened.position):
        is_meant = (finding.rule.id, finding.pointer) == (rule, pointer)
        fix = finding.rule.fix
        if is_meant and fix and (edit := fixes.settings_edit_for(toolset.settings, finding)):
            return fix, _preview(Design(toolset.settings, []), {TOOLSET: edit})
        if is_meant and fix and (edit := fixes.edit_for(tool, finding, toolset.names)):
            mended = Tool.from_document(edits.apply(tool.document, edit)[0])
            options = AnalysisOptions.of(toolset.settings)
            sides = (each.findings for each in analyse_cached([tool, mended], options))
            if errors := fixes.errors_added(*sides):
                details = [error.message for error in errors]
                raise Conflict(
                    Message("That fix would break the tool for a target client:"), details
                )
            worded = replace(fix, label=fix.label.with_values(finding.values))
            return worded, _preview(Design(toolset.settings, [tool]), {tool_id: edit})
    raise Conflict(Message("That finding is no longer there."))


@dataclass(frozen=True)
class ConventionPreview:
    edits: EditPreview
    # By tool id.
    mappings: dict[str, RoleMapping]
    # The names of the tools that are left as they are, because they have errors of their own.
    skipped: list[str]


def convention(
    access: Access, only: str, corrections: Mapping[str, Mapping[str, str]], translate: Translate
) -> ConventionPreview:
    """For the tool with the id `only`, or for all. `corrections` are by tool id, then by role."""
    design = toolsets.load(access)
    translate = in_language_of(design.tools) or translate
    options, found, mappings, skipped = AnalysisOptions.of(design.settings), {}, {}, []
    for tool in (each for each in design.tools if only in ("", each.id)):
        try:
            found[tool.id], mappings[tool.id] = apply_convention(
                tool.document,
                options,
                in_language_of([tool]) or translate,
                corrections.get(tool.id, {}),
            )
        except BadInput:
            if only:
                raise
            skipped.append(tool.name)
    found[TOOLSET] = follow_in_settings(design, found)
    return ConventionPreview(_preview(design, found), mappings, skipped)


def mention_updates(access: Access) -> EditPreview:
    """Replaces every former name of a tool or a field, wherever prose still mentions it."""
    design = toolsets.load(access)
    return _preview(design, mention_edits(design))


def _preview(design: Design, found: dict[str, Edit]) -> EditPreview:
    by_id: dict[str, Tool] = {tool.id: tool for tool in design.tools}
    changes = [(owner, edit) for owner, edit in found.items() if edit]
    previews = [
        (by_id[owner].name, _diff(by_id[owner].document, edit))
        if owner != TOOLSET
        else (design.settings.name, _diff(design.settings.stored, edit))
        for owner, edit in changes
    ]
    return EditPreview(changes, previews)


def _diff(document: JsonObject, edit: Edit) -> list[str]:
    return line_changes(document, edits.apply(document, edit)[0])
