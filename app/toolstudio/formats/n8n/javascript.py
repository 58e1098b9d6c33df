"""Writes the JavaScript of an n8n expression. Each carries just the helpers that it uses."""

import json
import re
from collections.abc import Iterable

from toolstudio.schema.json_values import Json

# These follow `runtime/parameter_styles.py`. One may use only those above it.
_HELPERS = {
    "text": "(x) => typeof x === 'string' ? x : JSON.stringify(x)",
    "esc": "(x) => encodeURIComponent(text(x))",
    # Node writes each character of a header as one byte.
    "utf8": "(x) => encodeURIComponent(x)"
    ".replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)))",
    "given": "(x) => x !== undefined && x !== null",
    "optional": "(x) => x === '' ? undefined : x",
    # JavaScript would round a very long integer, and a rounded id names something else.
    "parsed": "(x) => { try { return /^-?\\d{16,}$/.test(x) ? x : JSON.parse(x); } "
    "catch (e) { return x; } }",
    "isObject": "(x) => given(x) && typeof x === 'object' && !Array.isArray(x)",
    "pieces": "(x, write, joiner) => isObject(x) ? "
    "Object.entries(x).map(([k, y]) => write(k) + joiner + write(y)) : [x].flat().map(write)",
    "pair": "(name, x) => given(x) ? [[name, esc(x)]] : []",
    "joined": "(name, x, by) => given(x) ? [[name, pieces(x, esc, ',').join(by)]] : []",
    "exploded": "(name, x) => isObject(x) ? "
    "Object.entries(x).flatMap(([k, y]) => pair(esc(k), y)) : "
    "[x].flat().flatMap((y) => pair(name, y))",
    "nested": "(name, x) => given(x) && typeof x === 'object' ? Object.entries(x)"
    ".flatMap(([k, y]) => nested(name + '%5B' + esc(k) + '%5D', y)) : pair(name, x)",
    "wholeForm": "(x) => typeof x === 'string' ? x.split('&').map((each) => each.split('=')) : "
    "Object.entries(x ?? []).flatMap(([k, y]) => exploded(esc(k), y))",
    "encoded": "(pairs, by) => pairs.map((each) => each.join('=')).join(by)",
    # Some servers decode `%2F` before they resolve `..`, so escaping alone is not enough.
    "leavesPath": "(part) => !part || /(^|%2F|%5C)\\.\\.?(%2F|%5C|$)/.test(part)",
    # Each row of `table` has, for each key of an object, the API's name and the row for its value.
    "renamed": "(x, table, row) => !table[row] ? x : Array.isArray(x) ? "
    "x.map((y) => renamed(y, table, table[row].items)) : !isObject(x) ? x : "
    "Object.fromEntries(Object.entries(x).map(([k, y]) => { "
    "const [, name, below] = table[row].fields.find(([key]) => key === k) ?? "
    "[k, k, table[row].others]; "
    "return [name, renamed(y, table, below)]; }))",
}
_STRING = re.compile(r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' """, re.VERBOSE)
# n8n looks for these in an expression's text, even inside a string.
_SPECIAL = re.compile(r"[{}$]|\.(?=\s*+constructor)|\\\\")


def literal(value: Json) -> str:
    """Returns code for a value, in which neither JavaScript nor n8n finds anything to run."""
    if isinstance(value, dict):
        return object_of(f"{literal(key)}: {literal(each)}" for key, each in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    code = json.dumps(value, ensure_ascii=False).translate({0x2028: r"\u2028", 0x2029: r"\u2029"})
    if isinstance(value, str):
        return _SPECIAL.sub(lambda found: f"\\u{ord(found[0][0]):04x}", code)
    return code


def object_of(members: Iterable[str]) -> str:
    """The spaces matter, because two closing braces in a row end the expression."""
    return f"{{ {', '.join(members)} }}"


def expression(statements: list[str]) -> str:
    used = set(re.findall(r"\w+", _STRING.sub("", " ".join(statements))))
    for name, code in reversed(_HELPERS.items()):
        if name in used:
            used.update(re.findall(r"\w+", code))
    helpers = [f"const {name} = {code};" for name, code in _HELPERS.items() if name in used]
    return "={{ (() => {\n" + "".join(f"  {line}\n" for line in helpers + statements) + "})() }}"
