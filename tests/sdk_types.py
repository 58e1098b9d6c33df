"""Checks JSON against an SDK's request types, and allows no key that they lack.

Pydantic could do it, but takes seconds to build validators for types that most requests never use.
"""

from collections import abc
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Required, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict


@cache
def _members(kind):
    return get_type_hints(kind, include_extras=True)


def fits(value, kind):
    origin, inner = get_origin(kind), get_args(kind)
    if kind in (object, Any):
        return True
    if origin in (Required, Annotated):
        return fits(value, inner[0])
    if origin in (Union, UnionType):
        return any(fits(value, each) for each in inner)
    if origin is Literal:
        return any(value == each and type(value) is type(each) for each in inner)
    if is_typeddict(kind):
        return isinstance(value, dict) and not misfits(value, kind)
    if origin in (dict, abc.Mapping):
        return isinstance(value, dict) and all(fits(each, inner[1]) for each in value.values())
    if origin:
        return isinstance(value, list) and all(fits(each, inner[0]) for each in value)
    return type(value) in {float: (int, float), None: (NoneType,)}.get(kind, (kind,))


def misfits(value, kind):
    """Returns the keys of an object that are missing, unknown or of the wrong type."""
    members = _members(kind)
    # A few types, such as that of a tool's schema, declare that they take any other key.
    is_open = getattr(kind, "__extra_items__", None) is object
    missing = [k for k, each in members.items() if get_origin(each) is Required and k not in value]
    return missing + [
        key
        for key, member in value.items()
        if not (fits(member, members[key]) if key in members else is_open)
    ]
