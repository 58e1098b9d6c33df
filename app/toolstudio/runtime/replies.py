"""A tool's answers, as the model will read them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from toolstudio.runtime.notes import Convention, ErrorCase

PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")
_LONGEST_VALUE = 120
_RETRY = {True: "The same call may work later.", False: "Do not repeat the same call.", None: ""}
_RETRY_IN_KOREAN = {
    True: "같은 호출을 나중에 다시 하면 될 수도 있습니다.",
    False: "같은 호출을 반복하지 마세요.",
    None: "",
}
_HANGUL = re.compile("[가-힣]")


@dataclass(frozen=True)
class Reply:
    text: str
    is_error: bool = False
    # This is false for errors, because some clients check even an error's structured content
    # against the output schema.
    is_structured: bool = False

    @property
    def structured(self) -> Any:
        return json.loads(self.text) if self.is_structured else None


class ToolError(Exception):
    """Raise this from a handler to tell the model why a call failed, and its next move."""

    def __init__(
        self, wrong: str, right: str = "", next_step: str = "", retryable: bool | None = None
    ) -> None:
        super().__init__(wrong)
        self.case = ErrorCase("failed", wrong, right, next_step, retryable)


class DesignedError(Exception):
    """One of a tool's listed errors. `values` fill the `{names}` in it that are not arguments."""

    code = ""

    def __init__(self, **values: object) -> None:
        super().__init__(self.code)
        self.values = values


@dataclass(frozen=True)
class Rows:
    """Return this from a handler, to have the rows cut to their cap and counted.

    No rows make the empty result. The cap is the list's `maxItems`, or `limit` if that is lower.
    """

    rows: Sequence[Any]
    # How many there are in all, if `rows` is not all of them.
    total: int | None = None
    limit: int | None = None
    source: str = ""
    # By default, now.
    as_of: str = ""
    # The result's other fields.
    extra: Mapping[str, Any] = field(default_factory=dict)


def format_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def fill_placeholders(text: str, values: Mapping[str, object]) -> str:
    def value_of(match: re.Match[str]) -> str:
        value = values.get(match[1], match[0])
        shown = (
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
        )
        return shown[:_LONGEST_VALUE]

    return PLACEHOLDER.sub(value_of, text)


def _is_korean(case: ErrorCase) -> bool:
    return bool(_HANGUL.search(case.next_step or case.wrong))


def text_for_left_out(case: ErrorCase) -> str:
    """Returns what stands in an error for an argument that the call did not have."""
    return "(없음)" if _is_korean(case) else "(not given)"


def with_values(case: ErrorCase, values: Mapping[str, object]) -> ErrorCase:
    wrong, right, next_step = (
        fill_placeholders(t, values) for t in (case.wrong, case.right, case.next_step)
    )
    return replace(case, wrong=wrong, right=right, next_step=next_step)


def error_reply(case: ErrorCase, convention: Convention | None) -> Reply:
    reason = " ".join(filter(None, [case.wrong, case.right])) or case.code
    if convention is None:
        gap = "\n" if "\n" in reason else " "
        parts = (
            f"{reason}." if reason == case.code else reason,
            case.next_step,
            (_RETRY_IN_KOREAN if _is_korean(case) else _RETRY)[case.retryable],
        )
        return Reply(gap.join(filter(None, parts)), is_error=True)
    body = {
        convention.error: case.code,
        convention.reason: reason,
        convention.what_to_do: case.next_step,
        convention.retryable: bool(case.retryable),
    }
    return Reply(format_json(body), is_error=True)
