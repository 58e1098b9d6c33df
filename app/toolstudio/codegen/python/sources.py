"""Reads and edits an owner's Python, as `carry_over.SourceSyntax` describes."""

import ast
import re
from collections.abc import Iterator

from toolstudio.codegen.carry_over import TOOL_PACKAGES


def is_unwritten(handler: str) -> bool:
    return bool(re.search(r'"""\s+raise NotImplementedError\s*\Z', handler))


def spelled(name: str) -> str:
    return name


def with_new_module(text: str, old: str, new: str) -> str:
    package = "(?:" + "|".join(map(re.escape, TOOL_PACKAGES)) + ")"
    text = re.sub(rf"\b({package}\.){old}\b", rf"\g<1>{new}", text)
    # A module that is imported by name keeps that name in the file, so no other line changes.
    by_name = rf"\b(from {package} import ){old}\b( as \w+)?"
    return re.sub(by_name, lambda found: found[1] + new + (found[2] or f" as {old}"), text)


def references(path: str, text: str) -> Iterator[tuple[int, str]]:
    nodes = list(ast.walk(ast.parse(text.encode(errors="surrogateescape"))))
    imported: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = _imported_from(node, path) if isinstance(node, ast.ImportFrom) else []
            yield node.lineno, ".".join(start)
            for alias in node.names:
                name = imported[alias.asname or alias.name] = ".".join([*start, alias.name])
                yield alias.lineno, name
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.lineno, f'"{node.value}"'
    for node in nodes:
        if isinstance(node, ast.Attribute) and (owner := imported.get(ast.unparse(node.value))):
            yield node.lineno, f"{owner}.{node.attr}"


def _imported_from(node: ast.ImportFrom, path: str) -> list[str]:
    package = path.split("/")[: -node.level] if node.level else []
    return [*package, node.module] if node.module else package
