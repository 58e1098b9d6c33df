"""Tools in other formats, as people really have them."""

import json

import pytest

from tests.designs import TEXT, design, fields, tool
from toolstudio.design.validity import design_faults
from toolstudio.errors import BadInput, BadSyntax, TooLarge
from toolstudio.formats.detect import read_bytes, read_text
from toolstudio.formats.merge_import import merge_import
from toolstudio.schema.validation import Validator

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
        ('{"swagger": "2.0"}', "Only OpenAPI 3"),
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


OPENAPI = """
openapi: 3.0.3
info: {title: Shop}
paths:
  /orders/{id}:
    parameters:
      - {name: id, in: path, schema: {type: string}}
      - $ref: '#/components/parameters/Key'
    get:
      summary: Shows an order.
      parameters:
        - name: id
          in: path
          example: 7
          schema: {type: integer, minimum: 0, exclusiveMinimum: true}
      responses:
        200: {content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
        404: {description: No such order}
    put:
      operationId: orders.update
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
    delete:
      operationId: remove
      requestBody:
        content:
          application/json: {schema: {required: [why], properties: {why: {$ref: 'other.yaml'}}}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
  parameters: {Key: {name: x-key, in: header}}
  schemas:
    Unused: {type: string}
    Order:
      type: object
      required: [total]
      properties:
        total: {type: number, readOnly: true}
        parent: {$ref: '#/components/schemas/Order'}
"""


def test_each_operation_becomes_a_tool_that_stands_alone():
    imported = read_text(OPENAPI)
    assert design_faults(imported.design) == []
    get, put, delete = imported.design.tools
    identifier = {"type": "integer", "exclusiveMinimum": 0, "examples": [7]}
    assert get.definition["inputSchema"] == fields(["id"], id=identifier)
    assert list(get.definition["outputSchema"]["$defs"]) == ["Order"]
    assert get.notes.stored == {
        "upstream": "GET /orders/{id}",
        "errors": {"http_404": {"kind": "not_found", "retryable": False, "wrong": "No such order"}},
    }
    assert put.name == "orders_update"
    assert delete.definition["annotations"]["destructiveHint"] is True
    assert list(delete.definition["inputSchema"]["properties"]) == ["id", "body"]
    assert delete.definition["inputSchema"]["required"] == ["id"]
    notices = " ".join(map(str, imported.notices))
    assert all(
        word in notices
        for word in ("x-key", "orders.update → orders_update", "`$ref` leads out", "readOnly")
    )


def test_a_body_beside_the_parameters_loses_its_read_only_fields():
    schema = read_text(OPENAPI).design.tools[1].definition["inputSchema"]
    assert (list(schema["properties"]), schema["required"]) == (["id", "parent"], ["id"])


def test_operations_that_all_reach_a_huge_model_stay_small():
    chain = {
        f"T{n}": fields(
            next={"$ref": f"#/components/schemas/T{n + 1}"},
            text=TEXT | {"description": "x" * 5_000},
        )
        for n in range(100)
    }
    answer = {
        "responses": {
            "200": {
                "content": {"application/json": {"schema": {"$ref": "#/components/schemas/T0"}}}
            }
        }
    }
    paths = {f"/{n}": {"get": answer} for n in range(300)}
    tools, notices = read({"openapi": "3.1.0", "paths": paths, "components": {"schemas": chain}})
    assert len(json.dumps(tools)) < 12_000_000
    assert "too many shared types" in notices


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


DESIGNED = WEATHER | {
    "description": "Old.",
    "outputSchema": SCHEMA,
    "annotations": {"readOnlyHint": True},
}


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ([WEATHER], WEATHER),
        ([FUNCTION], DESIGNED | HEADING),
        ({"manifest_version": "0.3", "tools": [HEADING]}, DESIGNED | HEADING),
    ],
)
def test_an_import_on_top_keeps_the_notes_and_what_its_format_cannot_say(document, expected):
    existing = design(
        DESIGNED, tool("other"), toolNotes=[{"tool": "get_weather", "callers": "Staff"}]
    )
    imported = read_text(json.dumps(document))
    updated, other = merge_import(
        existing, imported, imported.design.tools, removes_others=False
    ).tools
    assert (updated.definition, updated.notes.stored) == (expected, {"callers": "Staff"})
    assert (updated.id, other) == (existing.tools[0].id, existing.tools[1])
    assert merge_import(existing, imported, [], removes_others=True).tools == existing.tools[:1]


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


def test_openapi_inheritance_keeps_its_meaning():
    base = {"$ref": "#/components/schemas/Base"}
    parent = {"nullable": True, "allOf": [base]}
    child = {"allOf": [base, {"required": ["id"], "properties": {"parent": parent}}]}
    content = {"content": {"application/json": {"schema": child}}}
    post = {"requestBody": content, "responses": {"200": content, "201": content}}
    schemas = {"Base": fields(id={"$ref": "#/components/schemas/Id"}), "Id": {"readOnly": True}}
    document = {"openapi": "3.0.3", "components": {"schemas": schemas}}
    [made], notices = read(document | {"paths": {"/a": {"post": post | {"deprecated": True}}}})
    assert Validator(made["inputSchema"]).problems({"body": {"parent": None}}) == []
    assert Validator(made["outputSchema"]).problems({"id": 1}) == []
    assert all(word in notices for word in ("`201`", "`deprecated`", "`readOnly`"))


def test_a_fence_inside_a_yaml_description_stays_there():
    text = "name: a\ninputSchema: {type: object}\ndescription: |\n  Like:\n  ```\n  b\n  ```\n"
    assert read(text)[0][0]["description"] == "Like:\n```\nb\n```\n"
