"""Judges the changes to a schema. Inputs break when they narrow, and outputs when they widen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.analysis.diff.normalized_schema import Conjunction, NormalizedSchema
from toolstudio.analysis.diff.schema_compatibility import (
    ITEM,
    OTHER_FIELDS,
    Incompatibility,
    SchemaComparison,
)
from toolstudio.design.validity import schema_faults
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    canonical,
    compact,
    inline,
    same,
)
from toolstudio.schema.validation import UncheckableSchema
from toolstudio.schema.walk import required_names

Side: TypeAlias = Literal["input", "output"]
Path: TypeAlias = tuple[str, ...]

_MOST_FIELDS = 5_000
_PLAIN_OBJECT_KEYWORDS = {
    *("type", "properties", "required", "additionalProperties"),
    *("$defs", "$schema", "title", "description"),
}
# A reference to anything but a shared type, which may be to a field or to the whole.
_OWN_REF = re.compile(r'"\$\w*[rR]ef":"(?!#/\$defs/)')
_WORDINGS = {
    ("input", "narrowed"): Message("`{field}` no longer accepts {what}."),
    ("input", "widened"): Message("`{field}` now also accepts {what}."),
    ("output", "narrowed"): Message("The result's `{field}` now rules out {what}."),
    ("output", "widened"): Message("The result's `{field}` no longer rules out {what}."),
}
# The gaps that have a plainer sentence than those.
_REQUIRED_WORDINGS = {
    ("input", "narrowed"): Message("`{field}` is now required."),
    ("input", "widened"): Message("`{field}` is now optional."),
    ("output", "narrowed"): Message("The result now always has `{field}`."),
    ("output", "widened"): Message("The result may now lack `{field}`."),
}
_UNKNOWN_FIELD_WORDINGS = {
    ("input", "narrowed"): Message("Unknown arguments are now refused."),
    ("input", "widened"): Message("Unknown arguments are now accepted."),
    ("output", "narrowed"): Message("The result now has only the fields that it declares."),
    ("output", "widened"): Message("The result may now have fields that it does not declare."),
}
_REMOVED = {
    "input": Message("`{field}` was removed."),
    "output": Message("The result no longer has `{field}`."),
}
_ADDED = {
    "input": Message("`{field}` was added."),
    "output": Message("The result has a new field, `{field}`."),
}
_ADDED_AND_BREAKS = {
    "input": Message("`{field}` was added, and calls that were valid may not satisfy it."),
    "output": Message(
        "The result has a new field, `{field}`, which the old schema does not allow."
    ),
}
_DESCRIBED_ANEW = {
    "input": Message("The description of `{field}` changed."),
    "output": Message("The description of the result's `{field}` changed."),
}
_UNDECIDED = {
    "input": Message("The input schema changed, and is invalid or too complex to compare."),
    "output": Message("The output schema changed, and is invalid or too complex to compare."),
}


class FieldInfo(NamedTuple):
    pointer: str
    description: str
    default: Json
    examples: Json


def schema_changes(old: JsonObject, new: JsonObject, side: Side) -> list[Change]:
    if same(old, new):
        return []
    try:
        if not schema_faults(old, "") and not schema_faults(new, ""):
            before, after = map(NormalizedSchema, _without_unchanged_fields(old, new))
            comparison = _FieldComparison(side, _fields_by_path(before), _fields_by_path(after))
            narrowed, widened = (
                SchemaComparison(before, after).gaps(),
                SchemaComparison(after, before).gaps(),
            )
            return _deduplicate(comparison.changes(narrowed, widened))
    except (UncheckableSchema, RecursionError):
        pass
    return [
        Change(f"{side}-undecided", Impact.POSSIBLY_BREAKING, f"/{side}Schema", _UNDECIDED[side])
    ]


def _without_unchanged_fields(old: JsonObject, new: JsonObject) -> list[JsonObject]:
    """Most edits touch few fields. In a plain object, the others cannot bear on what changed."""
    sides = [old, new]
    is_plain = all(side.keys() <= _PLAIN_OBJECT_KEYWORDS for side in sides)
    if (
        not is_plain
        or not same(old.get("$defs"), new.get("$defs"))
        or _OWN_REF.search(compact(sides))
    ):
        return sides
    before, after = (as_object(side.get("properties")) for side in sides)
    moved = required_names(old) ^ required_names(new)
    unchanged = {n for n in before.keys() & after.keys() - moved if same(before[n], after[n])}
    return [
        side
        | {"properties": {n: field for n, field in fields.items() if n not in unchanged}}
        | {"required": sorted(required_names(side) - unchanged)}
        for side, fields in zip(sides, (before, after), strict=True)
    ]


def _deduplicate(changes: Iterator[Change]) -> list[Change]:
    """Reports a change to a shared type once, although many fields may use that type."""
    first: dict[tuple[str, Impact, str, str], Change] = {}
    for change in changes:
        what = str(change.message.values.get("what"))
        first.setdefault((change.kind, change.impact, change.pointer, what), change)
    return list(first.values())


def _fields_by_path(normalized: NormalizedSchema) -> dict[Path, FieldInfo]:
    """Every field by its path from the root. A type that contains itself is entered once."""
    places: dict[Path, FieldInfo] = {}
    pending: list[tuple[Path, Conjunction, frozenset[Conjunction]]] = [((), ("",), frozenset())]
    for _ in range(_MOST_FIELDS):
        if not pending:
            return places
        if len(pending) > _MOST_FIELDS:
            break
        path, conjunction, around = pending.pop(0)
        variants = normalized.variants(conjunction)
        schemas = [schema for variant in variants for schema in variant.schemas]
        description, default, examples = (
            next((schema[key] for schema in schemas if key in schema), ABSENT)
            for key in ("description", "default", "examples")
        )
        if variants:
            places.setdefault(
                path, FieldInfo(conjunction[0], as_text(description), default, examples)
            )
        for variant in variants if conjunction not in around else ():
            names = variant.field_names if variant.type == "object" else []
            below = [(name, variant.field(name)) for name in names]
            if variant.type == "array" and (items := variant.item(variant.tuple_length)):
                below.append((ITEM, items))
            pending += [((*path, name), inner, around | {conjunction}) for name, inner in below]
    raise UncheckableSchema


@dataclass(frozen=True)
class _FieldComparison:
    side: Side
    old: dict[Path, FieldInfo]
    new: dict[Path, FieldInfo]

    def changes(
        self, narrowed: list[Incompatibility], widened: list[Incompatibility]
    ) -> Iterator[Change]:
        removed, added = (
            self._fields_only_in(self.old, self.new),
            self._fields_only_in(self.new, self.old),
        )
        breaking, harmless = (narrowed, widened) if self.side == "input" else (widened, narrowed)
        # An added or removed field is reported as one change, however many gaps it causes.
        for path in removed:
            is_certain = self.side == "input" or any(gap.path == path for gap in breaking)
            impact = Impact.BREAKING if is_certain else Impact.POSSIBLY_BREAKING
            yield self._make_change("field-removed", impact, path, _REMOVED[self.side])
        for path in added:
            yield self._added_field(
                path, [gap for gap in breaking if gap.path[: len(path)] == path]
            )
        for gaps in (breaking, harmless):
            direction = "narrowed" if gaps is narrowed else "widened"
            for gap in gaps:
                if not any(gap.path[: len(path)] == path for path in (*removed, *added)):
                    yield self._gap_change(gap, direction, breaks=gaps is breaking)
        for path in (path for path in self.new if path in self.old):
            yield from self._annotation_changes(path)

    def _fields_only_in(
        self, ours: dict[Path, FieldInfo], theirs: dict[Path, FieldInfo]
    ) -> list[Path]:
        fields = (path for path in ours if path and path[-1] != ITEM)
        return [path for path in fields if path not in theirs and path[:-1] in theirs]

    def _added_field(self, path: Path, breaking: list[Incompatibility]) -> Change:
        if not breaking:
            return self._make_change("field-added", Impact.HARMLESS, path, _ADDED[self.side])
        impact = _breaking_impact(breaking)
        return self._make_change("field-added", impact, path, _ADDED_AND_BREAKS[self.side])

    def _gap_change(self, gap: Incompatibility, direction: str, breaks: bool) -> Change:
        impact = _breaking_impact([gap]) if breaks else Impact.HARMLESS
        wordings = _REQUIRED_WORDINGS if gap.kind == "required" else _WORDINGS
        if (gap.kind, gap.path) == ("field", (OTHER_FIELDS,)):
            wordings = _UNKNOWN_FIELD_WORDINGS
        wording = wordings[self.side, direction]
        change = self._make_change(
            f"{gap.kind}-{direction}", impact, gap.path, wording, what=gap.what
        )
        # Python writes an optional argument as `X | None = None`.
        field = self.new.get(gap.path)
        is_optional_as_null = (
            change.kind == "input-values-widened"
            and gap.what.values.get("values") == "null"
            and (field is not None and field.default is None)
        )
        return replace(change, is_framework_habit=gap.is_unstated or is_optional_as_null)

    def _annotation_changes(self, path: Path) -> Iterator[Change]:
        old, new = self.old[path], self.new[path]
        is_input = self.side == "input"
        if old.description != new.description:
            impact = Impact.ROUTING if is_input else Impact.HARMLESS
            change = self._make_change(
                "description-changed", impact, path, _DESCRIBED_ANEW[self.side]
            )
            yield replace(change, prose=(old.description, new.description))
        if is_input and not same(old.examples, new.examples):
            message = Message("The examples of `{field}` changed.")
            change = self._make_change("examples-changed", Impact.ROUTING, path, message)
            before, after = (", ".join(map(inline, as_list(p.examples))) for p in (old, new))
            yield replace(change, prose=(before, after))
        # A default of null says no more than no default does.
        defaults = (None if each.default is ABSENT else each.default for each in (old, new))
        if is_input and len({*map(canonical, defaults)}) > 1:
            # Adding a default, or replacing a null one, only documents what already happened.
            impact = Impact.HARMLESS if old.default in (ABSENT, None) else Impact.POSSIBLY_BREAKING
            before, after = ("–" if p.default is ABSENT else inline(p.default) for p in (old, new))
            message = Message("The default of `{field}` changed from `{old}` to `{new}`.")
            yield self._make_change("default-changed", impact, path, message, old=before, new=after)

    def _make_change(
        self, kind: str, impact: Impact, path: Path, message: Message, **values: object
    ) -> Change:
        starts = (path[:length] for length in range(len(path), -1, -1))
        place = next(
            filter(None, (self.new.get(start) or self.old.get(start) for start in starts)), None
        )
        label = ".".join(path).replace(f".{ITEM}", ITEM) or f"{self.side}Schema"
        pointer = f"/{self.side}Schema{place.pointer if place else ''}"
        return Change(
            f"{self.side}-{kind}", impact, pointer, message.with_values({"field": label, **values})
        )


def _breaking_impact(gaps: list[Incompatibility]) -> Impact:
    return Impact.BREAKING if any(gap.is_certain for gap in gaps) else Impact.POSSIBLY_BREAKING
