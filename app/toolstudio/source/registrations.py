"""Finds where the source makes its tools, and with which library."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import libcst as cst
from libcst import matchers

from toolstudio.schema.json_values import ABSENT
from toolstudio.source.entries import Entries
from toolstudio.source.files import Code, SourceFile, SourceTree
from toolstudio.source.names import (
    called_name,
    entered,
    follow,
    library_bases,
    library_name,
    statements,
)
from toolstudio.source.values import evaluate

_OPTIONS = ("name", "title", "description", "annotations")
_LISTED_TOOL = ("mcp.types.Tool", "mcp.Tool", "mcp_types.Tool")
_METHODS = ("tool", "add_tool", "from_function")
_SERVER_CLASSES = ("FastMCP", "MCPServer")
_IMPORTS_FASTMCP = re.compile(rb"^\s*(from|import) fastmcp\b", re.MULTILINE)
_IMPORTS_SDK = re.compile(rb"^\s*from mcp\.server\S* import[^#]*?\b(FastMCP|MCPServer)\b", re.M)
# A file without any of these makes no tool.
MARKS = ("tool", "Tool", ".mount(")


class ServerLibrary(Enum):
    SDK = auto()
    FASTMCP = auto()
    LOW_LEVEL = auto()


@dataclass(frozen=True)
class ToolRegistration:
    library: ServerLibrary
    options: Entries
    # None for a tool of the low-level server, which has only a schema.
    function: Code | None
    # What mounting its server in another puts before its name.
    prefix: str = ""

    @property
    def name(self) -> str | None:
        """None if the code computes it."""
        given = self.options.get("name")
        name = evaluate(given) if given else ABSENT
        if self.function and name in (ABSENT, None):
            name = self.function.node.name.value
        return self.prefix + name if isinstance(name, str) else None


def registrations_in(files: list[SourceFile]) -> Iterator[ToolRegistration]:
    prefixes = {server: prefix for file in files for server, prefix in _mounts(file)}
    for file in files:
        for found in _registrations(Code(file, file.tree), list(file.parents)):
            yield replace(found, prefix=prefixes.get(_server_of(found.options.code), ""))


def _mounts(file: SourceFile) -> Iterator[tuple[cst.CSTNode | None, str]]:
    """Reads FastMCP's `main.mount(server, "prefix")`."""
    for node in list(file.parents):
        match node:
            case cst.Call(func=cst.Attribute(attr=cst.Name("mount" | "import_server"))):
                given = Entries(Code(file, node), ("server", "namespace"))
                server, named = given.get("server"), given.get("namespace") or given.get("prefix")
                if server and named and isinstance(prefix := evaluate(named), str) and prefix:
                    yield follow(server).node, f"{prefix}_"


def _server_of(registration: Code) -> cst.CSTNode | None:
    method = getattr(registration.node, "func", registration.node)
    is_method = isinstance(method, cst.Attribute)
    return follow(registration.at(method.value)).node if is_method else None


def _registrations(scope: Code, nodes: Iterable[cst.CSTNode]) -> Iterator[ToolRegistration]:
    for code in (scope.at(node) for node in nodes if isinstance(node, cst.Decorator | cst.Call)):
        if isinstance(code.node, cst.Decorator):
            decorator, functions = code.at(code.node.decorator), _functions(code.at(code.parent))
            if found := _tool_decorator(decorator):
                yield from (replace(found, function=each) for each in functions)
            elif functions and not scope.via:
                yield from _registered_by_helper(decorator, functions[0])
        elif not isinstance(code.parent, cst.Decorator):
            yield from _registered_by_call(code)


def _registered_by_helper(decorator: Code, function: Code) -> Iterator[ToolRegistration]:
    """Reads a decorator of the user's own, which registers the function that it gets."""
    is_called = isinstance(decorator.node, cst.Call)
    helper = follow(decorator.at(decorator.node.func) if is_called else decorator)
    if not isinstance(helper.node, cst.FunctionDef):
        return
    nested = [each for each in statements(helper) if isinstance(each, cst.FunctionDef)]
    takers = [each.params.params for each in (nested if is_called else [helper.node])]
    inside = entered(helper, decorator)
    inside = replace(inside, given={**inside.given, **{own[0]: function for own in takers if own}})
    nodes = matchers.findall(helper.node.body, matchers.Decorator() | matchers.Call())
    for found in _registrations(inside, nodes):
        if not (found.function and found.function.node is function.node):
            continue
        found = replace(found, function=function)
        if is_called and _passes_all_on(helper.node, found.options):
            found = replace(found, options=Entries(decorator, _OPTIONS))
        yield found


def _passes_all_on(helper: cst.FunctionDef, options: Entries) -> bool:
    """Whether it takes only `*args, **kwargs`, and adds nothing to them."""
    has_own = helper.params.params or helper.params.kwonly_params
    return not has_own and {*options.names()} - {"fn"} == {None}


