"""Sets the hints of many tools."""

from typing import Literal

from pydantic import StrictBool

from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.following import edited
from toolstudio.design.responses import effects
from toolstudio.design.shape_faults import HINTS
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers

_STALE_REASON = Message("The reason that is noted for `{hint}` was given for its old value.")


class SetHints(BulkEdit):
    action: Literal["hints"] = "hints"
    # By a tool's id, and then by the hint's name. None removes a hint. Others stay as they are.
    hints: dict[str, dict[str, StrictBool | None]]

    def run(self, context: BulkContext) -> BulkResult:
        changes, notices = {}, Notices()
        for tool_id, hints in self.hints.items():
            tool = context.tool(tool_id)
            for hint, value in hints.items():
                if hint not in HINTS:
                    raise BadInput(Message("`{field}` cannot have that value.", field="hints"))
                old = pointers.find(tool.definition, f"/annotations/{hint}")
                if tool.notes.justifications.get(hint) and old is not value:
                    notices.add(_STALE_REASON.with_values({"hint": hint}), tool.name)
            changes[tool_id] = effects.set_hints(tool, hints)
        return edited(Message("Set hints"), context.design, changes, notices.messages())
