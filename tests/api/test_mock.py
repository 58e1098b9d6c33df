"""The live mock, called with the official client."""

import asyncio
import html
import json
import re
import sys

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client

from tests.designs import TEXT, fields, tool
from tests.studio import Server
from toolstudio.codegen.python.project import project_files
from toolstudio.db import mock_calls
from toolstudio.services.evaluation import mock
from toolstudio.services.files import write_project
from toolstudio.services.toolsets.toolsets import load

CALLS = [
    ("search_parts", {"query": "볼 베어링 20mm"}),
    ("search_parts", {"query": "시간 회로"}),
    ("search_parts", {"query": "벨트", "limit": "3"}),
    ("get_part_details", {"part_number": "ZZ-0000"}),
]


def rpc(person, toolset, headers, method="tools/list", **params):
    accepts = {
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": "2025-11-25",
    }
    return person.visitor().client.post(
        f"{toolset.replace('/toolsets', '/mock')}/mcp",
        json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params},
        headers=accepts | headers,
    )


def mock_token(person, toolset):
    secret = re.search(r"tst_\w+", person.send(f"{toolset}/mock/tokens").text)[0]
    return {"Authorization": f"Bearer {secret}"}


async def answers(target, mode):
    async with mcp.Client(target, mode=mode) as client:
        names = [each.name for each in (await client.list_tools()).tools]
        results = [await client.call_tool(*call) for call in CALLS]
        return names, [(r.is_error, r.content[0].text, r.structured_content) for r in results]


def test_try_the_mock_and_the_generated_server_give_the_same_replies(tmp_path):
    with Server(tmp_path) as server:
        server.sign_in("ada").client.headers["Accept-Language"] = "ko"
        toolset = server.send("/examples/parts").headers["location"]
        url, token = f"{server.url}/mock/{toolset.split('/')[-1]}/mcp", mock_token(server, toolset)

        async def through_the_mock(mode):
            async with httpx2.AsyncClient(headers=token) as http:
                return await answers(streamable_http_client(url, http_client=http), mode)

        new, old = (asyncio.run(through_the_mock(mode)) for mode in ("auto", "legacy"))
        write_project(project_files(load(server.access(toolset))), tmp_path / "project")
        arguments = [str(tmp_path / "project" / "server.py"), "--examples"]
        stdio = mcp.StdioServerParameters(command=sys.executable, args=arguments)
        assert new == old == asyncio.run(answers(stdio, "auto"))
        names, replies = new
        assert [is_error for is_error, _, _ in replies] == [False, False, True, True]
        for (name, arguments), (_, text, _) in zip(CALLS, replies, strict=True):
            trial = f"{toolset}/trials/{server.ids(toolset)[names.index(name)]}"
            assert text in html.unescape(server.send(trial, raw=json.dumps(arguments)).text)


def test_an_edit_shows_at_once_and_an_invalid_tool_does_not_fail_the_list(studio):
    toolset, token = studio.create(tool(), {"name": "broken"}), studio.token()
    assert rpc(studio, toolset, token).json()["result"]["tools"] == [tool()]
    studio.describe(toolset, "Fresh.")
    assert rpc(studio, toolset, token).json()["result"]["tools"][0]["description"] == "Fresh."
    assert "broken" in studio.read(f"{toolset}/mock")


def test_a_mock_token_opens_that_mock_alone_while_its_maker_is_a_member(studio):
    toolset, other = studio.create(tool()), studio.create(tool())
    bob = studio.colleague("bob", toolset, "reviewer")
    mine, bobs = mock_token(studio, toolset), mock_token(bob, toolset)
    assert [rpc(studio, toolset, token).status_code for token in (mine, bobs, {})] == [
        200,
        200,
        401,
    ]
    assert rpc(studio, other, mine).status_code == 404
    for path in (f"/api{toolset}/export/mcp", f"/mock/../api{toolset}/report"):
        assert studio.visitor().client.get(path, headers=mine).status_code == 401
    studio.send(f"{toolset}/team/members", user_id=bob.user.id)
    assert rpc(studio, toolset, bobs).status_code == 404
    studio.send(f"{toolset}/mock/tokens/{mock.tokens(studio.access(toolset))[-1].id}/revoke")
    assert rpc(studio, toolset, mine).status_code == 401


def test_the_log_is_bounded_and_a_call_in_it_becomes_an_example(studio, monkeypatch):
    monkeypatch.setattr(mock_calls, "MOST_KEPT", 3)
    toolset, token = (
        studio.create(tool(inputSchema={"type": "object", "required": ["a"]})),
        studio.token(),
    )
    for number in range(5):
        rpc(studio, toolset, token, "tools/call", name="get_order", arguments={"<b>": number})
    calls = mock.calls(studio.access(toolset))
    assert [call.arguments for call in calls] == [f'{{"<b>":{n}}}' for n in (4, 3, 2)]
    assert "<b>" not in studio.read(f"{toolset}/mock/calls")
    assert studio.client.get(f"{toolset}/mock/calls?newest={calls[0].id}").status_code == 204
    studio.send(f"{toolset}/mock/calls/{calls[0].id}")
    rpc(studio, toolset, token, "tools/call", name="invented")
    assert "no tool named invented" in studio.read(f"{toolset}/mock")
    saved = studio.design(toolset)["toolNotes"][0]["examples"]
    assert saved == {"From the mock": {"arguments": {"<b>": 4}, "outcome": "refused"}}


def test_a_logged_call_follows_a_rename_and_never_turns_into_a_refusal(studio):
    toolset = studio.create(tool(inputSchema=fields(["city"], city=TEXT)))
    for city in ("Oz", "Rome"):
        rpc(
            studio,
            toolset,
            studio.token(),
            "tools/call",
            name="get_order",
            arguments={"city": city},
        )
    rome, oz = mock.calls(studio.access(toolset))
    editor, field = studio.editor(toolset, "input"), "/definition/inputSchema/properties"
    studio.act(editor, "rename", f"{field}/city", text="town").raise_for_status()
    studio.send(f"{toolset}/mock/calls/{oz.id}")
    studio.act(editor, "set", f"{field}/town/maxLength", text="2", codec="json").raise_for_status()
    assert studio.post(f"{toolset}/mock/calls/{rome.id}").status_code == 409
    [saved] = studio.design(toolset)["toolNotes"][0]["examples"].values()
    assert (saved["arguments"], saved["outcome"]) == ({"town": "Oz"}, "accepted")
