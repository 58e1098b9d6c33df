"""Tells a list of rows from a record that only has a list in it, such as a shopping cart."""

import json
import re
from collections.abc import Mapping
from typing import Any

_BESIDE_THE_RESULT = re.compile(
    r"(?i)(.*_)?(warnings|errors|notices|diagnostics|hints|next_?steps|경고|오류)"
)
_PAGING = re.compile(r"(?i)has_?(more|next)|truncated|page|cursor|offset|limit|더_?있음")
_COUNTING = re.compile(r"(?i)\bcount|number of|how many|match|건수|개수")
_SEARCHING = re.compile(r"(?i)search|find|검색")
_MONEY = re.compile(
    r"(?i)price|amount|cost|currency|subtotal|cents\b|cart|basket|invoice|금액|가격|합계|장바구니"
)


def is_beside_the_result(name: str) -> bool:
    """Returns whether a list of this name tells of the call, and is not what was asked for."""
    return bool(_BESIDE_THE_RESULT.fullmatch(name))


def has_total_amount(tool_name: str, fields: Mapping[str, Mapping[str, Any]]) -> bool:
    """Returns whether a result's `total` seems to be a sum of money, and not a number of rows."""
    if "total" not in fields:
        return False
    description = str(fields["total"].get("description"))
    if _COUNTING.search(description):
        return False
    if _MONEY.search(description):
        return True
    if _SEARCHING.match(tool_name) or any(map(_PAGING.search, fields)):
        return False
    return bool(_MONEY.search(json.dumps([tool_name, fields], ensure_ascii=False)))
