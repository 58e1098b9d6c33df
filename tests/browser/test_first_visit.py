import json
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.browser.steps import compose, description, row, saved, tab
from tests.designs import tool
from tests.studio import Server

# In a process of its own, because Playwright holds this one's event loop.
CLIENT = """
import asyncio, json, sys, mcp

async def main():
    server = mcp.StdioServerParameters(command=sys.executable, args=["server.py"])
    async with mcp.Client(server) as client:
        [tool] = (await client.list_tools()).tools
        calls = [{"address": {"city": "서울"}}, {"address": {}}]
        texts = [(await client.call_tool(tool.name, call)).content[0].text for call in calls]
        print(json.dumps([tool.description, *texts]))

asyncio.run(main())
"""


def add_field(page, button, name, about):
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator(".name:focus")).to_have_value("field")
    page.keyboard.type(name)
    page.keyboard.press("Enter")
    page.locator(".row:has(> .head .name:focus) > textarea").fill(about)
    saved(page)


def test_a_newcomer_designs_a_tool_in_forms_and_calls_its_server(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.start_link())
        page.get_by_label("Toolset name").fill("Parcels")
        page.get_by_role("button", name="Create").click()
        page.get_by_role("button", name="New tool").click()
        expect(page.get_by_role("textbox", name="Name")).to_be_focused()
        page.keyboard.type("quote_delivery")
        description(page).click()
        saved(page)
        score, tokens = page.locator("#tool-score strong"), page.locator("[data-vendor=openai]")
        first_score, first_tokens = float(score.inner_text()), int(tokens.inner_text())

        page.keyboard.type("Prices a parcel by weight and distance. ")
        compose(page, "ㅎ하한", "ㄱ그글")
        saved(page)
        assert float(score.inner_text()) > first_score
        assert int(tokens.inner_text()) > first_tokens

        tab(page, "Input")
        add_field(page, "+ Add a field", "address", "Where the parcel goes.")
        row(page, "address").get_by_label("Type").select_option(label="Object")
        add_field(page, "+ Add a field to address", "city", "A city in Korea.")
        row(page, "address.city").get_by_label("Required").check()
        saved(page)

        server.kill()
        server.start()
        page.reload()
        expect(row(page, "address.city").get_by_role("textbox", name="Description")).to_have_value(
            "A city in Korea."
        )
        page.get_by_role("link", name="Export", exact=True).click()
        page.get_by_role("link", name="Python server").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        zipfile.ZipFile(download.value.path()).extractall(tmp_path)

    handler = tmp_path / "parcels" / "handlers" / "quote_delivery.py"
    filled = b'return "3000 won to " + arguments["address"]["city"]'
    handler.write_bytes(handler.read_bytes().replace(b"raise NotImplementedError", filled))
    printed = subprocess.check_output([sys.executable, "-c", CLIENT], cwd=tmp_path / "parcels")
    listed, answer, refusal = json.loads(printed)
    assert listed == "Prices a parcel by weight and distance. 한글"
    assert answer == "3000 won to 서울"
    assert "`address.city` is missing" in refusal


def test_a_dropped_file_is_imported(page):
    page.goto("/new")
    transfer = page.evaluate_handle(
        """text => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], "orders.json"));
          return transfer;
        }""",
        json.dumps({"tools": [tool()]}),
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": transfer})
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="get_order")).to_be_visible()


def test_a_syntax_error_in_pasted_text_is_selected(page):
    page.goto("/new")
    page.locator("#pasted").fill('{"😀": 1,\n "😀x": @}')
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".problem")).to_contain_text("line 2, column 8")
    expect(page.locator("#pasted")).to_be_focused()
    assert page.evaluate("pasted.value.slice(pasted.selectionStart, pasted.selectionEnd)") == "@"
