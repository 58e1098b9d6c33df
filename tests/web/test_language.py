import re
from string import Formatter

from scripts.translations import texts, translations

# These read the same in Korean.
UNCHANGED = {"JSON", "{fault}", "`{values}`", "{path}: {message}", "{api}", "{message} ({places})"}


def placeholders(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name)


def test_every_text_has_a_korean_translation_and_none_is_left_over():
    korean = translations()
    assert sorted(korean) == texts(), "run `make generated`"
    assert {text for text in korean if not re.search("[가-힣]", korean[text])} == UNCHANGED


def test_a_translation_keeps_its_placeholders_and_pairs_its_backticks():
    for english, korean in translations().items():
        assert placeholders(korean) == placeholders(english), english
        assert korean.count("`") % 2 == 0, english


def test_a_chosen_language_wins_over_the_browsers(studio):
    page = studio.client.post("/preferences/language", data={"value": "ko", "back": "/rules"})
    assert '<html lang="ko">' in page.text
    assert "부수 효과" in page.text
