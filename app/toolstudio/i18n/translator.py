"""Translates messages into English or Korean."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from babel import negotiate_locale

from toolstudio.i18n.message import Message
from toolstudio.paths import PACKAGE

LANGUAGES = {"en": "English", "ko": "한국어"}
_SOURCE_LANGUAGE = "en"


@dataclass(frozen=True)
class Translator:
    language: str
    catalog: NullTranslations

    def translate(self, message: Message) -> str:
        values = message.values
        if Message in map(type, values.values()):
            values = {k: self.translate(v) if type(v) is Message else v for k, v in values.items()}
        return self.catalog.gettext(message.text).format_map(values)


def translator_for(preferences: Iterable[str]) -> Translator:
    """Chooses by tags such as `ko-KR` or `ko_KR.UTF-8`, the most preferred first."""
    locales = [tag.strip().lower().replace("-", "_") for tag in preferences]
    return _load(negotiate_locale(locales, LANGUAGES) or _SOURCE_LANGUAGE)


@cache
def _load(language: str) -> Translator:
    if language == _SOURCE_LANGUAGE:
        return Translator(language, NullTranslations())
    # Imported here so that commands run in English do not wait for them.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (PACKAGE / "i18n" / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return Translator(language, GNUTranslations(compiled))
