import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from tests.designs import DATA, TEXT, design, fields, tool
from tests.strategies import ANYTHING, TEXTS
from toolstudio.analysis.diff.designs import changes_between
from toolstudio.analysis.diff.schemas import schema_changes
from toolstudio.analysis.diff.text import word_changes
from toolstudio.schema.walk import walk

CASES = sorted((DATA / "changes").glob("*.json"))
INTEGER, NULL = {"type": "integer"}, {"type": "null"}
CLOSED = {"additionalProperties": False}


def verdicts(old, new, side="input"):
    return [(change.kind, change.impact) for change in schema_changes(old, new, side)]


def tool_verdicts(old, new):
    return [(change.kind, change.impact) for change in changes_between(design(old), design(new))]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_reported_changes_are_told_from_their_look_alikes(path):
    case = json.loads(path.read_bytes())
    changes = changes_between(design(*case["before"]["tools"]), design(*case["after"]["tools"]))
    assert changes
    assert any(change.impact.breaks for change in changes) == case["breaking"]


PLACES = {
    "at the top": lambda schema: fields(a=schema),
    "in a list": lambda schema: fields(a={"type": "array", "items": fields(b=schema)}),
    "in a union": lambda schema: fields(a={"anyOf": [fields(b=schema), NULL]}),
    "behind a reference": lambda schema: fields(a={"$ref": "#/$defs/A"}) | {"$defs": {"A": schema}},
}


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize(
    ("kind", "wide", "tight"),
    [
        ("type", {"type": "number"}, INTEGER),
        ("values", {"enum": ["a", "b"]}, {"enum": ["a"]}),
        ("values", TEXT, TEXT | {"enum": ["a"]}),
        ("values", {"type": ["string", "null"]}, TEXT),
        ("bound", TEXT, TEXT | {"maxLength": 3}),
        ("bound", {"type": "number", "minimum": 0}, {"type": "number", "exclusiveMinimum": 0}),
        ("bound", INTEGER | {"multipleOf": 2}, INTEGER | {"multipleOf": 4}),
        ("pattern", TEXT, TEXT | {"pattern": "^a"}),
        ("required", fields(c=TEXT), fields(["c"], c=TEXT)),
        ("field", fields(c=TEXT), fields(c=TEXT) | CLOSED),
    ],
)
def test_inputs_break_when_they_narrow_and_outputs_when_they_widen(place, kind, wide, tight):
    wide, tight = place(wide), place(tight)
    assert verdicts(wide, tight) == [(f"input-{kind}-narrowed", "breaking")]
    assert verdicts(tight, wide) == [(f"input-{kind}-widened", "harmless")]
    assert verdicts(tight, wide, "output") == [(f"output-{kind}-widened", "breaking")]
    assert verdicts(wide, tight, "output") == [(f"output-{kind}-narrowed", "harmless")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"type": ["string", "null"]}, {"anyOf": [NULL, TEXT]}),
        ({"anyOf": [TEXT, INTEGER]}, {"oneOf": [INTEGER, TEXT]}),
        ({"const": "a"}, TEXT | {"enum": ["a"]}),
        (INTEGER | {"exclusiveMinimum": 0}, INTEGER | {"minimum": 1}),
        (INTEGER | {"minimum": 1, "maximum": 3}, INTEGER | {"enum": [3, 2, 1]}),
        (
            fields(["b", "c"], b=TEXT, c=TEXT),
            {"allOf": [fields(["c"], c=TEXT), fields(["b"], b=TEXT)]},
        ),
        (TEXT | {"minLength": 0}, {"$ref": "#/$defs/Text"}),
    ],
)
def test_the_same_schema_spelled_differently_is_no_change(one, other):
    assert verdicts(fields(a=one), fields(a=other) | {"$defs": {"Text": TEXT}}) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TEXT | {"pattern": "^a"}, TEXT | {"pattern": "^[ab]"}),
        (TEXT, TEXT | {"not": {"const": "a"}}),
        (TEXT, {"oneOf": [TEXT, {"maxLength": 3}]}),
        (TEXT, {"type": "text"}),
        (INTEGER | {"default": 1}, INTEGER | {"default": 2}),
    ],
)
def test_what_cannot_be_decided_is_possibly_breaking(old, new):
    impacts = {impact for _, impact in verdicts(fields(a=old), fields(a=new))}
    assert impacts - {"harmless"} == {"possibly breaking"}


def test_a_new_description_among_overlapping_options_breaks_nothing():
    old, new = (fields(a={"oneOf": [TEXT | {"description": it}, {"maxLength": 3}]}) for it in "AB")
    assert verdicts(old, new) == [("input-description-changed", "routing")]


