"""Copies of a linked argument or error that have got out of step.

They cost no points, since a model reads the same tools whether or not they are linked.
"""

from toolstudio.analysis.rubric.example_builders import definition, fields, text, toolset
from toolstudio.analysis.rubric.fix_builders import place
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.design.edits import Edit
from toolstudio.design.links.edits import reword, set_links
from toolstudio.design.links.strays import Stray
from toolstudio.design.links.uses import use_at
from toolstudio.design.tool import Tool, finding_pointer
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject

_REPLACES_WORDING = Message(
    "Its own texts and bounds are replaced. If it means something else, unlink it instead."
)


def _cities(*descriptions: str, linked: int) -> JsonObject:
    tools = [
        definition(f"get_{subject}", inputSchema=fields(city=text(description)))
        for subject, description in zip(("time", "rain", "wind"), descriptions, strict=True)
    ]
    links = {"/inputSchema/properties/city": "city-1"}
    notes = [{"tool": tool["name"], "links": links} for tool in tools[:linked]]
    return toolset(*tools, toolNotes=notes)


def _hit(stray: Stray) -> Hit:
    use, link = stray.use, stray.link
    usual = {"link": link.id, "kind": link.usual.kind, "wording": link.usual.wording}
    return Hit(finding_pointer(use.pointer), 1, stray.position, name=use.name, **usual)


def _join_link(document: JsonObject, finding: Finding) -> Edit:
    use, values = use_at(Tool.from_document(document), place(finding)), finding.values
    if use is None or use.kind != values["kind"]:
        return []
    return reword(use, values["wording"]) + set_links(use.tool, {use.pointer: values["link"]})


@rule(
    Axis.INPUT,
    Severity.WARNING,
    spans_tools=True,
    covers_app_tools=True,
    control="{at}:rename",
    fix=Fix(Message("Word it like the linked ones"), _join_link, _REPLACES_WORDING),
    message=Message("`{name}` is linked, but differs from the copies in the other tools."),
    reason=Message("An edit of the others no longer reaches the part that differs."),
    bad=_cities("A city.", "A city.", "A town.", linked=3),
    good=_cities("A city.", "A city.", "A city.", linked=3),
)
def linked_copy_differs(catalog: ToolsetContext) -> Hits:
    return map(_hit, catalog.link_index.differing())


@rule(
    Axis.INPUT,
    Severity.HINT,
    spans_tools=True,
    covers_app_tools=True,
    control="{at}:rename",
    fix=Fix(Message("Link it to the others"), _join_link, _REPLACES_WORDING),
    message=Message("`{name}` is linked in other tools, but not in this one."),
    reason=Message("An edit of the others will not reach this copy."),
    bad=_cities("A city.", "A city.", "A city.", linked=2),
    good=_cities("A city.", "A city.", "A city.", linked=3),
)
def copy_not_linked(catalog: ToolsetContext) -> Hits:
    return map(_hit, catalog.link_index.unlinked())
