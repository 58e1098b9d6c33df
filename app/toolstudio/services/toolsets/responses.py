"""Use cases about what comes back: the convention across all tools, and the size of each answer."""

from collections.abc import Mapping

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.db import tools
from toolstudio.db.draft import Draft
from toolstudio.design.edits import TOOLSET, Changes, Edit
from toolstudio.design.responses import convention, result_format
from toolstudio.design.responses.roles import RoleMapping, map_roles
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import editing


def contract(access: Access, tool_id: str) -> Contract:
    with access.database.reading() as session:
        tool = tools.tool_of(tools.get(session, access.id, tool_id))
    return AnalysisOptions.of(access.settings).contract(tool)


def apply_convention(
    document: JsonObject,
    options: AnalysisOptions,
    translate: Translate,
    corrections: Mapping[str, str],
) -> tuple[Edit, RoleMapping]:
    """The edit, and which of the tool's fields it took for each of the convention's."""
    tool, names = ToolContext(Tool.from_document(document), options), options.convention
    if names is None:
        raise BadInput(Message("The tools share no response convention yet."))
    if tool.shape_faults or tool.output.faults:
        raise BadInput(Message("Mend the errors in this tool first."))
    designed = convention.with_result_schema(document, tool.is_listing)
    return (
        convention.apply_to_tool(document, names, tool.is_listing, translate, corrections),
        map_roles(designed, names, tool.is_listing, corrections),
    )


def switch_names(draft: Draft, language: str) -> Changes:
    """Gives every role its usual name in that language. Returns the undo."""
    undo: Changes = []
    for role, name in convention.usual_names(language).items():
        if getattr(draft.settings.convention, role, None) != name:
            undo = rename_role(draft, role, name) + undo
    return undo


def rename_role(draft: Draft, role: str, name: str) -> Changes:
    """Renames it in the settings and in each tool that has the convention. Returns the undo."""
    old, edit = convention.rename_role(draft.settings, role, name)
    changes, results = [(TOOLSET, edit)], (draft.settings.convention or Convention()).results
    for row in tools.rows(draft.session, draft.toolset.id) if role in convention.SUCCESS else ():
        document = tools.tool_of(row).document
        holder = f"{result_format.schema_pointer(document)}/properties"
        fields, field = as_object(pointers.find(document, holder)), pointers.child(holder, old)
        # In another tool the same name may mean something else, as `total` does in a cart.
        if results in fields and isinstance(fields.get(old), dict):
            changes.append((row.id, convention.rename_field(document, field, name)))
    return editing.replay(draft, changes)
