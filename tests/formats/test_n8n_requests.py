"""A bound tool's n8n expressions, run by Node, make the requests that a generated server makes."""

import json
import re
import subprocess

import pytest

from tests.codegen.projects import NODE
from tests.codegen.test_upstream import CASES, picked
from tests.designs import TEXT, design, fields, tool
from tests.formats.test_exporting import INTEGER, export
from toolstudio.formats.n8n.from_ai import arguments_in

SERVER = "https://api.example.com"
HOSTILE = """}} {{ 7*7 }} $fromAI('x') "'` ${1} \\ \u2028 a.constructor \\"""
EVALUATE = """
const run = ([code, given]) =>
  new Function("$fromAI", `return ${code}`)((key, _, __, otherwise) => given[key] ?? otherwise);
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(run)));
"""
ODD = {
    "inputSchema": fields(
        ["id"],
        id=TEXT | {"description": HOSTILE},
        n=INTEGER | {"default": 3},
        on={"type": "boolean"},
    ),
    "binding": {
        "method": "PATCH",
        "path": "/a/{id}/b",
        "arguments": {
            "id": {"in": "path", "name": "id"},
            "n": {"in": "query", "name": "n"},
            "on": {"in": "body", "name": HOSTILE},
        },
        "pinned": [{"in": "body", "name": "p", "value": {"a": {"b": HOSTILE}}}],
    },
}
PINNED = {"p": {"a": {"b": HOSTILE}}}
OWN_CASES = {
    "nothing_optional": ODD
    | {"arguments": {"id": "{{1}}"}, "sent": [{"target": "/v1/a/%7B%7B1%7D%7D/b", "json": PINNED}]},
    "zero_and_false": ODD
    | {
        "arguments": {"id": "x", "n": 0, "on": False},
        "sent": [{"target": "/v1/a/x/b?n=0", "json": {HOSTILE: False} | PINNED}],
    },
}


def exported(cases, server=SERVER):
    """Returns the workflow, and the notices."""
    tools = (tool(name, **picked(cases[name], "inputSchema", "outputSchema")) for name in cases)
    notes = [
        {"tool": name, "binding": case["binding"] | {"server": f"{server}/v1"}}
        for name, case in cases.items()
    ]
    text, notices = export("n8n", design(*tools, toolNotes=notes))
    return json.loads(text), notices


def as_a_model_sends(node, arguments):
    declared = arguments_in(" ".join(map(str, node["parameters"].values())))
    as_json = {each.key for each in declared if "written as a string" in each.description}
    return {key: json.dumps(each) if key in as_json else each for key, each in arguments.items()}


def is_about_the_request(case):
    """Credentials, redirects and errors are n8n's own work, and it takes no files."""
    needs_n8n = re.search('"security"|"env"|multipart|base64', json.dumps(case["binding"]))
    is_refused = case.get("label", "").endswith("is refused")
    is_about_an_error = "errors" in case["binding"]
    return not (needs_n8n or is_about_an_error) and (len(case["sent"]) == 1 or is_refused)


REQUESTS = {name: case for name, case in (CASES | OWN_CASES).items() if is_about_the_request(case)}


@pytest.fixture(scope="module")
def evaluated():
    nodes = {node["name"]: node for node in exported(REQUESTS)[0]["nodes"][1:]}
    codes = {
        (name, key): [code[3:-2], as_a_model_sends(node, REQUESTS[name]["arguments"])]
        for name, node in nodes.items()
        for key in ("url", "jsonHeaders", "body")
        if (code := node["parameters"].get(key))
    }
    # n8n would end the expression at the first, and refuse to run the second.
    assert not any(re.search(r"\}\}|\.\s*constructor", code) for code, _ in codes.values())
    given = json.dumps(list(codes.values())).encode()
    done = subprocess.run([NODE, "-e", EVALUATE], input=given, capture_output=True, check=True)
    return dict(zip(codes, json.loads(done.stdout), strict=True))


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request(evaluated, name):
    url, body = evaluated[name, "url"], evaluated.get((name, "body")) or ""
    if not REQUESTS[name]["sent"]:
        assert url.endswith("Nothing was sent") or "line break" in evaluated[name, "jsonHeaders"]
        return
    [expected] = REQUESTS[name]["sent"]
    assert url.startswith(SERVER)
    request = {"target": url.removeprefix(SERVER), "body": body}
    request |= {"json": json.loads(body)} if "json" in expected else {}
    assert picked(request, *expected) == picked(expected, *request)
    headers = json.loads(evaluated.get((name, "jsonHeaders"), "{}"))
    assert headers == {k: v for k, v in expected.get("headers", {}).items() if k != "content-type"}


def node_for(output=None, **binding):
    case = {"binding": {"method": "GET"} | binding} | ({"outputSchema": output} if output else {})
    workflow, notices = exported({"one": case | {"inputSchema": fields()}})
    return workflow["nodes"][1], notices


BEARER, TENANT = {"t": {"type": "bearer"}}, {"in": "header", "name": "X-Tenant", "env": "TENANT"}


@pytest.mark.parametrize(
    ("binding", "kind", "advice"),
    [
        ({"security": [{}, BEARER]}, "httpBearerAuth", "Bearer Auth"),
        (
            {"security": [{"k": {"type": "apiKey", "in": "query", "name": "key"}}]},
            "httpQueryAuth",
            "Name: key",
        ),
        ({"pinned": [TENANT]}, "httpHeaderAuth", "Name: X-Tenant"),
        (
            {"security": [BEARER], "pinned": [TENANT]},
            "httpCustomAuth",
            '{"headers": {"authorization": "Bearer TOKEN", "X-Tenant": "TENANT"}}',
        ),
    ],
)
def test_secrets_are_left_to_a_credential(binding, kind, advice):
    node, notices = node_for(**binding)
    assert node["parameters"]["genericAuthType"] == kind
    assert advice in node["notes"]
    assert "Choose a credential" in notices


@pytest.mark.parametrize(
    "binding",
    [
        {"mediaType": "multipart/form-data"},
        {"path": "/{id}"},
        {"security": [{"c": {"type": "oauth2"}}], "pinned": [TENANT]},
    ],
)
def test_a_request_that_n8n_would_get_wrong_is_left_to_a_workflow(binding):
    node, notices = node_for(**binding)
    assert node["type"].endswith("toolWorkflow")
    assert "a workflow that you build. (one)" in notices


def test_n8n_picks_the_fields_of_the_rows():
    rows = {"type": "array", "items": fields(id=TEXT, price=INTEGER, by=fields(name=TEXT))}
    sources = {"/properties/results": "/data", "/properties/results/items/properties/price": "/p/n"}
    node, _ = node_for(fields(results=rows), sources=sources)
    assert picked(node["parameters"], "dataField", "fields") == {
        "dataField": "data",
        "fields": "id, p.n, by.name",
    }
    _, notices = node_for(fields(results=rows), sources={"/properties/results": "/={{1}}"})
    assert "whole answer" in notices
