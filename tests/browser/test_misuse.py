"""Double clicks, cut and slow connections, and stale tabs."""

from playwright.sync_api import expect

from tests.browser.steps import row, saved, state, tab, without_polls
from tests.designs import TEXT, fields, tool


def field_names(server, toolset):
    return list(server.tools(toolset)[0]["inputSchema"]["properties"])


def lose_first_reply(page, url):
    """The request reaches the server, and the connection is cut before the reply."""

    def cut(route):
        route.fetch()
        route.abort()

    page.route(url, cut, times=1)


def hold_requests(page, url):
    held = []
    page.route(url, lambda route: held.append(route), times=1)
    return held


def test_a_double_click_makes_one_toolset_one_tool_and_one_field(server, page):
    before = len(server.client.get("/api/toolsets").json())
    page.goto("/new")
    page.locator("form[action='/toolsets'] button").dblclick()
    page.get_by_role("button", name="New tool").first.dblclick()
    page.wait_for_url("**/define#**")
    toolset = page.url.removeprefix(server.url).partition("/tools/")[0]
    page.goto(server.editor(toolset, "input"))
    page.get_by_role("button", name="Add a field").dblclick()
    expect(row(page, "field")).to_be_visible()
    saved(page)
    assert len(server.client.get("/api/toolsets").json()) == before + 1
    assert (len(server.tools(toolset)), field_names(server, toolset)) == (1, ["field"])


def test_a_form_whose_reply_was_lost_can_be_sent_again(server, page):
    toolset = server.create(tool())
    page.goto(server.editor(toolset))
    page.locator(".bench header [hx-get*=threads]").click()
    page.get_by_role("textbox", name="Comment", exact=True).fill("Only once.")
    lose_first_reply(page, "**/threads")
    send = page.locator("#dialog button.primary")
    send.click()
    expect(page.locator("#dialog")).to_contain_text("will not be done twice")
    page.route("**/threads", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    with page.expect_response("**/threads"):
        send.click()
    expect(page.locator("#dialog")).to_contain_text("will not be done twice")
    send.click()
    expect(page.locator("#form")).to_contain_text("Only once.")
    assert server.read(f"{toolset}/comments").count("Only once.") == 1


def test_a_removal_whose_reply_was_lost_is_shown_and_can_be_undone(server, page):
    toolset = server.create(tool(inputSchema=fields(city=TEXT, town=TEXT)))
    page.goto(server.editor(toolset, "input"))
    row(page, "city").get_by_role("textbox", name="Description").fill("A city.")
    saved(page)
    lose_first_reply(page, "**/input")
    row(page, "city").get_by_role("button", name="Remove").click()
    state(page, "offline")
    expect(row(page, "city")).to_have_count(0)
    page.locator("#undo").click()
    expect(row(page, "city").get_by_role("textbox", name="Description")).to_have_value("A city.")
    assert field_names(server, toolset) == ["city", "town"]


def test_a_removal_that_is_confirmed_on_the_next_page_can_be_undone_there(server, page):
    toolset = server.create(tool(inputSchema=fields(city=TEXT, town=TEXT)))
    page.goto(server.editor(toolset, "input"))
    page.on("dialog", lambda dialog: dialog.accept())
    lose_first_reply(page, "**/input")
    row(page, "city").get_by_role("button", name="Remove").click()
    state(page, "offline")
    tab(page, "Define")
    page.locator("#undo").click()
    expect(row(page, "city")).to_be_visible()


def test_a_stale_tab_is_shown_the_text_that_its_removal_would_have_lost(server, page):
    without_polls(page.context)
    toolset = server.create(tool(inputSchema=fields(city=TEXT)))
    url = server.editor(toolset, "input")
    page.goto(url)
    server.act(url, "set", "/definition/inputSchema/properties/city/description", text="Theirs.")
    row(page, "city").get_by_role("button", name="Remove").click()
    expect(row(page, "city").get_by_role("textbox", name="Description")).to_have_value("Theirs.")
    expect(page.locator("#tray")).to_contain_text("Someone else has changed this")
    row(page, "city").get_by_role("button", name="Remove").click()
    expect(row(page, "city")).to_have_count(0)


def test_enter_before_the_new_row_has_arrived_still_names_it(server, page):
    toolset = server.create(tool())
    page.goto(server.editor(toolset, "input"))
    held = hold_requests(page, "**/input")
    page.get_by_role("button", name="Add a field").click()
    page.keyboard.type("city\n")
    held[0].continue_()
    expect(row(page, "city")).to_be_visible()
    assert field_names(server, toolset) == ["city"]


def test_a_redraw_waits_for_a_click_to_finish(server, page):
    toolset = server.create(tool(inputSchema=fields(q=TEXT, town=TEXT)))
    page.goto(server.editor(toolset, "input"))
    row(page, "q").get_by_role("textbox", name="Name").fill("api_key")
    button = row(page, "town").get_by_role("button", name="Remove")
    button.hover()
    place = button.bounding_box()
    # Pressing the button ends the rename, whose findings will push the button down.
    with page.expect_response("**/input"):
        page.mouse.down()
    page.wait_for_timeout(200)
    assert button.bounding_box() == place
    page.mouse.up()
    expect(row(page, "town")).to_have_count(0)
    assert field_names(server, toolset) == ["api_key"]


def test_asking_for_a_fix_while_offline_says_so(server, page):
    page.goto(server.editor(server.create(tool("getOrder"))))
    page.route("**/fixes/**", lambda route: route.abort())
    page.locator("#panel [hx-get*=fixes]:visible").first.click()
    expect(page.locator("#connection")).to_contain_text("cannot be reached")


def test_the_work_list_says_when_it_is_offline_and_then_recovers(server, page):
    page.goto(server.create(tool("getOrder"), tool("getUser")) + "/work")
    page.context.set_offline(True)
    page.get_by_role("button", name="Fix all that is safe").click()
    expect(page.locator("#connection")).to_contain_text("cannot be reached")
    count = page.locator("[data-key=t]").first
    with page.expect_event("requestfailed"):
        count.click()
    page.context.set_offline(False)
    count.click()
    count.click()
    expect(page.locator(".places").first).to_contain_text("getUser")
    expect(page.locator("#connection")).to_be_empty()


def test_undo_from_another_page_shows_what_it_undid(server, page):
    toolset = server.create(tool(), instructions="Old.")
    page.goto(f"{toolset}/settings")
    page.locator("[id='/instructions']").fill("New.")
    saved(page)
    page.goto(toolset)
    page.keyboard.press("Control+z")
    expect(page.locator("[id='/instructions']")).to_be_focused()
    expect(page.locator("[id='/instructions']")).to_have_value("Old.")


def test_a_rename_that_ends_with_a_click_on_a_tab_still_offers_to_update_mentions(server, page):
    toolset = server.create(tool("find_a"), tool("other_b", "Call find_a first."))
    page.goto(server.editor(toolset))
    page.locator("[id='/definition/name']").fill("find_z")
    page.locator(".bench .tabs").get_by_role("link", name="Input").click()
    page.wait_for_url("**/input")
    page.get_by_role("button", name="Update it").click()
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("button", name="Update it")).to_have_count(0)
    assert server.tools(toolset)[1]["description"] == "Call find_z first."
    page.locator("#undo").click()
    expect(page.locator("#notice")).to_contain_text("other_b")


