"""Finds the tools and parameters that prose names. Korean attaches particles directly to them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from toolstudio.analysis.text.words import has_any

_NAME = r"[A-Za-z][A-Za-z0-9]*(?:[_-][A-Za-z0-9]+)+|[a-z]+(?:[A-Z][a-z0-9]+)+"
_EDGE_BEFORE, _EDGE_AFTER = r"(?<![A-Za-z0-9_-])", r"(?![A-Za-z0-9_]|-[A-Za-z0-9])"
_IDENTIFIER = re.compile(rf"{_EDGE_BEFORE}[A-Za-z][A-Za-z0-9]*(?:[_.-]*[A-Za-z0-9]+)*+")
_COMPOUND = re.compile(rf"(?<![A-Za-z0-9_./-])(?:{_NAME}){_EDGE_AFTER}(?![/*]|\.\w)")
# Every compound has one, and it is far quicker to find.
_JOINT = re.compile(r"[-_A-Z](?<=[A-Za-z0-9].)[A-Za-z0-9]")
_CALL_BEFORE = re.compile(
    r"(?i:\b(?:call|calling|use|using|run|invoke|see|via|from|with|by|prefer|try)"
    r"(?: the)?(?: tool)?) [`'\"]?$"
)
_CALL_AFTER = re.compile(
    r"[`'\"]?(?:\(\)| tool\b| first\b| ?도구|[이가] (?:돌려|반환)|에서 (?:받|얻|가져|찾)|의? 결과"
    r"|(?:[을를로]|으로) (?:먼저|호출|사용|다시|쓰|씁|조회|찾|확인))"
)
# In "[start_line, -1]" the name stands for a value.
_FIRST_OF_A_PAIR = re.compile(r"\[(\w{1,64}), ?[\w-]{1,64}\]")
_QUOTED = r"[`'\"]([A-Za-z_][A-Za-z0-9_]{0,63})[`'\"]"
_BARE = r"([a-z][a-z0-9]{0,30}(?:_[a-z0-9]{1,30}){1,5})"
_PARAMETER = re.compile(
    rf"{_EDGE_BEFORE}(?:{_QUOTED}|{_BARE}) (?:parameter|argument|param)\b"
    rf"|\b(?:parameter|argument) {_QUOTED}"
    rf"|(?<![\w.-])`?([A-Za-z_][A-Za-z0-9_]{{0,63}})`? ?(?:인자|인수|매개변수|파라미터)"
)
_PARAMETER_WORDS = ("param", "argument", "인자", "인수", "매개변수", "파라미터")


def identifiers(text: str) -> set[str]:
    return set(_IDENTIFIER.findall(text))


# Many tools of one server describe an argument in the same words.
@lru_cache(maxsize=4_096)
def called_tools(text: str) -> tuple[str, ...]:
    """Compound names that the text speaks of as something to call, each once."""
    if not _JOINT.search(text):
        return ()
    values = set(_FIRST_OF_A_PAIR.findall(text))
    called = (
        match[0]
        for match in _COMPOUND.finditer(text)
        if match[0] not in values
        and (
            _CALL_BEFORE.search(text, max(match.start() - 24, 0), match.start())
            or _CALL_AFTER.match(text, match.end())
        )
    )
    return tuple(dict.fromkeys(called))


def named_parameters(text: str) -> Iterator[str]:
    if has_any(text, _PARAMETER_WORDS):
        for match in _PARAMETER.finditer(text):
            yield next(filter(None, match.groups()))
