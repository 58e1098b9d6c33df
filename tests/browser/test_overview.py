from playwright.sync_api import expect

from tests.browser.steps import sign_in
from tests.designs import tool


def test_tools_that_the_filter_hides_are_not_deleted(page, server):
    toolset = server.create(tool("get_order"), tool("get_user"), tool("list_users"))
    page.goto(toolset)
    page.get_by_label("Select all").check()
    page.get_by_label("Filter tools").fill("order")
    expect(page.locator("#selection-total strong")).to_have_text("1 tool")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Deleted: get_order")).to_be_visible()
    assert [each["name"] for each in server.tools(toolset)] == ["get_user", "list_users"]


def test_text_follows_the_browsers_font_size_and_the_top_bar_holds_it(browser, server):
    with browser.new_context(base_url=server.url) as context:
        sign_in(context, server)
        page = context.new_page()
        context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        page.goto(server.editor(server.create(tool(), name="Orders and deliveries")))
        expect(page.locator(".sections")).to_have_css("font-size", "28px")
        bar = page.locator(".bar").bounding_box()
        for control in page.locator(".bar :is(a, button, summary):visible").all():
            box = control.bounding_box()
            assert 0 <= box["y"] <= bar["height"] - box["height"]
            assert 0 <= box["x"] <= bar["width"] - box["width"]
