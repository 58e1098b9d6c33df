"""Semantic versions, and which one a list of changes calls for."""

import re

from toolstudio.analysis.diff.change import Change, Impact, any_breaks
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

FIRST = "1.0.0"
_VERSION = re.compile(r"\.".join(["(0|[1-9][0-9]{0,8})"] * 3))


def parse(version: str) -> tuple[int, ...]:
    if match := _VERSION.fullmatch(version):
        return tuple(map(int, match.groups()))
    raise BadInput(Message("A version is three numbers, such as `1.4.0`."))


def suggest_next(last: str | None, changes: list[Change]) -> str:
    if last is None:
        return FIRST
    major, minor, patch = parse(last)
    if any_breaks(changes):
        # Before 1.0.0, a breaking change raises the minor version.
        return f"{major + 1}.0.0" if major else f"0.{minor + 1}.0"
    if any(map(_adds_capability, changes)):
        return f"{major}.{minor + 1}.0"
    return f"{major}.{minor}.{patch + 1}"


def _adds_capability(change: Change) -> bool:
    return change.impact is Impact.ROUTING or change.kind.endswith(("-added", "-widened"))
