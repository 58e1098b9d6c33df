from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.designs import TEXT, fields, tool
from tests.teamwork import comment, propose
from toolstudio.web.editor.views import TABS


def test_a_filtered_selection_is_totalled_and_moved(page, server):
    toolset = server.create(tool("get_issue"), tool("list_issues"), tool("get_user"))
    page.goto(toolset)
    page.get_by_label("Filter tools").fill("ISSUE")
    page.get_by_label("Select all").check()
    expect(page.locator("#selection-total")).to_contain_text("2 tools")
    page.get_by_role("button", name="Move").click()
    expect(page.locator("#tool-lines tr")).to_have_count(2)
    assert server.tools(toolset) == [tool("get_user")]


def test_the_tool_list_is_filtered_by_keyboard_and_reordered_by_dragging(page, server):
    toolset = server.create(tool("get_issue"), tool("list_issues"), tool("get_user"))
    page.goto(server.editor(toolset))
    page.locator("#tool-list a").last.drag_to(page.locator("#tool-list a").first)
    expect(page.locator("#tool-list a").first).to_contain_text("get_user")
    page.wait_for_load_state()
    page.keyboard.type("/list\n")
    expect(page.locator("#tool-name")).to_have_text("list_issues")
    expect(page.locator("#tool-list li:visible")).to_have_count(1)


def test_a_chosen_client_joins_the_matrix_with_its_source_and_date(page, server):
    toolset = server.create(
        tool(inputSchema=fields(a={"$ref": "#/$defs/A"}) | {"$defs": {"A": TEXT}})
    )
    page.goto(f"{toolset}/settings")
    page.get_by_label("n8n").check()
    page.get_by_label("Toolset name").fill("Renamed")
    page.get_by_role("link", name="Clients").click()
    page.locator("tbody td:last-child button").click()
    expect(page.locator(":popover-open")).to_contain_text("n8n-io/n8n#25964, 2026-02")
    expect(page.locator("#toolset-name")).to_have_text("Renamed")


def test_an_export_is_copied(page, server):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    toolset = server.create(tool(description="<주문>"))
    page.goto(f"{toolset}/export/mcp")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    download = server.client.get(f"{toolset}/export/mcp/download").text
    assert page.evaluate("navigator.clipboard.readText()") == download


def test_no_page_has_a_serious_accessibility_fault(page, server):
    prompts = [{"text": text, "expect": "get_order"} for text in ("My order?", "Hi")]
    prompts += [{"text": text, "kind": "unassigned"} for text in ("Cancel it today", "Thanks")]
    schema = fields(a={"type": "array"}, b=fields(c=TEXT))
    toolset = server.create(
        tool("orders.get", "Gets it.", inputSchema=schema),
        tool(),
        name="Orders",
        goldenPrompts=prompts,
    )
    comment(server, toolset, body="Why?", suggests=True, replaces="Gets it.", suggestion="Gets.")
    propose(server, toolset, server.colleague("axel", toolset, "reviewer"))
    paths = ["", "/clients", "/settings", "/export/python", "/team", "/review", "/history"]
    paths += ["/budget", "/responses", "/mock", "/prompts", "/overlap", "/runs", "/listing"]
    paths += ["/import", "/releases", "/comments", "/export/openai-chat-strict"]
    paths += ["/shared/errors/edit?name=busy&new=1", "/hints", "/replace"]
    paths += ["/savings", "/profiles/edit"]
    paths += ["/prompts/board", "/work", "/export/proxy"]
    for url in [
        "/",
        "/new",
        "/account",
        "/people",
        "/model",
        "/api/docs",
        "/manual/tutorial",
        "/manual/reference/commands",
        *(toolset + p for p in paths),
        *(server.editor(toolset, t) for t in TABS),
    ]:
        page.emulate_media(color_scheme="light")
        page.goto(url)
        found = Axe().run(page).response["violations"]
        # The dark theme changes nothing but colours.
        page.emulate_media(color_scheme="dark")
        found += page.evaluate("axe.run({runOnly: ['color-contrast']})")["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(url, v["id"], v["nodes"][0]["html"]) for v in serious] == []


def test_a_shortcut_jumps_to_any_tool_from_any_page(page, server):
    toolset = server.create(tool("get_issue"), tool("list_issues"), tool("list_users"))
    page.goto(f"{toolset}/budget")
    page.keyboard.press("Control+k")
    page.keyboard.type("LIST")
    expect(page.locator("#jump-list li:visible")).to_have_count(2)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#tool-name")).to_have_text("list_users")
