"""What every editing command has in common."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    TypeAdapter,
    model_validator,
)

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.bulk.language import in_language_of
from toolstudio.db.draft import Draft
from toolstudio.db.tools import tool_of
from toolstudio.design import primitive_edits, schema_edits
from toolstudio.design.edits import TOOLSET, Changes, Edit
from toolstudio.design.fingerprints import fingerprint
from toolstudio.design.tool import Tool
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message, Translate
from toolstudio.runtime.contract import Contract
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject, compact
from toolstudio.services.toolsets import editing

_CHANGES = TypeAdapter(Changes)


def encode_changes(changes: Changes) -> str | None:
    return _CHANGES.dump_json(changes).decode() if changes else None


# Changes travel as text, because JavaScript would round large numbers and reorder numeric keys.
EncodedChanges = Annotated[
    Changes,
    BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value or []),
    PlainSerializer(encode_changes),
]


class CommandResult(BaseModel):
    # The changes that reverse the command. There are none if it changed nothing.
    undo: EncodedChanges = []
    # For a command that sets a text, the `base` of the next one on the same place.
    base: str = ""
    # The new fingerprint of each field around that text, by its old one.
    fingerprints: dict[str, str] = {}
    # For a name that was typed as a title, the name that the studio gave instead.
    suggested_name: str = ""


@dataclass(frozen=True)
class CommandContext:
    draft: Draft
    # A tool's id, or `TOOLSET` for the toolset's settings.
    owner: str
    # Into the language of whoever sends the command.
    translate: Translate

    @property
    def options(self) -> AnalysisOptions:
        return AnalysisOptions.of(self.draft.settings)

    @property
    def translate_for_tools(self) -> Translate:
        """For the texts that a model will read: in this tool's language, or else the toolset's."""
        own = [] if self.owner == TOOLSET else [tool_of(self.draft.row(self.owner))]
        return in_language_of(own) or in_language_of(self.draft.design().tools) or self.translate

    def contract(self, document: JsonObject) -> Contract:
        return self.options.contract(Tool.from_document(document))


class Command(BaseModel):
    """One change that a person or a program asks for. Its `action` says which kind it is."""

    model_config = ConfigDict(frozen=True)

    # A variant's pointer is only its position in a union. So a command inside one also says which
    # variant its sender saw at each of those pointers. The same goes for resources and prompts.
    variants: dict[str, str] = {}

    @model_validator(mode="after")
    def _can_be_stored(self) -> Self:
        """JSON can spell half of a surrogate pair, which UTF-8 cannot hold."""
        compact([value for _, value in self if isinstance(value, str | dict)]).encode()
        return self

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        """Works out the edit from the document as it is stored now."""
        raise NotImplementedError

    def run(self, context: CommandContext) -> CommandResult:
        return CommandResult(undo=self.save(context).undo)

    def save(self, context: CommandContext) -> editing.AppliedEdit:
        def build(document: JsonObject) -> Edit:
            if context.owner == TOOLSET:
                primitive_edits.require_in_place(document, self.variants)
                return primitive_edits.as_whole_entry(document, self.edit(document, context))
            schema_edits.require_variants(document, self.variants)
            return self.edit(document, context)

        return editing.save(context.draft, context.owner, build)


class DestructiveCommand(Command):
    """A command that can throw away text, so its sender must have seen all of that text."""

    pointer: str
    # The fingerprint of the place as its sender saw it.
    seen: str

    def require_seen(self, document: JsonObject) -> None:
        if fingerprint(document, self.pointer) != self.seen:
            raise Conflict(
                Message("Someone else has changed this. Look at it as it is now, then try again.")
            )
