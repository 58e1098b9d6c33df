import json
from urllib.parse import quote

import pytest
from click.testing import CliRunner

from tests.designs import tool
from tests.teamwork import release
from toolstudio.cli.main import main


@pytest.fixture
def api(studio):
    client = studio.visitor().client
    client.headers.update(studio.token())
    return client


def test_a_tool_is_imported_read_saved_and_exported(api):
    name = "주문/조회?"
    created = api.post(
        "/api/toolsets?name=Orders", content=json.dumps([tool(name)]).encode("utf-16")
    )
    assert created.status_code == 201
    url = f"/api/toolsets/{created.json()['id']}"
    assert [(t["name"], t["toolCount"]) for t in api.get("/api/toolsets").json()] == [("Orders", 1)]
    read = api.get(f"{url}/tools/{quote(name)}")
    edited = read.json() | {"description": "Gets an order.", "x-kept": [1.0, None]}
    saved = api.put(read.url, json=edited, headers={"If-Match": read.headers["etag"]})
    assert saved.headers["etag"] == api.get(read.url).headers["etag"] != read.headers["etag"]
    report = api.get(f"{url}/report").json()
    assert saved.json()["score"] == report["score"]
    assert saved.json()["findings"] == [f for f in report["findings"] if f["tool"] == name]
    assert api.get(f"{url}/export/mcp").json()["tools"] == [edited]


def test_the_report_and_the_export_are_those_of_the_commands(api, toolset):
    design = api.get(f"/api{toolset}/export/design").text
    checked = json.loads(CliRunner().invoke(main, ["check", "-", "--format=json"], design).stdout)
    assert api.get(f"/api{toolset}/report").json() | {"file": "-", "passed": True} == checked
    printed = CliRunner().invoke(main, ["export", "-", "--to=mcp"], design).stdout
    assert api.get(f"/api{toolset}/export/mcp").text == printed


def test_only_a_change_to_that_tool_outdates_its_tag(studio, api, toolset):
    url = f"/api{toolset}/tools/get_order"
    tag = {"If-Match": f"W/{api.get(url).headers['etag']}"}
    studio.describe(toolset, "Another tool's.", position=1)
    assert api.put(url, json=tool(description="First."), headers=tag).status_code == 200
    assert api.put(url, json=tool(description="Second."), headers=tag).status_code == 412
    assert api.put(url, json=tool(description="Blind.")).status_code == 428
    assert api.get(url).json()["description"] == "First."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "line 1"),
        ("[]", "whole definition"),
        ('{"description": "Only this."}', "whole definition"),
        ('{"name": "get_order", "a": 1, "a": 2}', "twice"),
        ('{"name": "get_order", "a": NaN}', "NaN"),
        ('{"name": "list_orders"}', "already in use"),
    ],
)
def test_an_unusable_body_is_named_and_nothing_is_stored(studio, api, toolset, body, cause):
    before = studio.design(toolset)
    reply = api.put(f"/api{toolset}/tools/get_order", content=body, headers={"If-Match": "*"})
    assert (reply.status_code, cause in reply.json()["error"]) == (422, True)
    assert studio.design(toolset) == before


def test_a_name_that_two_tools_share_is_not_guessed_at(studio, api):
    toolset = studio.create(tool(), tool())
    assert api.get(f"/api{toolset}/tools/get_order").status_code == 409


def test_releases_are_listed_and_exported(studio, api, toolset):
    release(studio, toolset, notes="First.")
    studio.describe(toolset, "Later.")
    [listed] = api.get(f"/api{toolset}/releases").json()
    assert (listed["version"], listed["author"], listed["notes"]) == ("1.0.0", "ada", "First.")
    released = api.get(f"/api{toolset}/releases/latest/export/mcp").json()
    assert released["tools"][0]["description"] == "Gets an order."


def test_the_reference_shows_every_operation_and_needs_nothing_from_outside(studio):
    document = studio.client.get("/api/openapi.json").json()
    page = studio.client.get("/api/docs", headers={"Accept-Language": "ko"}).text
    assert all(path.startswith("/api/toolsets") and path in page for path in document["paths"])
    assert "도구 읽기" in page
    assert "toolCount" in page
    assert '="http' not in page
