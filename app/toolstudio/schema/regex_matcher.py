"""The only place where a design's pattern is matched against text.

Patterns go to jsonschema-rs, because Python's `re` reads them differently from JSON Schema. A
match cannot be interrupted, and no other thread runs meanwhile. So its worst case is worked out
beforehand, and a match that could take too long is not started.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import NamedTuple

import jsonschema_rs

from toolstudio.schema.regex_parser import RegexPart, max_length, parse_regex
from toolstudio.schema.work_limit import UncheckableSchema, WorkLimit

# An operation tries one character of a text against one character of a pattern.
_MOST_OPERATIONS = 50_000_000
_OPERATIONS_PER_STEP = 2_000
# Most matches need hardly any backtracking, and are charged only for the limit that they need.
_BACKTRACK_LIMITS = tuple(8**power for power in range(8))
# A class such as `\p{L}` takes this many times as long to compile as `.` does.
_UNICODE_CLASS_SIZE = 60
_HYPHEN_BESIDE_A_CLASS = re.compile(r"(?<=\\[wdsWDS])-|(?<!\\)-(?=\\[wdsWDS])")


class _RegexCost(NamedTuple):
    # How many places in the pattern the engine may have to follow at once.
    states: float
    # How many characters it may read after each backtrack, and again for repeated lookarounds.
    reach: float
    reach_of_repeated_lookarounds: float

    def operations(self, length: int, backtracks: int) -> float:
        scanned = length + backtracks * min(self.reach, length)
        rescanned = scanned * min(self.reach_of_repeated_lookarounds, length)
        return self.states * scanned + rescanned + backtracks


def matches(pattern: str, text: str, limit: WorkLimit) -> bool:
    """Whether the pattern matches somewhere in the text. May raise `UncheckableSchema`."""
    for backtracks in _BACKTRACK_LIMITS:
        operations = _estimate_cost(pattern).operations(len(text), backtracks)
        if operations > _MOST_OPERATIONS:
            break
        limit.spend(0.5 + operations / _OPERATIONS_PER_STEP)
        try:
            _compile(pattern, backtracks)(text)
        except jsonschema_rs.ValidationError as error:
            if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.Pattern):
                return False
            if not isinstance(error.kind, jsonschema_rs.ValidationErrorKind.BacktrackLimitExceeded):
                raise
        else:
            return True
    raise UncheckableSchema(
        f"A text of {len(text):,} characters takes too long to check against {pattern[:200]}."
    )


def escape_class_hyphens(pattern: str) -> str:
    r"""JavaScript takes the hyphen in `[\w-.]` as itself, and many real patterns rely on that."""
    return _HYPHEN_BESIDE_A_CLASS.sub(r"\\-", pattern)


@lru_cache(maxsize=4_096)
def compiled_size(pattern: str) -> float:
    """Estimates the work of compiling a pattern, in characters with its repeats written out."""
    return _expanded_size(parse_regex(pattern), _UNICODE_CLASS_SIZE)


@lru_cache(maxsize=4_096)
def _compile(pattern: str, backtracks: int) -> Callable[[str], None]:
    options = jsonschema_rs.FancyRegexOptions(backtrack_limit=backtracks)
    schema = {"pattern": escape_class_hyphens(pattern)}
    return jsonschema_rs.validator_for(schema, pattern_options=options).validate


@lru_cache(maxsize=4_096)
def _estimate_cost(pattern: str) -> _RegexCost:
    root = parse_regex(pattern)
    states = _expanded_size(root)
    match root.content:
        case [[RegexPart(content=str()) as first, *_]] if pattern.startswith("^"):
            # In `^.{1,9000}`, the repeat can start in only one place, so it counts once.
            states += 1 - _expanded_size(first)
    return _RegexCost(states, max_length(root, True), _repeated_lookaround_reach(root, False))


def _expanded_size(part: RegexPart, unicode_class: int = 1) -> float:
    if isinstance(part.content, str):
        once: float = unicode_class if "\\p" in part.content.lower() else 1
    else:
        once = sum(_expanded_size(child, unicode_class) for child in part.children)
    return once * max(1.0, part.least if part.most == inf else part.most)


def _repeated_lookaround_reach(part: RegexPart, is_repeated: bool) -> float:
    """A lookaround that must match reads ahead in each round of a repeat, with no backtrack."""
    is_repeated = is_repeated or part.most > 1
    if is_repeated and part.lookaround.endswith("="):
        return max_length(part, True)
    return sum(_repeated_lookaround_reach(child, is_repeated) for child in part.children)
