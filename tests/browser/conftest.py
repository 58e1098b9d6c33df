import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.steps import sign_in
from tests.studio import Server


@pytest.fixture(scope="package")
def browser():
    on_path = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with sync_playwright() as playwright:
        # With none on PATH this is Playwright's own, and fails loudly if that is missing.
        yield playwright.chromium.launch(executable_path=next(filter(None, on_path), None))


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("studio")) as running:
        yield running.sign_in("ada", admin=True)


@pytest.fixture
def context(browser, server):
    """A script error, or anything that the policy blocks, fails the test."""
    complaints = []
    with browser.new_context(
        base_url=server.url, viewport={"width": 1400, "height": 900}
    ) as opened:
        opened.set_default_timeout(10_000)
        sign_in(opened, server)
        opened.on("weberror", lambda error: complaints.append(error.error))
        opened.on("console", lambda line: "Policy" in line.text and complaints.append(line.text))
        yield opened
        # Playwright can hang when it closes a page that is on its way to another.
        for each in opened.pages:
            each.wait_for_load_state()
    assert complaints == []


@pytest.fixture
def page(context):
    return context.new_page()
