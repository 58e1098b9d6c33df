"""Edits the items between any pair of brackets in one way, keeping their layout and comments."""

from dataclasses import dataclass
from typing import Any

import libcst as cst

Gap = cst.BaseParenthesizableWhitespace
_NONE, _SPACE = cst.SimpleWhitespace(""), cst.SimpleWhitespace(" ")
_NO_COMMA = cst.MaybeSentinel.DEFAULT
# The attributes that hold a node's items, its opening bracket and its closing one.
_PARTS: dict[type, tuple[str, str, str]] = {
    cst.Dict: ("elements", "lbrace", "rbrace"),
    cst.List: ("elements", "lbracket", "rbracket"),
    cst.Subscript: ("slice", "lbracket", "rbracket"),
    cst.ImportFrom: ("names", "lpar", "rpar"),
}
_PARAMETERS = ("posonly_params", "posonly_ind", "params", "star_arg", "kwonly_params", "star_kwarg")
# A call and a signature keep the gap before their closing bracket in their last item.
_LAST_GAP: dict[type, str] = {
    cst.Arg: "whitespace_after_arg",
    cst.Param: "whitespace_after_param",
    cst.ParamSlash: "whitespace_after",
}


@dataclass
class Brackets:
    """`gaps` has the whitespace before each item, and then that before the closing bracket."""

    node: Any
    items: list[Any]
    gaps: list[Gap]
    has_last_comma: bool

    @classmethod
    def of(cls, node: Any) -> "Brackets":
        closing = None
        if isinstance(node, cst.Call):
            items, opening = list(node.args), node.whitespace_before_args
        elif isinstance(node, cst.FunctionDef):
            items, opening = parameters_of(node), node.whitespace_before_params
        else:
            found, left, right = (getattr(node, name) for name in _PARTS[type(node)])
            items, opening = list(found), left.whitespace_after if left else _NONE
            closing = right.whitespace_before if right else _NONE
        gaps = [opening, *(_gap_after(item, item is items[-1]) for item in items)]
        if items and closing is not None and not closing.empty:
            gaps[-1] = closing
        return cls(node, items, gaps, bool(items) and isinstance(items[-1].comma, cst.Comma))

    @property
    def has_item_a_line(self) -> bool:
        return bool(self.items) and all(map(_is_break, self.gaps[:-1]))

    def insert(self, index: int, item: cst.CSTNode) -> None:
        if not self.items:
            self.items, self.gaps = [item], [_NONE, self.gaps[0]]
            return
        usual = self.gaps[-2]
        between = _line_break(indent_of(usual)) if _is_break(usual) else _SPACE
        old = self.gaps[index]
        if index < len(self.items):
            self.gaps.insert(index + 1, between)
        elif _is_break(old) and _is_break(between):
            # A comment stays on the line of the item that it follows.
            self.gaps[index:] = [_indented(old, indent_of(between)), _line_break(indent_of(old))]
            self.has_last_comma |= len(self.items) == 1
        else:
            self.gaps.insert(index, between)
        self.items.insert(index, item)

    def append(self, item: cst.CSTNode) -> None:
        self.insert(len(self.items), item)

    def remove(self, index: int) -> None:
        del self.items[index]
        before, after = self.gaps[index], self.gaps.pop(index + 1)
        if _comments(before) or _comments(after):
            kept: Any = _indented(before, indent_of(after))
            moved = [cst.EmptyLine(whitespace=_space(before), comment=c) for c in _comments(after)]
            self.gaps[index] = kept.with_changes(empty_lines=[*kept.empty_lines, *moved])
        elif index == len(self.items):
            self.gaps[index] = after if self.items else _NONE

    def put_on_own_lines(self, indent: str, step: str) -> None:
        *inner, last = self.gaps
        self.gaps = [*(_indented(gap, indent + step) for gap in inner), _indented(last, indent)]
        self.has_last_comma = True

    def packed(self) -> Any:
        node, opening = self.node, self.gaps[0]
        ends_in_item = isinstance(node, cst.Call | cst.FunctionDef)
        items = [_with_gap(*pair) for pair in zip(self.items[:-1], self.gaps[1:], strict=False)]
        if self.items:
            last_gap = self.gaps[-1] if ends_in_item else _NONE
            items.append(_with_gap(self.items[-1], last_gap, self.has_last_comma))
        if isinstance(node, cst.Call):
            return node.with_changes(args=items, whitespace_before_args=opening)
        if isinstance(node, cst.FunctionDef):
            parameters = _with_parameters(node.params, items)
            return node.with_changes(params=parameters, whitespace_before_params=opening)
        name, left, right = _PARTS[type(node)]
        changes: dict[str, Any] = {name: items}
        if getattr(node, left):
            closing = self.gaps[-1] if items else _NONE
            changes[left] = getattr(node, left).with_changes(whitespace_after=opening)
            changes[right] = getattr(node, right).with_changes(whitespace_before=closing)
        return node.with_changes(**changes)


