"""The proxy, between the official client and a hand-written server."""

import asyncio
import json
import sys
from copy import deepcopy

import mcp
import pytest
from mcp.client.stdio import stdio_client

from tests.designs import DATA, TEXT, design, fields, tool
from tests.studio import COMMAND
from toolstudio.errors import BadInput
from toolstudio.runtime.replies import ToolError
from toolstudio.services.proxy.misfits import misfits
from toolstudio.services.proxy.routes import find_routes

NUMBER = {"type": "integer"}
ROWS = {"type": "array", "maxItems": 2, "items": fields(title=TEXT)}
DESIGN = {
    "toolStudio": 1,
    "instructions": "Ours.",
    "prompts": [{"name": "triage", "description": "Sorts by urgency."}],
    "tools": [
        tool(
            "find_tickets",
            inputSchema=fields(["words"], words=TEXT, limit=NUMBER | {"maximum": 5, "default": 3}),
            outputSchema=fields(tickets=ROWS),
        ),
        tool("chart"),
        tool("wait"),
        tool("invented"),
    ],
    "toolNotes": [
        {
            "tool": "find_tickets",
            "errors": {"no_queue": {"wrong": "{words} has no queue.", "right": "{detail}"}},
            "binding": {
                "tool": "search",
                "names": {"/properties/words": "q"},
                "pinned": [{"name": "tenant", "env": "TENANT"}],
                "sources": {
                    "/properties/tickets": "/result",
                    "/properties/tickets/items/properties/title": "/subject",
                },
                "errors": {"no such queue": "no_queue"},
            },
        }
    ],
}


async def use_tools(client):
    async def call(**arguments):
        return await client.call_tool("find_tickets", arguments)

    assert [each.name for each in (await client.list_tools()).tools] == [
        "find_tickets",
        "chart",
        "wait",
    ]
    assert (await call(words="a")).structured_content == {"tickets": [{"title": "a"}] * 2}
    for arguments in ({"limit": 6}, {"q": "b"}, {"tenant": "other"}):
        assert (await call(words="a", **arguments)).is_error
    [failure] = (await call(words="fail")).content
    assert failure.text.startswith("fail has no queue.")
    assert "No such queue in [hidden]." in failure.text
    assert [each.type for each in (await client.call_tool("chart")).content] == ["image"]
    with pytest.raises(mcp.MCPError, match="no tool named purge"):
        await client.call_tool("purge")


async def use_the_rest(client):
    has_begun = asyncio.Event()

    async def on_progress(*reported):
        assert reported == (1, 2, "Waiting")
        has_begun.set()

    waiting = asyncio.create_task(client.call_tool("wait", progress_callback=on_progress))
    await has_begun.wait()
    waiting.cancel()
    while (await client.read_resource("desk://events")).contents[0].text != "cancelled":
        await asyncio.sleep(0.02)
    [prompt] = (await client.list_prompts()).prompts
    assert (prompt.description, client.instructions) == ("Sorts by urgency.", "Ours.")
    [message] = (await client.get_prompt("triage", {"queue": "VIP"})).messages
    assert message.content.text == "Triage VIP."


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_design_is_served_in_front_of_a_server(tmp_path, mode):
    (file := tmp_path / "design.json").write_text(json.dumps(DESIGN))
    words = ["proxy", str(file), "--", sys.executable, "-B", str(DATA / "servers" / "desk.py")]
    proxy = mcp.StdioServerParameters(command=COMMAND, args=words, env={"TENANT": "secret-tenant"})

    async def use(log):
        async with asyncio.timeout(60), mcp.Client(stdio_client(proxy, log), mode=mode) as client:
            await use_tools(client)
            await use_the_rest(client)

    with (tmp_path / "log").open("w") as log:
        asyncio.run(use(log))
    said = (tmp_path / "log").read_text()
    assert "it is not served. (invented)" in said
    assert "it is hidden. (purge)" in said


SERVED = tool(
    "search",
    inputSchema=fields(["q", "tenant"], q=TEXT, tenant=TEXT, limit=NUMBER | {"default": 20}),
    outputSchema=fields(result={"type": "array", "items": fields(subject=TEXT)}),
)


