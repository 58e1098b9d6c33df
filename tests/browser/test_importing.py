import json

from playwright.sync_api import expect

from tests.designs import tool
from tests.formats.test_openapi import OPENAPI
from tests.teamwork import comment, threads


def test_operations_are_picked_in_a_preview_before_anything_is_stored(page, server):
    before = server.client.get("/api/toolsets").json()
    page.goto("/new")
    upload = {"name": "shop.yaml", "mimeType": "text/yaml", "buffer": OPENAPI.encode("utf-16")}
    page.locator("[type=file]").set_input_files(upload)
    expect(page.locator(".notices")).to_contain_text("x-key")
    assert server.client.get("/api/toolsets").json() == before
    page.wait_for_load_state()
    page.get_by_label("Select all").uncheck()
    page.get_by_label("Filter tools").fill("PUT /orders")
    page.get_by_label("Select all").check()
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#tool-lines th")).to_have_text(["orders_update"])


def test_an_import_into_a_toolset_shows_its_diff_and_keeps_the_comments(page, server):
    toolset = server.create(tool("get_order", "Gets an order."), tool("old_tool", "Is old."))
    comment(server, toolset, "", "Keep me.")
    page.goto(f"{toolset}/import")
    page.locator("#pasted").fill(json.dumps([tool("get_order", "Gets one order."), tool("fresh")]))
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#import-changes .words ins")).to_have_text("one")
    page.wait_for_load_state()
    page.get_by_label("Delete the tools that the file lacks").check()
    expect(page.locator("#import-changes")).to_contain_text("The tool was removed")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#tool-lines tr")).to_have_count(2)
    assert [each["name"] for each in server.tools(toolset)] == ["get_order", "fresh"]
    [thread] = threads(server, toolset)
    assert (thread.target.tool_name, thread.is_outdated) == ("get_order", False)
