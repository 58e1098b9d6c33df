"""Will it load? Clients' limits on names, descriptions, hints and the number of tools."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    definition,
    described,
    hinted,
    named,
    taking,
    toolset,
)
from toolstudio.analysis.rubric.rule import Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.rules.description.naming import RENAME, portable_name
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_object, as_text
from toolstudio.schema.shape import types
from toolstudio.schema.walk import Node

_HTTP_TOKEN = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
# This stands in for a name that is not known. Its length is the median of 480 public servers'.
_USUAL_SERVER = "your-mcp-server"
_STATUS_KEYS = ("openai/toolInvocation/invoking", "openai/toolInvocation/invoked")


@rule(
    None,
    Severity.ERROR,
    fix=RENAME,
    message=Message("Use only English letters, digits and `_` in the name (`{pattern}`)."),
    reason=Message("MCP allows dots, but most model APIs refuse them, and all refuse Hangul."),
    bad=named("orders.get"),
    good=named("orders_get"),
)
def name_characters(tool: ToolShape, pattern: str) -> Hits:
    if tool.name and not re.fullmatch(pattern, tool.name):
        yield Hit("/name", pattern=pattern, suggestion=portable_name(tool.name))


@rule(
    None,
    Severity.ERROR,
    spans_tools=True,
    reads=("name",),
    message=Message("`{name}` has {length} characters, and the limit is {most}."),
    reason=Message("Some clients put the server's name in front, which counts toward the limit."),
    bad=named("get_" + "very_" * 12 + "long_name"),
    good=named("get_order"),
)
def name_too_long(catalog: ToolsetContext, limit: tuple[int, str]) -> Hits:
    settings = catalog.settings
    unnamed = settings.default_server_name if settings.name else _USUAL_SERVER
    most, prefix = limit[0], limit[1].format(server=settings.server_name or unnamed)
    room = most - len(prefix)
    for index, tool in enumerate(catalog.tools if catalog.longest_name > room else ()):
        if len(tool.name) > room:
            name = prefix + tool.name
            yield Hit("/name", tool=index, name=name, length=len(name), most=most)


@rule(
    None,
    Severity.ERROR,
    spans_tools=True,
    reads=(),
    message=Message("{count} tools are more than the limit of {most}."),
    reason=Message("The limit covers all of a user's servers together, so stay well below it."),
    bad=named(*(f"get_part_{number}" for number in range(129))),
    good=named("get_part"),
)
def tool_count_over_limit(catalog: ToolsetContext, most: int) -> Hits:
    if len(catalog.tools) > most:
        yield Hit("", count=len(catalog.tools), most=most)


@rule(
    None,
    Severity.WARNING,
    message=Message("The description has {length} characters, and the limit is {most}."),
    reason=Message("The rest is cut off without notice, or the request is refused."),
    bad=described("Shows one purchase. " * 210),
    good=described("Shows one purchase."),
)
def description_over_limit(tool: ToolContext, most: int) -> Hits:
    length = len(as_text(as_object(tool.definition).get("description")))
    if length > most:
        yield Hit("/description", length=length, most=most)


@rule(
    None,
    Severity.HINT,
    message=Message(
        "The description of `{field}` has {length} characters, and the limit is {most}."
    ),
    reason=Message("With some models, the rest is cut off without notice."),
    bad=taking(query=TEXT | {"description": "Words to look for. " * 60}),
    good=taking(query=TEXT | {"description": "Words to look for."}),
)
def field_description_over_limit(tool: ToolShape, most: int) -> Hits:
    for node in tool.input.nodes[1:]:
        if (length := len(as_text(node.schema.get("description")))) > most:
            yield Hit(f"{node.pointer}/description", field=node.label, length=length, most=most)


@rule(
    None,
    Severity.WARNING,
    spans_tools=True,
    reads=(),
    message=Message("The server instructions have {length} characters, and the limit is {most}."),
    reason=Message("The rest is cut off without notice."),
    bad=toolset(definition(), instructions="Prices are in won. " * 220),
    good=toolset(definition(), instructions="Prices are in won."),
)
def instructions_over_limit(catalog: ToolsetContext, most: int) -> Hits:
    if len(catalog.settings.instructions) > most:
        yield Hit("/instructions", length=len(catalog.settings.instructions), most=most)


@rule(
    None,
    Severity.ERROR,
    fix=Fix(Message("Leave the description out"), fix_builders.remove_value),
    message=Message("A description of no characters is refused. Write one, or leave it out."),
    reason=Message("One empty description fails every request."),
    bad=described(""),
    good=described("Shows one purchase."),
)
def description_empty(tool: ToolContext, _: None) -> Hits:
    if as_object(tool.definition).get("description") == "":
        yield Hit("/description")


@rule(
    None,
    Severity.ERROR,
    fix=Fix(Message("Mark it as not destructive"), fix_builders.use_suggestion),
    message=Message("`{hint}` must be stated."),
    reason=Message("A directory submission needs all three hints, even for a read-only tool."),
    bad=hinted("get_order", readOnly=True, openWorld=False),
    good=hinted("get_order", readOnly=True, destructive=False, openWorld=False),
)
def hint_required(tool: ToolShape, _: None) -> Hits:
    for hint in ("readOnlyHint", "destructiveHint", "openWorldHint"):
        if hint not in tool.hints:
            is_implied = hint == "destructiveHint" and tool.hints.get("readOnlyHint") is True
            yield Hit(f"/annotations/{hint}", hint=hint, suggestion=False if is_implied else None)


@rule(
    None,
    Severity.ERROR,
    message=Message("`{key}` may have at most {most} characters."),
    reason=Message("It is shown as a one-line status while the tool runs."),
    bad=toolset(definition(_meta={_STATUS_KEYS[0]: "Looking for your order, " * 3})),
    good=toolset(definition(_meta={_STATUS_KEYS[0]: "Looking for your order"})),
)
def status_text_too_long(tool: ToolContext, most: int) -> Hits:
    meta = as_object(as_object(tool.definition).get("_meta"))
    for key in _STATUS_KEYS:
        if len(as_text(meta.get(key))) > most:
            yield Hit(pointers.child("/_meta", key), key=key, most=most)


def _can_be_a_header(node: Node) -> bool:
    only_fields = all(step.is_field for step in node.lineage() if step.parent)
    kinds = set(types(node.schema)) - {"null"}
    is_plain = bool(kinds) and kinds <= {"string", "integer", "boolean"}
    return node.is_field and only_fields and is_plain


@rule(
    None,
    Severity.ERROR,
    message=Message(
        "`x-mcp-header` needs a unique header name, on a plain string, integer or boolean field."
    ),
    reason=Message("HTTP clients must drop a tool that breaks this, and do so silently."),
    bad=taking(region=TEXT | {"x-mcp-header": "Data Region"}),
    good=taking(region=TEXT | {"x-mcp-header": "Region"}),
)
def header_invalid(tool: ToolShape, _: None) -> Hits:
    used: set[str] = set()
    for node in tool.input.using("x-mcp-header"):
        name = as_text(node.schema["x-mcp-header"]).lower()
        if name in used or not _HTTP_TOKEN.fullmatch(name) or not _can_be_a_header(node):
            yield Hit(f"{node.pointer}/x-mcp-header")
        used.add(name)