def test_a_deleted_prompt_comes_back_with_undo(server, page):
    prompts = [{"text": text, "expect": "get_order"} for text in ("First?", "Second?")]
    toolset = server.create(tool(), goldenPrompts=prompts)
    page.goto(f"{toolset}/prompts")
    page.get_by_text("First?").first.click()
    page.get_by_role("button", name="Delete").first.click()
    expect(page.get_by_text("First?")).to_have_count(0)
    page.locator("#undo").click()
    expect(page.get_by_text("First?").first).to_be_visible()
    assert server.design(toolset)["goldenPrompts"] == prompts


def test_a_korean_name_typed_before_its_row_has_arrived_keeps_its_order(server, page):
    page.goto(server.editor(server.create(tool()), "input"))
    held = hold_requests(page, "**/input")
    page.get_by_role("button", name="Add a field").click()
    page.keyboard.type("도시\n")
    held[0].continue_()
    expect(row(page, "city")).to_contain_text("도시")


def test_a_second_waiver_is_not_taken_for_a_repeat_of_the_one_on_its_way(server, page):
    toolset = server.create(tool())
    page.goto(server.editor(toolset))
    held = hold_requests(page, "**/define")
    for rule in ("hints-missing", "unknown-fields-accepted"):
        finding = page.locator(f"[id='finding:{rule}']")
        finding.locator("summary", has_text="Waive").click()
        finding.get_by_label("Reason").fill("Local only.")
        page.keyboard.press("Enter")
    held[0].continue_()
    saved(page)
    assert len(server.design(toolset)["toolNotes"][0]["waivers"]) == 2


def test_discarding_json_does_not_conflict_with_ones_own_last_keystroke(server, page):
    page.goto(server.editor(server.create(tool()), "json"))
    source = page.locator(".source")
    original = source.input_value()
    source.fill("{half")
    saved(page)
    held = hold_requests(page, "**/json")
    page.keyboard.type("way")
    page.get_by_role("button", name="Back to the last good version").click()
    held[0].continue_()
    expect(source).to_have_value(original)


def test_the_address_of_an_export_has_no_command_id(server, page):
    page.goto(server.create(tool()))
    page.get_by_label("Select all").check()
    page.get_by_role("button", name="Export").click()
    page.wait_for_url("**/export/**")
    assert "command_id" not in page.url
