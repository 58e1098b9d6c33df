import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.designs import TEXT, fields, tool
from tests.strategies import TOOLS
from toolstudio.design import renames, schema_edits, validity
from toolstudio.design.edits import apply
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.schema.json_values import ABSENT, compact
from toolstudio.schema.retype import with_kind, with_nullable
from toolstudio.schema.validation import Validator
from toolstudio.schema.walk import walk

ROOT = "/definition/inputSchema"


def edited(schema, action, pointer, *arguments):
    document = {"definition": tool(inputSchema=schema), "notes": {}}
    result, _ = apply(document, action(document, ROOT + pointer, *arguments))
    return result["definition"]["inputSchema"]


def test_a_renamed_field_is_followed_by_all_that_names_it():
    schema = fields(["b", "a"], a=TEXT, b={"$ref": "#/properties/a"}) | {
        "anyOf": [{"required": ["a"]}],
        "dependentRequired": {"a": ["b"], "b": ["a"]},
        "examples": [{"a": "x"}],
    }
    assert compact(edited(schema, renames.rename, "/properties/a", "지역")) == compact(
        fields(["b", "지역"], 지역=TEXT, b={"$ref": "#/properties/%EC%A7%80%EC%97%AD"})
        | {
            "anyOf": [{"required": ["지역"]}],
            "dependentRequired": {"지역": ["b"], "b": ["지역"]},
            "examples": [{"지역": "x"}],
        }
    )


def test_a_renamed_shared_type_is_followed_by_its_references_and_waivers():
    shared = {"Node": fields(next={"$ref": "#/$defs/Node"}), "NodeList": TEXT}
    schema = fields(a={"$ref": "#/$defs/Node"}, b={"$ref": "#/$defs/NodeList"}) | {"$defs": shared}
    waiver = {"pointer": "/inputSchema/$defs/Node/properties/next"}
    document = {"definition": tool(inputSchema=schema), "notes": {"waivers": [waiver]}}
    result, _ = apply(document, renames.rename(document, f"{ROOT}/$defs/Node", "Link"))
    refs = [node.schema.get("$ref") for node in walk(result["definition"]["inputSchema"])]
    assert list(filter(None, refs)) == ["#/$defs/Link", "#/$defs/NodeList", "#/$defs/Link"]
    followed = follow_in_notes(Tool.from_document(result), Moves(document, result))
    assert followed.notes.stored["waivers"] == [
        {"pointer": "/inputSchema/$defs/Link/properties/next"}
    ]


def test_a_removed_field_is_no_longer_required():
    schema = fields(["a", "b"], a=TEXT, b=TEXT)
    assert edited(schema, renames.remove, "/properties/a") == fields(["b"], b=TEXT)


def test_a_shared_type_in_use_cannot_be_removed():
    schema = fields(home={"$ref": "#/$defs/Place"}) | {"$defs": {"Place": TEXT}}
    with pytest.raises(BadInput, match="still used by `home`"):
        edited(schema, renames.remove, "/$defs/Place")


def test_sharing_moves_the_type_and_leaves_the_description():
    schema = fields(ship_to=fields(city=TEXT) | {"description": "Where to."})
    assert edited(schema, schema_edits.share, "/properties/ship_to") == fields(
        ship_to={"$ref": "#/$defs/ShipTo", "description": "Where to."}
    ) | {"$defs": {"ShipTo": fields(city=TEXT)}}


@pytest.mark.parametrize(
    ("before", "kind", "after"),
    [
        ({"type": "integer", "minimum": 1}, "number", {"type": "number", "minimum": 1}),
        (
            {"type": "string", "pattern": "a", "x-kept": 1},
            "boolean",
            {"type": "boolean", "x-kept": 1},
        ),
        (TEXT | {"enum": ["a"]}, "array", {"type": "array", "items": TEXT | {"enum": ["a"]}}),
        (
            {"type": ["string", "null"]},
            "integer",
            {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        ),
        (TEXT, "union", {"anyOf": [TEXT, {"type": "number"}]}),
        (TEXT, "#/$defs/Place", {"$ref": "#/$defs/Place"}),
    ],
)
def test_changing_the_type_keeps_what_still_applies(before, kind, after):
    assert with_kind(before, kind) == after


@pytest.mark.parametrize(
    "schema",
    [TEXT, TEXT | {"enum": ["a"]}, TEXT | {"const": "a"}, {"anyOf": [TEXT, {"type": "number"}]}],
)
def test_allowing_null_allows_it_and_can_be_taken_back(schema):
    nullable = with_nullable(schema, True)
    assert Validator(schema).problems(None)
    assert not Validator(nullable).problems(None)
    assert with_nullable(nullable, False) == schema


def test_choices_on_a_nullable_field_include_null():
    schema = fields(a={"type": ["string", "null"]})
    result = edited(schema, schema_edits.set_value, "/properties/a/enum", ["x"], ABSENT)
    assert result["properties"]["a"]["enum"] == ["x", None]


ACTIONS = st.sampled_from(
    [
        *(
            (schema_edits.set_kind, kind)
            for kind in ("string", "integer", "object", "array", "union", "any")
        ),
        *(
            (action, flag)
            for action in (schema_edits.set_nullable, schema_edits.set_required)
            for flag in (True, False)
        ),
        (schema_edits.move, -1),
        (lambda document, pointer, _: renames.remove(document, pointer), None),
        (renames.rename, "re/named"),
    ]
)


@given(TOOLS, ACTIONS, st.data())
def test_a_form_action_keeps_the_tool_valid_and_undoes_exactly(definition, action, data):
    document = {"definition": definition, "notes": {}}
    definition["inputSchema"]["properties"]["plain"] = dict(TEXT)
    pointers = [node.pointer for node in walk(definition["inputSchema"], ROOT) if node.is_field]
    act, argument = action
    result, inverse = apply(document, act(document, data.draw(st.sampled_from(pointers)), argument))
    assert validity.definition_faults(result["definition"]) == []
    assert compact(apply(result, inverse)[0]) == compact(document)


def test_a_rename_inside_a_variant_reaches_the_whole_object_unless_a_sibling_has_that_field():
    def union(first, second, required):
        return {"type": "object", "required": [required], "oneOf": [first, second]}

    a, b, place = fields(a=TEXT), fields(b=TEXT), "/oneOf/0/properties/a"
    assert edited(union(a, {}, "a"), renames.rename, place, "b") == union(b, {}, "b")
    assert edited(union(a, fields(a=TEXT), "a"), renames.rename, place, "b") == union(b, a, "a")


def test_a_rename_reaches_dependent_schemas_and_keywords_beside_a_reference():
    def schema(name):
        shared = fields(**{name: TEXT}) | {"dependentSchemas": {name: {"required": [name]}}}
        return fields(x={"$ref": "#/$defs/A", "required": [name]}) | {"$defs": {"A": shared}}

    assert edited(schema("a"), renames.rename, "/$defs/A/properties/a", "b") == schema("b")


@pytest.mark.parametrize("action", [(schema_edits.share,), (schema_edits.set_kind, "array")])
def test_no_change_of_type_leaves_a_reference_dangling(action):
    schema = fields(a=fields(x=TEXT), b={"$ref": "#/properties/a/properties/x"})
    with pytest.raises(BadInput, match="still used by `b`"):
        edited(schema, action[0], "/properties/a", *action[1:])


def test_forbidding_null_keeps_both_descriptions():
    inner = TEXT | {"description": "Inner."}
    both = {"anyOf": [inner, {"type": "null"}], "description": "Outer."}
    assert with_nullable(both, False) == {"anyOf": [inner], "description": "Outer."}
