from playwright.sync_api import expect

from tests.browser.steps import row, saved, state
from tests.designs import tool


def test_a_prompt_is_added_named_and_given_an_argument_by_typing_on(page, server):
    toolset = server.create(tool())
    page.goto(f"{toolset}/resources")
    page.get_by_role("button", name="+ MCP prompt").click()
    expect(row(page, "new_prompt").get_by_label("Name")).to_be_focused()
    page.keyboard.type("triage")
    page.get_by_label("Description").fill("Sort a queue.")
    row(page, "triage").get_by_role("button", name="+ Argument").click()
    expect(row(page, "argument").get_by_label("Name")).to_be_focused()
    page.keyboard.type("queue")
    page.get_by_label("Required").check()
    saved(page)
    arguments = [{"name": "queue", "required": True}]
    expected = [{"name": "triage", "description": "Sort a queue.", "arguments": arguments}]
    assert server.design(toolset)["prompts"] == expected
    row(page, "triage").get_by_role("button", name="Remove").first.click()
    expect(row(page, "triage")).to_have_count(0)
    page.locator("#undo").click()
    expect(row(page, "queue").get_by_label("Required")).to_be_checked()


def test_text_typed_behind_a_slow_removal_never_lands_in_the_next_entry(page, server):
    listed = [{"uri": f"desk://{name}", "name": name} for name in "abc"]
    toolset = server.create(tool(), resources=listed)
    page.goto(f"{toolset}/resources")
    held = []
    page.route("**/resources", lambda route: held.append(route), times=1)
    row(page, "desk://a").get_by_role("button", name="Remove").click()
    row(page, "desk://b").get_by_label("Description").fill("About b.")
    held[0].continue_()
    state(page, "refused")
    expect(page.locator(".problem")).to_contain_text("About b.")
    assert server.design(toolset)["resources"] == listed[1:]
