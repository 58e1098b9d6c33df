"""Words messages in English or Korean."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from app import ROOT
from app.spec.message import Message

LANGUAGES = {"en": "English", "ko": "한국어"}


@dataclass(frozen=True)
class Speaker:
    language: str
    translations: dict[str, str]

    def wording(self, text: str) -> str:
        return self.translations.get(text, text)

    def say(self, message: Message) -> str:
        values = {
            k: self.say(v) if isinstance(v, Message) else v for k, v in message.values.items()
        }
        return self.wording(message.text).format_map(values)


def speaker_for(preferences: Iterable[str]) -> Speaker:
    """From tags such as `ko-KR` or `ko_KR.UTF-8`, the most preferred first."""
    codes = (tag.strip()[:2].lower() for tag in preferences)
    return _speaker(next((code for code in codes if code in LANGUAGES), "en"))


@cache
def _speaker(language: str) -> Speaker:
    if language == "en":
        return Speaker(language, {})
    # Imported here so that commands run in English do not wait for it.
    from babel.messages.pofile import read_po

    with (ROOT / "app" / "locale" / f"{language}.po").open("rb") as file:
        return Speaker(language, {str(m.id): str(m.string) for m in read_po(file) if m.string})
