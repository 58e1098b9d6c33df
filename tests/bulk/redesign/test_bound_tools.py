"""Redesigned tools still reach their targets, when the official client calls them."""

import asyncio
import json
import sys

import mcp

from tests.codegen.projects import built
from tests.designs import DATA, TEXT, after, design, fields, tool
from tests.recording_api import recording_api
from tests.studio import COMMAND
from toolstudio.bulk.redesign.merge import MergeTools
from toolstudio.bulk.redesign.split import SplitTool
from toolstudio.codegen.served_design import tool_contracts
from toolstudio.design.bindings.server_tool import bound_to_server
from toolstudio.formats.n8n.http_node import obstacle

NUMBER = {"type": "integer"}
LABELS = tool(
    "manage_label", inputSchema=fields(["action"], action={"enum": ["list", "delete"]}, name=TEXT)
)


def merged_and_split(original):
    """Merges the first two tools, and splits the third, as the forms suggest."""
    merge = MergeTools.suggested(original, original.tools[:2])
    split = SplitTool.suggested(original, original.tools[2], "action", by_effect=False)
    return after(after(original, **merge.model_dump()), **split.model_dump())


def call_all(server, calls):
    async def use():
        async with asyncio.timeout(60), mcp.Client(server) as client:
            return [await client.call_tool(name, arguments) for name, arguments in calls]

    return asyncio.run(use())


def test_the_proxy_calls_the_old_tools_of_a_server(tmp_path):
    served = design(
        tool("set_title", inputSchema=fields(["issue", "title"], issue=NUMBER, title=TEXT)),
        tool("set_state", inputSchema=fields(["issue"], issue=NUMBER, state=TEXT)),
        LABELS,
    )
    tools = merged_and_split(bound_to_server(served)).tools
    notes = [{"tool": each.name} | each.notes.stored for each in tools]
    stored = {"toolStudio": 1, "tools": [each.definition for each in tools], "toolNotes": notes}
    (file := tmp_path / "design.json").write_text(json.dumps(stored))
    words = ["proxy", str(file), "--", sys.executable, "-B", str(DATA / "servers" / "tracker.py")]
    calls = {
        "set_title 1 Hi": ("set_title_or_state", {"kind": "title", "issue": 1, "title": "Hi"}),
        "set_state 2 open": ("set_title_or_state", {"kind": "state", "issue": 2}),
        "`title` does not apply": (
            "set_title_or_state",
            {"kind": "state", "issue": 2, "title": "Hi"},
        ),
        "`title` is required": ("set_title_or_state", {"kind": "title", "issue": 2}),
        "manage_label delete bug": ("delete_label", {"name": "bug"}),
        "manage_label list all": ("list_label", {}),
        "`action` is not an argument": ("list_label", {"action": "delete"}),
    }
    results = call_all(mcp.StdioServerParameters(command=COMMAND, args=words), calls.values())
    for said, result in zip(calls, results, strict=True):
        assert said in result.content[0].text


def test_a_generated_server_calls_the_old_operations_of_an_api(tmp_path):
    def sales(year, **row):
        return tool(f"get_sales_{year}", outputSchema=fields(**row))

    places = {name: {"in": "query", "name": name} for name in ("action", "name")}
    rows = {"type": "array", "items": fields(id=NUMBER, title=TEXT, text=TEXT)}
    renamed = {"/properties/body/properties/items/items/properties/text": "/txt"}
    bindings = {
        "get_sales_2025": {"path": "/old", "sources": {"/properties/sum": "/amt"}},
        "get_sales_2026": {"path": "/new"},
        "manage_label": {"path": "/labels", "arguments": places},
        "list_orders": {"path": "/orders", "sources": renamed | {"/properties/body": "/data"}},
    }
    original = design(
        sales(2025, sum=NUMBER),
        sales(2026, sum=NUMBER, buyer=TEXT),
        LABELS,
        tool("list_orders", outputSchema=fields(body=fields(items=rows, totalCount=NUMBER))),
        toolNotes=[{"tool": n, "binding": {"method": "GET"} | it} for n, it in bindings.items()],
    )
    new, orders = merged_and_split(original), {"tool": original.tools[3].id}
    paging = {"page_parameter": "after", "size_parameter": "n", "cursor_source": "/next"}
    new = after(new, "bound-list", **orders, style="pages", cap=1, **paging)
    new = after(new, "split-list", **orders, key="id", keep=[], detail="get", target="/orders/{id}")
    row, sold = {"id": 7, "title": "a", "txt": "b"}, {"amt": 1, "sum": 2, "buyer": "Kim"}
    server = built(new, "python", tmp_path)
    with recording_api() as api:
        answers = [sold, sold, {}, {"data": {"items": [row], "totalCount": 40}, "next": 9}, row]
        api.answers, server.env = [{"json": each} for each in answers], {"UPSTREAM_URL": api.url}
        calls = [("get_sales", {"year": year}) for year in ("2025", "2026")]
        calls += [("delete_label", {"name": "bug"}), ("list_orders", {"cursor": 8})]
        results = call_all(server, [*calls, ("get", {"id": 7})])
    assert [each["target"].removeprefix("/v1") for each in api.requests] == [
        "/old",
        "/new",
        "/labels?name=bug&action=delete",
        "/orders?after=8&n=1",
        "/orders/7",
    ]
    page = {"results": [{"id": 7}], "body": {}, "total": 40, "has_more": True, "next_cursor": 9}
    page["guidance"] = "Only 1 of 40 are shown. Say so, or narrow the request."
    assert [each.structured_content for each in results] == [
        {"sum": 1},
        {"sum": 2, "buyer": "Kim"},
        None,
        page,
        {"id": 7, "title": "a", "text": "b"},
    ]


def test_the_n8n_export_says_that_it_cannot_pick_a_target():
    notes = [{"tool": name, "binding": {"method": "GET", "path": f"/{name}"}} for name in "ab"]
    original = design(tool("a"), tool("b"), toolNotes=notes)
    [merged] = tool_contracts(
        after(original, **MergeTools.suggested(original, original.tools).model_dump())
    )
    assert "cannot pick its request" in str(obstacle(merged))
