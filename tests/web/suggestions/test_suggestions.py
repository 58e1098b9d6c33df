"""Deciding on what agents and reviewers suggest."""

import html
import re

import pytest

from tests.agent import Agent
from tests.teamwork import DESCRIPTION, accept, comment, waiting
from toolstudio.services.review import suggestions


@pytest.fixture
def agent(studio, toolset):
    return Agent(studio, toolset)


def ids(agent):
    return [each["id"] for each in agent.suggestions()]


def states(agent):
    return [row["suggestion"] for row in agent("list_comments", show="suggestions")["results"]]


def descriptions(studio, toolset):
    return [each.get("description") for each in studio.tools(toolset)]


def preview_all(studio, toolset):
    """Returns the dialog, and what its form would send."""
    text = studio.send(f"{toolset}/suggestions/preview", every=True).text
    chosen = re.findall(r'name="suggestion" value="(\w+)"', text)
    return html.unescape(text), chosen, re.search(r'name="seen" value="(\w+)"', text)[1]


def test_suggestions_wait_in_the_inbox_and_are_accepted_together_with_one_undo(
    studio, toolset, bob, agent
):
    original = studio.design(toolset)
    agent.describe("list_orders", "<b>Lists</b> all.")
    agent("add_tool", name="pay", description="Pays.", reason="New.", questions=["Pay it"])
    text = {"suggests": True, "replaces": "Gets an order.", "suggestion": "Bob's."}
    comment(bob, toolset, DESCRIPTION, **text)
    assert studio.design(toolset) == original
    assert waiting(studio)[0] == "Suggested edits that wait for a decision: 2"
    assert waiting(bob) == []
    page = studio.read(f"{toolset}/suggestions")
    assert ("ada’s agent" in page, "<b>Lists" in page) == (True, False)
    _, chosen, seen = preview_all(studio, toolset)
    revision = accept(studio, toolset, *chosen, seen=seen).cookies["toolstudio_undo"].split(".")[1]
    assert descriptions(studio, toolset) == ["Bob's.", "<b>Lists</b> all.", "Pays."]
    assert (waiting(studio), states(agent)) == ([], ["accepted"] * 3)
    studio.send(f"{toolset}/history/{revision}/undo")
    assert studio.tools(toolset) == original["tools"]


def test_a_stale_suggestion_is_refused_and_left_out_of_the_others(studio, toolset, agent):
    agent.describe("get_order", "Agent's.")
    agent.describe("list_orders", "Agent's.")
    stale, fresh = ids(agent)
    studio.describe(toolset, "Ada's.")
    assert [bool(each["stale"]) for each in agent.suggestions()] == [True, False]
    assert accept(studio, toolset, stale, fresh).status_code == 409
    assert descriptions(studio, toolset) == ["Ada's.", "Lists orders."]
    dialog, chosen, seen = preview_all(studio, toolset)
    assert (chosen, "Left out" in dialog) == ([fresh], True)
    accept(studio, toolset, *chosen, seen=seen)
    assert descriptions(studio, toolset) == ["Ada's.", "Agent's."]


def test_of_two_agents_edits_to_one_text_only_the_first_is_applied(studio, toolset, bob, agent):
    agent.describe("get_order", "First.")
    Agent(bob, toolset).describe("get_order", "Second.")
    assert accept(studio, toolset, *ids(agent)).status_code == 409
    assert preview_all(studio, toolset)[1] == ids(agent)[:1]


def test_a_retry_adds_nothing_and_a_second_go_replaces_the_first(studio, toolset, agent):
    for _ in range(2):
        agent.describe("get_order", "First.")
    [first] = ids(agent)
    agent.describe("get_order", "Second.")
    assert states(agent) == ["replaced", "open"]
    assert accept(studio, toolset, first).status_code == 409


def test_a_decision_stands_against_another_tab_and_a_reply(studio, toolset, agent):
    agent.describe("get_order", "Rejected.")
    agent.describe("list_orders", "Accepted.")
    rejected, accepted = agent.suggestions()
    resolving = f"{toolset}/threads/{rejected['thread']}/resolved"
    assert studio.post(resolving, is_resolved=True).status_code == 409
    accept(studio, toolset, accepted["id"])
    studio.send(f"{toolset}/suggestions/reject", suggestion=[rejected["id"], accepted["id"]])
    agent("post_comment", thread_id=rejected["thread"], body="Please?")
    assert accept(studio, toolset, rejected["id"]).status_code == 409
    assert sorted(states(agent)) == ["accepted", "none", "rejected"]
    assert agent.suggestions() == []


def test_an_agent_cannot_bury_a_toolset_in_suggestions(agent, monkeypatch):
    monkeypatch.setattr(suggestions, "MOST_OPEN", 1)
    agent.describe("get_order", "One.")
    assert "must decide" in agent.describe("list_orders", "Two.")["reason"]
    assert "results" in agent.describe("get_order", "One again.")


def test_suggested_questions_stay_with_their_tool_when_another_takes_its_name(
    studio, toolset, agent
):
    agent.edit("get_order", questions=["Where is it?"])
    editor = Agent(studio, toolset, "edit")
    editor.edit("get_order", {"pointer": "/definition/name", "text": "find_order"})
    editor.edit("list_orders", {"pointer": "/definition/name", "text": "get_order"})
    assert "get_order" not in studio.read(f"{toolset}/suggestions").partition("<main")[2]
    accept(studio, toolset, *ids(agent))
    assert studio.design(toolset)["goldenPrompts"][-1]["expect"] == "find_order"
