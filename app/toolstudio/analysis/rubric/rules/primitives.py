"""Resources, prompts and MCP Apps. These cost no points, since no model reads them."""

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import definition, toolset
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.design import apps, primitive_edits
from toolstudio.design.edits import Edit
from toolstudio.design.primitive_faults import worded_faults
from toolstudio.design.settings import ToolsetSettings
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_list

_ADDRESS = "ui://shop/order"
_PAGE = {"uri": _ADDRESS, "name": "order", "mimeType": apps.MIME_TYPE}
_WITH_PAGE = definition(_meta={"ui": {"resourceUri": _ADDRESS}})


@rule(
    Axis.DESCRIPTION,
    Severity.ERROR,
    spans_tools=True,
    reads=(),
    waivable=False,
    message=Message("{fault}"),
    reason=Message(
        "A client refuses a whole list of resources or prompts if one is not valid MCP."
    ),
    bad=toolset(definition(), resources=[{"uri": "docs://returns"}]),
    good=toolset(definition(), resources=[{"uri": "docs://returns", "name": "returns"}]),
)
def invalid_resource_or_prompt(catalog: ToolsetContext) -> Hits:
    return [Hit(pointer, fault=message) for pointer, message in worded_faults(catalog.settings)]


def _list_page(settings: JsonObject, finding: Finding) -> Edit:
    return primitive_edits.add_page(ToolsetSettings(settings), finding.values["address"])


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    spans_tools=True,
    covers_app_tools=True,
    fix=Fix(Message("Add the resource"), _list_page, edits_settings=True),
    message=Message("No resource has the address `{address}`."),
    reason=Message(
        "A client reads this address to show the tool's page. A server may serve a page without "
        "listing it, but then nothing shows that the page exists."
    ),
    bad=toolset(_WITH_PAGE),
    good=toolset(_WITH_PAGE, resources=[_PAGE]),
)
def ui_resource_missing(catalog: ToolsetContext) -> Hits:
    addresses = {tool.ui_address for tool in catalog.tools}
    named = [address for address in addresses if address.startswith(apps.SCHEME)]
    missing = {*catalog.settings.unlisted(named)} if named else ()
    for position, tool in enumerate(catalog.tools if missing else ()):
        if tool.ui_address in missing:
            place = apps.ui_pointer(tool.references.tool.definition)
            yield Hit(place, tool=position, address=tool.ui_address)


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    spans_tools=True,
    message=Message("The page `{address}` needs the MIME type `{expected}`."),
    reason=Message("A client shows a resource as an MCP App only if it has this type."),
    bad=toolset(_WITH_PAGE, resources=[_PAGE | {"mimeType": "text/html"}]),
    good=toolset(_WITH_PAGE, resources=[_PAGE]),
    covers_app_tools=True,
)
def ui_resource_wrong_type(catalog: ToolsetContext) -> Hits:
    # A tool that names its page only in ChatGPT's older way goes with that way's own type.
    named = {
        tool.ui_address
        for tool in catalog.tools
        if tool.ui_address
        and apps.ui_pointer(tool.references.tool.definition) != apps.OPENAI_TEMPLATE
    }
    for position, page in enumerate(catalog.settings.resources if named else ()):
        if page.identity in named and page.mime_type.replace(" ", "") != apps.MIME_TYPE:
            place = f"{ToolsetSettings.resources.pointer}/{position}/mimeType"
            yield Hit(place, address=page.identity, expected=apps.MIME_TYPE)


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    covers_app_tools=True,
    message=Message("{fault}"),
    reason=Message("A client cannot show the page, or hides the tool from those who need it."),
    bad=toolset(definition(_meta={"ui": {"resourceUri": "https://shop.example/order"}})),
    good=toolset(_WITH_PAGE),
)
def app_settings_invalid(tool: ToolContext) -> Hits:
    if not apps.has_meta(tool.definition):
        return
    place = apps.ui_pointer(tool.definition)
    is_given = pointers.find(tool.definition, place) is not ABSENT
    if is_given and not apps.ui_address(tool.definition).startswith(apps.SCHEME):
        yield Hit(place, fault=Message("A UI resource's address starts with `ui://`."))
    listed = pointers.find(tool.definition, apps.VISIBILITY)
    is_known = as_list(listed) and all(each in list(apps.Audience) for each in listed)
    if listed is not ABSENT and not is_known:
        yield Hit(apps.VISIBILITY, fault=Message("`visibility` must list `model`, `app` or both."))
