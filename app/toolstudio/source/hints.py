"""Writes a tool's hints, as a dictionary or as `ToolAnnotations`, in the code's own spelling."""

from dataclasses import replace

import libcst as cst
from pydantic.alias_generators import to_camel, to_snake

from toolstudio.schema.json_values import ABSENT, JsonObject
from toolstudio.source.entries import Entries, keyword
from toolstudio.source.files import Code
from toolstudio.source.imports import name_for
from toolstudio.source.names import called_name, follow
from toolstudio.source.plan import EditPlan, EditSite, Stated
from toolstudio.source.registrations import ServerLibrary, ToolRegistration, uses_snake_case
from toolstudio.source.values import Computed

_HINTS = ("title", "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")


def want_hints(plan: EditPlan, subject: str, tool: ToolRegistration, designed: JsonObject) -> None:
    wanted = {key: designed[key] for key in _HINTS if designed.get(key) is not None}
    options, stated = tool.options, tool.options.stated("annotations")
    given = options.get("annotations")
    entries = _entries_of(given) if given else None

    def write_all() -> None:
        options.put("annotations", _all_hints(tool, entries, wanted) if wanted else None)

    whole = [EditSite(options.code, "annotations", write_all)]
    if stated.value is ABSENT:
        plan.want(subject, "annotations", Stated(options.code, ABSENT), wanted or ABSENT, whole)
        return
    if not (given and entries):
        unknown = Stated(stated.code, Computed(), is_literal=False)
        plan.want(subject, "annotations", unknown, wanted or ABSENT)
        return
    own = {key: _spelling(tool, entries, key) for key in _HINTS}
    # A tool that parts from a shared constant gets hints of its own, if these say all that it did.
    can_part = entries.code.via != given.via and {*entries.names()} <= {*own.values()}
    for key, spelt in own.items():
        others = [replace(whole[0], writes=wanted)] if can_part else []
        plan.want(subject, key, entries.stated(spelt), wanted.get(key, ABSENT), others)


def _entries_of(code: Code) -> Entries | None:
    found = follow(code)
    is_class = called_name(found).endswith(".ToolAnnotations")
    return Entries(found) if is_class else Entries.of_dictionary(code)


def _spelling(tool: ToolRegistration, entries: Entries | None, hint: str) -> str:
    keys = [key for key in entries.names() if key] if entries else []
    if hint in keys or to_snake(hint) in keys:
        return hint if hint in keys else to_snake(hint)
    if telling := [key for key in keys if to_camel(key).endswith("Hint")]:
        return to_snake(hint) if "_" in telling[0] else hint
    if tool.library is ServerLibrary.LOW_LEVEL:
        is_snake = "input_schema" in tool.options.names()
    else:
        project = tool.options.code.file.project
        is_snake = tool.library is ServerLibrary.SDK and uses_snake_case(project)
    return to_snake(hint) if is_snake and not _is_dictionary(tool, entries) else hint


def _is_dictionary(tool: ToolRegistration, entries: Entries | None) -> bool:
    if entries:
        return not called_name(entries.code).endswith(".ToolAnnotations")
    file = tool.options.code.file
    return tool.library is ServerLibrary.FASTMCP and b"ToolAnnotations" not in file.data


def _all_hints(
    tool: ToolRegistration, like: Entries | None, hints: JsonObject
) -> cst.BaseExpression:
    code = tool.options.code
    spelt = {_spelling(tool, like, key): value for key, value in hints.items()}
    if _is_dictionary(tool, like):
        return code.file.style.literal(spelt)
    given = [keyword(key, code.file.style.literal(value)) for key, value in spelt.items()]
    return cst.Call(name_for(code, "mcp.types", "ToolAnnotations"), given)