def parameters_of(function: cst.FunctionDef) -> list[Any]:
    """Returns them in order, with the markers `/` and `*`."""
    groups = [getattr(function.params, name) for name in _PARAMETERS]
    listed = [group if isinstance(group, list | tuple) else [group] for group in groups]
    return [each for group in listed for each in group if isinstance(each, cst.CSTNode)]


def _with_parameters(parameters: cst.Parameters, items: list[Any]) -> cst.Parameters:
    rest = iter(items)
    changes: dict[str, Any] = {}
    for name in _PARAMETERS:
        if isinstance(group := getattr(parameters, name), list | tuple):
            changes[name] = [next(rest) for _ in group]
        elif isinstance(group, cst.CSTNode):
            changes[name] = next(rest)
    return parameters.with_changes(**changes)


def bare(item: Any) -> Any:
    """Returns an item without its comma and the whitespace after it."""
    return item if isinstance(item, cst.ParamStar) else _with_gap(item, _NONE, has_comma=False)


def _gap_after(item: Any, is_last: bool) -> Gap:
    if not (is_last or isinstance(item.comma, cst.Comma)):
        return _SPACE
    own = getattr(item, _LAST_GAP.get(type(item), ""), _NONE)
    return item.comma.whitespace_after if own.empty and item.comma is not _NO_COMMA else own


def _with_gap(item: Any, gap: Gap, has_comma: bool = True) -> Any:
    if own := _LAST_GAP.get(type(item)):
        item = item.with_changes(**{own: _NONE if has_comma else gap})
    if not has_comma:
        return item.with_changes(comma=_NO_COMMA)
    comma = item.comma if isinstance(item.comma, cst.Comma) else cst.Comma()
    return item.with_changes(comma=comma.with_changes(whitespace_after=gap))


def indent_of(gap: Gap) -> str:
    """Returns how far the line after a gap is indented, beyond its statement."""
    return gap.last_line.value if isinstance(gap, cst.ParenthesizedWhitespace) else ""


def _space(gap: Gap) -> cst.SimpleWhitespace:
    return cst.SimpleWhitespace(indent_of(gap))


def _is_break(gap: Gap) -> bool:
    return isinstance(gap, cst.ParenthesizedWhitespace)


def _line_break(indent: str) -> cst.ParenthesizedWhitespace:
    return cst.ParenthesizedWhitespace(indent=True, last_line=cst.SimpleWhitespace(indent))


def _indented(gap: Gap, indent: str) -> Gap:
    if not _is_break(gap):
        return _line_break(indent)
    return gap.with_changes(indent=True, last_line=cst.SimpleWhitespace(indent))


def _comments(gap: Gap) -> list[cst.Comment]:
    if not isinstance(gap, cst.ParenthesizedWhitespace):
        return []
    found = [gap.first_line.comment, *(line.comment for line in gap.empty_lines)]
    return [comment for comment in found if comment]
