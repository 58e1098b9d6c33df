from playwright.sync_api import expect

from tests.agent import Agent
from tests.designs import tool


def test_an_editor_goes_from_the_inbox_to_deciding_on_an_agents_edits(page, server):
    toolset = server.create(*map(tool, ["get_a", "get_b", "get_c"]), name="Letters")
    agent = Agent(server, toolset)
    for name in ("get_a", "get_b", "get_c"):
        agent.describe(name, "Gets a letter.")
    page.goto("/inbox")
    page.get_by_role("link", name="wait for a decision: 3").click()
    page.get_by_label("get_c").check()
    with page.expect_event("load"):
        page.get_by_role("button", name="Reject selected").click()
    page.get_by_label("get_a").check()
    page.get_by_label("get_b").check()
    page.get_by_role("button", name="Preview selected").click()
    page.get_by_role("button", name="Accept 2 suggestions").dblclick()
    expect(page.get_by_text("No suggestion is waiting.")).to_be_visible()
    assert ["description" in each for each in server.tools(toolset)] == [True, True, False]
