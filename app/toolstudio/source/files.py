"""The user's Python files: finding them, parsing them, and noting the changes to make."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import libcst as cst
from libcst.metadata import (
    MetadataWrapper,
    PositionProvider,
    Scope,
    ScopeProvider,
)

from toolstudio.source.strings import StringStyle, text_in

# Gets a node whose children have already been changed, and returns what replaces it.
NodeChange = Callable[[Any], cst.CSTNode]

_SKIPPED_FOLDERS = {"__pycache__", "build", "dist", "node_modules", "site-packages", "tests"}
_LIBRARIES = {"mcp", "fastmcp", "pydantic", *sys.stdlib_module_names}


class SourceFile:
    """Parsing is slow, so a file is parsed only when something in it is needed."""

    def __init__(self, path: Path, project: "SourceTree") -> None:
        self.path, self.project = path, project
        self.folder = path.resolve().parent
        self.data = path.read_bytes()
        self.changes: dict[cst.CSTNode, dict[str, NodeChange]] = defaultdict(dict)
        # These put something around a node, so they come after its other changes.
        self.wrappings: dict[cst.CSTNode, dict[str, NodeChange]] = defaultdict(dict)
        # The name that each new import binds, by its module and its name there.
        self.new_imports: dict[tuple[str, str], str] = {}
        self.quoted: dict[cst.CSTNode, cst.BaseExpression] = {}

    @cached_property
    def module(self) -> cst.Module | None:
        """None if the file cannot be parsed, or would not be written back byte for byte."""
        with suppress(cst.ParserSyntaxError, SyntaxError, UnicodeError, RecursionError):
            module = cst.parse_module(self.data)
            if module.bytes == self.data:
                return module
        return None

    @property
    def tree(self) -> cst.Module:
        return self.module or cst.Module([])

    @cached_property
    def _metadata(self) -> MetadataWrapper:
        return MetadataWrapper(self.tree, unsafe_skip_copy=True)

    @cached_property
    def parents(self) -> dict[cst.CSTNode, cst.CSTNode]:
        """LibCST's own provider copies each node that it visits, which takes many times as long."""
        return dict(_with_parents(self.tree))

    @cached_property
    def style(self) -> StringStyle:
        quotes = Counter(node.quote for node in self.parents if isinstance(node, cst.SimpleString))
        quote = "'" if quotes["'"] > quotes['"'] else '"'
        return StringStyle(quote, self.tree.default_newline, self.tree.encoding)

    @property
    def changed_nodes(self) -> list[cst.CSTNode]:
        return [*self.changes, *self.wrappings]

    def ancestry(self, node: cst.CSTNode | None) -> Iterator[cst.CSTNode]:
        """Yields the node and all that enclose it, the innermost first."""
        while node is not None:
            yield node
            node = self.parents.get(node)

    def scope_of(self, node: cst.CSTNode) -> Scope:
        scope: Scope = self._nearest(self._metadata.resolve(ScopeProvider), node)
        return scope

    def start_of(self, node: cst.CSTNode) -> tuple[int, int]:
        start = self._nearest(self._metadata.resolve(PositionProvider), node).start
        return start.line, start.column

    def _nearest(self, metadata: Mapping[cst.CSTNode, Any], node: cst.CSTNode) -> Any:
        """The nodes of a quoted annotation have no metadata, so they use that of its string."""
        return next(
            metadata[each] for each in self.ancestry(node) if metadata.get(each) is not None
        )

    def unquoted(self, node: cst.CSTNode) -> cst.CSTNode:
        """Returns the expression that a quoted annotation holds, or else the node itself."""
        if node not in self.quoted and (text := text_in(node)) is not None:
            with suppress(cst.ParserSyntaxError):
                inner = self.quoted[node] = cst.parse_expression(text.strip())
                self.parents.update([(inner, node), *_with_parents(inner)])
        return self.quoted.get(node, node)


