"""Use cases about what comes back: the convention across all tools, and the size of each answer."""

from toolstudio.analysis.rubric.context import AnalysisOptions, ToolContext
from toolstudio.db import tools
from toolstudio.db.draft import Draft
from toolstudio.design.edits import TOOLSET, Changes, Edit
from toolstudio.design.responses import convention, result_format
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.runtime.contract import Contract
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import editing


def contract(access: Access, tool_id: str) -> Contract:
    with access.database.reading() as session:
        tool = tools.tool_of(tools.get(session, access.id, tool_id))
    return AnalysisOptions.of(access.settings).contract(tool)


def apply_convention(document: JsonObject, options: AnalysisOptions, translate: Translate) -> Edit:
    tool = ToolContext(Tool.from_document(document), options)
    if options.convention is None:
        raise BadInput(Message("The tools share no response convention yet."))
    if tool.shape_faults or tool.output.faults:
        raise BadInput(Message("Mend the errors in this tool first."))
    return convention.apply_to_tool(document, options.convention, tool.is_listing, translate)


def rename_role(draft: Draft, role: str, name: str) -> Changes:
    """Renames it in the convention, the instructions and every tool. Returns the undo."""
    old, edit = convention.rename_role(draft.settings, role, name)
    changes = [(TOOLSET, edit)]
    for row in tools.rows(draft.session, draft.toolset.id) if role in convention.SUCCESS else ():
        document = tools.tool_of(row).document
        field = pointers.child(f"{result_format.schema_pointer(document)}/properties", old)
        if isinstance(pointers.find(document, field), dict):
            changes.append((row.id, convention.rename_field(document, field, name)))
    return editing.replay(draft, changes)
