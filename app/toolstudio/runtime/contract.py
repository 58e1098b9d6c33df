"""Works out from a tool's design all that it takes to serve it.

An export stores the outcome, so a generated server needs only `ServedTool`.
"""

from dataclasses import asdict

from toolstudio.runtime.binding import Binding
from toolstudio.runtime.listings import has_total_amount, is_beside_the_result
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.served_notes import ServedNotes, result_schema
from toolstudio.runtime.served_tool import ServedTool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object
from toolstudio.schema.resolver import all_parts, follow_refs
from toolstudio.schema.validation import Schema

# All that a server reads of a field's schema, when it fills in a result.
_SERVED_KEYWORDS = ("type", "format", "maxItems")


class Contract(ServedTool):
    def __init__(
        self, definition: Schema, notes: ServedNotes, convention: Convention | None, coerces: bool
    ) -> None:
        schema, is_text = result_schema(definition, notes)
        fields = _result_fields(schema) if schema else {}
        list_field = _main_list(fields, (convention or Convention()).results) if fields else None
        is_record = list_field and has_total_amount(str(definition.get("name")), fields)
        binding = notes.binding
        super().__init__(
            definition,
            notes.stored,
            convention,
            coerces,
            errors=notes.errors,
            is_restricted=bool(notes.callers),
            binding=binding,
            argument_names=_argument_names(as_object(definition.get("inputSchema"))),
            schema=schema,
            is_text=is_text,
            fields=fields,
            list_field=list_field,
            rows_field=None if is_record else list_field,
            pinned={} if binding else _constants(notes),
        )
        self.examples = notes.examples

    def worked_out(self) -> JsonObject:
        """Returns what `server.contracts` needs, beside the definition and the notes."""
        return {
            "errors": [asdict(case) for case in self.errors.values()],
            "is_restricted": self.is_restricted,
            "argument_names": self.argument_names,
            "is_text": self.is_text,
            "fields": {
                name: {key: field[key] for key in _SERVED_KEYWORDS if key in field}
                for name, field in self.fields.items()
            },
            "list_field": self.list_field,
            "rows_field": self.rows_field,
            "pinned": self.pinned,
        }


def _constants(notes: ServedNotes) -> JsonObject:
    """A handler knows an argument by the design's name for it, and not by another server's."""
    binding = Binding(as_object(notes.stored.get(ServedNotes.binding.key)))
    if not (pins := binding.stored and binding.all_pins):
        return {}
    own_names = {
        name: pointers.last_key(at)
        for at, name in binding.names.items()
        if pointers.parent(at) == "/properties"
    }
    # Where cases pin different values, the handler goes by the argument that picks a case.
    constants = (
        pin
        for pin in pins
        if not pin.variable and all(it.value == pin.value for it in pins if it.name == pin.name)
    )
    return {own_names.get(pin.name, pin.name): pin.value for pin in constants}


def _argument_names(root: Schema) -> list[str]:
    parts = list(all_parts(root, root))
    variants = [it for part in parts for key in ("anyOf", "oneOf") for it in as_list(part.get(key))]
    everything = all_parts(root, {"allOf": parts + variants}) if variants else parts
    return sorted({name for part in everything for name in as_object(part.get("properties"))})


def _result_fields(root: Schema) -> dict[str, Schema]:
    declared = as_object(_unwrap(root, root).get("properties"))
    return {name: _unwrap(root, as_object(field)) for name, field in declared.items()}


def _unwrap(root: Schema, schema: Schema) -> Schema:
    first = as_object(next(iter(as_list(schema.get("anyOf"))), None))
    return follow_refs(root, first | schema)


def _main_list(fields: dict[str, Schema], usual_name: str) -> str | None:
    """Returns the convention's list, or else the only one."""
    lists = [name for name, field in fields.items() if "array" in str(field.get("type"))]
    if usual_name in fields:
        return usual_name if usual_name in lists else None
    return lists[0] if len(lists) == 1 and not is_beside_the_result(lists[0]) else None
