"""Follows the tutorial in Chromium, and takes its pictures on the way."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from app import ROOT
from benchmarks.studio import running

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
DESCRIPTION = " ".join(line[2:] for line in TUTORIAL.splitlines() if line.startswith("> "))


def saved(page: Page) -> None:
    expect(page.locator("#save-state")).to_have_attribute("data-state", "saved")


def picture(page: Page, name: str) -> None:
    page.screenshot(path=ROOT / f"docs/images/{name}.png", animations="disabled")


def follow(page: Page, link: str) -> None:
    with page.expect_event("load"):
        page.get_by_role("link", name=link, exact=True).first.click()


def describe(page: Page) -> None:
    page.get_by_label("Toolset name").fill("Parcels")
    page.get_by_role("button", name="Create").click()
    page.get_by_role("button", name="New tool").first.click()
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    page.keyboard.type("track_parcel")
    page.get_by_role("textbox", name="Description").fill(DESCRIPTION)
    saved(page)


def add_argument(page: Page) -> None:
    follow(page, "Input")
    page.get_by_role("button", name="+ Add a field").click()
    expect(page.locator(".name:focus")).to_have_value("field")
    page.keyboard.type("tracking_number\n")
    page.locator(".row > textarea").fill("The twelve digits on the customer's receipt.")
    page.get_by_label("Required").check()
    saved(page)
    picture(page, "input")
    follow(page, "Effects")
    page.get_by_label("It reads").check()
    saved(page)
    follow(page, "Define")
    picture(page, "editor")


def add_prompts(page: Page) -> None:
    follow(page, "Prompts")
    for text, tool in [("When will my parcel arrive?", "track_parcel"), ("Write a poem", "")]:
        page.locator("#adding").get_by_label("Expected tool").fill(tool)
        page.locator("#adding").get_by_label("Prompt", exact=True).fill(text)
        with page.expect_event("load"):
            page.keyboard.press("Enter")
    expect(page.locator("#routed")).to_contain_text("2 of 2")
    picture(page, "prompts")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder)) as studio,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_extra_http_headers({"Authorization": studio.client.headers["Authorization"]})
        page.goto(str(studio.client.base_url))
        for step in (describe, add_argument, add_prompts):
            step(page)


if __name__ == "__main__":
    main()
