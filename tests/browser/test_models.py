import json

from playwright.sync_api import expect

from tests.designs import tool
from tests.endpoint import KEY, completion


def test_an_admin_sets_a_model_and_applies_its_draft(page, server, endpoint):
    toolset = server.create(tool(description="Gets it."))
    endpoint.otherwise = completion(text=json.dumps({"suggestions": [{"description": "Better."}]}))
    page.goto("/model")
    page.get_by_label("Address", exact=True).fill(endpoint.url)
    page.get_by_label("Model", exact=True).fill("stand-in")
    page.get_by_label("API key").fill(KEY)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Test the model")).to_be_visible()
    try:
        page.goto(server.editor(toolset))
        page.get_by_text("Ask the model").click()
        page.get_by_role("link", name="Rewrite the description").click()
        page.get_by_role("button", name="Send to the model").dblclick()
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Apply").click()
        expect(page.get_by_text("Saved as revision")).to_be_visible()
        assert (server.tools(toolset)[0]["description"], len(endpoint.requests)) == ("Better.", 1)
    finally:
        # Other tests share this server.
        server.send("/model/remove")
