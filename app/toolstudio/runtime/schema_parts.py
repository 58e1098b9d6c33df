"""Follows a schema down along with a value, keeping track of where in the schema each part is."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object
from toolstudio.schema.resolver import direct_parts
from toolstudio.schema.validation import Validator


class SchemaPart:
    """All the schemas that may describe one value: through `$ref`, `allOf` and each option."""

    def __init__(self, root: JsonObject, starts: Iterable[str] = ("",)) -> None:
        self.root, self.starts = root, list(starts)

    @cached_property
    def schemas(self) -> dict[str, JsonObject]:
        found: dict[str, JsonObject] = {}
        pending = list(self.starts)
        for pointer in pending:
            if pointer not in found:
                schema = found[pointer] = as_object(pointers.find(self.root, pointer))
                pending += direct_parts(schema, pointer)
                for key in ("anyOf", "oneOf"):
                    pending += [
                        f"{pointer}/{key}/{n}" for n in range(len(as_list(schema.get(key))))
                    ]
        return found

    @cached_property
    def fields(self) -> dict[str, "SchemaPart"]:
        starts = defaultdict(list)
        for pointer, schema in self.schemas.items():
            for name in as_object(schema.get("properties")):
                starts[name].append(pointers.child(f"{pointer}/properties", name))
        return {name: SchemaPart(self.root, each) for name, each in starts.items()}

    @cached_property
    def items(self) -> "SchemaPart":
        return self._below("items")

    @cached_property
    def other_values(self) -> "SchemaPart":
        """What describes the values under keys that are no field."""
        return self._below("additionalProperties")

    @cached_property
    def takes_other_keys(self) -> bool:
        """An object that lists its fields has only those, unless it says otherwise."""
        said = [schema.get("additionalProperties") for schema in self.schemas.values()]
        has_patterns = any("patternProperties" in schema for schema in self.schemas.values())
        is_open = has_patterns or any(each is not None and each is not False for each in said)
        return is_open or not (self.fields or any(each is False for each in said))

    def takes_null(self, validator: Validator) -> bool:
        return any(validator.accepts(None, self.schemas[at]) for at in self.starts)

    def _below(self, keyword: str) -> "SchemaPart":
        holders = (pointer for pointer, schema in self.schemas.items() if keyword in schema)
        return SchemaPart(self.root, (f"{pointer}/{keyword}" for pointer in holders))
