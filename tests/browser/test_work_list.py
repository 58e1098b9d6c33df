from playwright.sync_api import expect

from tests.designs import TEXT, fields, tool

TOOLS = [tool(f"get_{name}", "Gets it.", inputSchema=fields(zq=TEXT)) for name in "abc"]


def test_a_row_is_answered_for_all_by_keyboard_and_undone(page, server):
    toolset = server.create(*TOOLS)
    page.goto(toolset)
    expect(page.locator("#next-steps li[id]")).to_have_count(3)
    with page.expect_event("load"):
        page.get_by_role("link", name="Work list").click()
    page.get_by_label("Filter findings").fill("parameter-undescribed")
    page.keyboard.press("Tab")
    page.keyboard.press("a")
    page.keyboard.type("The zone's code, such as KR-1.")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog h3 code")).to_have_count(3)
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    described = {
        it["inputSchema"]["properties"]["zq"]["description"] for it in server.tools(toolset)
    }
    assert described == {"The zone's code, such as KR-1."}
    with page.expect_event("load"):
        page.get_by_role("button", name="Undo").click()
    assert server.tools(toolset) == TOOLS


def test_a_row_is_stepped_through_in_the_editor(page, server):
    toolset = server.create(*TOOLS[:2])
    page.goto(f"{toolset}/work")
    page.locator("li[id^=parameter-undescribed] p > a").first.click()
    for name in ("get_a", "get_b"):
        expect(page.locator("#tool-name")).to_have_text(name)
        expect(page.locator("[data-pointer$='zq/description']")).to_be_focused()
        page.keyboard.type("Typed.")
        page.keyboard.press("Alt+PageDown")
    expect(page.get_by_role("heading", name="Work list")).to_be_visible()
    assert all("Typed." in str(each) for each in server.tools(toolset))


def test_a_large_preview_shows_its_changes_first_and_then_its_figures(page, server):
    toolset = server.create(*(tool(f"t{number}", "a\u200bb") for number in range(201)))
    page.goto(f"{toolset}/work")
    page.get_by_role("button", name="Fix all that is safe").click()
    expect(page.locator("#dialog")).to_contain_text("And 161 more tools.")
    expect(page.get_by_role("region", name="Summary")).to_contain_text("201")
