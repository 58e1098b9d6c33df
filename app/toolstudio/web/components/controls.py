"""A form control that is bound to one place in a document."""

from dataclasses import dataclass
from urllib.parse import quote

from toolstudio.design.text_codecs import base_of, show
from toolstudio.schema import pointers
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
)


def dom_id(pointer: str) -> str:
    return quote(pointer)


@dataclass(frozen=True, slots=True)
class Control:
    pointer: str
    codec: str
    text: str
    base: str


def control_for(pointer: str, value: Json, codec: str = "text") -> Control:
    held = as_list(value) if codec.endswith("lines") else [value]
    # As plain text, a number among the choices would turn into a string at the next edit.
    if codec.startswith("literal") and not all(
        v is ABSENT or isinstance(v, str | None) for v in held
    ):
        codec = codec.replace("literal", "json")
    return Control(pointer, codec, show(codec, value), base_of(value))


def control(document: JsonObject, pointer: str, codec: str = "text") -> Control:
    return control_for(pointer, pointers.find(document, pointer), codec)
