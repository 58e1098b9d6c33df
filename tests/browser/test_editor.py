import sys

import pytest
from playwright.sync_api import expect

from tests.browser.steps import description, row, saved, sign_in, state, tab, without_polls
from tests.designs import TEXT, fields, tool

SAVES = "**/tools/*/*"


def opened(page, server, *tools, at="define"):
    toolset = server.create(*tools)
    page.goto(server.editor(toolset, at))
    return toolset


def test_two_tabs_keep_different_fields_and_show_both_texts_of_one(context, server):
    without_polls(context)
    first, second = context.new_page(), context.new_page()
    toolset = opened(first, server, tool(description="old"))
    second.goto(first.url)
    description(first).fill("their old")
    saved(first)
    second.get_by_role("textbox", name="Title").fill("Order")
    saved(second)
    assert server.tools(toolset) == [tool(description="their old", title="Order")]

    description(second).press_sequentially("mine ")
    state(second, "refused")
    expect(second.locator(".problem pre")).to_have_text(["their old", "mine old"])
    expect(second.locator(".problem mark")).to_have_text(["their", "mine"])
    second.get_by_role("button", name="Keep mine").click()
    saved(second)
    assert server.tools(toolset)[0]["description"] == "mine old"

    description(first).fill("late")
    first.get_by_role("button", name="Use theirs").click()
    expect(description(first)).to_have_value("mine old")


