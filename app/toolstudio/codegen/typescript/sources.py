"""Reads and edits an owner's TypeScript, as `carry_over.SourceSyntax` describes.

Only comments, strings and imports are told apart. The compiler finds whatever this misses.
"""

import posixpath
import re
from bisect import bisect
from collections.abc import Iterator

from toolstudio.codegen.carry_over import TOOL_PACKAGES

_TOKEN = re.compile(
    r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
    r"|(?:(?:\{(?P<names>[\w\s,$]*+)\}|\*\s*as\s+(?P<alias>[\w$]+))\s*from\s*)?"
    r"""(?P<quote>["'`])(?P<string>(?:\\.|(?!(?P=quote))[^\\\n])*+)(?P=quote)?"""
)
_IMPORTED_NAME = re.compile(r"(?:\btype\s+)?([\w$]+)(?:\s+as\s+[\w$]+)?")
_MEMBER = re.compile(r"(?<![\w$.])([\w$]+)\.([\w$]+)")


def is_unwritten(handler: str) -> bool:
    return bool(re.search(r"> \{\s+throw new NotImplemented\(\);\s+\}\s*\Z", handler))


def spelled(name: str) -> str:
    if name.startswith('"') or not name:
        return name
    is_class = name.startswith("generated.errors.") and name.count(".") == 3
    return name.rpartition(".")[2] if is_class else name.replace(".", "/") + ".js"


def with_new_module(text: str, old: str, new: str) -> str:
    folders = "|".join(package.replace(".", "/") for package in TOOL_PACKAGES)
    return re.sub(rf"\b({folders})/{old}\.js\b", rf"\1/{new}.js", text)


def references(path: str, text: str) -> Iterator[tuple[int, str]]:
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
    modules = {}
    for token in (token for token in _TOKEN.finditer(text) if token["quote"]):
        line, string = bisect(line_starts, token.start("string")), token["string"]
        if not (string.startswith(".") and string.endswith(".js")):
            yield line, f'"{string}"'
            continue
        file = posixpath.normpath(posixpath.join(posixpath.dirname(path), string))
        module = modules[token["alias"]] = file.removesuffix(".js").replace("/", ".")
        yield line, module
        for name in _IMPORTED_NAME.finditer(token["names"] or ""):
            yield bisect(line_starts, token.start("names") + name.start()), f"{module}.{name[1]}"
    for member in (member for member in _MEMBER.finditer(text) if member[1] in modules):
        yield bisect(line_starts, member.start()), f"{modules[member[1]]}.{member[2]}"
