"""Will it load? Regular expressions that some client cannot compile."""

import re

import regress

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    taking,
)
from toolstudio.analysis.rubric.rule import Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_text
from toolstudio.schema.regex_matcher import escape_class_hyphens

# The compiler's time grows with the square of the number of alternatives.
_LONGEST_COMPILED = 2_000
# In Unicode mode, only a character that has a meaning in patterns may follow a backslash. A hyphen
# has one inside brackets alone.
_ESCAPE_OR_CLASS = re.compile(r"\\.|\[(?:\\.|[^\]\\])*+\]?", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_SYNTAX = frozenset("^$\\.*+?()[]{}|/")


@rule(
    None,
    Severity.ERROR,
    message=Message("The pattern of `{field}` uses `{construct}`, which is not supported."),
    reason=Message(
        "Model APIs take only simple regular expressions, and refuse the whole request."
    ),
    bad=taking(sailing=TEXT | {"pattern": "^(?!0)[0-9]{4}$"}),
    good=taking(sailing=TEXT | {"pattern": "^[1-9][0-9]{3}$"}),
)
def pattern_unsupported(tool: ToolShape, constructs: str) -> Hits:
    for node in tool.input.using("pattern"):
        # An escaped bracket or backslash is a plain character.
        pattern = re.sub(r"\\[\\(]", "_", as_text(node.schema["pattern"]))
        if match := re.search(constructs, pattern):
            yield Hit(f"{node.pointer}/pattern", field=node.label, construct=match[0])


def _javascript_error(pattern: str) -> str | None:
    """Says why `new RegExp(pattern, "u")` would throw, if it would."""
    if len(pattern) > _LONGEST_COMPILED:
        return None
    try:
        regress.Regex(pattern, "u")
    except regress.RegressError as error:
        return str(error)
    return None


def _without_needless_escapes(part: re.Match[str]) -> str:
    needed = _SYNTAX | {"-"} if part[0].startswith("[") else _SYNTAX
    return _ESCAPE.sub(
        lambda escape: escape[0] if escape[1] in needed or escape[1].isalnum() else escape[1],
        part[0],
    )


def _for_javascript(pattern: str) -> str | None:
    """Returns the pattern with its escapes corrected, if that is all that JavaScript minds."""
    corrected = _ESCAPE_OR_CLASS.sub(_without_needless_escapes, escape_class_hyphens(pattern))
    return None if _javascript_error(corrected) else corrected


@rule(
    None,
    Severity.WARNING,
    fix=Fix(
        Message("Correct the escapes"), fix_builders.use_suggestion, fix_builders.CHANGES_INPUT
    ),
    message=Message("JavaScript refuses the pattern of `{field}`: {error}."),
    reason=Message(
        "JavaScript validators compile patterns in Unicode mode, which has no needless escapes, "
        "inline flags or Python syntax. Every call then fails."
    ),
    bad=taking(time=TEXT | {"pattern": r"^\d\d\:\d\d$"}),
    good=taking(time=TEXT | {"pattern": r"^\d\d:\d\d$"}),
)
def pattern_invalid_in_javascript(tool: ToolShape, _: None) -> Hits:
    for side in (tool.input, tool.listed_output):
        if side.keywords.isdisjoint(("pattern", "patternProperties")):
            continue
        for node in side.nodes:
            if node.keyword == "patternProperties" and (error := _javascript_error(node.name)):
                yield Hit(node.pointer, field=node.label, error=error)
        invalid = {fault.pointer for fault in side.faults}
        for node in side.using("pattern"):
            pattern, pointer = as_text(node.schema["pattern"]), f"{node.pointer}/pattern"
            if pointer not in invalid and (error := _javascript_error(pattern)):
                yield Hit(
                    pointer, field=node.label, error=error, suggestion=_for_javascript(pattern)
                )
