"""Reads the words of a question as values of arguments, and suggests what each one is."""

import re
from collections.abc import Container
from dataclasses import dataclass

from toolstudio.analysis.text.name_glossary import NOUNS
from toolstudio.analysis.text.words import is_filler, nfc
from toolstudio.i18n.message import Message

_MOST_WORDS = 40
_PUNCTUATION = "\"'“”‘’()?!.,:;#"
# Many names end in 이, 가, 도 or 로, so those are not taken for particles.
_PARTICLE = re.compile(r"(?:(?<=..)(?:님|씨)?(?:부터|까지|에서|에게|으로|[의을를은는에님씨])|'s)$")
_DATE = re.compile(
    r"\d+일|\d{4}-\d\d-\d\d|\d+/\d+|[월화수목금토일]요일|오늘|내일|모레|어제"
    r"|today|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day",
    re.IGNORECASE,
)
_PERIOD = re.compile(r"\d+(?:월|년|분기)|올해|작년|내년|(?:지난|이번|다음) ?[달주]")
_TIME = re.compile(r"오전|오후|\d+시|\d+:\d\d|\d+[ap]m", re.IGNORECASE)
_DAY, _SPAN = Message("Date"), Message("Period")
_ENDS = {
    **dict.fromkeys(("부터", "from"), Message("Start date")),
    **dict.fromkeys(("까지", "to", "until"), Message("End date")),
}


@dataclass(frozen=True)
class ValueWords:
    """Marked words that stand together and make one value."""

    first: int
    last: int
    value: str
    # What the value seems to be. A plain text is a word of the question itself.
    label: Message | str


class QuestionWords:
    def __init__(self, text: str) -> None:
        written = nfc(text).split(maxsplit=_MOST_WORDS)
        self.words, self.rest = written[:_MOST_WORDS], "".join(written[_MOST_WORDS:])
        self._plain = [word.strip(_PUNCTUATION) for word in self.words]
        self._values = [_PARTICLE.sub("", word) for word in self._plain]
        self._labels = [self._label(position) for position in range(len(self.words))]

    @property
    def suggested(self) -> set[int]:
        """The positions of the words that are plainly values, such as dates and ids."""
        return {position for position, label in enumerate(self._labels) if label}

    def phrases(self, marked: Container[int]) -> list[ValueWords]:
        runs: list[list[int]] = []
        for position in (each for each in range(len(self.words)) if each in marked):
            if runs and runs[-1][-1] == position - 1 and self._continues(position):
                runs[-1].append(position)
            else:
                runs.append([position])
        return [self._phrase(run[0], run[-1]) for run in runs]

    def _continues(self, position: int) -> bool:
        before, own = self._labels[position - 1 : position + 1]
        # A particle or a comma ends a value.
        is_open = self._values[position - 1] == self.words[position - 1]
        return is_open and (before == own or (before, own) == (_SPAN, _DAY))

    def _phrase(self, first: int, last: int) -> ValueWords:
        label = self._labels[last]
        if label == _DAY:
            before = self._plain[first - 1].lower() if first else ""
            label = _ENDS.get(self._plain[last][-2:]) or _ENDS.get(before, label)
        return ValueWords(first, last, " ".join(self._values[first : last + 1]), label)

    def _label(self, position: int) -> Message | str:
        before, value, after = (
            self._values[at] if 0 <= at < len(self.words) else ""
            for at in range(position - 1, position + 2)
        )
        if _DATE.fullmatch(value):
            return _DAY
        if any(map(_PERIOD.fullmatch, (value, f"{before} {value}", f"{value} {after}"))):
            return _SPAN
        if _TIME.fullmatch(value):
            return Message("Time of day")
        if re.fullmatch(r"[A-Za-z-]*\d[\dA-Za-z-]{2,}", value):
            return _label_of_id(before)
        return "팀" if re.fullmatch(r"\w{2,}팀", value) else ""


def _label_of_id(word_before: str) -> str:
    """An id is named by the word before it, as in 사번 20231 or order A-1042."""
    if word_before.isascii():
        is_noun = word_before.isalpha() and not is_filler(word_before)
        return f"{word_before.title()} id" if is_noun else ""
    if word_before.endswith(("번", "번호", "코드")):
        return word_before
    return f"{word_before} 번호" if word_before in NOUNS else ""