def test_a_type_that_contains_itself_is_compared_once():
    def tree(leaf):
        return fields(value=leaf, children={"type": "array", "items": {"$ref": "#"}})

    [change] = schema_changes(tree(TEXT), tree(TEXT | {"maxLength": 3}), "input")
    assert str(change.message) == "`value` no longer accepts a size > 3."
    assert change.pointer == "/inputSchema/properties/value"


@pytest.mark.parametrize(
    ("others", "verdict"),
    [(199, ("input-field-added", "breaking")), (200, ("input-undecided", "possibly breaking"))],
)
def test_a_new_required_field_is_not_harmless_among_many_changes(others, verdict):
    known = {f"a{n}": TEXT for n in range(others)}
    found = verdicts(fields(**known), fields([*known, "z"], **known, z=TEXT))
    assert verdict in found
    assert ("input-field-added", "harmless") not in found


def test_references_that_multiply_are_given_up_as_possibly_breaking():
    def bomb(leaf):
        steps = {
            str(n): fields(**{key: {"$ref": f"#/$defs/{n + 1}"} for key in "ab"}) for n in range(40)
        }
        return {"$ref": "#/$defs/0", "$defs": steps | {"40": leaf}}

    assert verdicts(bomb(TEXT), bomb(INTEGER)) == [("input-undecided", "possibly breaking")]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (tool("a"), tool("b"), [("tool-renamed", "breaking")]),
        (tool("a"), tool("b", "Other."), [("tool-removed", "breaking"), ("tool-added", "routing")]),
        (tool(description="a"), tool(description="b"), [("description-changed", "routing")]),
        (tool(annotations={"readOnlyHint": True}), tool(), [("hint-changed", "breaking")]),
        (tool(), tool(annotations={"readOnlyHint": True}), [("hint-changed", "harmless")]),
        (tool(), tool(annotations={"readOnlyHint": False}), []),
        (tool(outputSchema=fields()), tool(), [("output-removed", "breaking")]),
        (tool(inputSchema=fields(a=TEXT)), tool(), [("input-field-removed", "breaking")]),
        (
            tool(inputSchema=fields(["a"], a=TEXT)),
            tool(inputSchema=fields(["b"], b=TEXT)),
            [("input-field-renamed", "breaking")],
        ),
        (
            tool(outputSchema=fields(["a"], a=TEXT)),
            tool(outputSchema=fields(b=TEXT)),
            [("output-field-renamed", "breaking"), ("output-required-widened", "breaking")],
        ),
        (
            tool(inputSchema=fields(a=TEXT)),
            tool(inputSchema=fields(["b"], b=INTEGER)),
            [("input-field-removed", "breaking"), ("input-field-added", "breaking")],
        ),
        (tool(), tool(inputSchema=fields(["a"], a=TEXT)), [("input-field-added", "breaking")]),
        (
            tool(inputSchema=fields(a=TEXT)),
            tool(inputSchema=fields(a=TEXT | {"examples": ["x"]})),
            [("input-examples-changed", "routing")],
        ),
        (tool(), tool(_meta={"ui": 1}), [("member-changed", "possibly breaking")]),
    ],
)
def test_each_change_to_a_tool_is_reported_once(old, new, expected):
    assert tool_verdicts(old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({}, {"errors": {"busy": {"wrong": "Busy."}}}, ("error-changed", "routing")),
        ({}, {"examples": {"One": {}}}, ("example-changed", "harmless")),
        ({}, {"callers": "Staff."}, ("callers-changed", "possibly breaking")),
        (
            {"textSchema": fields(["a"], a=TEXT)},
            {"textSchema": fields()},
            ("output-field-removed", "breaking"),
        ),
    ],
)
def test_changes_to_what_a_tool_answers_are_judged_too(old, new, expected):
    before, after = (design(tool(), toolNotes=[{"tool": "get_order", **it}]) for it in (old, new))
    assert [(change.kind, change.impact) for change in changes_between(before, after)] == [expected]


def test_turning_coercion_off_breaks():
    [change] = changes_between(design(tool(), coercion=True), design(tool()))
    assert change.impact == "breaking"


def test_prose_is_compared_word_by_word():
    assert list(word_changes("주문을 조회합니다.", "배송을 조회합니다.")) == [
        ("removed", "주문을"),
        ("added", "배송을"),
        ("kept", " 조회합니다."),
    ]


@given(TEXTS, TEXTS)
def test_word_changes_spell_out_both_texts(old, new):
    pieces = list(word_changes(old, new))
    assert "".join(text for fate, text in pieces if fate != "added") == old
    assert "".join(text for fate, text in pieces if fate != "removed") == new


