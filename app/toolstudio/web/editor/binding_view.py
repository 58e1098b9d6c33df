"""What the API tab shows of a tool's binding."""

from typing import NamedTuple

from toolstudio.design.bindings.cases import OF_EACH_CASE
from toolstudio.design.bindings.gaps import argument_names, unplaced_arguments
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import (
    BASE64,
    Binding,
    Location,
    Pin,
    Scheme,
    SchemeKind,
    own_key,
    variable_for,
)
from toolstudio.runtime.contract import Contract
from toolstudio.schema import pointers
from toolstudio.schema.walk import walk

_MOST_SOURCES = 200
_LOCATIONS = {
    Location.QUERY: Message("Query"),
    Location.PATH: Message("Path"),
    Location.HEADER: Message("Header"),
    Location.COOKIE: Message("Cookie"),
    Location.BODY: Message("Body"),
}
_STYLES = {
    "": Message("Usual style"),
    **{
        name: Message("{name}", name=name)
        for name in ("spaceDelimited", "pipeDelimited", "deepObject", "label", "matrix", "json")
    },
    BASE64: Message("File in base64"),
}
_EXPLOSIONS = {"": Message("Usual lists"), "true": Message("Repeated"), "false": Message("Joined")}
_SCHEME_KINDS = {
    "": Message("None"),
    SchemeKind.BEARER: Message("Bearer token"),
    SchemeKind.API_KEY: Message("API key"),
    SchemeKind.BASIC: Message("User name and password"),
    SchemeKind.CLIENT_CREDENTIALS: Message("OAuth client credentials"),
}


class ArgumentRow(NamedTuple):
    name: str
    # The pointers of its place in the binding, and of its field in the input schema.
    place: str
    field: str


class PinRow(NamedTuple):
    pointer: str
    # How the value's control reads what is typed.
    codec: str


class SchemeRow(NamedTuple):
    pointer: str
    variable: str
    scheme: Scheme


class SourceRow(NamedTuple):
    label: str
    pointer: str
    implied: str


class CaseRow(NamedTuple):
    pointer: str
    # The pointers of its own places, by the argument's name.
    arguments: list[ArgumentRow]
    pins: list[PinRow]
    # The keys of its other members, which are edited as JSON.
    others: list[str]


class BindingView:
    methods = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD")
    locations, styles, explosions, scheme_kinds = _LOCATIONS, _STYLES, _EXPLOSIONS, _SCHEME_KINDS

    def __init__(self, tool: Tool, contract: Contract) -> None:
        self._tool, self._contract = tool, contract
        self.is_bound, self._binding = bool(tool.notes.binding), tool.notes.draft_binding
        self.unplaced = unplaced_arguments(tool)
        self.is_bound_to_server = tool.notes.has_target and not self.is_bound

    @property
    def cases(self) -> list[CaseRow]:
        with_controls = (*OF_EACH_CASE, Binding.arguments.key, Binding.pinned.key)
        return [
            CaseRow(
                at := pointers.child(Binding.cases.pointer, position),
                self._argument_rows(Binding(case), at),
                _pin_rows(Binding(case), at),
                [key for key in case if key not in with_controls],
            )
            for position, case in enumerate(self._binding.cases)
        ]

    @property
    def arguments(self) -> list[ArgumentRow]:
        return self._argument_rows(self._binding, Binding.POINTER)

    def _argument_rows(self, binding: Binding, at: str) -> list[ArgumentRow]:
        places = binding.arguments
        return [
            ArgumentRow(
                name,
                pointers.child(f"{at}/{Binding.arguments.key}", name),
                pointers.child(f"{INPUT_SCHEMA}/properties", name),
            )
            for name in argument_names(self._tool)
            if name in places
        ]

    @property
    def served_arguments(self) -> list[ArgumentRow]:
        return [
            ArgumentRow(name, pointers.child(Binding.names.pointer, at), INPUT_SCHEMA + at)
            for name in argument_names(self._tool)
            if name != self._binding.switch and (at := pointers.child("/properties", name))
        ]

    @property
    def renamed_fields(self) -> list[SourceRow]:
        return [
            SourceRow(
                name := pointers.last_key(at), pointers.child(Binding.names.pointer, at), name
            )
            for at in self._binding.names
            if pointers.parent(at) != "/properties"
        ]

    @property
    def pins(self) -> list[PinRow]:
        return _pin_rows(self._binding, Binding.POINTER)

    @property
    def scheme_kind(self) -> str:
        return next((row.scheme.kind for row in self.schemes), "")

    @property
    def schemes(self) -> list[SchemeRow]:
        return [
            SchemeRow(
                pointers.child(f"{Binding.security.pointer}/{n}", name), variable_for(name), it
            )
            for n, option in enumerate(self._binding.security)
            for name, it in option.items()
        ]

    @property
    def sources(self) -> list[SourceRow]:
        """A result too large to list here is too large for a model, and should be shaped."""
        fields = [node for node in walk(self._contract.schema) if node.is_field]
        return [
            SourceRow(
                node.label,
                pointers.child(Binding.sources.pointer, node.pointer),
                own_key(node.name),
            )
            for node in fields[:_MOST_SOURCES]
        ]


def _pin_rows(binding: Binding, at: str) -> list[PinRow]:
    return [
        PinRow(f"{at}/{Binding.pinned.key}/{position}", "text" if _is_text(pin) else "json")
        for position, pin in enumerate(binding.pinned)
    ]


def _is_text(pin: Pin) -> bool:
    """Only a body and a tool's arguments have types.

    Read as JSON, a header's version `1.10` would be sent as `1.1`.
    """
    return pin.location not in (Location.BODY, None) and isinstance(pin.value, str | None)
