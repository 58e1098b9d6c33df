"""Changes as a program spells them: each sets, removes or renames what one pointer names."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict

from toolstudio.bulk.tools import set_values
from toolstudio.design import edits, renames
from toolstudio.design.edits import Edit
from toolstudio.design.tool import SCHEMA_POINTERS, schema_root
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject
from toolstudio.schema.walk import walk


class PointerChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pointer: str
    # A change has just one of these three. The value may be null.
    value: Any = None
    remove: bool = False
    rename: str = ""

    def edit(self, document: JsonObject) -> Edit:
        if ("value" in self.model_fields_set) + self.remove + bool(self.rename) != 1:
            message = Message("The change at `{pointer}` must set, remove or rename it: just one.")
            raise BadInput(message.with_values({"pointer": self.pointer}))
        if self.rename and not _is_field(document, self.pointer):
            raise BadInput(Message("There is no field at `{pointer}`.", pointer=self.pointer))
        if self.rename:
            return renames.rename(document, self.pointer, self.rename)
        if self.remove and _is_field(document, self.pointer):
            return renames.remove(document, self.pointer)
        return set_values(document, {self.pointer: ABSENT if self.remove else self.value})


def _is_field(document: JsonObject, pointer: str) -> bool:
    root = schema_root(pointer)
    nodes = walk(pointers.find(document, root), root) if root in SCHEMA_POINTERS else ()
    return any(node.is_field and node.pointer == pointer for node in nodes)


def edit_for(document: JsonObject, changes: Iterable[PointerChange]) -> Edit:
    """Each change works on what the one before it left."""
    combined: Edit = []
    for change in changes:
        edit = change.edit(document)
        document, _ = edits.apply(document, edit)
        combined += edit
    return combined
