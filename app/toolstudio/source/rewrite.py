"""Makes the changes that were noted for a file, and leaves every other byte as it is."""

from dataclasses import replace
from typing import Any

import libcst as cst

from toolstudio.source.files import SourceFile
from toolstudio.source.imports import with_import
from toolstudio.source.layout import LineBreaker, columns

_USUAL_WIDTHS = (88, 100, 120)
# A few lines, with an address or a long text, pass the width in any file.
_SHARE_THAT_FITS = 0.98


def rewritten(file: SourceFile) -> bytes:
    tree = file.tree.visit(_Rewriter(file))
    for (module, name), bound in sorted(file.new_imports.items()):
        tree = with_import(tree, module, name, bound)
    # The user's file is never replaced by one that does not parse.
    cst.parse_module(tree.bytes)
    return tree.bytes


def _width_of(file: SourceFile) -> int:
    lengths = sorted(map(columns, file.tree.code.splitlines()))
    most = lengths[int(len(lengths) * _SHARE_THAT_FITS)]
    return next((width for width in _USUAL_WIDTHS if most <= width), _USUAL_WIDTHS[-1])


class _Rewriter(cst.CSTTransformer):
    """Visits only the way to each change, so that any other node stays the same object."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.on_the_way = {each for node in file.changed_nodes for each in file.ancestry(node)}
        self.breaker = LineBreaker(file.tree, file.style, file.parents, _width_of(file))

    def on_visit(self, node: cst.CSTNode) -> bool:
        return node in self.on_the_way

    def on_leave(self, original_node: Any, updated_node: Any) -> Any:
        old, new = original_node, updated_node
        if old not in self.on_the_way:
            return old
        if old in self.file.quoted:
            inner: Any = self.file.quoted[old].visit(self)
            new = self.file.style.string(self.file.tree.code_for_node(inner), old)
        for changes in (self.file.changes, self.file.wrappings):
            for change in changes.get(old, {}).values():
                new = change(new)
        has_new_signature = isinstance(old, cst.FunctionDef) and new.params is not old.params
        if has_new_signature or isinstance(old, cst.Decorator | cst.BaseSmallStatement):
            # Where the author has let a line run long, it may stay that long.
            room = self.breaker.width - self.file.start_of(old)[1]
            width = max(room, self.breaker.longest_line(old)) + 1
            new = replace(self.breaker, width=width).fit(new)
        return new
