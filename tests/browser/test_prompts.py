from playwright.sync_api import expect

from tests.designs import tool

CLEAR = "Shows where a shipped parcel is now."


def test_blurring_a_description_loses_a_prompt_and_mending_it_wins_it_back(page, server):
    toolset = server.create(tool("track", CLEAR), tool("get_invoice", "Shows one invoice."))
    page.goto(f"{toolset}/prompts")
    page.get_by_label("Expected tool").fill("track")
    page.get_by_label("Question", exact=True).fill("Where is my parcel?")
    page.keyboard.press("Enter")
    expect(page.locator("#routed")).to_contain_text("1 of 1")
    page.goto(server.editor(toolset))
    watch = page.locator("#prompt-watch")
    expect(watch).to_contain_text("1 / 1")
    page.get_by_role("textbox", name="Description").fill("Shows things.")
    expect(watch.get_by_role("alert")).to_contain_text("Where is my parcel?")
    expect(watch).to_contain_text("lacks: parcel")
    page.get_by_role("textbox", name="Description").fill(CLEAR)
    expect(watch).to_contain_text("1 / 1")
    expect(watch.get_by_role("alert")).to_have_count(0)


def test_the_listings_card_and_checks_follow_typing(page, server):
    page.goto(f"{server.create(tool('track', CLEAR))}/listing")
    page.get_by_label("App name").fill("Parcels")
    page.get_by_label("Conversation starters").fill("Find my parcel\nSing loudly")
    expect(page.locator(".app h2")).to_have_text("Parcels")
    expect(page.locator(".starter").first).to_contain_text("track")
    expect(page.locator("#disagreements")).to_contain_text("“Sing loudly” leads to no tool")
