"""YAML 1.2, as the JSON value that it stands for.

libyaml finds the structure. The value is built here from its events, because PyYAML's own builder
is slow, reads `no` as false, and has no limit on depth or aliases.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import yaml
from yaml.reader import ReaderError

from toolstudio.design import limits
from toolstudio.errors import BadInput, BadSyntax, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import escape_surrogates, parse
from toolstudio.schema.json_values import Json, JsonObject, unquoted

# An alias may repeat what it names, but a few lines of them must not make gigabytes.
_MOST_GROWTH, _FREE_SIZE = 20, 1_000_000
# A document may hold its schemas some way down.
_DEEPEST = 2 * limits.MAX_JSON_DEPTH
_TOO_MANY_ALIASES = Message("The YAML's aliases expand to too much, or contain themselves.")
_NOT_JSON = Message("The YAML holds a value that JSON cannot.")

_TAG = "tag:yaml.org,2002:"
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"[-+]?(?:(?P<decimal>[0-9][0-9_]*+)|(?P<based>0b[01_]++|0o[0-7_]++|0x[0-9a-fA-F_]++)"
    r"|(?:[0-9][0-9_]*+(?:\.[0-9_]*+)?|\.[0-9][0-9_]*+)(?:[eE][-+]?[0-9]++)?"
    r"|(?P<infinite>\.(?:inf|Inf|INF|nan|NaN|NAN)))"
)
# Stands for the key `<<`, whose value is merged into its object.
_MERGE = object()

# libyaml follows YAML 1.1, which takes three more characters for line breaks, and refuses an emoji
# that is escaped as in JSON. While it reads, noncharacters stand in for them and the backslashes.
_SPECIAL, _STAND_INS = "\x85\u2028\u2029\\", "\ufdd0\ufdd1\ufdd2\ufdd3"
_TO_HIDE = re.compile(
    r"\\\\|(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|[\x85\u2028\u2029])"
)
_HIDDEN_PAIR = re.compile("\ufdd3u([0-9a-fA-F]{4})\ufdd3u([0-9a-fA-F]{4})")
_HIDE, _REVEAL = str.maketrans(_SPECIAL, _STAND_INS), str.maketrans(_STAND_INS, _SPECIAL)
# What to do about what libyaml refuses, some of which is valid, by the start of its complaint.
_ADVICE = {
    "found a tab character": Message(
        "a tab stands where the indentation is expected. Remove it, or put the text in quotes."
    ),
    "did not find expected alphabetic": Message(
        "an anchor's name may have only ASCII letters, digits, `-` and `_`. Rename it, or put "
        "text that starts with `&` or `*` in quotes."
    ),
    "found invalid Unicode": Message(
        "this escape is half of a surrogate pair, or no character at all."
    ),
    "found unexpected ':'": Message("put a value that starts or ends with a colon in quotes."),
    "did not find expected node": Message(
        "a value is missing. Put one that starts with a colon in quotes."
    ),
}


def read_yaml(text: str) -> Json:
    most = min(max(_MOST_GROWTH * len(text), _FREE_SIZE), limits.MAX_BYTES)
    hidden = _TO_HIDE.sub(lambda found: found[0].translate(_HIDE if found[1] else {}), text)
    builder = _ValueBuilder(most, has_stand_ins=hidden != text)
    try:
        for event in yaml.parse(hidden, yaml.CBaseLoader):
            if take := _TAKE.get(type(event)):
                take(builder, event)
        # Going through JSON text gives each alias its own copy, and refuses what JSON cannot hold.
        return parse(json.dumps(builder.document))
    except RecursionError as error:
        raise TooLarge(limits.TOO_DEEP) from error
    except ReaderError as error:
        raise _bad_character(hidden.encode()[: error.position].decode(errors="ignore")) from error
    except yaml.MarkedYAMLError as error:
        # libyaml reads ahead, and may reach its own limit before the builder has seen the depth.
        if "nesting depth" in str(error.problem):
            raise TooLarge(limits.TOO_DEEP) from error
        raise _syntax_error(_reason(str(error.problem)), error.problem_mark) from error
    except ValueError as error:
        raise BadInput(_NOT_JSON) from error


@dataclass(slots=True)
class _OpenCollection:
    start: Any
    # The size of all that came before it.
    offset: int
    # Of an object, its keys and its values in turn.
    members: list[Any] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)


class _ValueBuilder:
    def __init__(self, most: int, has_stand_ins: bool) -> None:
        self._most, self._has_stand_ins = most, has_stand_ins
        self._open = [_OpenCollection(None, 0)]
        # The size so far, as it would be with every alias written out.
        self._size = 0
        # The value and the size of each anchor. One that is still open has no size that would fit.
        self._anchors: dict[str, tuple[Json, int]] = {}

    @property
    def document(self) -> Json:
        return next(iter(self._open[0].members), None)

    def start_document(self, event: Any) -> None:
        if self._open[0].members:
            second = Message("more text follows the end of the document.")
            raise _syntax_error(second, event.start_mark)

    def scalar(self, event: Any) -> None:
        text = _revealed(event) if self._has_stand_ins else event.value
        value = _tagged(text, event) if event.tag else text if event.style else _plain(text)
        self._size += len(text) + 1
        if event.anchor:
            self._anchors[event.anchor] = value, len(text) + 1
        self._add(value, event)

    def alias(self, event: Any) -> None:
        if event.anchor not in self._anchors:
            unknown = Message("no anchor `{name}` comes before this alias.", name=event.anchor[:80])
            raise _syntax_error(unknown, event.start_mark)
        value, size = self._anchors[event.anchor]
        self._size += size
        if self._size > self._most:
            raise TooLarge(_TOO_MANY_ALIASES)
        self._add(value, event)

    def start(self, event: Any) -> None:
        if len(self._open) > _DEEPEST:
            raise TooLarge(limits.TOO_DEEP)
        if event.tag not in (None, "!", f"{_TAG}map", f"{_TAG}seq"):
            raise _unknown_tag(event)
        if event.anchor:
            self._anchors[event.anchor] = None, self._most + 1
        self._open.append(_OpenCollection(event, self._size))
        self._size += 1

    def end(self, event: Any) -> None:
        closed = self._open.pop()
        value = _object(closed) if type(event) is yaml.MappingEndEvent else closed.members
        if closed.start.anchor:
            self._anchors[closed.start.anchor] = value, self._size - closed.offset
        self._add(value, closed.start)

    def _add(self, value: Json, event: Any) -> None:
        holder = self._open[-1]
        if type(holder.start) is yaml.MappingStartEvent and len(holder.members) % 2 == 0:
            value = _key(value, event, holder.keys)
        holder.members.append(value)


_TAKE: dict[type, Callable[[_ValueBuilder, Any], None]] = {
    yaml.DocumentStartEvent: _ValueBuilder.start_document,
    yaml.ScalarEvent: _ValueBuilder.scalar,
    yaml.AliasEvent: _ValueBuilder.alias,
    yaml.MappingStartEvent: _ValueBuilder.start,
    yaml.SequenceStartEvent: _ValueBuilder.start,
    yaml.MappingEndEvent: _ValueBuilder.end,
    yaml.SequenceEndEvent: _ValueBuilder.end,
}


def _revealed(scalar: Any) -> str:
    text: str = scalar.value
    if scalar.style == '"':
        text = _HIDDEN_PAIR.sub(lambda pair: json.loads(f'"\\u{pair[1]}\\u{pair[2]}"'), text)
    return text.translate(_REVEAL)


def _plain(text: str) -> Json:
    """JSON has no dates, so `2026-01-02` stays the text that it is."""
    if not (number := _NUMBER.fullmatch(text)):
        return _WORDS.get(text, text)
    digits = text.replace("_", "")
    if number["decimal"] or number["based"]:
        return int(digits, 10 if number["decimal"] else 0)
    return float(digits.replace(".", "") if number["infinite"] else digits)


def _tagged(text: str, scalar: Any) -> Json:
    if scalar.tag in ("!", f"{_TAG}str", f"{_TAG}timestamp"):
        return text
    kinds = {"null": type(None), "bool": bool, "int": int, "float": float}
    if (kind := kinds.get(scalar.tag.removeprefix(_TAG))) is None:
        raise _unknown_tag(scalar)
    value = float(text) if kind is float else _plain(text)
    if type(value) is not kind:
        raise BadInput(_NOT_JSON)
    return value


def _key(value: Json, event: Any, taken: set[str]) -> object:
    """A key like `200` becomes text."""
    if isinstance(value, dict | list):
        raise BadInput(_NOT_JSON)
    if (key := unquoted(value)) in taken:
        twice = Message("The key `{key}` appears twice in one object. Keep one.", key=key[:200])
        raise _syntax_error(twice, event.start_mark)
    taken.add(key)
    is_merge = key == "<<" and type(event) is yaml.ScalarEvent and not (event.style or event.tag)
    return _MERGE if is_merge else key


def _object(closed: _OpenCollection) -> Json:
    """An object's own members win over merged ones, and of those the first."""
    own = dict(zip(closed.members[::2], closed.members[1::2], strict=True))
    if _MERGE not in own:
        return own
    sources = own.pop(_MERGE)
    merged: JsonObject = {}
    for source in reversed(sources) if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            only_objects = Message("`<<` takes an object or a list of objects.")
            raise _syntax_error(only_objects, closed.start.start_mark)
        merged |= source
    return merged | own


def _unknown_tag(event: Any) -> BadInput:
    reason = Message("JSON cannot hold a value with the tag `{tag}`.", tag=event.tag[:80])
    return _syntax_error(reason, event.start_mark)


def _reason(problem: str) -> Message:
    advice = (each for start, each in _ADVICE.items() if problem.startswith(start))
    return next(advice, Message("{fault}", fault=escape_surrogates(problem)[:200]))


def _bad_character(before: str) -> BadInput:
    reason = Message("this character does not belong here.")
    return BadSyntax("YAML", reason, before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)


def _syntax_error(reason: Message, mark: Any) -> BadInput:
    return BadSyntax("YAML", reason, *((mark.line + 1, mark.column + 1) if mark else (1, 1)))
