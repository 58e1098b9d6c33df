"""Commands of the JSON view, which edits a whole definition as one text."""

from typing import Literal

from toolstudio.db import tools
from toolstudio.design import edits, limits
from toolstudio.design.edits import Edit, ValueChanged, put
from toolstudio.design.fingerprints import changed_fingerprints, fingerprint
from toolstudio.design.tool import finding_pointer
from toolstudio.errors import BadInput, Conflict, TooLarge
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, pretty
from toolstudio.services.toolsets import editing, unparsed
from toolstudio.services.toolsets.commands.base import (
    Command,
    CommandContext,
    CommandResult,
)
from toolstudio.services.toolsets.commands.texts import TextConflict


def json_base(parsed_text: str, member: Json = ABSENT) -> str:
    """Says what a view shows: the text that last parsed, and which unparsed text follows it."""
    mark = fingerprint({unparsed.KEY: member}, unparsed.POINTER)
    return f"{mark}\n{parsed_text}"


class JsonViewCommand(Command):
    # What `json_base` gave for the text that the view showed.
    base: str

    @property
    def parsed_text(self) -> str:
        return self.base.partition("\n")[2]

    def require_seen(self, document: JsonObject) -> None:
        """Unparsed text has no parts that could be merged, so any change to it is a conflict."""
        theirs = document.get(unparsed.KEY, ABSENT)
        if theirs is not ABSENT and json_base(self.parsed_text, theirs) != self.base:
            raise TextConflict(theirs[0], json_base(self.parsed_text, theirs))


class SetJson(JsonViewCommand):
    """Saves what differs from the base. Text that does not parse is kept aside, to be mended."""

    action: Literal["json"] = "json"
    text: str

    def run(self, context: CommandContext) -> CommandResult:
        try:
            definition = parse(self.text)
        except TooLarge:
            raise
        except BadInput:
            return self._keep_unparsed(context)
        limits.check_definition(definition)
        self._set_unparsed(context, ABSENT)
        difference = edits.edit_between(parse(self.parsed_text), definition, "/definition")
        try:
            applied = editing.save(
                context.draft, context.owner, editing.exactly(difference), may_share_name=True
            )
        except Conflict as conflict:
            raise self._conflict(conflict, context) from conflict
        # The view keeps the text as its author wrote it, without what others changed meanwhile.
        return CommandResult(
            undo=applied.undo,
            base=json_base(self.text),
            fingerprints=changed_fingerprints(applied.before, applied.after, "/definition"),
        )

    def _keep_unparsed(self, context: CommandContext) -> CommandResult:
        member = unparsed.unparsed_member(self.text, self.parsed_text)
        self._set_unparsed(context, member)
        return CommandResult(base=json_base(self.parsed_text, member))

    def _set_unparsed(self, context: CommandContext, member: Json) -> None:
        """This has no undo of its own, since the browser undoes typing that does not parse."""
        row = context.draft.row(context.owner)
        self.require_seen(unparsed.read(row))
        unparsed.write(context.draft, row.id, {} if member is ABSENT else {unparsed.KEY: member})

    def _conflict(self, conflict: Conflict, context: CommandContext) -> TextConflict:
        pointer = conflict.pointer if isinstance(conflict, ValueChanged) else "/definition"
        theirs = pointers.find(tools.tool_of(context.draft.row(context.owner)).document, pointer)
        # Only the place in dispute is brought up to date, so that their other changes stay.
        base = {"definition": parse(self.parsed_text)}
        rebased, _ = edits.apply(base, [put(base, pointer, theirs)])
        shown = f"{finding_pointer(pointer)}\n{'' if theirs is ABSENT else pretty(theirs)}"
        mark = self.base.removesuffix(self.parsed_text)
        return TextConflict(shown.strip(), mark + pretty(rebased["definition"]))


class DiscardUnparsed(JsonViewCommand):
    action: Literal["discard"] = "discard"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        self.require_seen(document)
        return [put(document, unparsed.POINTER, ABSENT)]
