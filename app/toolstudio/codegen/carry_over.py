"""Carries renames into a project's handlers, and lists what only its owner can change.

Only a tool's own handler is ever edited. Other code may decide who can call a tool, so a person
has to look at it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from toolstudio.codegen.renames import (
    ProjectUpdate,
    ToolUpdate,
    move_by_hand,
    remove_by_hand,
    shadows_binding,
)
from toolstudio.i18n.message import Message

TOOL_PACKAGES = ("generated.api", "generated.errors", "generated.types")


class SourceSyntax(Protocol):
    """What has to be known of a language. In all of them, a name is written with dots here."""

    def references(self, path: str, text: str) -> Iterator[tuple[int, str]]:
        """Yields the line and full name of all that a file imports, and its strings in quotes."""

    def spelled(self, name: str) -> str:
        """Returns a full name as the owner would look for it."""

    def with_new_module(self, text: str, old: str, new: str) -> str:
        """Returns a handler that imports from its tool's new modules."""

    def is_unwritten(self, handler: str) -> bool:
        """Whether a handler is still as an export left it."""


@dataclass
class CarryOver:
    # The new text of each handler that changes, by its new path.
    handlers: dict[str, str] = field(default_factory=dict)
    # The old paths of the handlers that moved.
    moved: list[str] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    # What would break, unless the owner changes it first.
    problems: list[Message] = field(default_factory=list)


def carry_over(update: ProjectUpdate, sources: dict[str, str], syntax: SourceSyntax) -> CarryOver:
    """`sources` has the text of each of the owner's source files, by its path in the project."""
    result, others = CarryOver(), dict(sources)
    in_use = {tool.handler for tool in [*update.added, *(each.new for each in update.kept)]}
    for tool in (each for each in update.kept if each.old.handler in sources):
        if tool.is_renamed and (tool.new.handler in sources or tool.old.handler in in_use):
            result.problems.append(move_by_hand(tool))
            del others[tool.old.handler]
        else:
            written = sources[tool.old.handler]
            others[tool.old.handler] = _carry_into_handler(tool, written, syntax, result)
        if tool.new.is_bound and not tool.old.is_bound:
            result.notices.append(shadows_binding(tool.new.name, tool.new.handler))
    for gone in update.removed:
        text = others.pop(gone.handler, None)
        # Without ids, as in a plain list of tools, this is all that shows of a rename.
        if text and update.added and not syntax.is_unwritten(text):
            result.problems.append(remove_by_hand(gone))
    if lost := _lost_names(update):
        for path, text in sorted(others.items()):
            result.problems += _uses_of(lost, path, text, syntax)
    return result


def _carry_into_handler(
    tool: ToolUpdate, text: str, syntax: SourceSyntax, result: CarryOver
) -> str:
    edited = text
    if tool.is_renamed:
        edited = syntax.with_new_module(edited, tool.old.module, tool.new.module)
        result.moved.append(tool.old.handler)
        moved = Message("Moved `{old}` to `{new}`.", old=tool.old.handler, new=tool.new.handler)
        result.notices.append(moved)
    for old, new in tool.lost_errors.items():
        if new and _can_replace(f"generated.errors.{tool.new.module}.{old}", new, edited, syntax):
            edited = re.sub(rf"(?<![\w.]){old}\b", new, edited)
            replaced = Message("Replaced `{old}` with `{new}` in `{path}`.")
            values = {"old": old, "new": new, "path": tool.new.handler}
            result.notices.append(replaced.with_values(values))
    if tool.is_renamed or edited != text:
        result.handlers[tool.new.handler] = edited
    return edited


def _can_replace(old: str, new: str, text: str, syntax: SourceSyntax) -> bool:
    """Whether the class is imported by name, and neither name means anything else in the file."""
    ending = old[old.rindex(".") :]
    try:
        used = {name for _, name in syntax.references("handlers/", text) if name.endswith(ending)}
    except (SyntaxError, ValueError):
        return False
    return used == {old} and not re.search(rf"\b{new}\b|{re.escape(ending)}\b", text)


def _lost_names(update: ProjectUpdate) -> dict[str, str | None]:
    """Returns each dotted name, and each tool's name in quotes, that goes, with its successor."""
    lost: dict[str, str | None] = {}
    for gone in update.removed:
        lost |= dict.fromkeys(f"{package}.{gone.module}" for package in TOOL_PACKAGES)
        if update.added:
            lost[f'"{gone.name}"'] = None
    for tool in update.kept:
        if tool.is_renamed:
            lost |= {
                f"{p}.{tool.old.module}": f"{p}.{tool.new.module}"
                for p in (*TOOL_PACKAGES, "handlers")
            }
            lost[f'"{tool.old.name}"'] = f'"{tool.new.name}"'
        if tool.old.is_bound and not tool.new.is_bound:
            lost[f"generated.api.{tool.new.module}"] = None
        errors = f"generated.errors.{tool.new.module}"
        for old, new in tool.lost_errors.items():
            lost[f"{errors}.{old}"] = new and f"{errors}.{new}"
    return lost


def _uses_of(
    lost: dict[str, str | None], path: str, text: str, syntax: SourceSyntax
) -> Iterator[Message]:
    try:
        references = sorted(set(syntax.references(path, text)))
    except (SyntaxError, ValueError):
        yield Message("`{path}` could not be read as Python. Check its imports by hand.", path=path)
        return
    replace = Message("`{path}`, line {line}: replace `{old}` with `{new}`.")
    remove = Message("`{path}`, line {line}: the design no longer has `{old}`.")
    for line, name in (reference for reference in references if reference[1] in lost):
        old, new = syntax.spelled(name), syntax.spelled(lost[name] or "")
        values = {"path": path, "line": line, "old": old, "new": new}
        yield (replace if lost[name] else remove).with_values(values)
