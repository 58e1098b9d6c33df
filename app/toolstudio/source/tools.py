"""Compares one designed tool with the code that registers it."""

from dataclasses import replace

import libcst as cst
from libcst import matchers

from toolstudio.design.bindings.server_tool import served_names
from toolstudio.design.tool import Tool
from toolstudio.schema.json_values import ABSENT, Json, as_list, as_object
from toolstudio.source import docstrings
from toolstudio.source.arguments import SchemaWalk, has_quoted_types_and_context
from toolstudio.source.entries import literal_sites
from toolstudio.source.files import Code
from toolstudio.source.hints import want_hints
from toolstudio.source.literal_schemas import walk_literal
from toolstudio.source.matching import CHANGES_CALLS
from toolstudio.source.members import TypedPlace
from toolstudio.source.names import follow, lineage, statements
from toolstudio.source.plan import EditPlan, Stated
from toolstudio.source.registrations import ServerLibrary, ToolRegistration
from toolstudio.source.values import evaluate

_MAY_NAME_A_CLASS = matchers.Name() | matchers.Attribute() | matchers.SimpleString()


def want_tool(plan: EditPlan, tool: Tool, found: ToolRegistration) -> None:
    definition, options = as_object(tool.definition), found.options
    is_fastmcp = found.library is ServerLibrary.FASTMCP
    read = _docstring_reader(tool, is_fastmcp)
    _want_name(plan, tool, found)
    _want_title(plan, tool, found)
    _want_description(plan, tool, found, read)
    want_hints(plan, tool.name, found, as_object(definition.get("annotations")))
    walk = SchemaWalk(plan, as_object(definition.get("inputSchema")), is_fastmcp)
    old_names = served_names(tool).arguments
    if found.function:
        if is_fastmcp and _is_from_fastmcp_2(tool):
            walk.can_add_field = not has_quoted_types_and_context(found.function)
        excluded = options.get("exclude_args")
        hidden = [pin.name for pin in tool.notes.draft_binding.pinned]
        hidden += as_list(excluded and evaluate(excluded))
        walk.function(tool.name, found.function, old_names, hidden, read)
        _vote_for_result(plan, tool, found.function, is_fastmcp)
    else:
        schema = options.get("inputSchema") or options.get("input_schema") or options.code
        walk_literal(walk, tool.name, schema, walk.root, old_names)


def hold_classes(plan: EditPlan, code: Code) -> None:
    """Keeps the classes that `code` uses as they are, for the sake of a tool outside the design."""
    node = code.node
    parts = [node]
    if isinstance(node, cst.FunctionDef):
        parts = [node.params, *filter(None, [node.returns])]
    elif isinstance(node, cst.ClassDef):
        parts = [each.annotation for each in statements(code) if isinstance(each, cst.AnnAssign)]
    for part in parts:
        for each in matchers.findall(part, _MAY_NAME_A_CLASS):
            meant = follow(code.at(code.file.unquoted(each)))
            if meant.node is not each and not isinstance(meant.node, cst.FunctionDef):
                for owner in [own for own in lineage(meant) if own.node not in plan.held]:
                    plan.held.add(owner.node)
                    hold_classes(plan, owner)


def _docstring_reader(tool: Tool, is_fastmcp: bool) -> docstrings.DocstringReader:
    if not is_fastmcp:
        return docstrings.as_written
    return docstrings.cleaned if _is_from_fastmcp_2(tool) else docstrings.by_sections


def _is_from_fastmcp_2(tool: Tool) -> bool:
    """Later versions spell this key without the underscore."""
    return "_fastmcp" in as_object(as_object(tool.definition).get("_meta"))


def _want_name(plan: EditPlan, tool: Tool, found: ToolRegistration) -> None:
    # The low-level server's own code tells its tools apart by their names.
    is_fixed = found.library is ServerLibrary.LOW_LEVEL or not tool.name.startswith(found.prefix)
    if (is_fixed or None in found.options.names()) and found.name != tool.name:
        plan.leave(found.options.code, tool.name, CHANGES_CALLS.with_values({"key": "name"}))
        return
    # A constant that holds the name stays, since other code may rely on it.
    name = tool.name.removeprefix(found.prefix)
    stated = Stated(found.options.code, (found.name or "").removeprefix(found.prefix))
    given = found.options.get("name")
    is_passed_in = given and any(isinstance(use.value, cst.Param) for use in follow(given).via[-1:])
    sites = literal_sites(given, name) if given and is_passed_in else []
    plan.want(tool.name, "name", stated, name, [*sites, found.options.site("name", name)])


def _want_title(plan: EditPlan, tool: Tool, found: ToolRegistration) -> None:
    definition, stated = as_object(tool.definition), found.options.stated("title")
    wanted = definition.get("title", ABSENT)
    if found.library is ServerLibrary.FASTMCP and stated.value is ABSENT:
        # FastMCP makes up a title for a tool that has none.
        from_name = tool.name.replace("_", " ").replace("-", " ").title()
        if wanted == (as_object(definition.get("annotations")).get("title") or from_name):
            wanted = ABSENT
    plan.want(tool.name, "title", stated, wanted)


def _want_description(
    plan: EditPlan, tool: Tool, found: ToolRegistration, read: docstrings.DocstringReader
) -> None:
    wanted: Json = tool.description or ABSENT
    stated = found.options.stated("description")
    if stated.value == "":
        stated = replace(stated, value=ABSENT)
    docstring = found.function and docstrings.docstring_part(found.function, read)
    if docstring and wanted is ABSENT:
        # A docstring is never deleted, and without `description` it would be served.
        plan.want(tool.name, "description", docstring, wanted)
    elif docstring and stated.value is ABSENT:
        is_served = wanted == docstrings.as_compiled(str(docstring.value))
        if read is docstrings.as_written and is_served:
            wanted = docstring.value
        plan.want(tool.name, "description", docstring, wanted, stated.sites(wanted))
    else:
        plan.want(tool.name, "description", stated, wanted)


def _vote_for_result(plan: EditPlan, tool: Tool, function: Code, is_fastmcp: bool) -> None:
    """A class that is also a result changes only if the design's result has the same change."""
    root = as_object(as_object(tool.definition).get("outputSchema"))
    if not (root and function.node.returns):
        return
    place = TypedPlace(function.at(function.node.returns.annotation))
    fields = as_object(root.get("properties"))
    # The SDKs put a result that is not an object under this key.
    schema = as_object(fields["result"]) if [*fields] == ["result"] else root
    with plan.only_voting():
        SchemaWalk(plan, root, is_fastmcp).value(tool.name, place, schema)