def _with_parents(root: cst.CSTNode) -> list[tuple[cst.CSTNode, cst.CSTNode]]:
    """Returns each node below `root` with its parent, and before its own children."""
    found, pending = [], [(child, root) for child in _children(root)]
    while pending:
        found.append(pair := pending.pop())
        pending += [(child, pair[0]) for child in _children(pair[0])]
    return found


def _children(node: cst.CSTNode) -> list[cst.CSTNode]:
    """Returns them in reverse order, ready for a stack."""
    members: list[Any] = []
    for name in node.__dataclass_fields__:
        member = getattr(node, name)
        members += member if isinstance(member, list | tuple) else [member]
    # `isinstance` is slow for an abstract class.
    return [member for member in reversed(members) if cst.CSTNode in type(member).__mro__]


@dataclass(frozen=True)
class NameUse:
    """A name that was followed to its value, or to a helper function or its parameter."""

    name: cst.Name
    value: cst.CSTNode


@dataclass(frozen=True)
class Code:
    """A node in its file. `via` holds the names that led to it, which others may use too."""

    file: SourceFile
    node: Any
    via: tuple[NameUse, ...] = ()
    # Inside a helper function, what the call that led there gives its parameters.
    given: Mapping[cst.CSTNode, "Code"] = field(default_factory=dict)

    def at(self, node: cst.CSTNode) -> "Code":
        return replace(self, node=node)

    @property
    def parent(self) -> Any:
        return self.file.parents.get(self.node)

    @property
    def place(self) -> str:
        return f"{self.file.path}:{self.file.start_of(self.node)[0]}"

    def change(self, key: str, change: NodeChange) -> None:
        """Of a node's changes with the same key, only the first is made."""
        self.file.changes[self.node].setdefault(key, change)

    def wrap(self, key: str, change: NodeChange) -> None:
        self.file.wrappings[self.node].setdefault(key, change)


class SourceTree:
    """The files that the user named. Nothing else is read or written."""

    def __init__(self, paths: Iterable[Path]) -> None:
        found = {file.resolve(): file for path in paths for file in _python_files(path)}
        self.files = {real: SourceFile(path, self) for real, path in found.items()}
        self._by_name: dict[str, list[tuple[Path, SourceFile]]] = defaultdict(list)
        for real, file in self.files.items():
            stem = real.parent if real.name == "__init__.py" else real.with_suffix("")
            self._by_name[stem.name].append((stem, file))

    def containing(self, *words: str) -> list[SourceFile]:
        needles = [word.encode() for word in words]
        return [file for file in self.files.values() if any(n in file.data for n in needles)]

    def imported(self, name: str, importer: SourceFile) -> SourceFile | None:
        """Finds a module by its dotted name, which starts with dots if it is relative."""
        folder, parts = importer.folder, name.lstrip(".").split(".")
        if dots := len(name) - len(name.lstrip(".")):
            stem = Path(os.path.normpath(folder.joinpath(*[".."] * (dots - 1), *parts)))
            return self.files.get(stem / "__init__.py") or self.files.get(Path(f"{stem}.py"))
        if parts[0] in _LIBRARIES:
            return None
        roots = {
            stem.parents[len(parts) - 1]: file
            for stem, file in self._by_name[parts[-1]]
            if list(stem.parts[-len(parts) :]) == parts
        }
        # A script imports from its own folder. Any other package's folder is not on the path.
        found = [file for root, file in roots.items() if not (root / "__init__.py").exists()]
        return roots.get(folder) or (found[0] if len(found) == 1 else None)


def _python_files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if _holds_source(Path(folder, name)))
        for name in sorted(names):
            file = Path(folder, name)
            if file.suffix == ".py" and not name.startswith((".", "test_")) and file.is_file():
                yield file


def _holds_source(folder: Path) -> bool:
    is_skipped = folder.name in _SKIPPED_FOLDERS or folder.name.startswith(".")
    return not (is_skipped or (folder / "pyvenv.cfg").exists())
