"""The handler that a tool starts with: a call of its API, or one for its owner to fill in."""

from inspect import cleandoc

from toolstudio.codegen.names import class_names
from toolstudio.codegen.type_model import RecordDefinition, TypeDefinition
from toolstudio.codegen.typescript import syntax
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses.convention import SUCCESS
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import as_text

_HANDLER = """\
import {{ {helpers} }} from "../generated/replies.js";
import type {{ Arguments, Result }} from "../generated/types/{module}.js";
import type {{ Context }} from "../lifespan.js";

{comment}
export async function handle(args: Arguments, context: Context): Promise<{returned}> {{
  throw new NotImplemented();
}}
"""
_API_CALL = """\
import type {{ Call }} from "../calls.js";
import {{ tools }} from "../tools.js";
import type {{ Arguments, Result }} from "../types/{module}.js";
import {{ callUpstream }} from "../upstream/call.js";

export async function handle(args: Arguments, call?: Call): Promise<Result> {{
  return (await callUpstream(tools.get({name}), args, call?.signal)) as Result;
}}
"""


def api_module(tool: Contract, module: str) -> str:
    return _API_CALL.format(module=module, name=syntax.literal(tool.name))


def handler_module(tool: Contract, module: str, types: list[TypeDefinition]) -> str:
    helpers, returned = ["NotImplemented"], "Result"
    if tool.rows_field in _result_keys(types):
        helpers += ["type RowOf", "Rows"]
        returned += f" | Rows<RowOf<Result[{syntax.literal(tool.rows_field)}]>>"
    elif tool.rows_field is not None or (tool.schema or {}).get("type") == "array":
        helpers.append("Rows")
        returned += " | Rows"
    description = cleandoc(as_text(tool.definition.get("description"))) or tool.name
    comment = syntax.comment([description, *_document_notes(tool, module)])
    return _HANDLER.format(
        helpers=", ".join(helpers), module=module, comment=comment, returned=returned
    )


def _result_keys(types: list[TypeDefinition]) -> list[str]:
    result = next(each for each in types if each.name == "Result")
    return [field.key for field in result.fields] if isinstance(result, RecordDefinition) else []


def _document_notes(tool: Contract, module: str) -> list[str]:
    """Returns the comment's sections on what a handler wraps, returns, throws and must guard."""
    notes = ToolNotes(tool.notes)
    usual = {tool.rows_field, *(getattr(tool.convention or Convention(), role) for role in SUCCESS)}
    sections = {
        "Wraps:": [notes.upstream] if notes.upstream else [],
        "Beside the rows, in `extra`:": [
            name for name in tool.fields if tool.rows_field and name not in usual
        ],
        f"Throws, from generated/errors/{module}.js:": [
            f"{name}: {tool.errors[code].wrong}" for code, name in class_names(tool.errors).items()
        ],
        "Guards to build:": list(notes.guards.values()),
    }
    return ["\n- ".join([heading, *lines]) for heading, lines in sections.items() if lines]
