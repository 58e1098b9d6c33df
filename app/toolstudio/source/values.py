"""Works out the value of an expression from the source alone."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass

import libcst as cst
from libcst import matchers

from toolstudio.schema.json_values import Json
from toolstudio.source.files import Code
from toolstudio.source.names import called_name, follow
from toolstudio.source.strings import text_in

_CONSTANTS = {"True": True, "False": False, "None": None}
_TIDIERS: dict[str, Callable[[str], str]] = {
    "textwrap.dedent": textwrap.dedent,
    "inspect.cleandoc": inspect.cleandoc,
}
_BUILT = (cst.ConcatenatedString, cst.BinaryOperation, cst.BooleanOperation, cst.FormattedString)
_MOST_NAMES = 12


@dataclass(frozen=True)
class Computed:
    """A value that only running the code would give. Of a text, the parts between its gaps."""

    parts: tuple[str, ...] = ("", "")

    def may_be(self, value: Json) -> bool:
        first, *middle, last = self.parts
        if not (any(self.parts) and isinstance(value, str) and value.startswith(first)):
            return False
        rest = value[len(first) :]
        for part in filter(None, middle):
            _, found, rest = rest.partition(part)
            if not found:
                return False
        return rest.endswith(last)


def evaluate(code: Code) -> Json | Computed:
    code = follow(code)
    if len(code.via) > _MOST_NAMES:
        return Computed()
    if (text := text_in(code.node)) is not None:
        return text
    if tidied := _tidied(code):
        inner = evaluate(tidied[0])
        return tidied[1](inner) if isinstance(inner, str) else Computed()
    match code.node:
        case cst.Integer() | cst.Float():
            return code.node.evaluated_value
        case cst.Name(value=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case cst.UnaryOperation(operator=cst.Minus(), expression=cst.Integer() | cst.Float() as n):
            return -n.evaluated_value
        case cst.List() | cst.Tuple() | cst.Dict():
            return _collection(code)
        case cst.ConcatenatedString() | cst.BinaryOperation(operator=cst.Add()):
            return _joined([evaluate(code.at(code.node.left)), evaluate(code.at(code.node.right))])
        case cst.Attribute(attr=cst.Name("__name__")):
            named = follow(code.at(code.node.value)).node
            return named.name.value if isinstance(named, cst.FunctionDef) else Computed()
        case cst.BooleanOperation(operator=cst.Or()):
            return evaluate(code.at(code.node.left)) or evaluate(code.at(code.node.right))
        case cst.FormattedString():
            return _joined([_formatted(code, part) for part in code.node.parts])
    return Computed()


def is_literal(code: Code) -> bool:
    """Whether nothing is lost by writing another value in its place."""
    code = follow(code)
    if tidied := _tidied(code):
        return len(code.via) <= _MOST_NAMES and is_literal(tidied[0])
    is_built = isinstance(code.node, _BUILT) and matchers.findall(code.node, matchers.Name())
    return not (is_built or isinstance(evaluate(code), Computed))


def _tidied(code: Code) -> tuple[Code, Callable[[str], str]] | None:
    match code.node:
        case cst.Call(func=cst.Attribute(value=text, attr=cst.Name(value="strip")), args=[]):
            return code.at(text), str.strip
        case cst.Call(args=[argument]) if tidy := _TIDIERS.get(called_name(code)):
            return code.at(argument.value), tidy
    return None


def _collection(code: Code) -> Json | Computed:
    elements = code.node.elements
    if not all(isinstance(each, cst.Element | cst.DictElement) for each in elements):
        return Computed()
    values = [evaluate(code.at(each.value)) for each in elements]
    if any(isinstance(value, Computed) for value in values):
        return Computed()
    if not isinstance(code.node, cst.Dict):
        return values
    keys = [text_in(each.key) for each in elements]
    return Computed() if None in keys else dict(zip(keys, values, strict=True))


def _formatted(string: Code, part: cst.CSTNode) -> Json | Computed:
    match part:
        case cst.FormattedStringText(value=text):
            # The space keeps a final quote or backslash away from the closing quotes.
            body, quote = text.replace("{{", "{").replace("}}", "}"), string.node.quote
            prefix = string.node.prefix.replace("f", "")
            known = text_in(cst.SimpleString(f"{prefix}{quote}{body} {quote}"))
            return Computed() if known is None else known[:-1]
        case cst.FormattedStringExpression(conversion=None, format_spec=None, equal=None):
            value = evaluate(string.at(part.expression))
            return value if isinstance(value, Computed) else str(value)
    return Computed()


def _joined(values: list[Json | Computed]) -> str | Computed:
    parts = [""]
    for value in values:
        if isinstance(value, str):
            parts[-1] += value
        else:
            first, *rest = (value if isinstance(value, Computed) else Computed()).parts
            parts[-1:] = [parts[-1] + first, *rest]
    return parts[0] if len(parts) == 1 else Computed(tuple(parts))
