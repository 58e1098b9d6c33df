"""OpenAPI and Swagger documents become tools that are right, or say what they left out."""

import json

import pytest

from tests.designs import TEXT, fields
from tests.formats.test_importing import read
from toolstudio.design.validity import design_faults
from toolstudio.formats.detect import read_text
from toolstudio.schema.validation import Validator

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
        "binding": {
            "method": "GET",
            "path": "/orders/{id}",
            "errors": {"404": "http_404"},
            "arguments": {"id": {"in": "path", "name": "id"}},
        },
        "errors": {"http_404": {"kind": "not_found", "retryable": False, "wrong": "No such order"}},
    }
    assert put.name == "orders_update"
    assert delete.definition["annotations"]["destructiveHint"] is True
    assert list(delete.definition["inputSchema"]["properties"]) == ["id", "body"]
    assert delete.definition["inputSchema"]["required"] == ["id"]
    notices = " ".join(map(str, imported.notices))
    assert all(
        word in notices
        for word in ("x-key", "orders.update → orders_update", "remove: other.yaml", "readOnly")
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


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def as_json(schema):
    return {"required": True, "content": {"application/json": {"schema": schema}}}


def read_operation(operation, **components):
    paths = {"/a": {"post": {"operationId": "act"} | operation}}
    [made], notices = read({"openapi": "3.0.3", "paths": paths, "components": components})
    return made, notices


def accepts(schema, value):
    return not Validator(schema).problems(value)


def test_a_parameter_stays_when_its_schema_is_read_only():
    parameter = {"name": "id", "in": "path", "schema": ref("Id")}
    body = as_json(fields(serial=ref("Id"), note=TEXT))
    made, _ = read_operation(
        {"parameters": [parameter], "requestBody": body}, schemas={"Id": TEXT | {"readOnly": True}}
    )
    assert list(made["inputSchema"]["properties"]) == ["id", "note"]
    assert made["inputSchema"]["required"] == ["id"]


def test_a_dropped_field_is_named_by_the_component_that_had_it():
    badge = {"allOf": [fields(id={"readOnly": True})]}
    body = as_json(fields(link=ref("Badge/allOf/0")))
    _, notices = read_operation({"requestBody": body}, schemas={"Badge": badge})
    assert "Badge_allOf_0.id" in notices


@pytest.mark.parametrize(
    ("operation", "outcome"),
    [
        ({"parameters": [{"$ref": "b.yaml#/X"}]}, "was left out"),
        ({"requestBody": {"$ref": "b.yaml#/X"}}, "was left out"),
        ({"responses": {"200": as_json({"$ref": "b.yaml#/X"})}}, "was left out"),
        ({"requestBody": as_json({"$ref": "b.yaml#/X"})}, "allows any value"),
    ],
)
def test_a_reference_to_another_file_is_named_with_what_became_of_it(operation, outcome):
    _, notices = read_operation(operation)
    assert f"{outcome}. (act: b.yaml#/X)" in notices
    assert notices.count("b.yaml") == 1


def test_headers_error_bodies_and_the_description_are_named_as_left_out():
    responses = {"200": {"headers": {"X-Next": {}}}, "404": as_json(TEXT)}
    paths = {"/a": {"get": {"operationId": "act", "responses": responses}}}
    _, notices = read({"openapi": "3.1.0", "info": {"description": "In won."}, "paths": paths})
    assert all(words in notices for words in ("act: X-Next", "act: 404", "`info.description`"))


@pytest.mark.parametrize(
    ("media", "is_json"),
    [
        ("application/json; charset=utf-8", True),
        ("Application/HAL+JSON", True),
        ("*/*", True),
        ("image/*", False),
        ("application/x-ndjson", False),
        ("application/jsonl", False),
    ],
)
def test_only_a_response_of_one_json_value_has_a_schema(media, is_json):
    content = {media: {"schema": fields(a=TEXT)}}
    made, notices = read_operation({"responses": {"200": {"content": content}}})
    assert ("outputSchema" in made, "not JSON" in notices) == (is_json, not is_json)


def test_plain_json_is_chosen_over_a_json_patch():
    content = {
        "application/json-patch+json": {"schema": {"type": "array"}},
        "application/json": {"schema": fields(name=TEXT)},
    }
    made, _ = read_operation({"requestBody": {"content": content}})
    assert list(made["inputSchema"]["properties"]) == ["name"]


BOATS = {
    "Boat": fields(["drive"], drive=TEXT)
    | {"discriminator": {"propertyName": "drive", "mapping": {"sail": "Sailer"}}},
    "Sailer": {"allOf": [ref("Boat"), fields(["mast"], mast=TEXT)]},
    "Launch": {"allOf": [ref("Boat"), fields(["engine"], engine=TEXT)]},
}


@pytest.mark.parametrize(
    ("boat", "may_be_sent"),
    [
        ({"drive": "sail", "mast": "oak"}, True),
        ({"drive": "Launch", "engine": "diesel"}, True),
        ({"drive": "sail", "engine": "diesel"}, False),
        ({"drive": "oars"}, False),
    ],
)
def test_a_schema_with_a_discriminator_stands_for_its_subtypes(boat, may_be_sent):
    operation = {"requestBody": as_json(ref("Boat")), "responses": {"200": as_json(ref("Boat"))}}
    made, _ = read_operation(operation, schemas=BOATS)
    assert accepts(made["inputSchema"], {"body": boat}) == may_be_sent
    assert accepts(made["outputSchema"], boat)
    assert "mast" in json.dumps(made["outputSchema"])


@pytest.mark.parametrize(("crop", "fits"), [(None, True), ("kale", True), ("corn", False)])
def test_a_nullable_union_that_lists_null_too_accepts_it(crop, fits):
    choice = {"nullable": True, "oneOf": [ref("Crop"), ref("Nothing")]}
    schemas = {"Crop": {"enum": ["kale"]}, "Nothing": {"enum": [None]}}
    made, _ = read_operation({"requestBody": as_json(fields(crop=choice))}, schemas=schemas)
    assert accepts(made["inputSchema"], {"crop": crop}) == fits


def test_a_shared_example_reaches_its_parameter():
    examples = {"one": {"$ref": "#/components/examples/Plate"}}
    parameter = {"name": "plate", "in": "query", "schema": TEXT, "examples": examples}
    made, _ = read_operation({"parameters": [parameter]}, examples={"Plate": {"value": "12가"}})
    assert made["inputSchema"]["properties"]["plate"]["examples"] == ["12가"]


SWAGGER = """
swagger: '2.0'
host: shop.example
securityDefinitions: {key: {type: apiKey, in: query, name: key}}
parameters: {Id: {name: id, in: path, type: integer, description: The order.}}
paths:
  /orders/{id}:
    parameters: [$ref: '#/parameters/Id', {name: key, in: query, type: string}]
    put:
      operationId: replace
      parameters:
        - {name: tags, in: query, type: array, items: {type: string}, collectionFormat: csv}
        - {name: order, in: body, required: true, schema: {$ref: '#/definitions/Order'}}
      responses: {200: {schema: {$ref: '#/definitions/Order'}}, 404: {description: Gone}}
    post:
      operationId: attach
      consumes: [multipart/form-data]
      parameters: [{name: photo, in: formData, type: file, required: true}]
      responses: {200: {schema: {type: file}}}
definitions:
  Order: {type: object, properties: {note: {type: string, x-nullable: true}}}
"""


def test_a_swagger_document_is_read_as_its_openapi_form_would_be():
    imported = read_text(SWAGGER)
    assert design_faults(imported.design) == []
    replace, attach = imported.design.tools
    identifier = {"type": "integer", "description": "The order."}
    note = {"anyOf": [TEXT, {"type": "null"}]}
    tags = {"type": "array", "items": TEXT}
    assert replace.definition["inputSchema"] == fields(["id"], id=identifier, tags=tags, note=note)
    assert replace.definition["outputSchema"] == fields(note=note)
    assert list(replace.notes.errors) == ["http_404"]
    photo = TEXT | {"format": "binary"}
    assert attach.definition["inputSchema"] == fields(["id", "photo"], id=identifier, photo=photo)
    assert "outputSchema" not in attach.definition
    assert replace.notes.binding["server"] == "https://shop.example"
    assert replace.notes.binding["arguments"]["tags"]["explode"] is False
    assert attach.notes.binding["mediaType"] == "multipart/form-data"
    assert attach.notes.binding["files"] == ["photo"]