def servers_in(file: SourceFile) -> Iterator[Entries]:
    for node in [node for node in file.parents if isinstance(node, cst.Call)]:
        name = called_name(Code(file, node))
        if name.startswith(("mcp.", "fastmcp.")) and name.endswith(_SERVER_CLASSES):
            between = ("title", "description") if name.endswith("MCPServer") else ()
            yield Entries(Code(file, node), ("name", *between, "instructions"))


def uses_snake_case(project: SourceTree) -> bool:
    """Version 2 of the SDK spells hints in snake case. It also takes those of version 1."""
    return bool(project.containing("MCPServer")) and not project.containing("mcp.server.fastmcp")


def _tool_decorator(code: Code) -> ToolRegistration | None:
    """Reads `mcp.tool` or `mcp.tool(…)`."""
    is_called = isinstance(code.node, cst.Call)
    library = _library_of(code.at(code.node.func) if is_called else code, "tool")
    if library is None:
        return None
    options = Entries(code, _OPTIONS) if is_called else Entries(code, prepare=cst.Call)
    return ToolRegistration(library, options, None)


def _registered_by_call(code: Code) -> Iterator[ToolRegistration]:
    callee = code.at(code.node.func)
    options = Entries(code, ("fn", *_OPTIONS))
    # Resolving names is slow, and most calls can be told apart without it.
    method = callee.node.attr.value if isinstance(callee.node, cst.Attribute) else ""
    if not (method in _METHODS or isinstance(callee.node, cst.Call) or options.get("name")):
        return
    given, name = options.get("fn"), library_name(callee)
    if name in _LISTED_TOOL:
        yield ToolRegistration(ServerLibrary.LOW_LEVEL, Entries(code), None)
    if given is None:
        return
    functions = _functions(given)
    if isinstance(callee.node, cst.Call) and (decorator := _tool_decorator(callee)):
        yield from (replace(decorator, function=each) for each in functions)
        return
    if name.endswith("Tool.from_function"):
        library = _library_named(name)
    elif library := _library_of(callee, "add_tool"):
        # FastMCP's `add_tool` takes a tool that was made elsewhere, or a function with no options.
        if library is ServerLibrary.FASTMCP and len(code.node.args) == 1:
            functions = [each for each in functions if not _is_decorated(each)]
            options = replace(options, prepare=_as_tool_call)
    elif functions:
        library = _library_of(callee, "tool")
    if library:
        yield from (ToolRegistration(library, options, each) for each in functions)


def _as_tool_call(call: Any) -> cst.CSTNode:
    changed: cst.CSTNode = call.with_changes(func=call.func.with_changes(attr=cst.Name("tool")))
    return changed


def _is_decorated(function: Code) -> bool:
    return any(_tool_decorator(function.at(each.decorator)) for each in function.node.decorators)


def _functions(code: Code) -> list[Code]:
    """Returns the function that `code` names, or each that a loop over a list gives it."""
    found = [follow(code)]
    if isinstance(found[0].node, cst.For):
        listed = follow(found[0].at(found[0].node.iter))
        if isinstance(listed.node, cst.List | cst.Tuple):
            found = [follow(listed.at(each.value)) for each in listed.node.elements]
    found = [_unwrapped(each) for each in found if isinstance(each.node, cst.FunctionDef)]
    return [each for each in found if isinstance(each.node, cst.FunctionDef)]


def _unwrapped(function: Code) -> Code:
    for each in function.node.decorators:
        if called_name(function.at(each.decorator)) == "functools.wraps" and each.decorator.args:
            return replace(follow(function.at(each.decorator.args[0].value)), via=())
    return function


def _library_of(method: Code, name: str) -> ServerLibrary | None:
    """Returns whose method this is, if it has that name and may be an MCP server's."""
    if re.fullmatch(rf"fastmcp\.tools\.(\w+\.)?{name}", library_name(method)):
        return ServerLibrary.FASTMCP
    if not (isinstance(method.node, cst.Attribute) and method.node.attr.value == name):
        return None
    server = follow(method.at(method.node.value))
    match server.node:
        case cst.Call(func=kind) | cst.Param(annotation=cst.Annotation(annotation=kind)):
            bases = library_bases(follow(server.at(server.file.unquoted(kind))))
            if known := next(filter(None, map(_library_named, bases)), None):
                return known
            # Agent frameworks have a decorator of the same name.
            if any(base.endswith("Agent") for base in bases):
                return None
    for files in ([method.file], method.file.project.files.values()):
        if any(_IMPORTS_SDK.search(file.data) for file in files):
            return ServerLibrary.SDK
        if any(_IMPORTS_FASTMCP.search(file.data) for file in files):
            return ServerLibrary.FASTMCP
    return ServerLibrary.SDK


def _library_named(name: str) -> ServerLibrary | None:
    libraries = {"mcp": ServerLibrary.SDK, "fastmcp": ServerLibrary.FASTMCP}
    return libraries.get(name.partition(".")[0])
