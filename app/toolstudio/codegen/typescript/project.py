"""The files of a TypeScript project that serves a design."""

from collections.abc import Iterator
from pathlib import Path

from toolstudio.codegen.files import DESIGN_FILE, MARK, File
from toolstudio.codegen.names import module_name
from toolstudio.codegen.served_design import handler_definition, project_name, tool_contracts
from toolstudio.codegen.served_primitives import served_primitives
from toolstudio.codegen.templating import render
from toolstudio.codegen.typescript.declarations import errors_module, tool_types, types_module
from toolstudio.codegen.typescript.design_json import design_json
from toolstudio.codegen.typescript.handlers import api_module, handler_module
from toolstudio.codegen.typescript.primitive_handlers import primitive_handler
from toolstudio.codegen.upstream_variables import upstream_variables
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.contract import Contract
from toolstudio.schema.json_values import pretty

_TEMPLATES, _RUNTIME = Path(__file__).parent / "templates", Path(__file__).parent / "runtime"


def project_files(design: Design) -> list[File]:
    require_valid(design)
    slug = project_name(design)
    tools = {module_name(tool.name): tool for tool in tool_contracts(design)}
    if len(tools) < len(design.tools):
        raise BadInput(Message("Two tool names give the same file name. Rename one of them."))
    variables, primitives = upstream_variables(design), served_primitives(design)
    owners = {
        "README.md": render(
            "typescript",
            "README.md",
            slug=slug,
            variables=variables,
            has_primitives=bool(primitives),
        ),
        "package.json": render("typescript", "package.json", slug=slug),
        "tsconfig.json": _read(_TEMPLATES / "tsconfig.json"),
        "authorisation.ts": _read(_TEMPLATES / "authorisation.ts"),
        "lifespan.ts": _read(_TEMPLATES / "lifespan.ts"),
        ".gitignore": "node_modules/\ndist/\n",
    }
    # The ids let the next export tell a renamed tool from a new one.
    listed = {"_notice": MARK, "ids": {tool.name: tool.id for tool in design.tools}} | design_json(
        design, tools
    )
    return [
        *(File(path, text, is_yours=True) for path, text in owners.items()),
        _generated_file(
            "server.ts", render("typescript", "server.ts", has_primitives=bool(primitives))
        ),
        File(DESIGN_FILE, pretty(listed) + "\n"),
        _generated_file("generated/tools.ts", _read(_TEMPLATES / "tools.ts")),
        *_runtime_files(
            calls_an_api=any(tool.binding for tool in tools.values()),
            has_primitives=bool(primitives),
        ),
        *map(primitive_handler, primitives),
        *(file for module, tool in tools.items() for file in _tool_files(tool, module)),
        _generated_file("tests/design.test.ts", _read(_TEMPLATES / "design.test.ts")),
    ]


def _runtime_files(calls_an_api: bool, has_primitives: bool) -> Iterator[File]:
    for path in sorted(_RUNTIME.glob("**/*.ts" if calls_an_api else "*.ts")):
        if has_primitives or path.name != "primitives.ts":
            yield _generated_file(f"generated/{path.relative_to(_RUNTIME).as_posix()}", _read(path))


def _tool_files(tool: Contract, module: str) -> Iterator[File]:
    typed = handler_definition(tool)
    types = tool_types(typed, fills_defaults=not tool.binding)
    yield _generated_file(f"generated/types/{module}.ts", types_module(types))
    if tool.binding:
        yield _generated_file(f"generated/api/{module}.ts", api_module(tool, module))
    else:
        yield File(f"handlers/{module}.ts", handler_module(tool, module, types), is_yours=True)
    if tool.errors:
        errors = errors_module(tool.errors)
        yield _generated_file(f"generated/errors/{module}.ts", errors)


def _generated_file(path: str, text: str) -> File:
    return File(path, f"// {MARK}\n{text}")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
