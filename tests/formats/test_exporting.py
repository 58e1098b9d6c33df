import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from tests.designs import TEXT, design, fields, tool
from tests.strategies import SCHEMAS, TOOLS
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.rubric.spanning import client_findings
from toolstudio.design.listing import IncompleteListing
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.design.validity import design_faults
from toolstudio.errors import BadInput
from toolstudio.formats.detect import read_bytes, read_text
from toolstudio.formats.registry import FORMATS
from toolstudio.runtime.samples import NoSample, sample
from toolstudio.schema.validation import Validator
from toolstudio.services.toolsets.examples import example

INTEGER = {"type": "integer"}
APIS = ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"]
STRICT = {"openai-chat-strict": "openai-strict", "anthropic-strict": "anthropic-strict"}
LISTED = {
    "displayName": "부품",
    "shortDescription": "Finds parts.",
    "version": "1.2.0",
    "repository": "https://github.com/example/parts",
}
HOSTILE = "=\"\"\"'\\d }} {{ $fromAI('x') }} | <script> [a](https://b.example) `\n# c"


def export(name, source):
    exported = FORMATS[name].write(source, str)
    return exported.files[0].text, " ".join(map(str, exported.notices))


def schema_for(name, schema):
    text, notices = export(name, design(tool(inputSchema=schema)))
    return read_text(text).design.tools[0].definition["inputSchema"], notices


@pytest.mark.parametrize("name", APIS)
def test_an_export_read_again_has_all_that_its_format_holds(name):
    source = example("gifts", "ko")
    held = {"name", "description", "inputSchema"}
    held |= {"outputSchema"} if name in ("openai-responses", "gemini") else set()
    text, notices = export(name, source)
    expected = [{key: t.definition[key] for key in held} for t in source.tools]
    assert [t.definition for t in read_text(text).design.tools] == expected
    assert "no place for `annotations`" in notices


@pytest.mark.parametrize("name", STRICT)
@settings(max_examples=150)
@given(TOOLS)
def test_a_tool_marked_strict_passes_that_clients_check_and_any_other_is_named(name, definition):
    text, notices = export(name, design(definition))
    back = read_text(text).design
    assert design_faults(back) == []
    report = report_on(Design(ToolsetSettings({"clients": [STRICT[name]]}), back.tools))
    errors = [f.rule.id for f in report.findings(0) if f.limits and f.severity == "error"]
    if '"strict": true' not in text:
        assert "not strict" in notices
    elif errors:
        assert (set(errors), "Still in the way" in notices) == ({"field-name-characters"}, True)


# Each of these is refused by some vendor.
AWKWARD = st.sampled_from(
    [
        {"type": ["string", "array"]},
        {"type": "array", "items": TEXT, "uniqueItems": True, "contains": {"const": "a"}},
        {"type": "array", "prefixItems": [TEXT]},
        {"enum": [{"a": 1}, [2]]},
        {"enum": ["a", 1, None]},
        {"const": '13"'},
        INTEGER | {"maximum": 2**63 - 1},
        TEXT | {"pattern": r"^\p{L}+$"},
        TEXT | {"anyOf": [TEXT | {"format": "date"}, {"const": "today"}]},
        TEXT | {"enum": [f"{number:060}" for number in range(251)]},
        fields(a=TEXT) | {"propertyNames": {"maxLength": 3}, "minProperties": 1},
    ]
)
AT_THE_TOP = st.sampled_from(
    [{}, {}, {"not": {"required": ["b"]}}, {"const": {}}, {"anyOf": [{"required": ["a"]}]}]
)
CLIENT_OF = dict(zip(APIS, ["openai", "openai", "anthropic", "gemini", "bedrock"], strict=True))


@pytest.mark.parametrize("name", CLIENT_OF | STRICT)
@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from("abc"), AWKWARD | SCHEMAS, min_size=1), AT_THE_TOP)
def test_an_export_has_no_error_for_its_client_that_a_notice_does_not_name(name, properties, top):
    schema = fields(**properties) | top | {"$defs": {"Place": TEXT}}
    text, notices = export(name, design(tool(inputSchema=schema)))
    is_strict = '"strict": true' in text
    client = STRICT[name] if is_strict else CLIENT_OF[name.removesuffix("-strict")]
    back = read_text(text).design
    assert design_faults(back) == []
    errors = [f for _, f in client_findings(back.tools, client) if f.severity == "error"]
    assert {finding.rule.id for finding in errors} <= {"field-name-characters"}
    assert all(str(finding.message) in notices for finding in errors)
    assert is_strict or name not in STRICT or "not strict" in notices


