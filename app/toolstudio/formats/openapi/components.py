"""Makes the schemas of an OpenAPI document stand alone, each with the components that it uses."""

from collections import deque
from copy import deepcopy
from itertools import islice

from toolstudio.design.naming import unused_name
from toolstudio.formats.conversion import Notices
from toolstudio.formats.schema_upgrade import upgrade_schema
from toolstudio.i18n.message import Message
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
_UNRESOLVED = Message("A `$ref` leads out of the document or to nothing, so it allows any value.")
_CUT = Message("It uses too many shared types, so the furthest allow any value.")


class Components:
    def __init__(self, document: JsonObject, notices: Notices, room: int) -> None:
        """`room` is how many characters of shared types one schema may take along."""
        self._document, self._notices, self._room = document, notices, room
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        # The hidden fields of inherited schemas, by id. Each schema is kept so that its id lasts.
        self._hidden: dict[tuple[int, str], tuple[JsonObject, set[str]]] = {}
        # By pointer and hidden keyword: a component's schema, what it refers to, and its size.
        self._converted: dict[tuple[str, str], tuple[JsonObject, list[str], int]] = {}

    def resolved(self, value: Json, place: str) -> JsonObject:
        """Returns a parameter, body, response or schema with the `$ref` at its top followed."""
        members = follow_refs(self._document, as_object(value))
        if "$ref" in members:
            self._notices.add(_UNRESOLVED, place)
        return {key: member for key, member in members.items() if key != "$ref"}

    def is_object(self, schema: JsonObject) -> bool:
        """Whether a schema describes an object, directly or by inheriting through `allOf`."""
        return any(
            part.get("type", "object" if "properties" in part else None) == "object"
            for part in self._all_parts(schema)
        )

    def _all_parts(self, schema: JsonObject) -> list[JsonObject]:
        """Returns the schema and those that its `$ref`s and `allOf`s add to it."""
        return list(islice(all_parts(self._document, schema), _MOST_PARTS))

    def standalone(self, schema: JsonObject, hidden: str, place: str) -> JsonObject:
        """Returns the schema with the components that it uses copied into `$defs`.

        Fields marked with the keyword `hidden` are dropped: `readOnly` in an input, and `writeOnly`
        in an output.
        """
        root, uses = self._convert(schema, hidden, place)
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
            source = as_object(pointers.find(self._document, pointer))
            schema, uses = self._convert(source, hidden, self._names[pointer])
            self._converted[pointer, hidden] = schema, uses, len(compact(schema))
        return self._converted[pointer, hidden]

    def _convert(self, source: JsonObject, hidden: str, place: str) -> tuple[JsonObject, list[str]]:
        schema, uses = upgrade_schema(source, self._notices, place), []
        for node in walk(schema):
            self._drop_hidden(node.schema, hidden, place)
        for node in (node for node in walk(schema) if "$ref" in node.schema):
            if pointer := self._existing_ref(node.schema):
                node.schema["$ref"] = ref_to(
                    pointers.child("/$defs", self._definition_name(pointer))
                )
                uses.append(pointer)
            else:
                del node.schema["$ref"]
                self._notices.add(_UNRESOLVED, place)
        return schema, uses

    def _definition_name(self, pointer: str) -> str:
        if pointer not in self._names:
            self._names[pointer] = unused_name(pointers.last_key(pointer), self._taken)
            self._taken.add(self._names[pointer])
        return self._names[pointer]

    def _hidden_names(self, schema: JsonObject, hidden: str) -> set[str]:
        return {
            name
            for name, field in as_object(schema.get("properties")).items()
            if any(part.get(hidden) is True for part in self._all_parts(as_object(field)))
        }

    def _drop_hidden(self, schema: JsonObject, hidden: str, place: str) -> None:
        own, *inherited = self._all_parts(schema)
        names = self._hidden_names(own, hidden)
        for part in inherited:
            if (id(part), hidden) not in self._hidden:
                self._hidden[id(part), hidden] = part, self._hidden_names(part, hidden)
            names |= self._hidden[id(part), hidden][1]
        for name in sorted(names & as_object(schema.get("properties")).keys()):
            del schema["properties"][name]
            self._notices.add(
                Message("A field marked `{key}` was left out.", key=hidden), f"{place}.{name}"
            )
        # One part may require what another declares.
        for part in (schema, *map(as_object, as_list(schema.get("allOf")))):
            if names and isinstance(part.get("required"), list):
                part["required"] = [name for name in part["required"] if as_text(name) not in names]
