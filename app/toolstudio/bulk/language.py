"""The language of the texts that an edit writes beside the tools' own."""

from collections import Counter

from toolstudio.analysis.text.words import language
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Translate
from toolstudio.i18n.translator import translator_for


def in_language_of(design: Design) -> Translate | None:
    """That of most descriptions, since a model reads them together. None if there are none."""
    languages = Counter(language(tool.description) for tool in design.tools if tool.description)
    return translator_for([languages.most_common(1)[0][0]]).translate if languages else None
