"""The calls at the edge of an input schema, which a model will make sooner or later."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeGuard

from toolstudio.design.naming import unused_name
from toolstudio.i18n.message import Message
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.samples import NoSample, sample
from toolstudio.runtime.served_tool import ArgumentsRefused
from toolstudio.schema.json_values import Json, JsonObject, as_object
from toolstudio.schema.shape import flatten, shape_of
from toolstudio.schema.walk import required_names

_MOST, _LONGEST = 30, 2_000


@dataclass(frozen=True)
class BoundaryCall:
    label: Message
    arguments: JsonObject
    is_refused: bool


def usual_arguments(tool: Contract) -> JsonObject:
    """Those of its first accepted example, or else made from the schema."""
    for example in tool.examples:
        if example.outcome is Outcome.ACCEPTED and not is_refused(tool, example.arguments):
            return as_object(example.arguments)
    try:
        return as_object(sample(tool.input, is_lean=True))
    except NoSample:
        return {}


def is_refused(tool: Contract, arguments: Json) -> bool:
    try:
        tool.accept(arguments)
    except ArgumentsRefused:
        return True
    return False


def boundary_calls(tool: Contract) -> list[BoundaryCall]:
    """Each differs from the usual call in one way."""
    usual, root = usual_arguments(tool), tool.input.schema
    flat = flatten(root, root)
    fields, required = as_object(flat.get("properties")), required_names(flat)
    unknown = unused_name("unknown_field", fields)
    cases = [(Message("An unknown field"), usual | {unknown: "x"})]
    cases += [
        (Message("`{field}` is missing", field=name), {k: v for k, v in usual.items() if k != name})
        for name in fields
        if name in required
    ]
    cases += [
        (label.with_values({"field": name}), usual | {name: value})
        for name, field in fields.items()
        for label, value in _odd_values(flatten(root, as_object(field)), name in required)
    ]
    return [BoundaryCall(label, call, is_refused(tool, call)) for label, call in cases[:_MOST]]


def _odd_values(field: JsonObject, is_required: bool) -> Iterator[tuple[Message, Json]]:
    kind = shape_of(field).kind
    if kind == "string" and "enum" in field:
        yield Message("`{field}` is not one of its choices"), "something else"
    elif kind == "string":
        if is_required:
            yield Message("`{field}` is blank"), ""
        if type(most := field.get("maxLength")) is int and most < _LONGEST:
            yield Message("`{field}` is one past its maximum"), "a" * (most + 1)
    elif kind in ("integer", "number"):
        least, most = field.get("minimum"), field.get("maximum")
        within = min(3, most) if _is_number(most) else 3
        within = max(within, least) if _is_number(least) else within
        yield Message("`{field}` is a number in quotes"), str(within)
        yield Message("`{field}` is in words"), "a few"
        if _is_number(most):
            yield Message("`{field}` is one past its maximum"), most + 1


def _is_number(value: Json) -> TypeGuard[float]:
    return type(value) in (int, float)
