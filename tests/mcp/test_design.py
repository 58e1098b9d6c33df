"""The design of the studio's own server, and that the server keeps to it."""

import asyncio
import inspect
import json

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client

from tests.agent import Agent
from tests.designs import findings, report, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.work_list import open_findings
from toolstudio.formats.registry import FORMATS
from toolstudio.mcp.discussing import BODY_SIZE
from toolstudio.mcp.endpoint import HANDLERS
from toolstudio.mcp.reading import TEXT_SIZE
from toolstudio.services.toolsets.examples import studio_design

TOOLS = {each.name: each.definition for each in studio_design().tools}


def test_its_tool_list_alone_scores_well_and_has_only_hints(studio, toolset):
    listed = Agent(studio, toolset).rpc("tools/list")["tools"]
    assert listed == list(TOOLS.values())
    assert len(listed) <= 12
    assert report(*listed).score >= 9.5
    assert {finding.severity for finding in findings(*listed)} <= {"hint"}


def test_its_design_opens_in_the_studio_and_needs_no_waiver(studio):
    assert studio.tools(studio.client.post("/examples/studio").url.path) == list(TOOLS.values())
    made = report_on(studio_design())
    assert not made.has_waivers
    assert {each.finding.severity for each in open_findings(made)} <= {"hint"}


def test_each_handler_takes_just_the_arguments_of_its_design():
    for handler in HANDLERS:
        _, *parameters = inspect.signature(handler).parameters.values()
        schema = TOOLS[handler.__name__]["inputSchema"]
        assert {it.name for it in parameters} == {*schema["properties"]}
        assert {it.name for it in parameters if it.default is it.empty} == {*schema["required"]}
    assert len(HANDLERS) == len(TOOLS)


def test_the_design_has_every_format_and_room_for_each_part_of_a_text():
    def most(name, field):
        results = TOOLS[name]["outputSchema"]["properties"]["results"]
        return results.get("items", results)["properties"][field]["maxLength"]

    assert TOOLS["export_toolset"]["inputSchema"]["properties"]["target"]["enum"] == [*FORMATS]
    assert most("read_definition", "text") == most("export_toolset", "text") == TEXT_SIZE
    assert most("list_comments", "body") == BODY_SIZE


def test_the_official_client_of_either_revision_reads_and_suggests(studio, toolset):
    async def work(mode):
        transport = httpx2.ASGITransport(studio.client.app)
        async with (
            httpx2.AsyncClient(transport=transport, headers=studio.token()) as http,
            mcp.Client(
                streamable_http_client("http://127.0.0.1/mcp", http_client=http), mode=mode
            ) as client,
        ):
            [found] = (await client.call_tool("list_toolsets", {})).structured_content["results"]
            new = {"name": f"pay_{mode}", "description": "Pays.", "reason": "It is missing."}
            added = await client.call_tool("add_tool", {"toolset_id": found["toolset_id"]} | new)
            return found["edits_are"], added.structured_content["results"]["status"]

    for mode in ("legacy", "auto"):
        assert asyncio.run(work(mode)) == ("suggested", "suggested")
    assert len(studio.tools(toolset)) == 2


def test_answers_stay_small_however_large_the_toolset(studio):
    tools = [tool(f"get_thing_{n}", "word " * (8_000 if n == 0 else 1)) for n in range(300)]
    prompts = [{"text": f"{n} " + "why " * 99, "expect": "get_thing_1"} for n in range(30)]
    agent = Agent(studio, studio.create(*tools, goldenPrompts=prompts))
    rename = [{"pointer": "/definition/name", "text": "x"}]
    answers = [
        agent("get_work_list"),
        agent("search_tools"),
        agent("read_definition", tool="get_thing_0"),
        agent("read_definition"),
        agent("run_questions"),
        agent("score_changes", tool="get_thing_1", changes=rename),
        agent("export_toolset", target="mcp"),
    ]
    assert all("results" in it and len(json.dumps(it)) < 10_000 for it in answers)
    last = agent("search_tools", offset=290)
    assert (answers[1]["has_more"], last["has_more"], len(last["results"])) == (True, False, 10)