def test_text_typed_while_offline_survives_a_reload_and_is_saved_later(page, server):
    toolset = opened(page, server, tool())
    page.on("dialog", lambda dialog: dialog.accept())
    page.route(
        SAVES, lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    description(page).press_sequentially("오프라인에서 쓴 글")
    state(page, "offline")
    page.reload()
    expect(description(page)).to_have_value("오프라인에서 쓴 글")
    page.unroute(SAVES)
    saved(page)
    assert server.tools(toolset)[0]["description"] == "오프라인에서 쓴 글"


def test_a_save_whose_reply_was_lost_does_not_conflict_with_its_author(page, server):
    toolset = opened(page, server, tool(inputSchema=fields(a=TEXT)), at="input")

    def store_and_drop(route):
        route.fetch()
        route.abort()

    page.route(SAVES, store_and_drop, times=1)
    row(page, "a").get_by_role("textbox", name="Name").fill("city")
    row(page, "a").get_by_role("textbox", name="Description").press_sequentially("Where to.")
    saved(page)
    assert server.tools(toolset)[0]["inputSchema"] == fields(
        city=TEXT | {"description": "Where to."}
    )


def test_typing_goes_on_undisturbed_while_a_rename_is_under_way(page, server):
    toolset = opened(page, server, tool(inputSchema=fields(["a"], a=TEXT)), at="input")
    held = []
    page.route(SAVES, lambda route: held.append(route), times=1)
    row(page, "a").get_by_role("textbox", name="Name").fill("지역")
    row(page, "a").get_by_role("textbox", name="Description").press_sequentially("before ")
    held[0].continue_()
    expect(row(page, "region")).to_be_visible()
    page.keyboard.type("after")
    saved(page)
    expected = fields(["region"], region=TEXT | {"title": "지역", "description": "before after"})
    assert server.tools(toolset)[0]["inputSchema"] == expected


def test_undo_and_redo_walk_through_typing_and_structure_across_tabs(page, server):
    original = tool(inputSchema=fields(["a"], a=TEXT, b=TEXT))
    toolset = opened(page, server, original)
    description(page).press_sequentially("Typed.")
    tab(page, "Input")
    row(page, "a").get_by_label("Remove").click()
    expect(row(page, "a")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(row(page, "a").get_by_label("Required")).to_be_checked()
    page.keyboard.press("Control+z")
    expect(description(page)).to_have_value("")
    assert server.tools(toolset) == [original]
    page.get_by_role("button", name="Redo").click()
    expect(description(page)).to_have_value("Typed.")


def test_forms_build_choices_lists_unions_and_shared_types(page, server):
    toolset = opened(
        page, server, tool(inputSchema=fields(a=TEXT, b=TEXT, c=fields(d=TEXT))), at="input"
    )
    row(page, "a").get_by_text("More").click()
    row(page, "a").get_by_label("Allowed values").fill("매매\n007")
    row(page, "a").get_by_label("Longest length").fill("9")
    row(page, "a").get_by_label("Type").select_option(label="List")
    row(page, "b").get_by_label("Type").select_option(label="Several types")
    expect(row(page, "b (option)")).to_have_count(2)
    row(page, "b").get_by_label("May be null").check()
    row(page, "b").get_by_label("Move up").first.click()
    row(page, "c").get_by_text("More").first.click()
    row(page, "c").get_by_role("button", name="Make it a shared type").click()
    row(page, "C").get_by_role("textbox", name="Name").first.fill("Place")
    page.keyboard.press("Enter")
    saved(page)
    schema = server.tools(toolset)[0]["inputSchema"]
    assert list(schema["properties"]) == ["b", "a", "c"]
    assert schema == fields(
        b={"anyOf": [TEXT, {"type": "number"}, {"type": "null"}]},
        a={"type": "array", "items": TEXT | {"enum": ["매매", "007"], "maxLength": 9}},
        c={"$ref": "#/$defs/Place"},
    ) | {"$defs": {"Place": fields(d=TEXT)}}


def test_hints_are_chosen_in_plain_words(page, server):
    toolset = opened(page, server, tool(), at="effects")
    page.get_by_label("It changes something Clients").check()
    page.get_by_label("It only reads").check()
    page.get_by_label("A closed set").check()
    saved(page)
    assert server.tools(toolset)[0]["annotations"] == {"readOnlyHint": True, "openWorldHint": False}


def test_the_json_view_points_at_a_syntax_error_and_saves_once_it_is_mended(page, server):
    toolset = opened(page, server, tool(), at="json")
    source = page.locator(".source")
    source.fill('{"name": "renamed",\n "inputSchema": ?}')
    page.get_by_role("button", name="Show me").click()
    page.keyboard.type('{"type": "object"}')
    saved(page)
    expect(page.locator("#tool-name")).to_have_text("renamed")
    assert server.tools(toolset) == [{"name": "renamed", "inputSchema": {"type": "object"}}]


def test_a_finding_leads_to_the_control_that_mends_it(page, server):
    opened(page, server, tool(inputSchema=fields(limit={"type": "integer"})))
    page.locator("#panel").get_by_role("link", name="one call can flood").click()
    expect(row(page, "limit").get_by_label("Maximum")).to_be_focused()
    page.keyboard.type("50")
    expect(page.get_by_text("one call can flood")).to_have_count(0)


def test_a_fix_is_previewed_with_its_caution_then_applied_and_undone(page, server):
    toolset = opened(page, server, tool())
    page.locator("[id='finding:unknown-fields-accepted']").get_by_text("Fix…").click()
    expect(page.locator("#dialog")).to_contain_text("changes what callers may send")
    expect(page.locator("dialog ins").last).to_contain_text('"additionalProperties": false')
    page.get_by_role("button", name="Apply").click()
    saved(page)
    assert server.tools(toolset)[0]["inputSchema"]["additionalProperties"] is False
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url(lambda url: "/input#" in url)
    assert server.tools(toolset) == [tool()]


def test_a_waiver_raises_the_score_at_once(page, server):
    opened(page, server, tool())
    score, finding = (
        page.locator("#tool-score strong"),
        page.locator("[id='finding:hints-missing']"),
    )
    before = float(score.inner_text())
    finding.locator("summary", has_text="Waive").click()
    finding.get_by_label("Reason").fill("Local only.")
    page.keyboard.press("Enter")
    expect(finding).to_have_count(0)
    assert round(float(score.inner_text()) - before, 1) == 2


def test_a_name_in_use_is_refused_and_kept_on_screen(page, server):
    toolset = opened(page, server, tool("a"), tool("b"))
    page.get_by_role("textbox", name="Name").fill("b")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("already in use")
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    saved(page)
    assert server.tools(toolset)[0]["name"] == "b2"


def test_text_typed_before_the_scripts_arrive_is_saved_and_nothing_else(page, server):
    original = tool(description="a\r\nb", title="two\nlines", inputSchema=fields(a=TEXT))
    toolset, held = server.create(original), []
    page.route("**/editor/main.js", lambda route: held.append(route))
    page.goto(server.editor(toolset), wait_until="commit")
    description(page).evaluate("text => text.value = 'early'")
    page.unroute("**/editor/main.js")
    expect(page.locator("#model-view pre")).to_contain_text("early")
    assert server.tools(toolset) == [original | {"description": "early"}]


def test_a_variant_removed_elsewhere_does_not_pass_an_edit_to_its_neighbour(context, server):
    without_polls(context)
    first, second = context.new_page(), context.new_page()
    number, flag = {"type": "number"}, {"type": "boolean"}
    union = tool(inputSchema=fields(a={"anyOf": [TEXT, number, flag]}))
    toolset = opened(first, server, union, at="input")
    second.goto(first.url)
    row(first, "a (option)").first.get_by_label("Remove").dblclick()
    saved(first)
    row(second, "a (option)").nth(1).get_by_text("More").click()
    row(second, "a (option)").nth(1).get_by_label("Minimum").fill("5")
    state(second, "refused")
    assert server.tools(toolset)[0]["inputSchema"] == fields(a={"anyOf": [number, flag]})


def test_a_refused_name_is_abandoned_with_escape_and_never_sent_again(page, server):
    toolset = opened(page, server, tool("a"), tool("b"))
    page.on("dialog", lambda dialog: dialog.accept())
    for leave in (lambda: page.keyboard.press("Escape"), page.reload):
        page.get_by_role("textbox", name="Name").fill("b")
        page.keyboard.press("Enter")
        state(page, "refused")
        leave()
        expect(page.get_by_role("textbox", name="Name")).to_have_value("a")
        saved(page)
    assert server.tools(toolset) == [tool("a"), tool("b")]


def test_browsing_the_types_with_the_arrow_keys_changes_nothing_until_enter(page, server):
    original = fields(a=TEXT | {"enum": ["x"]})
    toolset = opened(page, server, tool(inputSchema=original), at="input")
    for keys, expected in [("Down Up", original), ("Down", fields(a={"type": "integer"}))]:
        for key in keys.split():
            row(page, "a").get_by_label("Type").press(f"Arrow{key}")
        state(page, "undecided")
        page.keyboard.press("Enter")
        saved(page)
        assert server.tools(toolset)[0]["inputSchema"] == expected


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
def test_text_typed_while_the_disk_is_full_is_kept_and_saved_once_there_is_room(page, server):
    import resource

    toolset = opened(page, server, tool())
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        description(page).fill("No room.")
        state(page, "offline")
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    saved(page)
    assert server.tools(toolset)[0]["description"] == "No room."


def test_text_typed_after_the_sign_in_ended_is_kept_until_the_next_one(page, server):
    toolset = opened(page, server, tool())
    page.context.clear_cookies()
    description(page).fill("Signed out")
    state(page, "refused")
    expect(page.locator(".problem")).to_contain_text("You are signed out")
    sign_in(page.context, server)
    description(page).press(".")
    saved(page)
    assert server.tools(toolset)[0]["description"] == "Signed out."


def test_a_name_typed_before_its_new_row_arrives_is_kept(page, server):
    toolset = server.create(tool("get_order"))
    page.goto(server.editor(toolset, "input"))
    held = []
    page.route("**/input", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Add a field").click()
    page.keyboard.type("order n")
    held[0].continue_()
    expect(page.locator(".name:focus")).to_have_value("order n")
    page.keyboard.type("o\n")
    saved(page)
    # Several words are a title, from which the name is made.
    [(name, field)] = server.tools(toolset)[0]["inputSchema"]["properties"].items()
    assert (name, field["title"]) == ("order_no", "order no")
