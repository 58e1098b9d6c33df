"""Follows the tutorial in Chromium, in English and in Korean, and takes its pictures on the way.

The Korean pictures need a font with Hangul, such as Noto Sans CJK KR.
"""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.studio import running

DOCS = Path(__file__).resolve().parents[1] / "docs"


@dataclass(frozen=True)
class Tutorial:
    locale: str
    # What comes before the extension in the names of its page and pictures.
    suffix: str
    # The labels that the reader looks for and the texts that they type, by their English wording.
    translations: dict[str, str]

    def translate(self, english: str) -> str:
        return self.translations[english] if self.translations else english

    @property
    def description(self) -> str:
        """The tool's description, which is the page's only quotation."""
        lines = (DOCS / f"tutorial{self.suffix}.md").read_text(encoding="utf-8").splitlines()
        return " ".join(line[2:] for line in lines if line.startswith("> "))


FIELD_DESCRIPTION = "The twelve digits on the customer's receipt."
ENGLISH = Tutorial("en-US", "", {})
KOREAN = Tutorial(
    "ko-KR",
    ".ko",
    {
        "Toolset name": "도구 모음 이름",
        "Parcels": "택배",
        "Create": "만들기",
        "New tool": "새 도구",
        "Name": "이름",
        "Description": "설명",
        "Input": "입력",
        "Add a field": "필드 추가",
        FIELD_DESCRIPTION: "고객의 영수증에 적힌 12자리 운송장 번호.",
        "Required": "필수",
        "Effects": "부수 효과",
        "It reads": "조회",
        "Define": "정의",
        "Questions": "질문",
        "Question": "질문",
        "Expected tool": "기대 도구",
        "When will my parcel arrive?": "내 택배 언제 도착해?",
        "Write a poem": "시 한 편 써 줘",
        "no tool": "도구 없음",
    },
)


def wait_until_saved(page: Page) -> None:
    expect(page.locator("#save-state")).to_have_attribute("data-state", "saved")


def take_picture(page: Page, tutorial: Tutorial, name: str) -> None:
    # The score's bars slide for 200 ms, and turning animations off does not stop them.
    page.wait_for_timeout(300)
    page.screenshot(path=DOCS / "images" / f"{name}{tutorial.suffix}.png", animations="disabled")


def follow_link(page: Page, label: str) -> None:
    with page.expect_event("load"):
        page.get_by_role("link", name=label, exact=True).first.click()


def describe_tool(page: Page, tutorial: Tutorial) -> None:
    _ = tutorial.translate
    page.get_by_label(_("Toolset name")).fill(_("Parcels"))
    page.get_by_role("button", name=_("Create")).click()
    page.get_by_role("button", name=_("New tool")).first.click()
    expect(page.get_by_role("textbox", name=_("Name"))).to_be_focused()
    page.keyboard.type("track_parcel")
    page.get_by_role("textbox", name=_("Description")).fill(tutorial.description)
    wait_until_saved(page)


def add_argument(page: Page, tutorial: Tutorial) -> None:
    _ = tutorial.translate
    follow_link(page, _("Input"))
    page.get_by_role("button", name=f"+ {_('Add a field')}").click()
    expect(page.locator(".name:focus")).to_have_value("field")
    page.keyboard.type("tracking_number\n")
    page.locator(".row > textarea").fill(_(FIELD_DESCRIPTION))
    page.get_by_label(_("Required")).check()
    wait_until_saved(page)
    take_picture(page, tutorial, "input")
    follow_link(page, _("Effects"))
    # In Korean, an answer further down the page has the same label.
    page.get_by_label(_("It reads")).first.check()
    wait_until_saved(page)
    follow_link(page, _("Define"))
    take_picture(page, tutorial, "editor")


def add_prompts(page: Page, tutorial: Tutorial) -> None:
    _ = tutorial.translate
    follow_link(page, _("Questions"))
    form = page.locator("#adding")
    for text, tool in [
        ("When will my parcel arrive?", "track_parcel"),
        ("Write a poem", _("no tool")),
    ]:
        form.get_by_label(_("Expected tool"), exact=True).fill(tool)
        form.get_by_label(_("Question"), exact=True).fill(_(text))
        with page.expect_event("load"):
            page.keyboard.press("Enter")
    # Two of two prompts pass, however the language words that.
    expect(page.locator("#routed")).to_contain_text(re.compile(r"2\D+2"))
    take_picture(page, tutorial, "prompts")


def follow_tutorial(browser: Browser, tutorial: Tutorial) -> None:
    """Each language gets an empty studio, as a new reader has."""
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as studio:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, locale=tutorial.locale)
        page.set_extra_http_headers({"Authorization": studio.client.headers["Authorization"]})
        page.goto(str(studio.client.base_url))
        for step in (describe_tool, add_argument, add_prompts):
            step(page, tutorial)
        page.close()


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for tutorial in (ENGLISH, KOREAN):
            follow_tutorial(browser, tutorial)


if __name__ == "__main__":
    main()
