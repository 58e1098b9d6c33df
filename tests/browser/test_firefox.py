"""The save path in Firefox. Every other browser test uses Chromium."""

import os

import pytest

from tests.browser.firefox import FIREFOX, launched
from tests.designs import tool
from tests.studio import Server

DESCRIPTION = "[id='/definition/description']"

pytestmark = pytest.mark.skipif(
    not FIREFOX and not os.environ.get("CI"), reason="Firefox is not installed"
)


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """These tests stop their server, so they cannot share one with others."""
    with Server(tmp_path_factory.mktemp("studio")) as running:
        yield running.sign_in("ada")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory, studio):
    assert FIREFOX, "Firefox is not installed. Run scripts/install_firefox.sh."
    with launched(tmp_path_factory.mktemp("profile")) as browser:
        browser.sign_in(studio)
        yield browser


def write(tab, text, state):
    tab.click(DESCRIPTION)
    tab.type(text)
    tab.expect("#save-state", "dataset.state", state)


def test_typing_is_saved_and_shown_after_a_reload(firefox, studio):
    toolset = studio.create(tool())
    tab = firefox.open(studio.url + studio.editor(toolset))
    write(tab, "Shows one order. 주문", "saved")
    assert studio.tools(toolset)[0]["description"] == "Shows one order. 주문"
    # On a reload, Firefox puts back what a form held, unless it is told not to.
    studio.describe(toolset, "Newer.")
    tab.call("browsingContext.reload", wait="complete")
    tab.expect(DESCRIPTION, "value", "Newer.")


def test_a_conflict_between_two_tabs_shows_both_texts(firefox, studio):
    toolset = studio.create(tool())
    first, second = (firefox.open(studio.url + studio.editor(toolset)) for _ in range(2))
    # The second tab must not hear of the first one's edit, as it does not for a few seconds.
    second.evaluate(
        "{const send = fetch; fetch = (url, options) =>"
        " String(url).includes('/update') ? Promise.reject() : send(url, options)}"
    )
    write(first, "theirs", "saved")
    write(second, "mine", "refused")
    second.expect(".problem [data-part=theirs] pre", "textContent", "theirs")
    second.expect(".problem [data-part=mine] pre", "textContent", "mine")
    second.click(".problem [data-part=keep]")
    second.expect("#save-state", "dataset.state", "saved")
    assert studio.tools(toolset)[0]["description"] == "mine"


def test_text_typed_while_the_connection_is_cut_is_saved_later(firefox, studio):
    toolset = studio.create(tool())
    tab = firefox.open(studio.url + studio.editor(toolset))
    studio.kill()
    write(tab, "Typed offline.", "offline")
    studio.start()
    tab.expect("#save-state", "dataset.state", "saved")
    assert studio.tools(toolset)[0]["description"] == "Typed offline."
