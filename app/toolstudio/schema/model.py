"""Typed access to the studio's own JSON, such as a tool's notes and a toolset's settings.

A draft may hold anything anywhere, and must be written back exactly as it came. So a model does
not copy or validate its JSON. It reads a member when asked, and takes a value of the wrong type
for a missing one. Keys that it does not know stay in `stored`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, Self, TypeVar, overload

from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object, as_text

Value = TypeVar("Value")
Default = TypeVar("Default")
Model = TypeVar("Model", bound="JsonModel")


@dataclass(frozen=True)
class JsonModel:
    # The JSON Pointer of this object in the document that edits address.
    POINTER: ClassVar[str] = ""

    stored: JsonObject = field(default_factory=dict)

    def replace(self, **values: Json) -> Self:
        """Returns a copy in which these members, named as attributes, have new JSON values."""
        copy = replace(self, stored=dict(self.stored))
        copy.update(**values)
        return copy

    def update(self, **values: Json) -> None:
        """Changes `stored` in place, so use it only on a copy that an edit is being made from."""
        self.stored.update({getattr(type(self), name).key: value for name, value in values.items()})


class Member(Generic[Value]):
    """One key of a model. `read` gets its JSON value, or `ABSENT`, and must not raise."""

    def __init__(self, key: str, read: Callable[[Json], Value]) -> None:
        self.key, self.read = key, read

    def __set_name__(self, model: type[JsonModel], name: str) -> None:
        self.pointer = f"{model.POINTER}/{self.key}"

    @overload
    def __get__(self, model: None, _: type) -> Self: ...

    @overload
    def __get__(self, model: JsonModel, _: type) -> Value: ...

    def __get__(self, model: JsonModel | None, _: type) -> Self | Value:
        return self if model is None else self.read(model.stored.get(self.key, ABSENT))


def as_stripped(value: Json) -> str:
    return as_text(value).strip()


def as_texts(value: Json) -> list[str]:
    return [item for item in as_list(value) if isinstance(item, str)]


def as_texts_by_key(value: Json) -> dict[str, str]:
    return {key: as_text(text) for key, text in as_object(value).items()}


def one_of(choices: Iterable[Value], default: Default) -> Callable[[Json], Value | Default]:
    listed = tuple(choices)
    return lambda value: listed[listed.index(value)] if value in listed else default


def list_of(model: type[Model]) -> Callable[[Json], list[Model]]:
    return lambda value: [model(as_object(item)) for item in as_list(value)]
