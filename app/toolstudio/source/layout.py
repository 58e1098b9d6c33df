"""Breaks the lines that an edit has made too long, as the common formatters would."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import libcst as cst

from toolstudio.source.brackets import Brackets, bare, indent_of
from toolstudio.source.strings import StringStyle, text_in

_BRACKETED = (cst.Call, cst.Dict, cst.List, cst.Subscript, cst.FunctionDef)
_HOLDS_A_TEXT = (cst.Arg, cst.DictElement, cst.Assign)
_CHILDREN = ("decorator", "annotation", "default", "slice", "value", "left", "right")
_WORD = re.compile(r"[^ \n]*(?: +|\n+|$)")
_NARROWEST_TEXT = 40


def columns(line: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in line)


@dataclass(frozen=True)
class LineBreaker:
    """Lays out one statement. `width` and each `indent` leave out the statement's own indent."""

    module: cst.Module
    style: StringStyle
    unchanged: Container[cst.CSTNode]
    width: int

    def longest_line(self, node: Any, indent: str = "") -> int:
        if isinstance(node, cst.FunctionDef):
            empty = cst.SimpleStatementSuite([], leading_whitespace=cst.SimpleWhitespace(""))
            node = node.with_changes(
                body=empty, decorators=[], leading_lines=[], lines_after_decorators=[]
            )
        elif isinstance(node, cst.Decorator):
            node, indent = node.decorator, "@"
        code = indent + self.module.code_for_node(node).rstrip().removesuffix("pass")
        return max(map(columns, code.splitlines()))

    def fit(self, node: Any, indent: str = "") -> Any:
        """Lays out a node that starts a line."""
        return self._fit(node, indent, self.longest_line(node, indent) >= self.width)

    def _fit(self, node: Any, indent: str, is_long: bool) -> Any:
        if node in self.unchanged:
            return node
        if isinstance(node, _BRACKETED):
            return self._fit_brackets(node, indent, is_long)
        if is_long and isinstance(node, _HOLDS_A_TEXT) and isinstance(node.value, cst.SimpleString):
            return node.with_changes(value=self._in_pieces(node.value, indent))
        children = {name: getattr(node, name, None) for name in _CHILDREN}
        return node.with_changes(
            **{
                name: self._fit(child, indent, is_long)
                for name, child in children.items()
                if isinstance(child, cst.CSTNode)
            }
        )

    def _fit_brackets(self, node: Any, indent: str, is_long: bool) -> Any:
        if isinstance(node, cst.Call) and isinstance(node.func, cst.Call):
            return node.with_changes(func=self._fit(node.func, indent, is_long))
        brackets = Brackets.of(node)
        # An item of several lines would have to be indented anew, so its brackets stay as they are.
        can_move = not any("\n" in self.module.code_for_node(bare(i)) for i in brackets.items)
        if is_long and can_move and brackets.items and not brackets.has_item_a_line:
            brackets.put_on_own_lines(indent, self.module.default_indent)
        for index, item in enumerate(brackets.items):
            is_too_long, own_indent = False, indent
            if brackets.has_item_a_line:
                own_indent = indent_of(brackets.gaps[index])
                is_too_long = self.longest_line(bare(item), own_indent) >= self.width
            brackets.items[index] = self._fit(item, own_indent, is_too_long)
        return brackets.packed()

    def _in_pieces(self, string: cst.SimpleString, indent: str) -> Any:
        if string in self.unchanged or len(string.quote) == 3:
            return string
        inner = indent + self.module.default_indent
        room = max(self.width - len(inner) - 4, _NARROWEST_TEXT)
        pieces = [""]
        for word in filter(None, _WORD.findall(text_in(string) or "")):
            if pieces[-1] and (pieces[-1].endswith("\n") or columns(pieces[-1] + word) > room):
                pieces.append("")
            pieces[-1] += word
        if len(pieces) == 1:
            return string
        line, end = (
            cst.ParenthesizedWhitespace(indent=True, last_line=cst.SimpleWhitespace(each))
            for each in (inner, indent)
        )
        joined: Any = self.style.string(pieces.pop(), string)
        for piece in reversed(pieces):
            left = self.style.string(piece, string)
            joined = cst.ConcatenatedString(left, joined, whitespace_between=line)
        return joined.with_changes(lpar=[cst.LeftParen(line)], rpar=[cst.RightParen(end)])
