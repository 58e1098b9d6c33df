"""Makes the schemas of an OpenAPI document stand alone, each with the components that it uses."""

from collections import deque
from collections.abc import Collection
from copy import deepcopy
from itertools import islice

from toolstudio.design.naming import unused_name
from toolstudio.formats.openapi.subtypes import subtype_unions
from toolstudio.formats.schema_upgrade import upgrade_schema
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    compact,
)
from toolstudio.schema.resolver import all_parts, follow_refs, ref_pointer, ref_to
from toolstudio.schema.walk import walk

_MOST_PARTS = 50
_LEFT_OUT = Message("A `$ref` leads to another file or to nothing, so its target was left out.")
_ANY_VALUE = Message("A `$ref` leads to another file or to nothing, so it allows any value.")
_CUT = Message("It uses too many shared types, so the furthest allow any value.")


class Components:
    def __init__(self, document: JsonObject, notices: Notices, room: int) -> None:
        """`room` is how many characters of shared types one schema may take along."""
        self._document, self._notices, self._room = document, notices, room
        # The union of a schema's subtypes is shared like a component, at a pointer of its own.
        self._unions = {_union_of(at): each for at, each in subtype_unions(document).items()}
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        # The hidden fields of inherited schemas, by id. Each schema is kept so that its id lasts.
        self._hidden: dict[tuple[int, str], tuple[JsonObject, set[str]]] = {}
        # By pointer and hidden keyword: a component's schema, what it refers to, and its size.
        self._converted: dict[tuple[str, str], tuple[JsonObject, list[str], int]] = {}

    def resolved(self, value: Json, place: str) -> JsonObject:
        """Returns a parameter, response or the like with the `$ref` at its top followed."""
        members = self.followed(as_object(value))
        if "$ref" in members:
            self._notices.add(_LEFT_OUT, f"{place}: {members['$ref']}")
        return {key: member for key, member in members.items() if key != "$ref"}

    def followed(self, schema: JsonObject) -> JsonObject:
        """Returns what a schema's `$ref` leads to, unless that stands for any of its subtypes."""
        has_subtypes = _union_of(ref_pointer(schema) or "") in self._unions
        return schema if has_subtypes else follow_refs(self._document, schema)

    def is_object(self, schema: JsonObject) -> bool:
        """Whether a schema describes an object, directly or by inheriting through `allOf`."""
        return any(
            part.get("type", "object" if "properties" in part else None) == "object"
            for part in self._all_parts(schema)
        )

    def _all_parts(self, schema: JsonObject) -> list[JsonObject]:
        """Returns the schema and those that its `$ref`s and `allOf`s add to it."""
        return list(islice(all_parts(self._document, schema), _MOST_PARTS))

    def standalone(
        self, schema: JsonObject, hidden: str, place: str, kept: Collection[str] = ()
    ) -> JsonObject:
        """Returns the schema with the components that it uses copied into `$defs`.

        Fields marked with the keyword `hidden` are dropped: `readOnly` in an input, and `writeOnly`
        in an output. The top-level fields named in `kept` stay, whatever their mark.
        """
        root, uses = self._convert(schema, hidden, place, kept)
        pending, shared, room = deque(uses), {}, self._room
        while pending:
            if (name := self._names[pointer := pending.popleft()]) in shared:
                continue
            component, uses, size = self._convert_component(pointer, hidden)
            if size > room:
                self._notices.add(_CUT, place)
                component, uses, size = {}, [], 0
            shared[name], room = component, room - size
            pending += uses
        # Copied, since edits change a document in place and many tools share a component.
        return root | {"$defs": as_object(root.get("$defs")) | deepcopy(shared)} if shared else root

    def _existing_ref(self, members: JsonObject) -> str | None:
        pointer = ref_pointer(members)
        return pointer if pointer and pointers.find(self._document, pointer) is not ABSENT else None

    def _convert_component(self, pointer: str, hidden: str) -> tuple[JsonObject, list[str], int]:
        if (pointer, hidden) not in self._converted:
            schema, uses = self._convert(
                self._source(pointer, hidden), hidden, self._names[pointer]
            )
            self._converted[pointer, hidden] = schema, uses, len(compact(schema))
        return self._converted[pointer, hidden]

    def _source(self, pointer: str, hidden: str) -> JsonObject:
        if pointer not in self._unions:
            return as_object(pointers.find(self._document, pointer))
        # An API may answer with a subtype that its document does not list.
        base = [{"allOf": [{"$ref": ref_to(pointers.parent(pointer))}]}] * (hidden == "writeOnly")
        return {"anyOf": self._unions[pointer] + base}

    def _convert(
        self, source: JsonObject, hidden: str, place: str, kept: Collection[str] = ()
    ) -> tuple[JsonObject, list[str]]:
        schema, uses = upgrade_schema(source, self._notices, place), []
        for node in walk(schema):
            self._drop_hidden(node.schema, hidden, place, () if node.parent else kept)
        for node in (node for node in walk(schema) if "$ref" in node.schema):
            if pointer := self._existing_ref(node.schema):
                # A subtype inherits from the schema itself, and not from the union.
                if node.keyword != "allOf" and _union_of(pointer) in self._unions:
                    pointer = _union_of(pointer)
                node.schema["$ref"] = ref_to(
                    pointers.child("/$defs", self._definition_name(pointer))
                )
                uses.append(pointer)
            else:
                self._notices.add(_ANY_VALUE, f"{place}: {node.schema.pop('$ref')}")
        return schema, uses

    def _definition_name(self, pointer: str) -> str:
        if pointer not in self._names:
            name = (
                f"Any{_name_at(pointers.parent(pointer))}"
                if pointer in self._unions
                else _name_at(pointer)
            )
            self._names[pointer] = unused_name(name, self._taken)
            self._taken.add(self._names[pointer])
        return self._names[pointer]

    def _hidden_names(self, schema: JsonObject, hidden: str) -> set[str]:
        return {
            name
            for name, field in as_object(schema.get("properties")).items()
            if any(part.get(hidden) is True for part in self._all_parts(as_object(field)))
        }

    def _drop_hidden(
        self, schema: JsonObject, hidden: str, place: str, kept: Collection[str]
    ) -> None:
        own, *inherited = self._all_parts(schema)
        names = self._hidden_names(own, hidden)
        for part in inherited:
            if (id(part), hidden) not in self._hidden:
                self._hidden[id(part), hidden] = part, self._hidden_names(part, hidden)
            names |= self._hidden[id(part), hidden][1]
        names -= {*kept}
        for name in sorted(names & as_object(schema.get("properties")).keys()):
            del schema["properties"][name]
            self._notices.add(
                Message("A field marked `{key}` was left out.", key=hidden), f"{place}.{name}"
            )
        # One part may require what another declares.
        for part in (schema, *map(as_object, as_list(schema.get("allOf")))):
            if names and isinstance(part.get("required"), list):
                part["required"] = [name for name in part["required"] if as_text(name) not in names]


def _union_of(pointer: str) -> str:
    return f"{pointer}/discriminator"


def _name_at(pointer: str) -> str:
    """A reference may point into a component, where a last key such as `0` says nothing."""
    keys = pointers.keys(pointer)
    return "_".join(keys[2:]) if keys[0] == "components" and len(keys) > 2 else keys[-1]
