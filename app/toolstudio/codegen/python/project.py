"""The files of a Python project that serves a design."""

from collections.abc import Iterator
from functools import partial
from inspect import cleandoc

from toolstudio.codegen.files import DESIGN_FILE, MARK, File
from toolstudio.codegen.names import class_names, module_name
from toolstudio.codegen.python import syntax
from toolstudio.codegen.python.error_classes import errors_module
from toolstudio.codegen.python.package import SDK_REQUIREMENT, Package
from toolstudio.codegen.python.primitive_handlers import primitive_handlers
from toolstudio.codegen.python.runtime_copy import copy_runtime
from toolstudio.codegen.python.typed_dicts import types_module
from toolstudio.codegen.served_design import (
    handler_definition,
    project_name,
    served_design,
    tool_contracts,
)
from toolstudio.codegen.served_primitives import served_primitives
from toolstudio.codegen.templating import render
from toolstudio.codegen.upstream_variables import upstream_variables
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses.convention import SUCCESS
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import prepare_replies
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import JsonObject, as_object, as_text, pretty

_render = partial(render, "python")


def project_files(design: Design) -> list[File]:
    require_valid(design)
    modules = {tool.name: module_name(tool.name) for tool in design.tools}
    if len(set(modules.values())) < len(modules):
        raise BadInput(Message("Two tool names give the same file name. Rename one of them."))
    package, primitives = Package.of(design), served_primitives(design)
    readme = _render(
        "README.md",
        slug=project_name(design),
        package=package,
        variables=upstream_variables(design),
        has_primitives=bool(primitives),
    )
    pyproject = _render("pyproject.toml", package=package, sdk=SDK_REQUIREMENT)
    # The ids let the next export tell a renamed tool from a new one.
    ids = {tool.name: tool.id for tool in design.tools}
    listed: JsonObject = {"_notice": MARK, "handlers": modules, "ids": ids, **served_design(design)}
    tools = tool_contracts(design)
    for tool in tools:
        listed["served"][tool.name]["prepared"] = prepare_replies(tool)
    return [
        File("README.md", readme, is_yours=True, needs=package.readme_needs),
        File("pyproject.toml", pyproject, is_yours=True, needs=package.pyproject_needs),
        _generated_file("server.py", _render("server.py", has_primitives=bool(primitives))),
        File("authorisation.py", _render("authorisation.py"), is_yours=True),
        File("handlers/__init__.py", _render("handlers.py"), is_yours=True),
        *(_handler_file(tool, modules[tool.name]) for tool in tools if not tool.binding),
        *primitive_handlers(primitives),
        File(DESIGN_FILE, pretty(listed) + "\n"),
        _generated_file("generated/__init__.py", f'__version__ = "{package.version}"\n'),
        _generated_file("generated/types/__init__.py", ""),
        _generated_file("generated/errors/__init__.py", ""),
        *(
            _generated_file(path, text)
            for path, text in copy_runtime(tools, bool(primitives)).items()
        ),
        *_api_files([tool for tool in tools if tool.binding], modules),
        *(_types_file(tool, modules[tool.name]) for tool in tools),
        *(_errors_file(tool, modules[tool.name]) for tool in tools if tool.errors),
        _generated_file("tests/test_design.py", _render("test_design.py")),
    ]


def _generated_file(path: str, text: str) -> File:
    return File(path, f"# {MARK}\n{text}")


def _api_files(bound: list[Contract], modules: dict[str, str]) -> Iterator[File]:
    if bound:
        yield _generated_file("generated/api/__init__.py", _render("api.py"))
    for tool in bound:
        text = _render("api_call.py", module=modules[tool.name], name=syntax.literal(tool.name))
        yield _generated_file(f"generated/api/{modules[tool.name]}.py", text)


def _types_file(tool: Contract, module: str) -> File:
    typed = handler_definition(tool)
    return _generated_file(
        f"generated/types/{module}.py", types_module(typed, fills_defaults=not tool.binding) + "\n"
    )


def _errors_file(tool: Contract, module: str) -> File:
    return _generated_file(f"generated/errors/{module}.py", errors_module(tool.errors))


def _handler_file(tool: Contract, module: str) -> File:
    description = cleandoc(as_text(tool.definition.get("description")))
    paragraphs = [
        description or tool.name,
        _document_arguments(tool.definition),
        *_document_notes(tool, module),
    ]
    text = _render(
        "handler.py",
        module=module,
        has_rows=tool.rows_field is not None,
        heading=syntax.docstring([f"The tool {tool.name}."], 0),
        docstring=syntax.docstring(paragraphs, 4),
    )
    return File(f"handlers/{module}.py", text, is_yours=True)


def _document_notes(tool: Contract, module: str) -> list[str]:
    """Returns the docstring sections on what a handler wraps, returns, raises and must guard."""
    errors = [f"    {name}: {tool.errors[c].wrong}" for c, name in class_names(tool.errors).items()]
    notes = ToolNotes(tool.notes)
    guards = [f"    {text}" for text in notes.guards.values()]
    upstream = [f"    {notes.upstream}"] if notes.upstream else []
    usual = {tool.rows_field, *(getattr(tool.convention or Convention(), role) for role in SUCCESS)}
    extra = [f"    {name}" for name in tool.fields if name not in usual] if tool.rows_field else []
    sections = {
        "Wraps:": upstream,
        "Beside the rows, in Rows(extra=...):": extra,
        f"Raises, from generated.errors.{module}:": errors,
        "Guards to build:": guards,
    }
    return ["\n".join([heading, *lines]) for heading, lines in sections.items() if lines]


def _document_arguments(definition: JsonObject) -> str:
    lines = [
        f"    {name}: {about}"
        for name, field in definition["inputSchema"].get("properties", {}).items()
        if (about := " ".join(as_text(as_object(field).get("description")).split()))
    ]
    return "\n".join(["Arguments:", *lines]) if lines else ""
