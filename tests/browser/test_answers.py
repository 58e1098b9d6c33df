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