def route_to(served):
    ours, theirs = design(DESIGN["tools"][0], toolNotes=DESIGN["toolNotes"]), design(served)
    [route] = find_routes(ours, theirs)
    return route, list(map(str, misfits(ours, theirs, [route])))


@pytest.fixture(autouse=True)
def tenant(monkeypatch):
    monkeypatch.setenv("TENANT", "7")


def test_only_the_defaults_that_the_design_changed_are_sent():
    route, said = route_to(SERVED)
    assert (route.arguments_for_server({"words": "a"}), said) == (
        {"q": "a", "limit": 3, "tenant": "7"},
        [],
    )
    same = deepcopy(SERVED)
    same["inputSchema"]["properties"] |= {"limit": NUMBER | {"default": 3}, "tenant": NUMBER}
    assert route_to(same)[0].arguments_for_server({"words": "a"}) == {"q": "a", "tenant": 7}


@pytest.mark.parametrize(
    ("changed", "misfit"),
    [
        (
            {"inputSchema": fields(["q", "day"], q=TEXT, tenant=TEXT, limit=NUMBER, day=TEXT)},
            "`day`",
        ),
        ({"inputSchema": fields(q=NUMBER, tenant=TEXT, limit=NUMBER)}, "`q` no longer accepts"),
        ({"inputSchema": fields(q=TEXT, tenant=TEXT)}, "`limit` was removed"),
        ({"inputSchema": fields(q=TEXT, limit=NUMBER)}, "no argument `tenant` to pin"),
        ({"outputSchema": fields(result={"items": fields(id=TEXT)})}, "no `/result/subject`"),
    ],
)
def test_what_no_longer_fits_is_said(changed, misfit):
    [said] = route_to(SERVED | changed)[1]
    assert misfit in said


def test_an_argument_that_the_server_would_ignore_is_refused():
    route, _ = route_to(SERVED | {"inputSchema": fields(q=TEXT, tenant=TEXT)})
    with pytest.raises(ToolError, match="does not take `limit`"):
        route.arguments_for_server({"words": "a", "limit": 1})


def test_a_tool_is_found_after_its_new_name_has_reached_the_code():
    assert route_to(SERVED | {"name": "find_tickets"})[0].served.name == "find_tickets"


@pytest.mark.parametrize(
    ("served", "called"),
    [("ab", "ab"), ("bc", "bc"), ("abc", "ab")],
    ids=["before apply", "after apply", "with a hidden namesake"],
)
def test_tools_that_took_each_others_names_reach_the_right_ones(served, called):
    notes = [{"tool": new, "binding": {"tool": old}} for old, new in ("ab", "bc")]
    routes = find_routes(design(*map(tool, "bc"), toolNotes=notes), design(*map(tool, served)))
    assert [each.served.name for each in routes] == list(called)


def test_a_call_is_refused_if_the_server_would_ignore_its_pinned_value():
    route, _ = route_to(SERVED | {"inputSchema": fields(q=TEXT, org=TEXT, limit=NUMBER)})
    with pytest.raises(ToolError, match="no longer fits"):
        route.arguments_for_server({"words": "a"})


def test_another_spelling_does_not_reach_a_pinned_argument():
    with pytest.raises(ToolError, match="`Tenant` is not an argument"):
        route_to(SERVED)[0].arguments_for_server({"words": "a", "Tenant": "other"})


def test_a_changed_default_is_sent_inside_an_object_too():
    ours, theirs = (
        design(tool("ship", inputSchema=fields(to=fields(country=TEXT | {"default": code}))))
        for code in ("JP", "KR")
    )
    [route] = find_routes(ours, theirs)
    assert route.arguments_for_server({"to": {}}) == {"to": {"country": "JP"}}


def test_a_pin_without_its_variable_stops_the_start(monkeypatch):
    monkeypatch.delenv("TENANT")
    with pytest.raises(BadInput, match="TENANT, which is not set"):
        route_to(SERVED)
