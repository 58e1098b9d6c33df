from playwright.sync_api import expect

from tests.browser.steps import description, row, saved, state
from tests.designs import TEXT, fields, tool
from toolstudio.services.auth import accounts


def press(page, name):
    """A button that reloads the page, or leads to another."""
    with page.expect_event("load"):
        page.get_by_role("button", name=name, exact=True).click()


def test_two_people_go_from_an_invite_to_a_release(page, browser, server):
    toolset = server.create(tool("get_order", "Gets stuff."), name="Orders")
    editor, review = server.editor(toolset), f"{toolset}/review"
    ada = page
    ada.goto("/people")
    ada.get_by_role("button", name="Make an invite link").click()
    phone = {"width": 390, "height": 800}
    with browser.new_context(base_url=server.url, viewport=phone) as other:
        minsu = other.new_page()
        minsu.goto(ada.locator("#secret").inner_text())
        minsu.get_by_label("Name").fill("민수")
        minsu.get_by_label("Password").fill("a long password")
        press(minsu, "Join")
        ada.goto(f"{toolset}/team")
        ada.get_by_label("Colleague").select_option(label="민수")
        press(ada, "Add member")

        ada.goto(editor)
        description(ada).fill("Gets an order.")
        saved(ada)
        ada.goto(review)
        press(ada, "Propose")

        minsu.get_by_role("link", name="Inbox").click()
        minsu.get_by_role("link", name="ada asks for your review").click()
        minsu.get_by_label("Your review").fill("See my suggestion.")
        minsu.get_by_role("button", name="Comment on Description").click()
        minsu.get_by_role("textbox", name="Comment").fill("**Which** order?")
        minsu.get_by_role("button", name="@ada").click()
        minsu.get_by_label("Suggest new text").check()
        minsu.get_by_label("Suggested text").fill("Gets an order by its number.")
        press(minsu, "Send")
        expect(minsu.locator(".thread .mention")).to_have_text("@ada")
        press(minsu, "Request changes")
        expect(minsu.locator("#status")).to_contain_text("See my suggestion.")
        expect(minsu.get_by_label("Your review")).to_be_empty()

        ada.reload()
        expect(ada.locator("#release")).to_contain_text("민수 has asked for changes")
        ada.goto(editor)
        expect(ada.locator(".thread ins")).to_have_text("by its number")
        press(ada, "Apply suggestion")
        expect(description(ada)).to_have_value("Gets an order by its number.")

        minsu.get_by_role("button", name="Approve").click()
        expect(minsu.get_by_role("alert")).to_contain_text("edited since this page was opened")
        minsu.reload()
        press(minsu, "Approve")
        description(ada).fill("Gets one order by its number.")
        saved(ada)
        ada.goto(review)
        expect(ada.locator("#reviewers")).to_contain_text("Approval is stale")
        expect(ada.get_by_role("button", name="Release")).to_have_count(0)

        minsu.reload()
        minsu.locator("#status").get_by_role("link", name="See what changed").click()
        expect(minsu.locator(".changed > ul .words ins").first).to_have_text("one")
        minsu.goto(review)
        press(minsu, "Approve")
        assert minsu.evaluate("document.documentElement.scrollWidth") <= phone["width"]
        minsu.goto(editor)
        expect(description(minsu)).not_to_be_editable()

    ada.reload()
    expect(ada.get_by_label("Version")).to_have_value("1.0.0")
    press(ada, "Release")
    expect(ada.get_by_role("main")).to_contain_text("Approved by 민수")
    released = server.client.get(f"{toolset}/releases/1.0.0/export/mcp").json()
    assert released["tools"][0]["description"] == "Gets one order by its number."


def test_a_comment_lands_on_a_field_that_was_just_renamed(page, server):
    toolset = server.create(tool(inputSchema=fields(city=TEXT)))
    page.goto(server.editor(toolset, "input"))
    row(page, "city").get_by_role("textbox", name="Name").fill("town")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Comment on town").click()
    page.get_by_role("textbox", name="Comment").fill("Or a village?")
    page.keyboard.press("Escape")
    press(page, "Send")
    expect(row(page, "town").locator(".thread")).to_contain_text("Or a village?")
    row(page, "town").get_by_role("textbox", name="Description").fill("Any town.")
    expect(row(page, "town").locator(".thread")).to_contain_text("Outdated")


def test_text_typed_after_a_sign_in_ended_is_saved_after_the_next(page, context, server):
    toolset = server.create(tool())
    page.goto(server.editor(toolset))
    cookies = context.cookies()
    context.clear_cookies()
    description(page).fill("Not lost.")
    state(page, "refused")
    expect(page.get_by_role("alert")).to_contain_text("You are signed out")
    context.add_cookies(cookies)
    page.keyboard.type("!")
    saved(page)
    assert server.tools(toolset)[0]["description"] == "Not lost.!"


def test_an_arrow_key_changes_no_role_until_it_is_saved(page, server):
    toolset = server.create(tool())
    kim = server.colleague("kim", toolset, "reviewer")
    page.goto(f"{toolset}/team")
    page.get_by_role("combobox", name="Role of kim").press("ArrowUp")
    page.wait_for_load_state("networkidle")
    assert kim.access(toolset).role == "reviewer"
    press(page, "Save the role of kim")
    assert kim.access(toolset).role == "editor"


def test_an_invite_survives_a_wrong_link_a_reload_and_another_language(browser, server):
    secret = accounts.invite(server.database, server.user, "")
    with browser.new_context(base_url=server.url) as guest:
        page = guest.new_page()
        page.goto("/join#wrong")
        expect(page.get_by_role("alert")).to_contain_text("has been used")
        page.goto(f"/join#{secret}")
        expect(page.get_by_label("Name")).to_be_focused()
        page.reload()
        press(page, "한국어")
        expect(page.get_by_role("heading")).to_contain_text("ada")
        expect(page.get_by_label("비밀번호")).to_be_visible()
