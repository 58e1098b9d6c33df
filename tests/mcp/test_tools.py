"""An agent at work through the studio's own server."""

import json
import re

import pytest

from tests.agent import Agent
from tests.designs import tool
from tests.teamwork import DESCRIPTION, comment, waiting
from toolstudio.services.toolsets.examples import studio_design

INSTRUCTIONS = studio_design().settings.instructions
FIELDS = "/definition/inputSchema/properties"
BETTER = "Gets one order by its number. Use this when the user asks where a parcel is."


@pytest.fixture
def agent(studio, toolset):
    return Agent(studio, toolset)


@pytest.fixture
def editor(studio, toolset):
    return Agent(studio, toolset, "edit")


def test_the_work_list_leads_to_an_edit_whose_score_was_foretold(studio, toolset, editor):
    work = editor("get_work_list")
    found = editor("search_tools", cause=work["results"][0]["cause"], query="GET")["results"]
    assert [each["name"] for each in found] == ["get_order"]
    read = editor("read_definition", tool="get_order", pointer=DESCRIPTION)["results"]
    assert json.loads(read["text"]) == "Gets an order."
    assert {each["pointer"] for each in read["findings"]} == {DESCRIPTION}
    changes = [{"pointer": DESCRIPTION, "text": BETTER}]
    tried = editor("score_changes", tool="get_order", changes=changes)["results"]
    assert editor("get_work_list") == work
    assert editor.describe("get_order", BETTER)["results"]["status"] == "applied"
    [now] = editor("search_tools", query="get")["results"]
    assert found[0]["score"] < tried["tool_score"] == now["score"]
    assert work["score"] < tried["score"] == editor("get_work_list")["score"]


def test_fields_are_set_renamed_and_removed_and_questions_follow_a_new_name(
    studio, toolset, editor
):
    answer = editor.edit(
        "get_order",
        {"pointer": "/definition/inputSchema/required", "json": '["id", "address"]'},
        {"pointer": f"{FIELDS}/id", "rename": "order_id"},
        {"pointer": f"{FIELDS}/address", "remove": True},
        {"pointer": "/definition/name", "text": "find_order"},
        questions=["Find my order"],
    )
    schema = studio.tools(toolset)[0]["inputSchema"]
    assert [*schema["properties"]] == schema["required"] == ["order_id"]
    assert answer["results"]["warnings"]
    [question] = editor("run_questions")["results"]
    assert (question["expect"], question["verdict"]) == ("find_order", "right")
    [asked] = editor("run_questions", questions=["List the orders"])["results"]
    assert (asked["picked"], asked["verdict"]) == ("list_orders", "unjudged")


def test_a_finding_points_to_where_an_error_is_added_as_the_instructions_say(editor):
    findings = editor("read_definition", tool="get_order", pointer="/notes")["results"]["findings"]
    assert "/notes/errors" in [each["pointer"] for each in findings]
    pointer, value = re.search(r"`(/notes/errors/\w+)` to `(.*?)`", INSTRUCTIONS).groups()
    changes = [{"pointer": pointer, "json": value}]
    assert editor("score_changes", tool="get_order", changes=changes)["results"]["score_change"] > 0


def test_tools_are_added_and_deleted_and_the_settings_edited(studio, toolset, editor):
    editor("add_tool", name="pay", description="Pays.", reason="New.", questions=["Pay it"])
    editor("delete_tool", tool="get_order", version=editor.version("get_order"), reason="Unused.")
    version = editor("read_definition")["results"]["version"]
    changes = [{"pointer": "/instructions", "text": "Be brief."}]
    editor("edit_tool", version=version, changes=changes, reason="Short.")
    design = studio.design(toolset)
    assert [each["name"] for each in design["tools"]] == ["list_orders", "pay"]
    assert (design["instructions"], design["goldenPrompts"][0]["expect"]) == ("Be brief.", "pay")


def test_an_edit_of_what_changed_since_it_was_read_is_refused(studio, toolset, editor):
    version = editor.version("get_order")
    studio.describe(toolset, "Ada's.")
    answer = editor.edit("get_order", {"pointer": DESCRIPTION, "text": "x"}, version=version)
    assert (answer["error"], "read_definition" in answer["what_to_do"]) == ("conflict", True)
    assert studio.tools(toolset)[0]["description"] == "Ada's."


def test_an_unusable_change_is_answered_with_its_cause(agent):
    for change, cause in [
        ({"pointer": "/description", "text": "x"}, "starts with `/definition/`"),
        ({"pointer": DESCRIPTION}, "just one"),
        ({"pointer": DESCRIPTION, "text": "x", "json": "1"}, "not both"),
        ({"pointer": DESCRIPTION, "json": "{"}, "Invalid JSON"),
        ({"pointer": DESCRIPTION, "rename": "x"}, "no field"),
        ({"pointer": DESCRIPTION, "text": "Gets an order."}, "nothing to change"),
        ({"pointer": "/notes" + "/a" * 900, "text": "x"}, "no place"),
        ({"pointer": "/definition/name", "text": "list_orders"}, "already in use"),
        ({"pointer": "/definition/name", "text": " "}, "with a `name`"),
        ({"pointer": "/definition", "json": "3"}, "with a `name`"),
    ]:
        assert cause in agent.edit("get_order", change)["reason"], change
    assert agent.suggestions() == []


def test_a_long_definition_and_a_long_comment_come_whole_in_parts(studio):
    long = tool("get_order", "가나다 " * 2_000)
    agent = Agent(studio, toolset := studio.create(long))
    first = agent("read_definition", tool="get_order")["results"]
    rest = agent("read_definition", tool="get_order", offset=first["next_offset"])["results"]
    assert json.loads(first["text"] + rest["text"])["definition"] == long
    comment(studio, toolset, body="x" * 1_500)
    assert "".join(row["body"] for row in agent("list_comments")["results"]) == "x" * 1_500


def test_an_answer_to_a_comment_is_marked_and_posted_once(studio, toolset, bob, agent):
    comment(bob, toolset, body="Which orders?")
    [asked] = agent("list_comments")["results"]
    for _ in range(2):
        agent("post_comment", thread_id=asked["thread_id"], body="All of them.")
    assert [it["author"] for it in agent("list_comments")["results"]] == ["bob", "ada’s agent"]
    assert waiting(bob) == ["ada’s agent commented."]
    assert waiting(studio) == ["bob commented."]
    assert "Claude Code" in bob.read(f"{toolset}/comments")


def test_an_export_comes_as_text_and_a_project_as_an_address(agent):
    made = agent("export_toolset", target="mcp")["results"]
    assert json.loads(made["text"])["tools"][0]["name"] == "get_order"
    project = agent("export_toolset", target="python")["results"]
    assert (project["text"], agent.client.get(project["url"]).content[:2]) == ("", b"PK")
