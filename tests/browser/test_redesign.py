from playwright.sync_api import expect

from tests.designs import TEXT, fields, tool

SALES = [tool(f"get_sales_{year}", inputSchema=fields(shop=TEXT)) for year in (2025, 2026)]


def apply(page):
    page.get_by_role("button", name="Preview").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Apply").click()


def test_tools_are_merged_from_their_finding_and_split_from_the_editor(page, server):
    toolset = server.create(*SALES, tool("other"))
    page.goto(f"{toolset}/work")
    page.get_by_role("button", name="Merge with other tools…").first.click()
    page.get_by_label("Description").fill("Sales of one year.")
    page.get_by_label("New argument").fill("shop")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("has an argument shop already")
    page.get_by_label("New argument").fill("period")
    page.get_by_role("button", name="Preview").dblclick()
    page.get_by_role("button", name="Back to the form").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_label("New argument").fill("year")
    apply(page)
    merged, _ = server.tools(toolset)
    assert (merged["name"], merged["description"]) == ("get_sales", "Sales of one year.")

    page.goto(toolset)
    page.get_by_role("link", name="get_sales", exact=True).click()
    page.get_by_label("Tool actions").click()
    page.get_by_role("button", name="Split by job…").click()
    page.get_by_role("group", name="2025").get_by_label("shop").uncheck()
    apply(page)
    assert {it["name"]: [*it["inputSchema"]["properties"]] for it in server.tools(toolset)} == {
        "get_sales_2025": [],
        "get_sales_2026": ["shop"],
        "other": [],
    }


def test_a_merge_from_the_selection_takes_more_tools(page, server):
    page.goto(server.create(tool("open_door"), tool("close_door")))
    page.get_by_role("checkbox", name="open_door").check()
    page.get_by_role("button", name="Merge…").click()
    page.get_by_label("Add another tool").select_option(label="close_door")
    expect(page.get_by_role("textbox", name="close_door")).to_have_value("close")


def test_a_merge_that_removes_the_open_tool_leads_to_the_list_and_its_undo(page, server):
    toolset = server.create(*SALES)
    page.goto(server.editor(toolset, position=1))
    page.get_by_label("Tool actions").click()
    page.get_by_role("button", name="Merge with other tools…").first.click()
    page.locator("#dialog").get_by_role("textbox", name="Description").fill("Sales of one year.")
    apply(page)
    expect(page.get_by_text("get_sales_2026 has been deleted, merged or moved.")).to_be_visible()
    page.locator("#saved-revision button").click()
    expect(page.locator("#tool-lines tr")).to_have_count(2)


def test_the_totals_stay_in_view_beside_the_banner_of_a_redesign(page, server):
    page.goto(server.editor(server.create(*SALES)))
    page.get_by_label("Tool actions").click()
    page.get_by_role("button", name="Merge with other tools…").first.click()
    page.locator("#dialog").get_by_role("textbox", name="Description").fill("Merged.")
    apply(page)
    expect(page.locator("#saved-revision")).to_be_visible()
    expect(page.locator("#totals")).to_be_in_viewport(ratio=1)
