"""Takes one revision's changes back, and keeps those that were made since."""

from toolstudio.design.merge.settings import merge_settings
from toolstudio.design.merge.values import ValueMerger, Versions
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.design.validity import repeated_names
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, Json


def reverted(draft: Design, before: Design, after: Design) -> Design:
    """This is a merge in which the revision is the base, and what came before it is the file."""
    designs = Versions(after, draft, before)
    documents = designs.map(lambda design: {tool.id: tool.document for tool in design.tools})
    is_in_order = [*documents.ours] == [*documents.base]
    order = documents.theirs if is_in_order else documents.ours | documents.theirs
    merged = {
        tool_id: ValueMerger(_refuse).merge(documents.at(tool_id))
        for tool_id in order | documents.ours
    }
    tools = [Tool.from_document(it, tool_id) for tool_id, it in merged.items() if it is not ABSENT]
    design = Design(merge_settings(designs.map(lambda it: it.settings), _refuse), tools)
    if len(repeated_names(design)) > max(len(repeated_names(it)) for it in (draft, before)):
        _refuse()
    return design


def _refuse(*_: object) -> Json:
    raise Conflict(Message("That step was not taken, because what it changes is different now."))
