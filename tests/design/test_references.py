import pytest

from tests.designs import TEXT, fields, tool
from toolstudio.design.notes import FormerName
from toolstudio.design.references.moves import Moves
from toolstudio.design.references.prose import NameChange
from toolstudio.design.references.values import rename_keys, unknown_keys
from toolstudio.design.tool import Tool

FIELDS = "/definition/inputSchema/properties"


@pytest.mark.parametrize(
    ("text", "old", "expected"),
    [
        ("get_order를 쓰세요. get_orders는 아님.", "get_order", "NEW를 쓰세요. get_orders는 아님."),
        (
            "The city, given as `city`. city는 필수.",
            "city",
            "The city, given as `NEW`. NEW는 필수.",
        ),
        ("지역별 통계는 `지역` 도구로 봅니다.", "지역", "지역별 통계는 `NEW` 도구로 봅니다."),
        (
            "주문_조회에서는 되고 전체주문_조회, 주문_조회이력은 안 됩니다.",
            "주문_조회",
            "NEW에서는 되고 전체주문_조회, 주문_조회이력은 안 됩니다.",
        ),
    ],
)
def test_only_real_mentions_of_a_name_are_replaced(text, old, expected):
    change = NameChange(Tool(tool("NEW")), FormerName.of(old))
    assert change.updates({"/instructions": text}) == {"/instructions": expected}


@pytest.mark.parametrize(
    ("old", "new"),
    [("get_order", "shop.get_order"), ("get_order", "get_order.v2"), ("주문_조회", "주문_조회만")],
)
def test_a_new_name_that_contains_the_old_one_is_not_a_mention_of_it(old, new):
    change = NameChange(Tool(tool(new)), FormerName.of(old))
    updated = change.updates({"/instructions": f"Call {old} first."})
    assert (updated, change.updates(updated)) == ({"/instructions": f"Call {new} first."}, {})


def test_a_bare_name_that_two_fields_had_means_the_nearer_one():
    schema = fields(sender=fields(postcode=TEXT), receiver=fields(zip_code=TEXT))
    former = FormerName.of("zip_code", f"{FIELDS}/sender/properties/postcode")
    places = [
        "/definition/description",
        f"{FIELDS}/sender/description",
        f"{FIELDS}/receiver/description",
    ]
    updates = NameChange(Tool(tool(inputSchema=schema)), former).updates(
        dict.fromkeys(places, "Needs zip_code.")
    )
    assert updates == {places[1]: "Needs postcode."}


@pytest.mark.parametrize(
    ("after", "place"),
    [
        (fields(a=TEXT, b=TEXT), "a"),
        (fields(z=TEXT | {"description": "Edited too."}, y=TEXT), "z"),
        (fields(y=TEXT, z=TEXT), "x"),
        (fields(z={"type": "boolean"}, y=TEXT), "x"),
    ],
    ids=["both renamed", "renamed and edited", "removed, another added", "replaced"],
)
def test_a_field_is_followed_only_to_what_stands_in_its_place(after, place):
    old, new = (Tool(tool(inputSchema=s)).document for s in (fields(x=TEXT, y=TEXT), after))
    assert Moves(old, new).follow(f"{FIELDS}/x") == f"{FIELDS}/{place}"


@pytest.mark.parametrize(
    ("description", "place"),
    [("The city or town to search.", "new"), ("A day, as YYYY-MM-DD.", "old")],
    ids=["reworded", "unrelated"],
)
def test_a_description_tells_a_renamed_field_from_a_replaced_one(description, place):
    before = fields(old=TEXT | {"description": "The city to search."})
    after = fields(new=TEXT | {"description": description})
    old, new = (Tool(tool(inputSchema=schema)).document for schema in (before, after))
    assert Moves(old, new).follow(f"{FIELDS}/old") == f"{FIELDS}/{place}"


@pytest.mark.parametrize("field", [TEXT, TEXT | {"description": "Its number."}])
def test_removing_a_variant_does_not_rename_its_fields_to_those_of_the_next(field):
    variants = [fields(card=field) | {"title": "Card"}, fields(iban=field)]
    old, new = (
        Tool(tool(inputSchema=fields(pay={"anyOf": kept}))).document
        for kept in (variants, variants[1:])
    )
    assert Moves(old, new).renamed_fields == {}


def test_keys_are_found_through_references_maps_and_tuples():
    place = {"$ref": "#/$defs/Place"}
    schema = fields(
        by_name={"additionalProperties": place}, pair={"prefixItems": [TEXT, place]}
    ) | {"$defs": {"Place": fields(city=TEXT)}}
    value = {"by_name": {"city": {"city": 1}}, "pair": ["city", {"city": 2}]}
    renamed = rename_keys(schema, value, {"/$defs/Place/properties/city": "town"})
    assert renamed == {"by_name": {"city": {"town": 1}}, "pair": ["city", {"town": 2}]}
    assert (unknown_keys(schema, value), unknown_keys(schema, renamed)) == ([], ["town"])
