"""The language of the texts that an edit writes beside the tools' own."""

from collections.abc import Iterable

from toolstudio.analysis.text.words import language
from toolstudio.design.tool import Tool
from toolstudio.i18n.message import Translate
from toolstudio.i18n.translator import translator_for

# Korean descriptions quote many English names, and English ones may name a Korean product.
_LEAST_KOREAN_SHARE = 1 / 3


def in_language_of(tools: Iterable[Tool]) -> Translate | None:
    """Translates into the language of the descriptions, since a model reads them together.

    None if no tool has a description.
    """
    words = [word for tool in tools for word in tool.description.split()]
    if not words:
        return None
    korean = sum(not word.isascii() and language(word) == "ko" for word in words)
    return translator_for(["ko" if korean >= len(words) * _LEAST_KOREAN_SHARE else "en"]).translate
