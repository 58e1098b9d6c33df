"""One try of a tool: its arguments as a form and as JSON, and the answer that they get."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from toolstudio.clients import tokenizer
from toolstudio.design import limits, text_codecs
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import MockResponse, ResponseSource, mock_response
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    pretty,
    same,
)
from toolstudio.schema.shape import flatten, shape_of
from toolstudio.schema.walk import required_names
from toolstudio.web.components import controls
from toolstudio.web.components.controls import Control

SOURCE_LABELS = {
    ResponseSource.REFUSAL: Message("The handler would never run."),
    ResponseSource.EXAMPLE: Message("From the example with these arguments."),
    ResponseSource.NEAREST: Message("From the example with the most alike arguments."),
    ResponseSource.SAMPLE: Message("Sample data, made from the schema."),
    ResponseSource.NOTHING: Message("The design has no result to give yet."),
}
_DEEPEST, _MOST_ARGUMENTS = 3, 200
_SCALARS = ("integer", "number", "boolean")


@dataclass(frozen=True)
class ArgumentInput:
    control: Control
    kind: str
    description: str
    is_required: bool
    choices: list[str]

    @property
    def options(self) -> list[str]:
        """The choices, after a blank and the current text where those are not among them."""
        extras = dict.fromkeys(("", self.control.text))
        return [text for text in extras if text not in self.choices] + self.choices

    @property
    def label(self) -> str:
        return ".".join(pointers.keys(self.control.pointer))


def _arguments(
    root: JsonObject, schema: JsonObject, values: Json, at: str
) -> Iterator[ArgumentInput]:
    """An object's fields get a line each. What a form cannot show is written as JSON."""
    for name, declared in as_object(schema.get("properties")).items():
        field, pointer = flatten(root, as_object(declared)), pointers.child(at, name)
        value = pointers.find(values, pointer)
        is_open = as_object(field.get("properties")) and pointer.count("/") < _DEEPEST
        if is_open and (value is ABSENT or isinstance(value, dict)):
            yield from _arguments(root, field, values, pointer)
            continue
        kind = shape_of(field).kind
        control = controls.control_for(pointer, value, _codec(root, field, value))
        options = [True, False] if kind == "boolean" else as_list(field.get("enum"))
        choices = [text_codecs.show(control.codec, option) for option in options]
        about = as_text(field.get("description"))
        yield ArgumentInput(control, kind, about, name in required_names(schema), choices)


def _codec(root: JsonObject, field: JsonObject, value: Json) -> str:
    kind = shape_of(field).kind
    item = shape_of(flatten(root, as_object(field.get("items")))).kind
    if kind == "array" and item in ("string", *_SCALARS) and (value is ABSENT or as_list(value)):
        return "literal-lines" if item == "string" else "json-lines"
    return "literal" if kind == "string" else "json"


def _put(values: JsonObject, keys: list[str], value: Json) -> JsonObject:
    if keys[1:]:
        value = _put(as_object(values.get(keys[0])), keys[1:], value) or ABSENT
    if value is ABSENT:
        return {key: member for key, member in values.items() if key != keys[0]}
    return values | {keys[0]: value}


class TryForm:
    def __init__(self, tool: Contract, raw: str) -> None:
        self.tool, self.raw = tool, raw
        self.fault: BadInput | None = None
        self.values: JsonObject = {}
        try:
            self.values = _read(raw)
        except BadInput as fault:
            self.fault = fault

    @cached_property
    def arguments(self) -> list[ArgumentInput]:
        root = self.tool.input.schema
        found = _arguments(root, flatten(root, root), self.values, "")
        return list(islice(found, _MOST_ARGUMENTS))

    def with_form(self, typed: Mapping[str, str]) -> "TryForm":
        """What the form has no line for, such as an unknown field, stays as it is."""
        values = self.values
        for control in (argument.control for argument in self.arguments):
            if (text := typed.get(control.pointer, control.text)) != control.text:
                value = text_codecs.read(control.codec, text)
                values = _put(values, pointers.keys(control.pointer), value)
        return TryForm(self.tool, pretty(values))

    @cached_property
    def answer(self) -> MockResponse:
        return mock_response(self.tool, self.values)

    @property
    def is_an_example(self) -> bool:
        return any(same(example.arguments, self.values) for example in self.tool.examples)

    @property
    def tokens(self) -> int:
        return tokenizer.count(self.answer.reply.text)


def _read(raw: str) -> JsonObject:
    values = parse(raw) if raw.strip() else {}
    limits.check_json(values)
    if not isinstance(values, dict):
        raise BadInput(Message("The arguments must be a JSON object."))
    return values
