"""What a person does in the browser, for the tests to share."""

from playwright.sync_api import expect


def sign_in(context, person):
    """As the same person whose requests the test makes itself."""
    url = str(person.client.base_url)
    context.add_cookies(
        [{"name": k, "value": v, "url": url} for k, v in person.client.cookies.items()]
    )


def state(page, expected):
    expect(page.locator("#save-state")).to_have_attribute("data-state", expected, timeout=15_000)


def saved(page):
    state(page, "saved")


def tab(page, name):
    page.locator(".bench .tabs").get_by_role("link", name=name).click()
    page.wait_for_url(f"**/{name.lower()}")


def row(page, label):
    return page.get_by_role("group", name=label, exact=True)


def description(page):
    return page.locator("[id='/definition/description']")


def compose(page, *syllables):
    """Types as an input method does: each syllable is built in steps, then committed."""
    keyboard = page.context.new_cdp_session(page)
    for steps in syllables:
        for step in steps:
            keyboard.send(
                "Input.imeSetComposition", {"text": step, "selectionStart": 1, "selectionEnd": 1}
            )
            # Each step is saved and answered while the syllable is still open.
            saved(page)
        keyboard.send("Input.insertText", {"text": steps[-1]})


def without_polls(context):
    """Keeps pages out of date, as they are for a few seconds after someone else's edit."""
    context.route("**/poll", lambda route: route.abort())
