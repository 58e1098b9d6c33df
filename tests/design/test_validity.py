import jsonschema_rs
import pytest

from tests.designs import TEXT, fields, tool
from toolstudio.design.validity import definition_faults, schema_faults

DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
FIELD = "/inputSchema/properties/a"


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        ([], [""]),
        ({"name": "a"}, ["/inputSchema"]),
        (tool(inputSchema={"type": "array"}), ["/inputSchema/type"]),
        (tool(annotations={"readOnlyHint": "yes"}), ["/annotations/readOnlyHint"]),
        (
            tool(inputSchema=fields(a={"type": "str", "minimum": "1"})),
            [f"{FIELD}/minimum", f"{FIELD}/type"],
        ),
        (tool(inputSchema=fields(a={"pattern": "("})), [f"{FIELD}/pattern"]),
        (tool(inputSchema=fields(a={"$ref": "#/$defs/Gone"})), [f"{FIELD}/$ref"]),
        (tool(inputSchema=DRAFT_7 | fields(a={"items": {"type": 1}})), [f"{FIELD}/items/type"]),
        (tool(inputSchema=DRAFT_7 | fields(a={"items": [TEXT]})), []),
        (tool(inputSchema=fields(properties=TEXT, required=TEXT, type=TEXT)), []),
        (tool(inputSchema=fields(a={"pattern": "^(?<word>\\p{L}+)$"})), []),
        (tool(outputSchema={"type": "array"}), []),
        (tool(inputSchema=fields(a={"pattern": "^[\\w-\\.]+@[\\w-]+$"})), []),
        (
            tool(inputSchema=fields(a={"$ref": "#/$defs/주소[0]"}) | {"$defs": {"주소[0]": TEXT}}),
            [],
        ),
        (
            tool(inputSchema=fields() | {"$defs": {"A": {"pattern": "("}}}),
            ["/inputSchema/$defs/A/pattern"],
        ),
    ],
)
def test_each_fault_is_found_once_at_its_place(definition, expected):
    assert sorted(fault.pointer for fault in definition_faults(definition)) == expected


def test_a_reference_to_a_file_is_a_fault_even_though_the_file_exists(tmp_path):
    (tmp_path / "text.json").write_text('{"type": "string"}')
    [fault] = definition_faults(
        tool(inputSchema=fields(a={"$ref": (tmp_path / "text.json").as_uri()}))
    )
    assert "never fetched" in str(fault.message)


@pytest.mark.parametrize("dialect", [{}, {"$schema": "http://json-schema.org/draft-07/schema#"}])
def test_a_schema_without_faults_can_be_compiled(dialect):
    keywords = [
        "type",
        "enum",
        "required",
        "items",
        "anyOf",
        "properties",
        "$defs",
        "$ref",
        "const",
    ]
    keywords += ["format", "minLength", "maximum", "exclusiveMinimum", "uniqueItems", "examples"]
    values = [None, True, -1, 2, 2.0, 1.5, 1e300, 10**30, "string", "#/$defs/A", "#/$defs/B"]
    values += [[], {}, ["null"], ["a", "a"], [{}], {"a": {}}, {"a": 1}, {"$ref": "#/$defs/B"}]
    schemas = [dialect | {"$defs": {"A": {key: value}}} for key in keywords for value in values]
    used = [schema | {"items": {"$ref": "#/$defs/A"}} for schema in schemas]
    accepted = [schema for schema in used if not schema_faults(schema, "")]
    assert 0 < len(accepted) < len(used)
    for schema in accepted:
        jsonschema_rs.validator_for(schema, offline=True)
