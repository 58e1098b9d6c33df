"""What imports, shaping and listings make of files, keys, cursors and variables."""

import json

import pytest

from tests.designs import TEXT, design, fields, tool
from toolstudio.codegen.served_design import tool_contracts
from toolstudio.design import edits
from toolstudio.design.bindings.gaps import gaps
from toolstudio.design.responses.shaping import ShapeOptions, shape_output
from toolstudio.design.responses.upstream_response import UpstreamResponse
from toolstudio.formats.detect import read_text
from toolstudio.formats.registry import format_named

FILE = TEXT | {"format": "binary"}


def uploading(content):
    paths = {"/a": {"post": {"operationId": "up", "requestBody": {"content": content}}}}
    imported = read_text(json.dumps({"openapi": "3.1.0", "paths": paths}))
    return imported.design.tools[0], " ".join(map(str, imported.notices))


def test_an_import_takes_a_file_of_a_binary_type_in_base64():
    encoding = {"photo": {"contentType": "image/png"}}
    parts = {"schema": fields(photo=FILE, sheet=FILE), "encoding": encoding}
    made, notices = uploading({"multipart/form-data": parts})
    assert [place.style for place in made.notes.draft_binding.arguments.values()] == ["base64", ""]
    assert "(up.sheet)" in notices
    assert not list(gaps(made))
    whole, _ = uploading({"application/pdf": {"schema": FILE}})
    assert whole.notes.draft_binding.arguments["body"].style == "base64"


@pytest.mark.parametrize(
    ("media_type", "gap"),
    [("multipart/form-data", "Say in its description"), ("application/json", "A file must be")],
)
def test_a_file_that_would_not_arrive_as_meant_is_a_gap(media_type, gap):
    places = {"f": {"in": "body", "name": "f", "style": "base64"}}
    binding = {"method": "POST", "mediaType": media_type, "arguments": places}
    notes = [{"tool": "get_order", "binding": binding}]
    [(_, found)] = gaps(design(tool(inputSchema=fields(f=TEXT)), toolNotes=notes).tools[0])
    assert str(found).startswith(gap)


def shaped(response, names, cursor=""):
    [contract] = tool_contracts(made := design(tool()))
    options = ShapeOptions(dict.fromkeys(names, ""), 10, "", False, "", cursor)
    edit, _ = shape_output(contract, UpstreamResponse(response, "/rows"), options, str)
    return edits.apply(made.tools[0].document, edit)[0]


def test_a_stored_sample_drops_keys_that_are_data_unless_they_were_chosen():
    row = {
        "address2": "x",
        "seen": {"ann@example.com": 1, "48213": 1, "2026-01-02": 1, "10.0.0.1": 1},
        "people": {name: {"age": 1} for name in ("ann", "bob", "김민지")},
        "sizes": {name: {"url": "x"} for name in ("small", "medium", "large")},
    }
    [kept] = shaped({"rows": [row]}, ["/sizes/small/url"])["notes"]["binding"]["sample"]["rows"]
    assert kept == {"address2": "…", "seen": {}, "people": {}, "sizes": {"small": {"url": "…"}}}


@pytest.mark.parametrize(
    ("seen", "kind"), [(None, ["string", "integer"]), (0, "integer"), ("", "string")]
)
def test_a_cursor_has_the_type_that_was_seen_or_else_either(seen, kind):
    document = shaped({"rows": [{"a": 1}], "next": seen}, ["/a"], cursor="next")
    assert document["definition"]["outputSchema"]["properties"]["next_cursor"]["type"] == kind


def test_listings_declare_the_variables_that_bindings_read():
    either = [{"token": {"type": "bearer"}}, {}]
    pinned = [{"in": "header", "name": "X-Tenant", "env": "TENANT"}]
    binding = {"method": "GET", "security": either, "pinned": pinned}
    listing = {"registryName": "io.github.ada/shop", "pypiName": "shop", "version": "1.0.0"}
    listing |= {"shortDescription": "Orders.", "author": "Ada"}
    made = design(tool(), toolNotes=[{"tool": "get_order", "binding": binding}], listing=listing)
    entry, bundle = (
        json.loads(format_named(name).write(made, str).files[0].text)
        for name in ("server-json", "mcpb")
    )
    declared = entry["packages"][0]["environmentVariables"]
    assert [(each["name"], each["isRequired"], each["isSecret"]) for each in declared] == [
        ("UPSTREAM_URL", True, False),
        ("UPSTREAM_TIMEOUT_SECONDS", False, False),
        ("TENANT", True, True),
        ("UPSTREAM_TOKEN", False, True),
    ]
    assert bundle["server"]["mcp_config"]["env"]["TENANT"] == "${user_config.TENANT}"
    assert bundle["user_config"]["TENANT"]["sensitive"]
