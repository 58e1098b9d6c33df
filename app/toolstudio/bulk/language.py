"""The language of the texts that an edit writes beside the tools' own."""

from collections import Counter
from collections.abc import Iterable

from toolstudio.analysis.text.words import language
from toolstudio.design.tool import Tool
from toolstudio.i18n.message import Translate
from toolstudio.i18n.translator import translator_for


def in_language_of(tools: Iterable[Tool], otherwise: Translate) -> Translate:
    """That of most descriptions, since a model reads them together with the new texts."""
    languages = Counter(language(tool.description) for tool in tools if tool.description)
    return translator_for([languages.most_common(1)[0][0]]).translate if languages else otherwise
