"""Use cases about what comes back: the convention across all tools, and the size of each answer."""

from app.contract.tool import Contract
from app.responses import convention, formats
from app.rubric.subject import Setting, Subject
from app.services import editing
from app.services.access import Access
from app.services.editing import Saved
from app.spec import pointers, renames
from app.spec.edits import HEADER, Edit
from app.spec.errors import BadInput
from app.spec.jsontext import JsonObject
from app.spec.message import Message, Say
from app.store import tools


def contract(access: Access, tool_id: str) -> Contract:
    with access.database.reading() as session:
        tool = tools.tool_of(tools.get(session, access.id, tool_id))
    return Setting.of(access.header).contract(tool.definition, tool.notes)


def applying_convention(document: JsonObject, setting: Setting, say: Say) -> Edit:
    tool = Subject(document["definition"], document["notes"], setting)
    if setting.convention is None:
        raise BadInput(Message("The tools share no response convention yet."))
    if tool.shape_faults or tool.output.faults:
        raise BadInput(Message("Mend the errors in this tool first."))
    return convention.applying(document, setting.convention, tool.is_listing, say)


def rename_role(access: Access, role: str, name: str) -> Saved:
    """In the convention, the instructions, and every tool that has the field."""
    with access.drafting() as draft:
        old, edit = convention.renaming(draft.header.fields, role, name)
        undo = []
        for row in tools.rows(draft.session, access.id) if role in convention.SUCCESS else ():
            document = tools.tool_of(row).document
            field = pointers.child(f"{formats.schema_pointer(document)}/properties", old)
            if isinstance(pointers.find(document, field), dict):
                step = renames.rename(document, field, name)
                undo += editing.save(draft, row.id, editing.exactly(step)).undo
        saved = editing.save(draft, HEADER, editing.exactly(edit))
    return Saved(saved.edit, saved.document, saved.undo + undo)
