from playwright.sync_api import expect

from tests.designs import TEXT, fields, tool

NOTE = {"anyOf": [TEXT, {"type": "null"}], "default": None}
TOOLS = [
    tool(f"{verb}_{subject}", inputSchema=fields(["shop"], shop=TEXT, note=NOTE))
    for subject in ("order", "parcel")
    for verb in ("get", "create", "delete")
]


def test_a_saving_is_taken_and_a_suggested_profile_is_made_and_exported(page, server):
    toolset = server.create(*TOOLS, goldenPrompts=[{"text": "get order", "expect": "get_order"}])
    page.goto(f"{toolset}/savings")
    expect(page.get_by_role("table", name="By kind of text")).to_contain_text("defaults")
    row = page.locator("[data-saving=null-options]")
    row.scroll_into_view_if_needed()
    expect(row).to_contain_text("No question is won or lost.")
    row.get_by_role("button").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Apply").click()
    assert server.tools(toolset)[0]["inputSchema"]["properties"]["note"] == TEXT

    page.goto(f"{toolset}/profiles")
    page.get_by_role("link", name="Start from this").first.click()
    page.get_by_label("delete_order").uncheck()
    page.get_by_label("shop").fill("seoul")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Apply").click()
    card = page.get_by_role("region", name="order")
    expect(card).to_contain_text("2 / 6")
    card.get_by_role("link", name="Export").click()
    expect(page.locator("#preview")).to_contain_text("create_order")
    expect(page.locator("#preview")).not_to_contain_text("shop")
