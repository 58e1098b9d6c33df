"""Reads string literals, and writes values as literals in a file's own style."""

import ast
import warnings
from dataclasses import dataclass

import libcst as cst

from toolstudio.schema.json_values import Json


def text_in(node: cst.CSTNode | None) -> str | None:
    """Returns the text of a string literal, or None for anything else."""
    if isinstance(node, cst.ConcatenatedString):
        left, right = text_in(node.left), text_in(node.right)
        return None if left is None or right is None else left + right
    if not isinstance(node, cst.SimpleString) or "b" in node.prefix:
        return None
    # An unknown escape, such as `\d`, is the user's business.
    with warnings.catch_warnings(action="ignore"):
        try:
            return str(ast.literal_eval(node.value))
        except SyntaxError:
            return None


@dataclass(frozen=True)
class StringStyle:
    quote: str
    newline: str
    encoding: str

    def literal(self, value: Json, like: cst.CSTNode | None = None) -> cst.BaseExpression:
        """`like` is the literal that it replaces, whose quotes it keeps."""
        if isinstance(value, str):
            return self.string(value, like)
        if isinstance(value, list):
            return cst.List([cst.Element(self.literal(each)) for each in value])
        if isinstance(value, dict):
            pairs = [(self.string(key), self.literal(each)) for key, each in value.items()]
            return cst.Dict([cst.DictElement(*pair) for pair in pairs])
        return cst.parse_expression(repr(value))

    def string(self, text: str, like: cst.CSTNode | None = None) -> cst.SimpleString:
        while isinstance(like, cst.ConcatenatedString):
            like = like.left
        old = like if isinstance(like, cst.SimpleString) else None
        quote: str = old.quote if old else self.quote
        other = "'" if quote == '"' else '"'
        if len(quote) == 1 and quote in text and other not in text:
            quote = other
        body = self._escaped(text, quote)
        is_plain = body == text.replace("\\", "\\\\") and not text.endswith("\\")
        prefix = ""
        if is_plain and ("r" in old.prefix if old else "\\" in text):
            prefix, body = "r", text
        return cst.SimpleString(prefix + quote + body.replace("\n", self.newline) + quote)

    def _escaped(self, text: str, quote: str) -> str:
        kept = "\n\t" if len(quote) == 3 else ""
        body = "".join(
            each if each in kept or (each.isprintable() and each != "\\") else ascii(each)[1:-1]
            for each in text
        )
        mark = quote[0]
        if len(quote) == 1 or quote in body:
            body = body.replace(mark, f"\\{mark}")
        elif body.endswith(mark):
            body = f"{body[:-1]}\\{mark}"
        return body.encode(self.encoding, "backslashreplace").decode(self.encoding)
