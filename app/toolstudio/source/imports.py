"""Names a library's class in the user's file, importing it only if the file does not yet."""

import sys
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from typing import Any

import libcst as cst
from libcst import matchers

from toolstudio.source.brackets import Brackets
from toolstudio.source.files import Code
from toolstudio.source.names import library_name, module_of

_SAME_MODULES = {
    "typing": ("typing", "typing_extensions"),
    "mcp.types": ("mcp.types", "mcp_types"),
}


def name_for(code: Code, module: str, name: str) -> cst.BaseExpression:
    """Returns an expression that gives `module.name` at `code`, when the program runs."""
    file, scope = code.file, code.file.scope_of(code.node)
    wanted = [f"{each}.{name}" for each in _SAME_MODULES.get(module, (module,))]
    # Only imports at the top level, above the code, are sure to have run.
    around = set(file.ancestry(code.node))
    above = filter(_is_import, takewhile(lambda line: line not in around, file.tree.body))
    spellings = [
        bound + path.removeprefix(imported)
        for line in above
        for imported, bound in _bindings(_import_in(line))
        for path in wanted
        if imported in (path, path.rpartition(".")[0])
        if all(each.scope is scope.globals for each in scope[bound])
    ]
    if spellings:
        return cst.parse_expression(min(spellings, key=lambda each: each.count(".")))
    bound = name
    while _means_another(code, bound, wanted):
        bound = module.partition(".")[0].title() + bound
    return cst.Name(file.new_imports.setdefault((module, name), bound))


def _bindings(statement: Any) -> Iterator[tuple[str, str]]:
    """Yields the full name of each thing that an import brings in, and the name that it gets."""
    source = f"{module_of(statement)}." if isinstance(statement, cst.ImportFrom) else ""
    for alias in () if isinstance(statement.names, cst.ImportStar) else statement.names:
        yield source + alias.evaluated_name, alias.evaluated_alias or alias.evaluated_name


def _means_another(code: Code, name: str, paths: list[str]) -> bool:
    """Whether the file has this name for something else, perhaps from an `import *`."""
    file = code.file
    uses = [node for node in file.parents if isinstance(node, cst.Name) and node.value == name]
    return any(
        library_name(code.at(use)) not in paths
        for use in uses
        if getattr(file.parents[use], "attr", None) is not use
    )


def with_import(tree: cst.Module, module: str, name: str, bound: str) -> cst.Module:
    alias = cst.ImportAlias(cst.Name(name), cst.AsName(cst.Name(bound)) if bound != name else None)
    body, lines = list(tree.body), _first_imports(tree)
    for line in lines:
        old = _import_in(line)
        if _sort_key(old)[1:] == (True, module) and not isinstance(old.names, cst.ImportStar):
            names = Brackets.of(old)
            names.insert(sum(_comes_before(each, name) for each in names.items), alias)
            body[body.index(line)] = line.with_changes(body=[names.packed(), *line.body[1:]])
            return tree.with_changes(body=body)
    new = cst.ImportFrom(cst.parse_expression(module), [alias])  # type: ignore[arg-type]
    return _with_import_line(tree, cst.SimpleStatementLine([new]))


def _with_import_line(tree: cst.Module, added: cst.SimpleStatementLine) -> cst.Module:
    """It joins the imports of its own group in their order, or else starts that group."""
    body, key = list(tree.body), _sort_key(_import_in(added))
    keys = {line: _sort_key(_import_in(line)) for line in _first_imports(tree)}
    group = [line for line in keys if keys[line][0] == key[0]]
    blank = [] if group else [cst.EmptyLine()]
    if earlier := [line for line in group or keys if keys[line] < key]:
        body.insert(body.index(earlier[-1]) + 1, added.with_changes(leading_lines=blank))
    elif first := next(iter(group or keys), None):
        # The blank lines above the first import go above the new one, and its comments stay.
        above = list(takewhile(lambda line: not line.comment, first.leading_lines))
        moved = first.with_changes(leading_lines=[*blank, *first.leading_lines[len(above) :]])
        index = body.index(first)
        body[index : index + 1] = [added.with_changes(leading_lines=above), moved]
    else:
        body.insert(int(tree.get_docstring() is not None), added)
    return tree.with_changes(body=body)


def _comes_before(alias: cst.ImportAlias, name: str) -> bool:
    """Import sorters put constants first, then classes, then functions."""
    return alias.evaluated_name.isupper() or alias.evaluated_name < name


def _sort_key(statement: Any) -> tuple[int, bool, str]:
    is_from = isinstance(statement, cst.ImportFrom)
    module = module_of(statement) if is_from else statement.names[0].evaluated_name
    top = module.partition(".")[0]
    group = 0 if top == "__future__" else 1 if top in sys.stdlib_module_names else 2 if top else 3
    return group, is_from, module


def _first_imports(tree: cst.Module) -> list[Any]:
    """Returns the first run of imports, if no definition comes before it."""
    simple = takewhile(lambda line: not isinstance(line, cst.FunctionDef | cst.ClassDef), tree.body)
    return list(takewhile(_is_import, dropwhile(lambda line: not _is_import(line), simple)))


def _is_import(line: cst.CSTNode) -> bool:
    first = matchers.Import() | matchers.ImportFrom()
    return matchers.matches(line, matchers.SimpleStatementLine([first, matchers.ZeroOrMore()]))


def _import_in(line: Any) -> Any:
    return line.body[0]
