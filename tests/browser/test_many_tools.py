from playwright.sync_api import expect

from tests.designs import TEXT, fields, tool


def apply(page):
    page.get_by_role("button", name="Preview").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Apply").click()


def test_an_argument_is_written_once_from_the_work_list_and_stays_linked(page, server):
    wordings = {"get_a": "The owner.", "get_b": "Its owner.", "get_c": "A person."}
    faulty = TEXT | {"default": None}
    toolset = server.create(
        *(tool(n, inputSchema=fields(zq=faulty | {"description": d})) for n, d in wordings.items())
    )

    def stored():
        return [
            it["inputSchema"]["properties"]["zq"]["description"] for it in server.tools(toolset)
        ]

    page.goto(f"{toolset}/work")
    page.get_by_role("link", name="Edit it once for all").first.click()
    page.get_by_role("button", name="Start from this wording").nth(1).click()
    page.get_by_label("get_c").uncheck()
    apply(page)
    assert stored() == ["Its owner.", "Its owner.", "A person."]
    page.goto(server.editor(toolset, "input"))
    page.locator("[data-pointer$='zq/description']").press_sequentially("Yes. ")
    expect(page.locator("#notice")).to_contain_text("get_b")
    expect(page.locator("#save-state")).to_have_attribute("data-state", "saved")
    assert stored() == ["Yes. Its owner.", "Yes. Its owner.", "A person."]
    page.get_by_role("button", name="Unlink").click()
    expect(page.locator("[data-linked]")).to_have_count(0)


def test_the_grid_is_filled_by_keyboard_and_keeps_its_changes_over_a_reload(page, server):
    toolset = server.create(tool("get_a"), tool("send_b"), tool("get_c"))
    page.goto(f"{toolset}/hints")
    page.get_by_label("Filter tools").fill("get")
    page.locator("#hint-rows button").first.focus()
    for key in ("Shift+Y", "ArrowRight", "n", "y"):
        page.keyboard.press(key)
    page.reload()
    apply(page)
    assert [each.get("annotations") for each in server.tools(toolset)] == [
        {"readOnlyHint": True, "destructiveHint": False},
        None,
        {"readOnlyHint": True, "destructiveHint": True},
    ]
    expect(page.locator("#hint-changes output")).to_have_text("0")
