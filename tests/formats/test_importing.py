"""Tools in other formats, as people really have them."""

import json

import pytest

from tests.designs import TEXT, fields, tool
from toolstudio.errors import BadInput, BadSyntax, TooLarge
from toolstudio.formats.detect import read_bytes, read_text

SCHEMA = fields(["city"], city=TEXT)
WEATHER = tool("get_weather", "날씨를 봅니다.", inputSchema=SCHEMA)
FUNCTION = {"name": "get_weather", "description": "날씨를 봅니다.", "parameters": SCHEMA}
SHOUTED = FUNCTION | {
    "parameters": json.loads(
        json.dumps(SCHEMA).replace("string", "STRING").replace("object", "OBJECT")
    )
}
HEADING = {"name": "get_weather", "description": "날씨를 봅니다."}
BEDROCK = {"toolSpec": HEADING | {"inputSchema": {"json": SCHEMA}}}


def read(document):
    imported = read_text(document if isinstance(document, str) else json.dumps(document))
    return [each.definition for each in imported.design.tools], " ".join(map(str, imported.notices))


@pytest.mark.parametrize(
    "document",
    [
        [{"type": "function", "function": FUNCTION}],
        {"type": "function", "function": FUNCTION},
        {"model": "m", "messages": ["private"], "tools": [{"type": "function", **FUNCTION}]},
        {"functions": [FUNCTION]},
        [{"type": "namespace", "name": "n", "tools": [{"type": "function", **FUNCTION}]}],
        {"model": "m", "messages": ["private"], "tools": [HEADING | {"input_schema": SCHEMA}]},
        {"functionDeclarations": [SHOUTED]},
        {"config": {"tools": [{"function_declarations": [SHOUTED]}]}},
        SHOUTED,
        {"messages": ["private"], "toolConfig": {"tools": [BEDROCK]}},
        BEDROCK,
    ],
)
def test_each_vendors_form_gives_the_same_tool_and_none_of_the_conversation(document):
    assert read(document)[0] == [WEATHER]
    assert read_text(json.dumps(document)).design.settings.stored == {}


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ({"type": "web_search"}, "web_search"),
        (
            {"type": "web_search_20250305", "name": "web_search", "max_uses": 5},
            "web_search_20250305",
        ),
        ({"type": "custom", "name": "run_sql", "format": {}}, "run_sql"),
        ({"googleSearch": {}}, "googleSearch"),
        ({"cachePoint": {"type": "default"}}, "cachePoint"),
    ],
)
def test_a_tool_that_the_vendor_runs_is_skipped_by_name(entry, named):
    tools, notices = read([entry, FUNCTION])
    assert (tools, named in notices) == ([WEATHER], True)


def test_geminis_schema_becomes_json_schema_and_a_field_named_type_stays():
    field = {
        "type": "ARRAY",
        "nullable": True,
        "min_items": "1",
        "items": {"type": "INTEGER", "enum": ["1"]},
    }
    declarations = [
        {"name": "a", "parameters": {"type": "OBJECT", "properties": {"type": field}}},
        {"name": "b"},
    ]
    [first, second], _ = read({"functionDeclarations": declarations})
    inner = {"type": "array", "minItems": 1, "items": {"type": "integer", "enum": [1]}}
    assert first["inputSchema"] == fields(type={"anyOf": [inner, {"type": "null"}]})
    assert second == tool("b")


def test_repeated_names_are_kept_and_reported():
    assert read([FUNCTION, FUNCTION]) == ([WEATHER] * 2, "2 tools are named `get_weather`.")


