import json

from playwright.sync_api import expect

from tests.designs import TEXT, fields, tool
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
    page.get_by_label("Delete the tools that the file no longer has").check()
    expect(page.locator("#import-changes")).to_contain_text("The tool was removed")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#tool-lines tr")).to_have_count(2)
    assert [each["name"] for each in server.tools(toolset)] == ["get_order", "fresh"]
    [thread] = threads(server, toolset)
    assert (thread.target.tool_name, thread.is_outdated) == ("get_order", False)


def preview(page, address, *tools):
    page.goto(address)
    page.locator("#pasted").fill(json.dumps(tools))
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#found-tools")).to_be_visible()
    page.wait_for_load_state()


def test_a_long_preview_counts_its_ticks_has_pages_and_refuses_beside_its_button(page, server):
    toolset = server.create(tool("get_order"))
    preview(page, f"{toolset}/import", *(tool(f"part_{number}") for number in range(30)))
    page.get_by_role("checkbox", name="part_0").uncheck()
    page.get_by_label("Filter tools").fill("part_29")
    expect(page.locator("#ticks")).to_have_text("Ticked: 29 of 30 · hidden by the filter: 28")
    expect(page.locator("#import-changes")).not_to_contain_text("part_0")
    page.get_by_label("Pages").get_by_role("button", name="2").click()
    expect(page.locator("#import-changes h2 code")).to_have_text(
        [f"part_{n}" for n in range(26, 30)]
    )

    server.describe(toolset, "Changed meanwhile.")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_text_pasted_after_going_back_is_read_instead_of_the_earlier_file(page, tmp_path):
    page.goto("/new")
    (tmp_path / "a.json").write_text(json.dumps([tool("from_file")]))
    page.locator("[type=file]").set_input_files(tmp_path / "a.json")
    expect(page.locator("#found-tools th")).to_have_text(["from_file"])
    page.wait_for_load_state()
    page.go_back()
    page.locator("#pasted").fill(json.dumps([tool("pasted")]))
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#found-tools th")).to_have_text(["pasted"])


def test_back_after_an_import_opens_the_form_it_started_from(page, server):
    for start in ("/new", f"{server.create(tool())}/import"):
        page.goto(start)
        page.locator("#pasted").fill(json.dumps([tool("pasted")]))
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Import").click()
        expect(page.locator("#tool-lines")).to_contain_text("pasted")
        page.wait_for_load_state()
        page.go_back()
        expect(page.locator("#pasted")).to_be_visible()
        expect(page).to_have_url(start)


def test_conflicts_are_settled_one_by_one_before_an_import_is_stored(page, server):
    toolset = server.create(*(tool(name, "As it was.") for name in "abc"))
    for position in range(3):
        server.describe(toolset, "As we have it.", position)
    preview(page, f"{toolset}/import", *(tool(name, "As they have it.") for name in "abc"))
    status = page.locator("#conflicts [role=status]")
    page.get_by_role("checkbox", name="c", exact=True).uncheck()
    expect(status).to_have_text("Still to choose: 2 of 2")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose what to keep")
    page.get_by_role("group", name="a description").get_by_label("Take the file's").check()
    expect(status).to_have_text("Still to choose: 1 of 2")
    page.get_by_role("group", name="Wherever").get_by_label("Keep the studio's").check()
    expect(status).to_have_text("Still to choose: 0 of 2")
    page.get_by_role("button", name="Import").dblclick()
    expect(page.locator("#tool-lines tr")).to_have_count(3)
    descriptions = [each["description"] for each in server.tools(toolset)]
    assert descriptions == ["As they have it.", "As we have it.", "As we have it."]


def test_guessed_renames_can_be_overruled_one_by_one(page, server):
    def listed(name, argument):
        return tool(name, f"Uses {name[:4]}.", inputSchema=fields(**{argument: TEXT}))

    question = {"text": "In Seoul?", "expect": "find", "arguments": {"city": "Seoul"}}
    toolset = server.create(listed("find", "city"), listed("stop", "id"), goldenPrompts=[question])
    preview(page, f"{toolset}/import", listed("find", "token"), listed("stop_all", "id"))
    page.get_by_label("stop → stop_all").check()
    expect(page.get_by_label("no longer has: stop")).to_be_visible()
    page.get_by_label("find.city → token").check()
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#tool-lines tr")).to_have_count(3)
    stored = server.design(toolset)
    assert stored["tools"][0]["inputSchema"] == fields(token=TEXT)
    assert stored["goldenPrompts"][0]["arguments"] == {"city": "Seoul"}
