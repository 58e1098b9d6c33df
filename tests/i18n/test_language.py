import re
from string import Formatter

import pytest

from scripts.translations import texts, translations

# These read the same in Korean.
UNCHANGED = {
    "{domain}",
    "API",
    "JSON",
    "{fault}",
    "`{values}`",
    "{path}: {message}",
    "{api}",
    "{name}",
    "{kind} `{name}`: {message}",
    "{message} ({places})",
}


def placeholders(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name)


def test_every_text_has_a_korean_translation_and_none_is_left_over():
    korean = translations()
    assert korean.keys() == texts(), "run `make generated`"
    assert {text for text in korean if not re.search("[가-힣]", korean[text])} == UNCHANGED


def test_a_translation_keeps_its_placeholders_and_pairs_its_backticks():
    for english, korean in translations().items():
        plural = english if isinstance(english, str) else english[1]
        assert placeholders(korean) == placeholders(plural), english
        assert korean.count("`") % 2 == 0, english


def test_a_chosen_language_wins_over_the_browsers(studio):
    page = studio.client.post("/preferences/language", data={"value": "ko", "back": "/rules"})
    assert '<html lang="ko">' in page.text
    assert "부수 효과" in page.text


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("ko-KR,ko;q=0.9", "ko"), ("ja, ko;q=0.8, en;q=0.5", "ko"), ("kok-IN", "en"), ("", "en")],
)
def test_the_browsers_first_known_language_is_used(studio, accepted, language):
    page = studio.client.get("/", headers={"Accept-Language": accepted})
    assert f'<html lang="{language}">' in page.text


@pytest.mark.parametrize(
    ("language", "count", "text"),
    [("en", 1, "1 tool"), ("en", 2, "2 tools"), ("ko", 1, "도구 1개"), ("ko", 2, "도구 2개")],
)
def test_a_count_takes_the_form_that_its_language_has_for_it(studio, language, count, text):
    studio.create(*({"name": f"tool_{number}"} for number in range(count)))
    page = studio.client.get("/", headers={"Accept-Language": language})
    assert re.search(rf"{text}\b", page.text)
