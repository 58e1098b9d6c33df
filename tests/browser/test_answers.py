import json

from playwright.sync_api import expect

from tests.browser.steps import row, saved, tab
from tests.designs import TEXT, fields, tool


def test_a_result_an_error_and_their_examples_are_designed_in_forms(page, server):
    schema = fields(["city"], city=TEXT, limit={"type": "integer"})
    toolset = server.create(tool("search_trades", inputSchema=schema))
    page.goto(server.editor(toolset, "output"))
    page.get_by_role("button", name="Shape from a real response").click()
    rows = [{"aptNm": f"Tower {n}", "price": n, "jibun": "12-3"} for n in range(30)]
    page.get_by_label("Paste what the upstream").fill(json.dumps({"items": rows}))
    page.get_by_role("checkbox", name="aptNm").check()
    page.get_by_label("New name for aptNm").fill("complex")
    page.keyboard.press("Enter")
    expect(page.locator("#shape-preview")).to_contain_text('{"complex":"Tower 4"}')
    page.get_by_role("button", name="Make this the output").click()
    expect(page.locator("#sizes")).to_contain_text("No bound: results.complex")

    tab(page, "Errors")
    page.get_by_role("button", name="+ Not found").click()
    expect(page.locator(".name:focus")).to_have_value("not_found")
    page.keyboard.type("city_unknown\n")
    row(page, "city_unknown").get_by_label("What was wrong").fill("No city is called {city}.")
    expect(row(page, "city_unknown").locator("pre")).to_contain_text("No city is called city 1.")

    tab(page, "Try")
    verdict = page.locator("#verdict")
    page.locator("[name='/limit']").fill("a few")
    expect(verdict).to_contain_text('`limit` is "a few"')
    page.get_by_label("Arguments as JSON").fill('{"city": "Oz"}')
    expect(page.locator("[name='/city']")).to_have_value("Oz")
    verdict.get_by_label("Outcome").select_option(label="Failing: city_unknown")
    verdict.get_by_role("button", name="Save as an example").click()
    expect(verdict).to_contain_text("No city is called Oz.")
    row(page, "From a real response").get_by_role("button", name="Try it").click()
    expect(verdict).to_contain_text("Tower 0")
    saved(page)
    assert server.design(toolset)["toolNotes"][0]["examples"]["Failing"]["arguments"] == {
        "city": "Oz"
    }


def open_shaping(page, server, response):
    toolset = server.create(tool("search_trades"))
    page.goto(server.editor(toolset, "output"))
    page.get_by_role("button", name="Shape from a real response").click()
    page.get_by_label("Paste what the upstream").fill(json.dumps(response))
    return toolset


def test_choices_in_the_shaping_dialog_outlast_an_edit_of_the_pasted_text(page, server):
    response = {"total": 9, "ads": [{"id": 1}], "items": [{"price": n} for n in range(9)]}
    open_shaping(page, server, response)
    page.get_by_label("Keep the result as an example").uncheck()
    page.locator("[name=rows]").select_option("rows:/ads")
    expect(page.get_by_role("checkbox", name="id")).to_be_visible()
    page.get_by_label("The total is in").select_option("")
    page.get_by_label("Paste what the upstream").fill(json.dumps(response | {"count": 77}))
    expect(page.get_by_label("The total is in")).to_contain_text("77")
    expect(page.get_by_label("Keep the result as an example")).not_to_be_checked()
    expect(page.locator("[name=rows]")).to_have_value("rows:/ads")
    expect(page.get_by_label("The total is in")).to_have_value("")


def test_shaping_applies_the_row_cap_that_was_just_typed(page, server):
    toolset = open_shaping(page, server, [{"price": n} for n in range(9)])
    page.get_by_role("checkbox", name="price").check()
    cap = page.get_by_label("At most this many rows")
    cap.fill("2.5")
    expect(page.locator("#shape-preview")).to_contain_text("a whole number from 1 to 1,000")
    cap.fill("3")
    expect(page.locator("#shape-preview")).to_contain_text("9 → 3")
    cap.fill("7")
    page.get_by_role("button", name="Make this the output").click()
    expect(page.locator("#dialog")).to_be_hidden()
    saved(page)
    assert server.tools(toolset)[0]["outputSchema"]["properties"]["results"]["maxItems"] == 7


def test_an_examples_name_stays_until_it_is_saved(page, server):
    toolset = server.create(tool(inputSchema=fields(["city"], city=TEXT)))
    page.goto(server.editor(toolset, "try"))
    name, arguments = (
        page.get_by_label("Name of the example"),
        page.get_by_label("Arguments as JSON"),
    )
    name.fill("Far away")
    arguments.fill('{"city": ')
    expect(name).to_be_hidden()
    arguments.fill('{"city": "Oz"}')
    expect(name).to_be_visible()
    expect(name).to_have_value("Far away")
    page.get_by_role("button", name="Save as an example").click()
    expect(row(page, "Far away")).to_be_visible()
    expect(name).to_have_value("")


def test_the_conventions_guess_is_shown_and_corrected_before_it_is_applied(page, server):
    rows, number = {"type": "array", "items": TEXT}, {"type": "integer"}
    cart = tool("list_cart", outputSchema=fields(items=rows, total=number, lines=number))
    toolset = server.create(cart, responses={})
    page.goto(server.editor(toolset, "output"))
    page.get_by_role("button", name="Apply the convention").click()
    expect(page.get_by_label("results ←")).to_have_value("")
    page.get_by_label("results ←").select_option("items")
    page.get_by_label("total ←").select_option("lines")
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(row(page, "items_total")).to_be_visible()
    stored = server.tools(toolset)[0]["outputSchema"]["properties"]
    assert [*stored] == ["results", "items_total", "total", "has_more", "guidance"]
