from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.designs import tool
from tests.recording_api import recording_api


def test_a_webhook_is_allowed_added_and_tested(page, server):
    with recording_api() as receiver:
        receiver.answers = [{"status": 500}, {}]
        page.goto("/webhook-hosts")
        page.get_by_label("Host").fill(receiver.url)
        with page.expect_event("load"):
            page.get_by_role("button", name="Allow").click()
        page.goto(f"{server.create(tool())}/webhooks")
        page.get_by_label("Address").fill(receiver.url)
        page.get_by_role("button", name="Add the webhook").dblclick()
        secret = page.locator("#secret").inner_text()
        page.get_by_role("link", name="Done").click()
        page.get_by_role("button", name="Send a test").click()
        page.get_by_role("button", name="Send again").click()
        expect(page.get_by_label("Recent deliveries")).to_contain_text("Delivered")
    sent = receiver.requests[-1]
    assert "ada sent a test" in Webhook(secret).verify(sent["body"], sent["headers"])["text"]
