"""Commands that say what a tool calls, and how."""

from typing import Literal

from toolstudio.design.bindings import edits
from toolstudio.design.bindings.curl_command import read_curl
from toolstudio.design.bindings.from_curl import bind_to_request
from toolstudio.design.edits import Edit, Put, TargetRemoved
from toolstudio.design.tool import Tool
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import Binding, SchemeKind
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject
from toolstudio.services.toolsets.commands.base import Command, CommandContext, DestructiveCommand


class Bind(Command):
    action: Literal["bind", "bind-server"] = "bind"
    # A `curl` command to take the request from. Without one, the form starts nearly empty.
    curl: str | None = None

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        if Tool.from_document(document).notes.has_target:
            raise Conflict(Message("This tool has a binding already."))
        if self.action == "bind-server":
            return edits.bind_to_server(document)
        if self.curl is None:
            return edits.bind_by_hand(document)
        return bind_to_request(document, read_curl(self.curl))


class Unbind(DestructiveCommand):
    action: Literal["unbind"] = "unbind"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        self.require_seen(document)
        return edits.bind(document, Binding())


class SetScheme(DestructiveCommand):
    action: Literal["scheme"] = "scheme"
    value: SchemeKind | Literal[""]

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        self.require_seen(document)
        return edits.set_scheme(document, self.value or None)


class PlaceArguments(Command):
    action: Literal["place"] = "place"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return edits.place_arguments(document)


class PinArgument(DestructiveCommand):
    """`pointer` is the argument's, in the input schema."""

    action: Literal["pin"] = "pin"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        self.require_seen(document)
        return edits.pin_argument(document, pointers.last_key(self.pointer))


class AddPin(Command):
    action: Literal["new-pin"] = "new-pin"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return edits.add_pin(document)


class RemovePin(DestructiveCommand):
    action: Literal["unpin"] = "unpin"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        if (pin := pointers.find(document, self.pointer)) is ABSENT:
            raise TargetRemoved
        self.require_seen(document)
        return [Put(self.pointer, ABSENT, pin)]
