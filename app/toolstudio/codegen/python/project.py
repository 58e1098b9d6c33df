"""The files of a Python project that serves a design."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from inspect import cleandoc
from itertools import product

from toolstudio.codegen.files import DESIGN_FILE, GENERATED_FOLDER, MARK, File
from toolstudio.codegen.names import class_names, module_name
from toolstudio.codegen.python import syntax
from toolstudio.codegen.python.error_classes import errors_module
from toolstudio.codegen.python.package import SDK_REQUIREMENT, Package
from toolstudio.codegen.python.typed_dicts import types_module
from toolstudio.codegen.served_design import project_name, served_design
from toolstudio.codegen.templating import render
from toolstudio.codegen.upstream_variables import upstream_variables
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses.convention import SUCCESS
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.paths import PACKAGE
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.samples import NoSample, sample
from toolstudio.schema.json_values import JsonObject, as_object, as_text, compact, pretty

_render = partial(render, "python")

_STUDIO_IMPORT = re.compile(r"^from toolstudio\.[^(\n]*(?:\([^)]*\))?\n", re.MULTILINE)
# The studio's modules that a project gets a copy of, and the name of each copy.
_COPIED_MODULES = {
    "schema.json_values": "json_values",
    "schema.keywords": "keywords",
    "schema.model": "model",
    "schema.pointers": "pointers",
    "schema.problems": "problems",
    "schema.resolver": "resolver",
    "schema.validation": "validation",
    "schema.work_limit": "work_limit",
    "runtime.contract": "contract",
    "runtime.listings": "listings",
    "runtime.mock_responses": "mock_responses",
    "runtime.notes": "notes",
    "runtime.replies": "replies",
    "runtime.server": "runtime",
}
# These are copied too, if a tool is bound to an HTTP API.
_UPSTREAM_MODULES = (
    "binding",
    "parameter_styles",
    "schema_parts",
    "upstream",
    "upstream_credentials",
    "upstream_http",
    "upstream_request",
    "upstream_result",
)
# And these, if a schema has a pattern.
_PATTERN_MODULES = ("regex_matcher", "regex_parser")
# A schema may also refer to one of JSON Schema's own, which have patterns.
_MAY_HAVE_PATTERNS = re.compile(r'"pattern(?:Properties)?":|"\$(?:ref|\w+Ref)":"[^#]')


def project_files(design: Design) -> list[File]:
    require_valid(design)
    modules = {tool.name: module_name(tool.name) for tool in design.tools}
    if len(set(modules.values())) < len(modules):
        raise BadInput(Message("Two tool names give the same file name. Rename one of them."))
    package = Package.of(design)
    readme = _render(
        "README.md",
        slug=project_name(design),
        package=package,
        variables=upstream_variables(design),
    )
    pyproject = _render("pyproject.toml", package=package, sdk=SDK_REQUIREMENT)
    # The ids let the next export tell a renamed tool from a new one.
    ids = {tool.name: tool.id for tool in design.tools}
    listed = {"_notice": MARK, "handlers": modules, "ids": ids, **served_design(design)}
    convention = design.settings.convention
    tools = [Contract(t.definition, t.notes, convention, coerces=False) for t in design.tools]
    return [
        File("README.md", readme, is_yours=True, needs=package.readme_needs),
        File("pyproject.toml", pyproject, is_yours=True, needs=package.pyproject_needs),
        _generated_file("server.py", _render("server.py")),
        File("authorisation.py", _render("authorisation.py"), is_yours=True),
        File("handlers/__init__.py", _render("handlers.py"), is_yours=True),
        *(_handler_file(tool, modules[tool.name]) for tool in tools if not tool.binding),
        File(DESIGN_FILE, pretty(listed) + "\n"),
        _generated_file("generated/__init__.py", f'__version__ = "{package.version}"\n'),
        *_runtime_files(),
        *_pattern_files(tools),
        *_sample_files(tools),
        *_api_files([tool for tool in tools if tool.binding], modules),
        *(_types_file(tool, modules[tool.name]) for tool in tools),
        *(_errors_file(tool, modules[tool.name]) for tool in tools if tool.errors),
        _generated_file("tests/test_design.py", _render("test_design.py")),
    ]


def _generated_file(path: str, text: str) -> File:
    return File(path, f"# {MARK}\n{text}")


def _runtime_files() -> Iterator[File]:
    for package in ("types/", "errors/"):
        yield _generated_file(f"generated/{package}__init__.py", "")
    yield from (_copy_of(module, name) for module, name in _COPIED_MODULES.items())


def _api_files(bound: list[Contract], modules: dict[str, str]) -> Iterator[File]:
    if bound:
        yield from (_copy_of(f"runtime.{name}", name) for name in _UPSTREAM_MODULES)
        yield _generated_file("generated/api/__init__.py", _render("api.py"))
    for tool in bound:
        text = _render("api_call.py", module=modules[tool.name], name=syntax.literal(tool.name))
        yield _generated_file(f"generated/api/{modules[tool.name]}.py", text)


def _copy_of(module: str, name: str) -> File:
    text = (PACKAGE / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")
    return _generated_file(f"generated/{name}.py", _rewrite_imports(text))


def _pattern_files(tools: list[Contract]) -> Iterator[File]:
    if _MAY_HAVE_PATTERNS.search(compact([[t.definition["inputSchema"], t.schema] for t in tools])):
        yield from (_copy_of(f"schema.{name}", name) for name in _PATTERN_MODULES)
    else:
        yield _generated_file("generated/regex_matcher.py", _render("no_patterns.py"))


def _sample_files(tools: list[Contract]) -> Iterator[File]:
    """A schema's sample is always the same, so a project gets the samples and not their maker."""
    samples: JsonObject = {"_notice": MARK}
    for tool, is_lean in product((t for t in tools if t.schema is not None), (False, True)):
        key = sha256(compact([tool.output.schema, is_lean]).encode()).hexdigest()[:16]
        if key not in samples:
            with suppress(NoSample):
                samples[key] = sample(tool.for_one_call().output, is_lean)
    yield File("generated/samples.json", pretty(samples) + "\n")
    yield _generated_file("generated/samples.py", _render("samples.py"))


def _rewrite_imports(text: str) -> str:
    """Points a copied module's imports at `generated`, and sorts them as the linter expects."""
    statements = _STUDIO_IMPORT.findall(text)
    rewritten = (re.sub(r"toolstudio\.\w+", GENERATED_FOLDER, each) for each in statements)
    return text.replace("".join(statements), "".join(sorted(rewritten)))


def _types_file(tool: Contract, module: str) -> File:
    typed = tool.definition | ({"outputSchema": tool.schema} if tool.schema is not None else {})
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