def test_a_plain_openai_export_gives_lists_items_and_moves_a_refusal_out_of_the_top():
    schema, notices = schema_for(
        "openai-chat", fields(a={"type": ["string", "array"]}) | {"not": {"required": ["b"]}}
    )
    either = {"type": ["string", "array"], "items": {}}
    assert schema == fields(a=either) | {"description": '(not: {"required": ["b"]})'}
    assert "not enforced" in notices


@given(TOOLS)
def test_a_call_that_the_design_takes_is_taken_by_a_plain_export(definition):
    try:
        call = sample(Validator(definition["inputSchema"]))
    except NoSample:
        return
    assert Draft202012Validator(schema_for("anthropic", definition["inputSchema"])[0]).is_valid(
        call
    )


def test_openai_strict_requires_every_field_at_every_level_and_allows_null_instead():
    schema, notices = schema_for(
        "openai-chat-strict", fields(to=fields(city=TEXT | {"format": "uri"}))
    )
    city = {"anyOf": [TEXT, {"type": "null"}], "description": "(format: uri)"}
    inner = fields(["city"], city=city) | {"additionalProperties": False}
    assert schema["properties"]["to"]["anyOf"] == [inner, {"type": "null"}]
    assert "get_order.to.city" in notices


def test_anthropic_strict_moves_bounds_into_the_text_and_stops_at_twenty_tools():
    schema, notices = schema_for(
        "anthropic-strict", fields(n=INTEGER | {"description": "Rows.", "maximum": 9})
    )
    assert schema["properties"]["n"] == INTEGER | {"description": "Rows. (maximum: 9)"}
    assert "not enforced" in notices
    text, notices = export("anthropic-strict", design(*(tool(f"t{n}") for n in range(21))))
    assert (text.count('"strict": true'), "fields. (t20)" in notices) == (20, True)


def test_alternatives_at_the_top_become_one_object_that_says_so():
    either = {
        "type": "object",
        "oneOf": [fields(["a", "id"], id=TEXT, a=TEXT), fields(["b", "id"], id=TEXT, b=TEXT)],
    }
    merged = fields(["id"], id=TEXT, a=TEXT, b=TEXT) | {"description": "Give one of: a; or b."}
    assert schema_for("anthropic", either)[0] == merged
    assert "oneOf" in schema_for("gemini", either)[0]


def test_names_are_fitted_without_colliding_and_what_remains_is_named():
    source = design(tool("a.b"), tool("a_b"), tool("주문", inputSchema=fields(지역=TEXT)))
    text, notices = export("anthropic", source)
    assert [each["name"] for each in json.loads(text)] == ["a_b_2", "a_b", "ju_mun"]
    assert "a.b → a_b_2" in notices
    assert re.search("Still in the way: .*지역", notices)


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("server-json", {"registryName": "io.github.example/parts", "pypiName": "parts"}),
        ("mcpb", {"author": "Example Works"}),
    ],
)
def test_a_manifest_asks_for_its_fields_and_gives_them_back(name, more):
    source = example("parts", "en")
    with pytest.raises(IncompleteListing) as refusal:
        export(
            name,
            Design(
                source.settings.with_listing(LISTED | dict.fromkeys(more, "")),
                source.tools,
            ),
        )
    assert all(key in " ".join(map(str, refusal.value.details)) for key in more)
    text, _ = export(name, Design(source.settings.with_listing(LISTED | more), source.tools))
    back = read_text(text).design.settings.listing
    assert {key: back[key] for key in LISTED | more} == LISTED | more


@pytest.mark.parametrize(
    ("key", "refused", "accepted"),
    [
        ("repository", "https://codeberg.org/ada/shop", "https://www.gitlab.com/ada/shop/"),
        ("repository", "https://github.com/ada/shop/tree/main", "https://github.com/ada/shop.git"),
        ("remoteUrl", "https://localhost/mcp", "https://shop.example.com/mcp"),
        ("remoteUrl", "https://10.0.0.7/mcp", "https://shop.example.com:8443/mcp"),
        ("registryName", "io.github.ada/shop-", "io.github.ada/shop_2"),
        ("website", "https://example.com/ada's", "https://example.com/ada%27s"),
        ("pypiName", "my shop", "my.shop"),
        ("version", "1.0.0-SNAPSHOT", "1.0.0-rc.1"),
    ],
)
def test_a_registry_entry_refuses_what_the_registry_would(key, refused, accepted):
    listing = LISTED | {"registryName": "io.github.ada/shop", "pypiName": "shop"}
    assert accepted in export("server-json", design(listing=listing | {key: accepted}))[0]
    with pytest.raises(IncompleteListing) as refusal:
        export("server-json", design(listing=listing | {key: refused}))
    assert len(refusal.value.details) == 1


