"""A tool as OpenAI writes it into the prompt: a TypeScript-like declaration."""

from toolstudio.schema.json_values import (
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    inline,
    unquoted,
)
from toolstudio.schema.resolver import ref_pointer, ref_target
from toolstudio.schema.shape import types, union_keyword
from toolstudio.schema.walk import required_names

_NAMES = {"integer": "number", "object": "object", "array": "any[]"}
_MOST_NESTED_REFS = 8
_MOST_REFS = 200
_MOST_REFERRED_TEXT = 200_000


class Declaration:
    """Writes one tool's types. References are written out, up to a bound that ends any loop."""

    def __init__(self, root: JsonObject) -> None:
        self._root = root
        self._open_refs: list[str] = []
        self._refs_left, self._text_left = _MOST_REFS, _MOST_REFERRED_TEXT

    def tool(self, name: str, description: str) -> str:
        arguments = f"_: {self._write_object(self._root)}" if self._root.get("properties") else ""
        about = _write_comment(as_text(self._root.get("description")))
        return f"{_write_comment(description)}type {name} = ({about}{arguments}) => any;\n\n"

    def field(self, name: str, schema: Json, required: bool) -> str:
        members = as_object(schema)
        comment = _write_comment(as_text(members.get("description")))
        default = f" // default: {unquoted(members['default'])}" if "default" in members else ""
        return f"{comment}{name}{'' if required else '?'}: {self._write_type(members)},{default}\n"

    def _write_type(self, schema: JsonObject) -> str:
        if "$ref" in schema:
            return self._write_ref(schema)
        if "const" in schema:
            return inline(schema["const"])
        if choices := as_list(schema.get("enum")):
            return " | ".join(map(inline, choices))
        if schema.get("properties"):
            return self._write_object(schema)
        if keyword := union_keyword(schema):
            return " | ".join(self._write_type(as_object(variant)) for variant in schema[keyword])
        if "items" in schema:
            return f"{self._write_type(as_object(schema['items']))}[]"
        return " | ".join(_NAMES.get(name, name) for name in types(schema)) or "any"

    def _write_object(self, schema: JsonObject) -> str:
        required = required_names(schema)
        fields = as_object(schema.get("properties")).items()
        lines = [self.field(name, field, name in required) for name, field in fields]
        if any("//" in line for line in lines):
            return "{\n" + "".join(lines) + "}"
        return "{ " + ", ".join(line.removesuffix(",\n") for line in lines) + " }"

    def _write_ref(self, schema: JsonObject) -> str:
        pointer = ref_pointer(schema)
        is_deep = len(self._open_refs) == _MOST_NESTED_REFS
        exhausted = is_deep or not self._refs_left or self._text_left < 0
        if pointer is None or pointer in self._open_refs or exhausted:
            return "any"
        self._refs_left -= 1
        self._open_refs.append(pointer)
        written = self._write_type(as_object(ref_target(self._root, schema)))
        self._open_refs.pop()
        self._text_left -= len(written)
        return written


def _write_comment(text: str) -> str:
    # Recorded counts show that the later lines of a description get no slashes.
    return f"// {text}\n" if text else ""
