"""Single sign-on from end to end, with npm's `oidc-provider` as the provider."""

import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.codegen.projects import NODE
from tests.studio import Server, free_port, wait_for


@pytest.fixture(scope="module", autouse=True)
def server(tmp_path_factory):
    """It starts before the browser, as the studio of the other browser tests does."""
    port, script = free_port(), Path(__file__).with_name("oidc-provider.js")
    settings = {
        "TOOLSTUDIO_OIDC_ISSUER": f"http://localhost:{port}",
        "TOOLSTUDIO_OIDC_CLIENT_ID": "studio",
        "TOOLSTUDIO_OIDC_CLIENT_SECRET": "a secret+with:signs%",
        "TOOLSTUDIO_OIDC_ALLOWED_DOMAINS": "work.example",
        "TOOLSTUDIO_OIDC_LABEL": "Acme",
    }
    studio = Server(tmp_path_factory.mktemp("sso"))
    with subprocess.Popen([NODE, script, str(port), studio.url]) as provider:
        try:
            with closing(studio.start(**settings)):
                wait_for(port, provider)
                yield studio.sign_in("ada", admin=True)
        finally:
            provider.kill()


def at_provider(page, address):
    page.locator("[name=login]").fill(address)
    page.locator("[name=password]").fill("any")
    page.get_by_role("button", name="Sign-in").click()
    page.get_by_role("button", name="Continue").click()


def test_an_admin_links_a_colleague_walks_in_and_a_guest_needs_an_invite(page, context, server):
    page.goto("/account")
    page.get_by_role("button", name="Link Acme").click()
    at_provider(page, "boss@work.example")
    expect(page.get_by_role("status")).to_have_text("You can now sign in with Acme.")
    page.goto("/people")
    page.get_by_role("button", name="Make an invite link").click()
    invite = page.locator("#secret").inner_text()

    context.clear_cookies()
    page.goto("/?q=주문+a")
    asked_for = page.locator("main [name=back]").input_value()
    page.get_by_role("link", name="Sign in with Acme").click()
    at_provider(page, "mina@work.example")
    expect(page.get_by_role("status")).to_contain_text("Your name here is 김민아.")
    assert page.url == server.url + asked_for

    context.clear_cookies()
    page.goto("/signin/sso")
    at_provider(page, "guest@else.example")
    expect(page.get_by_role("alert")).to_contain_text("guest@else.example has no account here")
    context.clear_cookies()
    page.goto(invite)
    page.get_by_role("button", name="Join with Acme").click()
    page.get_by_role("link", name="Cancel").click()
    page.get_by_role("link", name="Back to the invite").click()
    page.get_by_role("button", name="Join with Acme").click()
    at_provider(page, "guest@else.example")
    expect(page.get_by_role("status")).to_contain_text("Your name here is guest.")

    context.clear_cookies()
    page.goto("/people")
    page.get_by_role("link", name="Sign in with Acme").click()
    at_provider(page, "boss@work.example")
    expect(page.locator("main > .lines strong")).to_have_text(["ada", "guest", "김민아"])