@given(ANYTHING, ANYTHING)
def test_any_two_drafts_can_be_compared_and_none_differs_from_itself(old, new):
    assert all(str(change.message) for change in changes_between(design(old), design(new)))
    assert changes_between(design(old), design(old)) == []


# A small world, so that every payload in it can be tried.
SCALARS = [None, True, 0, 1, 2, 1.5, "", "a", "bb"]
VALUES = [*SCALARS, [], [1], ["a", "a"], [1, "a"], *({"a": value} for value in SCALARS), {}]
KEYWORDS = {
    "type": st.sampled_from(["string", "integer", "number", "object", "array", ["string", "null"]]),
    "enum": st.lists(st.sampled_from(SCALARS), min_size=1, max_size=3),
    "pattern": st.sampled_from(["a", "^b"]),
    "uniqueItems": st.booleans(),
    "required": st.just(["a"]),
    "multipleOf": st.sampled_from([1, 2]),
    "$ref": st.just("#/$defs/Shared"),
} | dict.fromkeys(
    ["minimum", "exclusiveMaximum", "minLength", "maxLength", "maxItems"], st.integers(0, 2)
)


def some_of(keywords):
    pairs = st.one_of(st.tuples(st.just(key), values) for key, values in keywords.items())
    return st.lists(pairs, max_size=3).map(dict)


LEAVES = some_of({key: values for key, values in KEYWORDS.items() if key != "$ref"})


def keywords_around(inner):
    return (
        KEYWORDS
        | dict.fromkeys(
            ["anyOf", "oneOf", "allOf", "prefixItems"], st.lists(inner, min_size=1, max_size=2)
        )
        | dict.fromkeys(["items", "not", "additionalProperties"], inner | st.booleans())
        | {"properties": st.fixed_dictionaries({"a": inner})}
    )


SMALL_SCHEMAS = st.recursive(
    some_of(KEYWORDS), lambda inner: some_of(keywords_around(inner)), max_leaves=4
)
CHANGES = keywords_around(LEAVES)


def declares_a_everywhere(schema):
    """A payload may use only fields that the old schema declares."""
    for node in walk(schema):
        if isinstance(node.value, dict) and node.keyword != "not":
            node.schema.setdefault("properties", {}).setdefault("a", {})


@pytest.mark.parametrize("keyword", CHANGES)
@settings(max_examples=120)
@given(SMALL_SCHEMAS, LEAVES, st.data())
def test_no_payload_is_newly_refused_while_the_change_is_called_harmless(
    keyword, field, shared, data
):
    old = json.loads(json.dumps(fields(a=field) | {"$defs": {"Shared": shared}}))
    declares_a_everywhere(old)
    new = deepcopy(old)
    nodes = walk(new["properties"]["a"] if keyword == "$ref" else new)
    targets = [
        node.schema for node in nodes if node.value is node.schema and node.schema is not new
    ]
    data.draw(st.sampled_from(targets))[keyword] = data.draw(CHANGES[keyword])
    if not any(change.impact.breaks for change in schema_changes(old, new, "input")):
        before, after = Draft202012Validator(old), Draft202012Validator(new)
        payloads = ({"a": value} for value in VALUES)
        assert [p for p in payloads if before.is_valid(p) and not after.is_valid(p)] == []


@pytest.mark.usefixtures("hang_guard")
def test_a_long_list_of_choices_that_many_fields_share_is_compared_exactly():
    def version(first):
        choices = {"type": "string", "enum": [f"v{n}" for n in range(first, first + 30_000)]}
        uses = {f"f{n}": {"$ref": "#/$defs/Code"} for n in range(50)}
        return design(tool(inputSchema=fields(**uses) | {"$defs": {"Code": choices}}))

    messages = [str(change.message) for change in changes_between(version(0), version(1))]
    assert len(messages) == 100
    assert {'`f0` no longer accepts `"v0"`.', '`f0` now also accepts `"v30000"`.'} < {*messages}


def test_changes_to_a_result_never_read_like_changes_to_arguments():
    old = fields(["b"], a=TEXT, b=TEXT, c=TEXT | {"description": "Old"}, d=TEXT)
    new = fields(["c"], b=TEXT, c=TEXT, d={"type": "integer"}, e=TEXT)
    new["additionalProperties"] = False

    def messages(key):
        changes = changes_between(design(tool(**{key: old})), design(tool(**{key: new})))
        return [str(change.message) for change in changes]

    assert len(messages("outputSchema")) == 8
    assert all("result" in message for message in messages("outputSchema"))
    assert not any("result" in message for message in messages("inputSchema"))
    assert {"`c` is now required.", "Unknown arguments are now refused."} < {
        *messages("inputSchema")
    }
