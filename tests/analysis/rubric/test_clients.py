import pytest

from tests.designs import TEXT, fields, findings, rules, tool

PLACES = {
    "nested": lambda s: (fields(a=fields(b=s)), "/properties/a/properties/b"),
    "in a list": lambda s: (fields(a={"type": "array", "items": s}), "/properties/a/items"),
    "in a union": lambda s: (fields(a={"anyOf": [TEXT, s]}), "/properties/a/anyOf/1"),
    "behind a reference": lambda s: (
        fields(a={"$ref": "#/$defs/A"}) | {"$defs": {"A": s}},
        "/$defs/A",
    ),
}
IN_INPUT = [
    ("default-demanded", "claude-code", fields(b=TEXT | {"default": "c"})),
    ("array-without-items", "vscode", {"type": "array"}),
    ("array-without-items", "openai", {"type": ["string", "array"]}),
    ("array-without-items", "gemini", {"type": ["array", "null"]}),
    ("keyword-unknown", "gemini", fields(b=TEXT) | {"propertyNames": TEXT}),
    ("keyword-unknown", "gemini", TEXT | {"x-order": 1}),
    ("type-unstated", "gemini", {"enum": ["a"]}),
    ("integer-too-large", "anthropic", {"type": "integer", "minimum": -(2**63)}),
    ("pattern-unsupported", "openai", TEXT | {"pattern": r"\p{L}"}),
    ("strict-keyword-refused", "openai-strict", {"items": TEXT, "uniqueItems": True}),
    ("strict-keyword-refused", "anthropic-strict", {"items": TEXT, "uniqueItems": True}),
    ("strict-keyword-refused", "anthropic-strict", {"contains": TEXT}),
    ("strict-choice-compound", "anthropic-strict", {"const": {"a": 1}}),
    ("enum-not-text", "gemini", {"type": "integer", "enum": [1]}),
    ("enum-empty-text", "gemini", {"enum": ["a", ""]}),
    ("format-unsupported", "openai-strict", TEXT | {"format": "uri"}),
    ("pattern-unsupported", "openai", TEXT | {"pattern": "(?!0)"}),
    ("strict-object-open", "anthropic-strict", fields(b=TEXT)),
    ("strict-keyword-refused", "anthropic-strict", TEXT | {"maxLength": 3}),
    ("field-name-characters", "bedrock", fields(**{"b[c]": TEXT})),
    ("invalid-input-schema", "mcp", TEXT | {"required": True}),
    ("invalid-input-schema", "mcp", {"$ref": "#/$defs/Gone"}),
]
IN_OUTPUT = [
    ("output-closed-tuple", "cursor", {"prefixItems": [TEXT], "items": False}),
    ("invalid-output-schema", "mcp", {"type": "array", "items": [TEXT]}),
    ("invalid-output-schema", "mcp", {"minimum": 0, "exclusiveMinimum": True}),
]
IN_EITHER = [
    ("pattern-invalid-in-javascript", "mcp", TEXT | {"pattern": r"a\:b"}),
    ("pattern-invalid-in-javascript", "mcp", {"patternProperties": {r"a\:b": TEXT}}),
    ("format-unsupported", "mcp", {"type": "integer", "format": "uint"}),
    ("nullable-keyword", "mcp", TEXT | {"nullable": True}),
    ("default-invalid", "mcp", TEXT | {"default": None}),
    ("required-field-unknown", "mcp", fields(["gone"], b=TEXT)),
    ("bounds-impossible", "mcp", {"minimum": 2, "maximum": 1}),
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("side", "rule", "client", "faulty"),
    [("inputSchema", *case) for case in IN_INPUT + IN_EITHER]
    + [("outputSchema", *case) for case in IN_OUTPUT + IN_EITHER],
)
def test_a_fault_is_found_wherever_it_sits(side, rule, client, faulty, place):
    schema, pointer = PLACES[place](faulty)
    found = findings(tool(**{side: schema}), clients=[client])
    assert any(f.rule.id == rule and f.pointer.startswith(f"/{side}{pointer}") for f in found)


def test_one_cause_is_one_finding_that_names_each_client_it_breaks():
    found = findings(tool("orders.get"), clients=["openai", "gemini", "vscode"])
    [finding] = [finding for finding in found if finding.rule.id == "name-characters"]
    assert [(limit.client, limit.severity) for limit in finding.limits] == [
        ("openai", "error"),
        ("vscode", "warning"),
    ]


def test_the_servers_name_counts_toward_the_length_of_a_name():
    name = "get_" + "a" * 46
    assert "name-too-long" not in rules(tool(name), clients=["cursor"], serverName="orders")
    assert "name-too-long" in rules(tool(name), clients=["cursor"], serverName="order-service")


def test_a_usual_server_name_is_assumed_where_none_is_known():
    assert "name-too-long" in rules(tool("get_" + "a" * 46), clients=["cursor"])
    assert "name-too-long" not in rules(tool("get_" + "a" * 30), clients=["cursor"])


def test_a_field_that_is_named_like_a_keyword_is_not_taken_for_one():
    schema = fields(const=TEXT, propertyNames=TEXT, properties=TEXT)
    found = findings(tool(inputSchema=schema), clients=["gemini", "openai"])
    assert [finding.rule.id for finding in found if finding.limits] == []


def test_more_tools_than_vs_code_shows_at_once_are_no_error():
    found = findings(*(tool(f"get_part_{n}") for n in range(129)), clients=["vscode"])
    assert [finding.severity for finding in found if finding.limits] == ["hint"]


@pytest.mark.parametrize(
    ("pattern", "suggestions"),
    [
        (r"^[a\-z]\/\.\p{Script=Hangul}(?<n>x)$", []),
        (r"^\d\-\_[\:\-]\\:$", [r"^\d-_[:\-]\\:$"]),
        (r"^[\w-.]+$", [r"^[\w\-.]+$"]),
        ("(?i)yes", [None]),
        ("(?P<year>[0-9]+)", [None]),
    ],
)
def test_a_pattern_that_javascript_refuses_is_corrected_where_escapes_are_the_cause(
    pattern, suggestions
):
    found = findings(tool(inputSchema=fields(a=TEXT | {"pattern": pattern})), clients=[])
    assert [finding.values["suggestion"] for finding in found if finding.limits] == suggestions


def test_a_strict_mode_has_its_apis_limits_too():
    assert "name-characters" in rules(tool("orders.get"), clients=["anthropic-strict"])


def test_a_limit_that_was_lifted_is_a_dated_hint():
    found = findings(tool(description="word " * 300), clients=["openai"])
    [finding] = [finding for finding in found if finding.limits]
    assert (finding.severity, finding.limits[0].date) == ("hint", "2025-04")
