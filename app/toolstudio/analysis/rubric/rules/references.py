"""Names that were left behind by a rename, a move or a removal.

They are certain, and are there so that nothing dangles unseen. Only a text that names a tool which
is gone costs points, as much as if the tool had never existed.
"""

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import TEXT, definition, fields, noted, toolset
from toolstudio.analysis.rubric.fix_builders import remove_value
from toolstudio.analysis.rubric.rule import Axis, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.rules.description.coherence import MISSING_TOOL_WEIGHT
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.design.bindings.gaps import gaps
from toolstudio.design.references import dangling, mentions
from toolstudio.design.tool import finding_pointer
from toolstudio.i18n.message import Message

_BY_CITY = definition(inputSchema=fields(city=TEXT))


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    MISSING_TOOL_WEIGHT,
    spans_tools=True,
    covers_app_tools=True,
    message=Message("This still says `{old}`, which is now called `{new}`."),
    reason=Message("A model that is told to use the old name makes a call that fails."),
    bad=noted(
        definition("find_order", "Call get_order again later."), formerNames=[{"name": "get_order"}]
    ),
    good=noted(
        definition("find_order", "Call find_order again later."),
        formerNames=[{"name": "get_order"}],
    ),
)
def mentions_former_name(catalog: ToolsetContext) -> Hits:
    for mention in catalog.stale_mentions:
        old, new = mention.change.old, mention.change.new
        costs = mention.position is not None and not mention.change.field
        yield Hit(finding_pointer(mention.pointer), costs, mention.position, old=old, new=new)


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    MISSING_TOOL_WEIGHT,
    spans_tools=True,
    message=Message("This mentions `{name}`, which is no longer in this toolset."),
    reason=Message(
        "A model that is sent to a tool that is not there gives up or invents a result."
    ),
    bad=toolset(definition(), instructions="Start with find_user.", removedTools=["find_user"]),
    good=toolset(definition(), instructions="Start with get_order.", removedTools=["find_user"]),
)
def mentions_removed_tool(catalog: ToolsetContext) -> Hits:
    for tool, found in mentions.mentions_of_removed_tools(catalog.settings, catalog.references):
        yield Hit(finding_pointer(found.pointer), tool is not None, tool, name=found.name)


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    spans_tools=True,
    message=Message("A test question expects `{name}`, which does not exist."),
    reason=Message("A question that expects a missing tool or argument can never pass."),
    bad=toolset(_BY_CITY, goldenPrompts=[{"expect": "get_order", "arguments": {"town": "Seoul"}}]),
    good=toolset(_BY_CITY, goldenPrompts=[{"expect": "get_order", "arguments": {"city": "Seoul"}}]),
)
def prompt_names_missing(catalog: ToolsetContext) -> Hits:
    for found in dangling.in_prompts(catalog.settings, catalog.references):
        yield Hit(found.pointer, name=found.name)


@rule(
    Axis.COUNT,
    Severity.HINT,
    spans_tools=True,
    covers_app_tools=True,
    message=Message("A profile names `{name}`, which does not exist."),
    reason=Message("The profile lacks that tool, or cannot be used until that pin is removed."),
    bad=toolset(_BY_CITY, profiles={"orders": {"tools": ["get_order", "find_orders"]}}),
    good=toolset(_BY_CITY, profiles={"orders": {"tools": ["get_order"]}}),
)
def profile_names_missing(catalog: ToolsetContext) -> Hits:
    for found in dangling.in_profiles(catalog.settings, catalog.references):
        yield Hit(found.pointer, name=found.name)


@rule(
    Axis.INPUT,
    Severity.HINT,
    control="{at}/arguments",
    message=Message("This example has `{name}`, which is not a field."),
    reason=Message("The mock and the generated tests would go on using a field that is gone."),
    bad=noted(_BY_CITY, examples={"Usual": {"arguments": {"town": "Seoul"}}}),
    good=noted(_BY_CITY, examples={"Usual": {"arguments": {"city": "Seoul"}}}),
)
def example_names_missing_field(tool: ToolContext) -> Hits:
    for found in dangling.in_examples(tool.tool):
        yield Hit(found.pointer, name=found.name)


@rule(
    Axis.INPUT,
    Severity.HINT,
    fix=Fix(
        Message("Withdraw the waiver"), remove_value, Message("Its reason is removed with it.")
    ),
    message=Message("A waiver is for `{name}`, which no longer exists."),
    reason=Message("It would hide a finding on any later field that takes the same name."),
    bad=noted(_BY_CITY, waivers=[{"pointer": "/inputSchema/properties/town"}]),
    good=noted(_BY_CITY, waivers=[{"pointer": "/inputSchema/properties/city"}]),
)
def waiver_for_missing_field(tool: ToolContext) -> Hits:
    for found in dangling.in_waivers(tool.tool):
        yield Hit(found.pointer, name=found.name)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    covers_app_tools=True,
    message=Message("The binding is incomplete. {gap}"),
    reason=Message("The generated server refuses a call that it cannot turn into a request."),
    bad=noted(_BY_CITY, binding={"method": "GET", "path": "/orders"}),
    good=noted(
        _BY_CITY,
        binding={"method": "GET", "arguments": {"city": {"in": "query", "name": "city"}}},
    ),
)
def binding_incomplete(tool: ToolContext) -> Hits:
    for pointer, gap in gaps(tool.tool):
        yield Hit(pointer, gap=gap)
