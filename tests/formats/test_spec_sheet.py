import pytest

import toolstudio
from tests.designs import TEXT, fields, tool
from toolstudio.formats.documents.field_table import FieldTable

PLACE = {"$ref": "#/$defs/Place"}
SHARED = {"$defs": {"Place": fields(["zip"], zip=TEXT), "Unused": fields(secret=TEXT)}}


def rows(schema):
    return [tuple(row) for row in FieldTable(schema, str).rows()]


def sheet(*tools, to="markdown", **settings):
    [text] = toolstudio.export({"tools": tools, **settings}, to).files.values()
    return text


def test_unused_shared_types_are_not_arguments():
    text = sheet(tool(inputSchema=fields() | SHARED))
    assert "It takes no arguments." in text
    assert "zip" not in text


def test_fields_are_named_by_their_path_and_a_shared_type_is_listed_once():
    stops = {"type": "array", "items": {"allOf": [PLACE]}}
    schema = fields(
        ["sender"], sender=PLACE, back={"anyOf": [PLACE, {"type": "null"}]}, stops=stops
    )
    assert rows(schema | SHARED) == [
        ("sender", "Object", "✓", ""),
        ("sender.zip", "Text", "✓", ""),
        ("back", "Object | null", "", "Has the same fields as sender."),
        ("stops", "List (Object)", "", ""),
        ("stops[]", "Object", "", "Has the same fields as sender."),
    ]


def test_a_field_of_one_option_is_required_only_in_that_option():
    options = [fields(["card"], card=TEXT), fields(["iban"], iban=TEXT, bic=TEXT)]
    assert rows(fields(pay={"oneOf": options})) == [
        ("pay", "Object", "", "Exactly one of 2 options applies."),
        ("pay.card", "Text", "in option 1", "[option 1]"),
        ("pay.iban", "Text", "in option 2", "[option 2]"),
        ("pay.bic", "Text", "", "[option 2]"),
    ]


def test_what_options_and_parts_require_of_a_common_field_is_shown():
    schema = fields(id=TEXT, email=TEXT) | {"anyOf": [{"required": [n]} for n in ("id", "email")]}
    shown = rows(schema | {"allOf": [PLACE]} | SHARED)
    assert [(path, required) for path, _, required, _ in shown] == [
        ("id", "in option 1"),
        ("email", "in option 2"),
        ("zip", "✓"),
    ]


def test_every_rule_of_a_field_is_shown():
    prices = {"items": {"multipleOf": 0.5}, "uniqueItems": True, "deprecated": True}
    [(*_, description)] = rows(fields(prices=prices))
    assert description == "Deprecated. (uniqueItems: true) (multipleOf: 0.5)"


def test_a_type_that_contains_itself_refers_back():
    assert rows(fields(next={"$ref": "#"})) == [
        ("next", "Object", "", "Has the same fields as the top level.")
    ]


@pytest.mark.usefixtures("hang_guard")
def test_types_that_multiply_are_cut_short_with_a_note():
    uses = {f"f{n}": {"allOf": [PLACE, fields(own=TEXT)]} for n in range(3_000)}
    shown = rows(fields(**uses) | {"$defs": {"Place": fields(**dict.fromkeys(uses, TEXT))}})
    assert len(shown) < 100_000
    assert "more fields than fit" in shown[-1][-1]


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_control_characters_are_shown_as_escapes(to):
    odd = "a\x1b[2J\x00\x07\x9b\u202eb"
    text = sheet(tool(odd, odd, inputSchema=fields(**{odd: {"const": odd}})), to=to, name=odd)
    assert text.replace("\n", "").isprintable()
    assert "x1b" in text