def test_a_spec_sheet_has_a_page_for_each_tool_and_keeps_text_as_text():
    gifts = example("gifts", "en")
    odd = design(
        tool(HOSTILE, HOSTILE, inputSchema=fields(**{HOSTILE: TEXT | {"description": HOSTILE}}))
    )
    page, _ = export("html", Design(gifts.settings, gifts.tools + odd.tools))
    assert page.count("<h2>") == 6
    assert all(text in page for text in ("ship_to.address", "card_declined", "A signed-in buyer"))
    assert not re.search("<script|<a |<h1>c|<code", page)
    assert page.count("| &lt;script&gt; [a](https://b.example)") == 4


def accepted(schema, *values):
    return [Draft202012Validator(schema).is_valid(value) for value in values]


def test_merging_parts_keeps_the_rules_of_each():
    choices = [fields(kind={"const": "a"}, x=TEXT), fields(kind={"const": "b"})]
    own = fields(kind=TEXT, n={"description": "N"}, y={"$ref": "#/oneOf/0/properties/x"})
    bounds = [fields(n={"type": "integer", "minimum": 1}), fields(n={"minimum": 10})]
    schema, _ = schema_for("anthropic", own | {"oneOf": choices, "allOf": bounds})
    values = {"kind": "b", "n": 10, "y": ""}, {"kind": "c"}, {"n": 9}, {"n": "10"}, {"y": 1}
    assert accepted(schema, *values) == [True, False, False, False, False]


@pytest.mark.parametrize("field", [{"const": "x"}, {"type": ["string", "null"], "enum": ["x"]}])
def test_an_optional_choice_can_be_left_out_in_strict_mode(field):
    schema, _ = schema_for("openai-chat-strict", fields(a=field))
    assert accepted(schema, {"a": None}, {"a": "x"}, {"a": "y"}) == [True, True, False]


def test_a_spec_sheet_says_what_lists_unions_and_shared_types_hold():
    tags = {"type": "array", "items": TEXT | {"enum": ["x", "y"]}}
    either = {"anyOf": [TEXT, {"type": "integer"}, {"type": "null"}]}
    schema = fields(a=tags, b=either, c={"$ref": "#/$defs/Place"}) | {"$defs": {"Place": fields()}}
    text = export("markdown", design(tool(inputSchema=schema)))[0].replace("\\", "")
    for fact in ("List (Text)", '["x", "y"]', "Text | Whole number | null", "| c | Object |"):
        assert fact in text


@pytest.mark.parametrize("name", [*APIS, "n8n"])
def test_an_export_that_comes_back_changes_only_what_was_edited_in_it(studio, name):
    count = {"type": "integer", "minimum": 1, "maxLength": 3}
    schema = fields(n=count, e=TEXT | {"enum": ["a", "b"]}, q=TEXT | {"description": "Old"})
    toolset = studio.create(tool("orders.get", "Gets it.", inputSchema=schema))
    text = studio.read(f"{toolset}/export/{name}/download").replace("Old", "New")
    studio.send(
        f"{toolset}/import/confirm",
        text=text,
        keep=[0],
        draft_version=studio.draft_version(toolset),
    )
    schema["properties"]["q"]["description"] = "New"
    assert studio.tools(toolset) == [tool("orders.get", "Gets it.", inputSchema=schema)]


@pytest.mark.usefixtures("hang_guard")
@pytest.mark.parametrize("name", ["n8n", "decorators"])
def test_a_shared_type_is_not_written_out_without_end(name):
    uses = {f"f{n}": {"$ref": "#/$defs/Text"} for n in range(5_000)}
    schema = fields(**uses) | {"$defs": {"Text": TEXT | {"description": "x" * 100_000}}}
    with pytest.raises(BadInput, match="more than 20 MB"):
        export(name, design(tool(inputSchema=schema)))


def test_a_file_that_indenting_would_make_too_large_can_be_imported_again():
    nested = [0] * 200_000
    for _ in range(60):
        nested = [nested]
    original = design(tool(_meta={"data": nested}))
    text, notices = export("design", original)
    assert (read_bytes(text.encode()).design, notices) == (original, "")


def test_a_name_that_starts_with_a_digit_keeps_it_for_gemini():
    assert "3d_render → _3d_render" in export("gemini", design(tool("3d_render")))[1]
