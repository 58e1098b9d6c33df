"""A tool with too many fields for one page, in the editor and on paper."""

from playwright.sync_api import expect

from tests.browser.steps import row, saved
from tests.designs import TEXT, fields, tool

MANY = fields(**{f"field_{n}": TEXT for n in range(150)}, place=fields(zip=TEXT))


def test_a_later_page_is_edited_in_place(page, server):
    toolset = server.create(tool(inputSchema=MANY))
    page.set_default_timeout(30_000)
    page.goto(server.editor(toolset, "input"))
    expect(row(page, "field_120")).to_have_count(0)
    page.get_by_role("navigation", name="Pages").get_by_role("link", name="2").click()
    row(page, "field_120").get_by_label("Required").check()
    saved(page)
    row(page, "field_121").get_by_label("Description").fill("Kept.")
    saved(page)
    schema = server.tools(toolset)[0]["inputSchema"]
    assert schema["required"] == ["field_120"]
    assert schema["properties"]["field_121"]["description"] == "Kept."


def test_links_and_new_fields_lead_to_their_page(page, server):
    url = server.editor(server.create(tool(inputSchema=MANY)), "input")
    page.goto(f"{url}#/definition/inputSchema/properties/place/properties/zip/description")
    page.wait_for_url(lambda url: "?at=" in url, timeout=30_000)
    expect(row(page, "place.zip").get_by_label("Description")).to_be_focused()
    page.get_by_role("navigation", name="Pages").get_by_role("link", name="1").click()
    page.get_by_role("button", name="+ Add a field", exact=True).click()
    page.wait_for_url(lambda url: "&new" in url, timeout=30_000)
    expect(row(page, "field_149")).to_be_visible()
    expect(page.locator("#form .row").last.get_by_label("Name")).to_be_focused()


def test_the_spec_sheet_is_previewed_as_a_page_and_fits_a4(page, server):
    long = "a_very_long_name_" * 8
    notes = [{"tool": "get_order", "errors": {long: {"wrong": long, "next": long}}}]
    schema = fields(**{long: fields(**{long: TEXT | {"pattern": long}})})
    toolset = server.create(tool(description="<b>x</b>", inputSchema=schema), toolNotes=notes)
    page.goto(f"{toolset}/export/html")
    expect(page.locator("#preview").get_by_role("heading", name="Arguments")).to_be_visible()
    expect(page.locator("#preview")).to_contain_text("<b>x</b>")
    page.get_by_role("link", name="Open to print").click()
    page.wait_for_url("**/sheet")
    page.emulate_media(media="print")
    # A4 is 178 mm wide between the margins.
    page.set_viewport_size({"width": 672, "height": 900})
    assert page.evaluate("document.documentElement.scrollWidth") == 672
