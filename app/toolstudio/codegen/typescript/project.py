"""The files of a TypeScript project that serves a design."""

from pathlib import Path

from toolstudio.codegen.files import File
from toolstudio.codegen.python.error_classes import class_names
from toolstudio.codegen.python.project import MARK
from toolstudio.codegen.python.syntax import module_name
from toolstudio.codegen.served_design import project_name
from toolstudio.codegen.typescript.declarations import errors_module, tool_types, types_module
from toolstudio.codegen.typescript.design_json import design_json
from toolstudio.codegen.typescript.handlers import handler_module
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.contract import Contract
from toolstudio.schema.json_values import pretty

_TEMPLATES, _RUNTIME = Path(__file__).parent / "templates", Path(__file__).parent / "runtime"
_OWNERS_FILES = ("README.md", "package.json", "tsconfig.json", "authorisation.ts")


def project_files(design: Design) -> list[File]:
    require_valid(design)
    convention, slug = design.settings.convention, project_name(design)
    tools = {
        module_name(tool.name): Contract(tool.definition, tool.notes, convention, coerces=False)
        for tool in design.tools
    }
    if len(tools) < len(design.tools):
        raise BadInput(Message("Two tool names give the same file name. Rename one of them."))
    return [
        *(
            File(name, _read(_TEMPLATES / name).replace("{{ slug }}", slug), is_yours=True)
            for name in _OWNERS_FILES
        ),
        File(".gitignore", "node_modules/\ndist/\n", is_yours=True),
        _generated_file("server.ts", _read(_TEMPLATES / "server.ts")),
        File(
            "generated/design.json", pretty({"_notice": MARK} | design_json(design, tools)) + "\n"
        ),
        *(_generated_file(f"generated/{p.name}", _read(p)) for p in sorted(_RUNTIME.glob("*.ts"))),
        *(file for module, tool in tools.items() for file in _tool_files(tool, module)),
        _generated_file("tests/design.test.ts", _read(_TEMPLATES / "design.test.ts")),
    ]


def _tool_files(tool: Contract, module: str) -> list[File]:
    typed = tool.definition | ({"outputSchema": tool.schema} if tool.schema is not None else {})
    types = tool_types(typed, fills_defaults=True)
    files = [
        File(f"handlers/{module}.ts", handler_module(tool, module, types), is_yours=True),
        _generated_file(f"generated/types/{module}.ts", types_module(types)),
    ]
    if tool.errors:
        errors = errors_module(tool.errors, class_names(tool.errors))
        files.append(_generated_file(f"generated/errors/{module}.ts", errors))
    return files


def _generated_file(path: str, text: str) -> File:
    return File(path, f"// {MARK}\n{text}")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