TRICKY = tool(description='a // b /* c */ ,] "d", ```')
PLAIN = json.dumps([TRICKY], indent=2)


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{PLAIN}\n```",
        f"Here are the tools:\r\n\r\n```\r\n{PLAIN}\r\n```\r\nAnything else?",
        f"// tools\n{PLAIN[:-1]}, /* more,\n later */ ]",
        PLAIN.replace("{}\n", "{}, // none\n"),
        f"- name: get_order\n  description: {json.dumps(TRICKY['description'])}\n"
        "  inputSchema: {type: object, properties: {}}",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pasted_text_reads_as_the_clean_file_does(text, encoding):
    assert [each.definition for each in read_bytes(text.encode(encoding)).design.tools] == [TRICKY]


def test_a_syntax_error_keeps_its_line_inside_a_fence_and_after_comments():
    with pytest.raises(BadSyntax) as fault:
        read_text('Look:\n```json\n[ // one\n  {"a" 1},\n]\n```')
    assert (fault.value.line, fault.value.column) == (4, 8)


def test_yaml_keeps_what_older_readers_would_turn_into_something_else():
    text = "name: a\ninputSchema: &s {enum: [no, on, 2026-01-02, 12:30], 200: =}\noutputSchema: *s"
    [definition], _ = read(text)
    assert definition["inputSchema"] == {"enum": ["no", "on", "2026-01-02", "12:30"], "200": "="}
    assert definition["outputSchema"] is not definition["inputSchema"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: a\nname: b", "line 2.*`name` appears twice"),
        ("a: [", "Invalid YAML at line"),
        ("a: .nan", "`NaN` is not a number"),
        ("a: !!binary aGk=", "JSON cannot"),
        ("a: !!python/object/apply:os.getcwd []", "Invalid YAML"),
        ("a: 1\n---\nb: 2", "Invalid YAML"),
        ("```\n[]\n```\n```\n[]\n```", "2 code blocks"),
        ("[,]", "Invalid JSON"),
        ("[{'name': None}]", "double quotes"),
        ('{"swagger": "1.2"}', "Only OpenAPI 3"),
        ('{"jsonrpc": "2.0", "error": {"message": "Sign in"}}', "server's error.*Sign in"),
        ("Just a sentence.", "No tools were found"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
        "a: &a [*a]",
        "a: " + "[" * 100_000,
    ],
    ids=["doubling", "containing itself", "deep"],
)
def test_yaml_that_would_grow_without_end_is_refused(text):
    with pytest.raises(TooLarge):
        read_text(text)


def test_an_n8n_workflows_arguments_are_read_from_its_expressions():
    parameters = {
        "toolDescription": "Sends mail.",
        "to": "={{ /*n8n-auto-generated-fromAI-override*/ "
        "$fromAI('To', `Who (first), it\\'s`, 'string') }}",
        "options": {
            "rows": [{"count": '={{ $fromai("count", "", "NUMBER", 5) }} {{ $fromAI("To") }}'}]
        },
    }
    nodes = [
        {"name": "Send mail!", "type": "n8n-nodes-base.gmailTool", "parameters": parameters},
        {"name": "Old", "type": "n8n-nodes-base.gmailTool", "disabled": True},
        {"name": "Agent", "type": "agent"},
    ]
    [definition], notices = read({"nodes": nodes})
    schema = fields(
        ["To"],
        To=TEXT | {"description": "Who (first), it's"},
        count={"type": "number", "default": 5},
    )
    assert definition == tool("Send_mail_", "Sends mail.", title="Send mail!", inputSchema=schema)
    assert "Old" in notices
    assert "Agent" in notices


@pytest.mark.parametrize(
    "text",
    [
        '1. This:\n   ```json\n   {"name": "a", "inputSchema": {"type": "object"}}\n   ```',
        '```json\n{"name": "a", "inputSchema": {"type": "object"}}```',
        "{name: a, inputSchema: {type: object}}",
    ],
)
def test_loosely_pasted_text_is_read(text):
    assert read(text)[0] == [{"name": "a", "inputSchema": {"type": "object"}}]


def test_a_fence_inside_a_yaml_description_stays_there():
    text = "name: a\ninputSchema: {type: object}\ndescription: |\n  Like:\n  ```\n  b\n  ```\n"
    assert read(text)[0][0]["description"] == "Like:\n```\nb\n```\n"
