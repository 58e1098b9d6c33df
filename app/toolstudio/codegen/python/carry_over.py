"""Carries renames into a project's handlers, and lists what only its owner can change.

Only a tool's own handler is ever edited. Other code may decide who can call a tool, so a person
has to look at it.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from toolstudio.codegen.python.renames import (
    ProjectUpdate,
    ToolUpdate,
    move_by_hand,
    remove_by_hand,
    shadows_binding,
)
from toolstudio.i18n.message import Message

_PACKAGES = ("generated.api", "generated.errors", "generated.types")
_UNWRITTEN = re.compile(r'"""\s+raise NotImplementedError\s*\Z')


@dataclass
class CarryOver:
    # The new text of each handler that changes, by its new path.
    handlers: dict[str, str] = field(default_factory=dict)
    # The old paths of the handlers that moved.
    moved: list[str] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    # What would break, unless the owner changes it first.
    problems: list[Message] = field(default_factory=list)


def carry_over(update: ProjectUpdate, sources: dict[str, str]) -> CarryOver:
    """`sources` has the text of each of the owner's Python files, by its path in the project."""
    result, others = CarryOver(), dict(sources)
    in_use = {tool.handler for tool in [*update.added, *(each.new for each in update.kept)]}
    for tool in (each for each in update.kept if each.old.handler in sources):
        if tool.is_renamed and (tool.new.handler in sources or tool.old.handler in in_use):
            result.problems.append(move_by_hand(tool))
            del others[tool.old.handler]
        else:
            others[tool.old.handler] = _carry_into_handler(tool, sources[tool.old.handler], result)
        if tool.new.is_bound and not tool.old.is_bound:
            result.notices.append(shadows_binding(tool.new.name, tool.new.handler))
    for gone in update.removed:
        text = others.pop(gone.handler, None)
        # Without ids, as in a plain list of tools, this is all that shows of a rename.
        if text and update.added and not _UNWRITTEN.search(text):
            result.problems.append(remove_by_hand(gone))
    if lost := _lost_names(update):
        for path, text in sorted(others.items()):
            result.problems += _uses_of(lost, path, text)
    return result


def _carry_into_handler(tool: ToolUpdate, text: str, result: CarryOver) -> str:
    edited = text
    if tool.is_renamed:
        edited = _with_new_module(edited, tool.old.module, tool.new.module)
        result.moved.append(tool.old.handler)
        moved = Message("Moved `{old}` to `{new}`.", old=tool.old.handler, new=tool.new.handler)
        result.notices.append(moved)
    for old, new in tool.lost_errors.items():
        if new and _can_replace(f"generated.errors.{tool.new.module}.{old}", new, edited):
            edited = re.sub(rf"(?<![\w.]){old}\b", new, edited)
            replaced = Message("Replaced `{old}` with `{new}` in `{path}`.")
            values = {"old": old, "new": new, "path": tool.new.handler}
            result.notices.append(replaced.with_values(values))
    if tool.is_renamed or edited != text:
        result.handlers[tool.new.handler] = edited
    return edited


def _with_new_module(text: str, old: str, new: str) -> str:
    package = "(?:" + "|".join(map(re.escape, _PACKAGES)) + ")"
    text = re.sub(rf"\b({package}\.){old}\b", rf"\g<1>{new}", text)
    # A module that is imported by name keeps that name in the file, so no other line changes.
    by_name = rf"\b(from {package} import ){old}\b( as \w+)?"
    return re.sub(by_name, lambda found: found[1] + new + (found[2] or f" as {old}"), text)


def _can_replace(old: str, new: str, text: str) -> bool:
    """Whether the class is imported by name, and neither name means anything else in the file."""
    ending = old[old.rindex(".") :]
    try:
        used = {name for _, name in _references("handlers/", text) if name.endswith(ending)}
    except (SyntaxError, ValueError):
        return False
    return used == {old} and not re.search(rf"\b{new}\b|{re.escape(ending)}\b", text)


def _lost_names(update: ProjectUpdate) -> dict[str, str | None]:
    """Returns each dotted name, and each tool's name in quotes, that goes, with its successor."""
    lost: dict[str, str | None] = {}
    for gone in update.removed:
        lost |= dict.fromkeys(f"{package}.{gone.module}" for package in _PACKAGES)
        if update.added:
            lost[f'"{gone.name}"'] = None
    for tool in update.kept:
        if tool.is_renamed:
            lost |= {
                f"{p}.{tool.old.module}": f"{p}.{tool.new.module}" for p in (*_PACKAGES, "handlers")
            }
            lost[f'"{tool.old.name}"'] = f'"{tool.new.name}"'
        if tool.old.is_bound and not tool.new.is_bound:
            lost[f"generated.api.{tool.new.module}"] = None
        errors = f"generated.errors.{tool.new.module}"
        for old, new in tool.lost_errors.items():
            lost[f"{errors}.{old}"] = new and f"{errors}.{new}"
    return lost


def _uses_of(lost: dict[str, str | None], path: str, text: str) -> Iterator[Message]:
    try:
        references = sorted(set(_references(path, text)))
    except (SyntaxError, ValueError):
        yield Message("`{path}` could not be read as Python. Check its imports by hand.", path=path)
        return
    replace = Message("`{path}`, line {line}: replace `{old}` with `{new}`.")
    remove = Message("`{path}`, line {line}: the design no longer has `{old}`.")
    for line, name in (reference for reference in references if reference[1] in lost):
        values = {"path": path, "line": line, "old": name, "new": lost[name]}
        yield (replace if lost[name] else remove).with_values(values)


def _references(path: str, text: str) -> Iterator[tuple[int, str]]:
    """Yields the line and the full name of all that a file imports, and its strings in quotes."""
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
