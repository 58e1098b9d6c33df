"""Writes into the schema of a low-level server's tool, which the code spells out as JSON."""

import libcst as cst

from toolstudio.schema.json_values import ABSENT, JsonObject, as_object
from toolstudio.source.annotations import FIELD_NAMES
from toolstudio.source.arguments import SchemaWalk
from toolstudio.source.entries import Entries
from toolstudio.source.files import Code
from toolstudio.source.matching import CHANGES_CALLS, match_arguments
from toolstudio.source.names import follow
from toolstudio.source.plan import Stated
from toolstudio.source.values import Computed

_LEFT_TO_PEOPLE = ("type", "enum", "default", "required")


def walk_literal(
    walk: SchemaWalk, subject: str, code: Code, schema: JsonObject, old_names: dict[str, str]
) -> None:
    if model := _model_of(code):
        inner = walk if schema is walk.root else SchemaWalk(walk.plan, schema, is_fastmcp=False)
        inner.class_text(subject, model, schema)
        inner.model(subject, model, schema, old_names)
        return
    entries = Entries.of_dictionary(code)
    if entries is None:
        walk.plan.want(subject, "schema", Stated(code, Computed(), is_literal=False), schema)
        return
    for keyword in FIELD_NAMES:
        walk.plan.want(subject, keyword, entries.stated(keyword), schema.get(keyword, ABSENT))
    for keyword in _LEFT_TO_PEOPLE:
        value, designed = entries.stated(keyword).value, schema.get(keyword, ABSENT)
        if not isinstance(value, Computed) and _comparable(value) != _comparable(designed):
            walk.plan.leave(code, subject, CHANGES_CALLS.with_values({"key": keyword}))
    if (items := entries.get("items")) and isinstance(schema.get("items"), dict):
        walk_literal(walk, f"{subject}[]", items, schema["items"], {})
    for key in ("anyOf", "oneOf", "allOf"):
        listed = (given := entries.get(key)) and follow(given)
        if listed and isinstance(listed.node, cst.List) and isinstance(schema.get(key), list):
            _walk_branches(walk, subject, listed, key, schema[key])
    for key in ("properties", "$defs"):
        named = as_object(schema.get(key))
        _walk_named(walk, subject, entries, key, named, old_names if key == "properties" else {})


def _walk_branches(
    walk: SchemaWalk, subject: str, listed: Code, key: str, branches: list[JsonObject]
) -> None:
    if len(listed.node.elements) != len(branches):
        walk.plan.leave(listed, subject, CHANGES_CALLS.with_values({"key": key}))
        return
    for element, branch in zip(listed.node.elements, branches, strict=True):
        walk_literal(walk, subject, listed.at(element.value), as_object(branch), {})


def _walk_named(
    walk: SchemaWalk,
    subject: str,
    parent: Entries,
    key: str,
    designed: JsonObject,
    old_names: dict[str, str],
) -> None:
    given = parent.get(key)
    entries = given and Entries.of_dictionary(given)
    found = {n: code for n in entries.names() if n and (code := entries.get(n))} if entries else {}
    if None in (entries.names() if entries else [None] if given else parent.names()):
        # Those that the code does not spell out may come from what it computes.
        if any(old_names.get(name, name) not in found for name in designed):
            unknown = Stated(given or parent.code, Computed(), is_literal=False)
            walk.plan.want(subject, key, unknown, designed)
        designed = {n: each for n, each in designed.items() if old_names.get(n, n) in found}
    pairs = match_arguments(walk.plan, subject, given or parent.code, designed, old_names, found)
    for name, own in pairs.items():
        walk_literal(walk, f"{subject}.{name}", found[own], as_object(designed[name]), {})


def _model_of(code: Code) -> Code | None:
    """Reads `Model.model_json_schema()`."""
    match (call := follow(code)).node:
        case cst.Call(func=cst.Attribute(attr=cst.Name("model_json_schema" | "schema")) as method):
            model = follow(call.at(method.value))
            return model if isinstance(model.node, cst.ClassDef) else None
    return None


def _comparable(value: object) -> object:
    """The order of a list means nothing here, and an empty one is as good as none."""
    if isinstance(value, list):
        return sorted(map(repr, value)) or ABSENT
    return ABSENT if value is None else value
