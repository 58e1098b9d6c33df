"""Finds the values that one schema accepts and another refuses. Each such set is called a gap."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from math import inf

from toolstudio.analysis.diff.normalized_schema import Conjunction, NormalizedSchema, Variant
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, inline
from toolstudio.schema.validation import UncheckableSchema

ITEM, OTHER_FIELDS = "[]", "*"
_MOST_COMPARISONS = 20_000
_MOST_GAPS = 200
_MOST_SHOWN = 8
_SIZES = {"string": "Length", "array": "Items", "object": "Properties"}


@dataclass(frozen=True)
class Incompatibility:
    kind: str
    # The values in the gap.
    what: Message
    is_certain: bool = True
    # Field names from the root, whatever `$ref`s lie between.
    path: tuple[str, ...] = ()
    # Whether it is only that one side refuses undeclared fields, and the other is silent on them.
    is_unstated: bool = False


class SchemaComparison:
    """Finds what `wide` accepts and `tight` refuses, ignoring fields that `wide` does not name."""

    def __init__(self, wide: NormalizedSchema, tight: NormalizedSchema) -> None:
        self._wide, self._tight = wide, tight
        self._known: dict[tuple[Conjunction, Conjunction], list[Incompatibility]] = {}
        self._left = _MOST_COMPARISONS

    def gaps(self, wide: Conjunction = ("",), tight: Conjunction = ("",)) -> list[Incompatibility]:
        wide, tight = self._wide.skip_refs(wide), self._tight.skip_refs(tight)
        if not tight or (wide, tight) in self._known:
            return self._known.get((wide, tight), [])
        self._left -= 1
        if self._left < 0:
            raise UncheckableSchema
        # A type that contains itself is assumed to have no gap until one is found.
        self._known[wide, tight], start = [], len(self._known)
        found = [gap for v in self._wide.variants(wide) for gap in self._variant_gaps(v, tight)]
        if found:
            self._forget_after(start)
        self._known[wide, tight] = found = list({_gap_key(gap): gap for gap in found}.values())
        # Cutting the list short would pass the changes beyond it as harmless.
        if len(found) > _MOST_GAPS:
            raise UncheckableSchema
        return found

    def _forget_after(self, start: int) -> None:
        """Drops later results, which may have assumed that a recursive type has no gap."""
        while len(self._known) > start:
            self._known.popitem()

    def _variant_gaps(self, variant: Variant, tight: Conjunction) -> list[Incompatibility]:
        if not self._tight.variants(tight):
            return [] if variant.values == [] else [Incompatibility("field", Message("any value"))]
        if (values := variant.values) is not None:
            refused = list(islice(self._tight.refused(values, tight), _MOST_SHOWN + 1))
            return [Incompatibility("values", _list_values(refused))] if refused else []
        fitting = (variant.type, "number" if variant.type == "integer" else None)
        candidates = [
            candidate for candidate in self._tight.variants(tight) if candidate.type in fitting
        ]
        if not candidates:
            return [Incompatibility("type", Message("the type `{type}`", type=variant.type))]
        nearest = min(
            (list(self._compare_variants(variant, candidate)) for candidate in candidates), key=len
        )
        # Several variants may cover together what none covers alone.
        return (
            nearest if len(candidates) == 1 else [replace(gap, is_certain=False) for gap in nearest]
        )

    def _compare_variants(self, wide: Variant, tight: Variant) -> Iterator[Incompatibility]:
        if tight.all("enum") or tight.all("const"):
            yield Incompatibility("values", Message("values outside a list of choices"))
        if wide.type in ("integer", "number"):
            yield from _number_gaps(wide, tight)
        if wide.type in _SIZES:
            yield from _size_gaps(wide, tight)
        if wide.type == "string":
            yield from _text_gaps(wide, tight)
        elif wide.type == "array":
            yield from self._item_gaps(wide, tight)
        elif wide.type == "object":
            yield from self._field_gaps(wide, tight)
        already = wide.opaque
        for keyword in (keyword for text, keyword in tight.opaque.items() if text not in already):
            yield Incompatibility(
                "condition", Message("values that fail `{rule}`", rule=keyword), False
            )

    def _item_gaps(self, wide: Variant, tight: Variant) -> Iterator[Incompatibility]:
        if any(tight.all("uniqueItems")) and not any(wide.all("uniqueItems")):
            yield Incompatibility("unique", Message("repeated items"))
        places = max(wide.tuple_length, tight.tuple_length) + 1
        for index in range(int(min([places, *wide.all("maxItems")]))):
            yield from _prefix_paths(ITEM, self.gaps(wide.item(index), tight.item(index)))

    def _field_gaps(self, wide: Variant, tight: Variant) -> Iterator[Incompatibility]:
        for name in sorted(tight.required - wide.required):
            yield Incompatibility("required", Message("being left out"), path=(name,))
        names = [*wide.field_names, *sorted(wide.required)]
        if any(self._wide.at(pointer) not in (True, {}) for pointer in wide.field(None)):
            names += tight.field_names
        for name in dict.fromkeys(names):
            yield from _prefix_paths(name, self.gaps(wide.field(name), tight.field(name)))
        # Below the root, an object that declares no field is there to hold any.
        is_silent = not wide.field(None) and bool(wide.field_names or "" in wide.parts)
        for gap in self.gaps(wide.field(None), tight.field(None)):
            is_unstated = is_silent and gap.kind == "field" and not gap.path
            yield replace(gap, path=(OTHER_FIELDS, *gap.path), is_unstated=is_unstated)


def _gap_key(gap: Incompatibility) -> tuple[tuple[str, ...], str]:
    return gap.path, str(gap.what)


def _prefix_paths(name: str, gaps: list[Incompatibility]) -> list[Incompatibility]:
    return [replace(gap, path=(name, *gap.path)) for gap in gaps]


def _list_values(values: list[Json]) -> Message:
    shown = ", ".join(inline(value)[:40] for value in values[:_MOST_SHOWN])
    return Message("`{values}`", values=shown + "…" * (len(values) > _MOST_SHOWN))


def _number_gaps(wide: Variant, tight: Variant) -> Iterator[Incompatibility]:
    for keyword, inward in (("minimum", 1), ("maximum", -1)):
        ours, theirs = wide.bound(keyword, inward), tight.bound(keyword, inward)
        if theirs and (not ours or (ours[0] * inward, ours[1]) < (theirs[0] * inward, theirs[1])):
            sign = ("<" if inward > 0 else ">") + "=" * theirs[1]
            limit = theirs[0] if theirs[0].denominator == 1 else float(theirs[0])
            yield Incompatibility(
                "bound", Message("numbers {sign} {limit}", sign=sign, limit=limit)
            )
    steps = [Fraction(str(step)) for step in wide.all("multipleOf")]
    steps += [Fraction(1)] * (wide.type == "integer")
    for step in tight.all("multipleOf"):
        if not any(ours % Fraction(str(step)) == 0 for ours in steps):
            yield Incompatibility(
                "bound", Message("numbers that are no multiple of {step}", step=step)
            )


def _size_gaps(wide: Variant, tight: Variant) -> Iterator[Incompatibility]:
    least, most = (f"{end}{_SIZES[wide.type]}" for end in ("min", "max"))
    if (limit := max([0, *tight.all(least)])) > max([0, *wide.all(least)]):
        yield Incompatibility("bound", Message("a size {sign} {limit}", sign="<", limit=limit))
    if (limit := min([inf, *tight.all(most)])) < min([inf, *wide.all(most)]):
        yield Incompatibility("bound", Message("a size {sign} {limit}", sign=">", limit=limit))


def _text_gaps(wide: Variant, tight: Variant) -> Iterator[Incompatibility]:
    is_free = not wide.all("pattern") and not wide.all("format")
    for keyword in ("pattern", "format"):
        for rule in tight.all(keyword):
            if rule not in wide.all(keyword):
                yield Incompatibility(
                    keyword, Message("values that fail `{rule}`", rule=rule), is_free
                )
