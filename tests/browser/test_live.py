"""Open pages show who else is there, and pick up what others change."""

import re

from playwright.sync_api import expect

from tests.browser.steps import compose, description, row, saved, sign_in, state
from tests.designs import TEXT, fields, tool

FIELDS = "/definition/inputSchema/properties"


def poll_now(page):
    """A tab that comes into view polls at once, which spares the tests the wait."""
    page.clock.fast_forward(1_500)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def visit(page, url):
    page.clock.install()
    with page.expect_response("**/poll"):
        page.goto(url)


def test_a_reviewer_is_seen_in_a_tool_and_sees_its_edits(page, browser, server):
    toolset = server.create(tool("get_order", "Old."), tool("list_orders"))
    with browser.new_context(base_url=server.url) as other:
        sign_in(other, server.colleague("지수", toolset, "reviewer"))
        jisu = other.new_page()
        visit(jisu, server.editor(toolset))
        visit(page, toolset)
        expect(page.locator("[data-people=지수]")).to_have_text("get_order")
        server.act(server.editor(toolset), "name", "/definition/name", text="a", base='"get_order"')
        poll_now(page)
        expect(page.locator("[data-people=지수]")).to_have_text("a")
        page.locator("[data-people=지수]").click()
        expect(page.locator("#people-here")).to_have_text("Also here: 지수")

        description(page).fill("New.")
        saved(page)
        poll_now(jisu)
        expect(description(jisu)).to_have_value("New.")
        expect(description(jisu)).not_to_be_editable()
        expect(jisu.locator("#people-here")).to_contain_text("ada")


def test_an_edit_arrives_around_an_open_syllable_the_caret_and_the_undo_stack(page, server):
    toolset = server.create(tool(description="주문을 찾는다."))
    url, title = server.editor(toolset), page.get_by_role("textbox", name="Title")
    visit(page, url)
    description(page).press("End")
    page.keyboard.press("ArrowLeft")
    server.describe(toolset, "고객의 주문을 찾는다.")
    poll_now(page)
    expect(description(page)).to_have_value("고객의 주문을 찾는다.")
    page.keyboard.type("!")
    expect(description(page)).to_have_value("고객의 주문을 찾는다!.")

    title.focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "하", "selectionStart": 1, "selectionEnd": 1})
    saved(page)
    server.describe(toolset, "Theirs.")
    poll_now(page)
    expect(description(page)).to_have_value("Theirs.")
    compose(page, ["한"])
    expect(title).to_have_value("한")
    page.keyboard.press("Control+z")
    expect(title).to_have_value("하")
    assert server.tools(toolset)[0]["description"] == "Theirs."


def test_the_field_that_one_is_in_is_not_taken_away(page, server):
    toolset = server.create(tool(inputSchema=fields(city=TEXT)))
    visit(page, url := server.editor(toolset, "input"))
    row(page, "city").get_by_role("textbox", name="Description").focus()
    server.act(url, "rename", f"{FIELDS}/city", text="town").raise_for_status()
    poll_now(page)
    expect(page.locator("#field-gone")).to_be_visible()
    expect(row(page, "city").get_by_role("textbox", name="Description")).to_be_focused()
    page.locator("#tool-name").click()
    poll_now(page)
    expect(row(page, "town")).to_be_visible()
    expect(page.locator("#field-gone")).to_be_hidden()


def test_text_that_is_not_stored_as_typed_stays_as_typed(page, server):
    toolset = server.create(tool("a"), tool("b"))
    visit(page, server.editor(toolset, "json"))
    source = page.get_by_role("textbox", name="JSON")
    source.fill(typed := '{"name":"a",   "inputSchema":{"type":"object"}}')
    saved(page)
    page.locator("#tool-name").click()
    other = server.editor(toolset, position=1)
    server.act(other, "name", "/definition/name", text="c", base='"b"')
    poll_now(page)
    expect(page.locator("#tool-list [data-name=c]")).to_be_visible()
    expect(source).to_have_value(typed)

    visit(page, server.editor(toolset, "api"))
    page.locator("#curl").fill("curl half")
    server.describe(toolset, "Theirs.")
    poll_now(page)
    expect(page.locator("#model-view pre")).to_contain_text("Theirs.")
    expect(page.locator("#curl")).to_have_value("curl half")
    expect(page.locator("#curl")).to_be_focused()


def test_polls_fail_quietly_and_stop_while_the_tab_is_hidden(page, context, server):
    toolset = server.create(tool(description="Old."))
    visit(page, server.editor(toolset))
    cookies = context.cookies()
    context.clear_cookies()
    with page.expect_response(lambda reply: reply.status == 401):
        poll_now(page)
    context.add_cookies(cookies)
    server.send(f"{toolset}/tools/delete", tool=server.ids(toolset))
    with page.expect_response(lambda reply: reply.status == 404):
        poll_now(page)
    state(page, "saved")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(description(page)).to_have_value("Old.")
    expect(page.get_by_text("has been deleted or moved")).to_be_visible()

    sent = []
    page.on("request", lambda request: sent.append(request.url))
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    poll_now(page)
    page.clock.run_for(60_000)
    with page.expect_request("**/healthz"):
        page.evaluate("fetch('/healthz')")
    assert sent == [f"{server.url}/healthz"]


def test_the_list_of_tools_follows_each_tools_score(page, server):
    toolset = server.create(tool("get_order", ""), tool("get_user", ""))
    visit(page, server.editor(toolset))
    scores = page.locator("#tool-list b")
    before = scores.all_inner_texts()
    description(page).fill("Shows the items, price and delivery state of one order.")
    saved(page)
    expect(scores.first).not_to_have_text(before[0])
    shown = page.locator("#tool-list").inner_html().split()
    page.reload()
    assert page.locator("#tool-list").inner_html().split() == shown


def test_moving_up_and_the_title_follow_a_colleagues_edits(page, server):
    toolset = server.create(tool("a"), tool("b"), tool("c"))
    visit(page, url := server.editor(toolset, position=2))
    server.act(url, "name", "/definition/name", text="d", base='"c"')
    server.send(f"{toolset}/tools/delete", tool=server.ids(toolset)[0])
    poll_now(page)
    expect(page).to_have_title(re.compile("^d · "))
    page.get_by_label("Tool actions").click()
    page.get_by_role("button", name="Move up").click()
    expect(page.locator("#tool-list li").first).to_have_attribute("data-name", "d")
