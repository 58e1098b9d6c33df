"""What the vendors' function formats share: a name, a description and a schema of parameters."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from toolstudio.analysis.rubric.spanning import client_findings
from toolstudio.clients.client import Client, Dialect, Severity
from toolstudio.clients.registry import CLIENTS
from toolstudio.codegen.files import File
from toolstudio.design import naming
from toolstudio.design.naming import unused_name
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.formats import vendor_schema
from toolstudio.formats.conversion import LEFT_OUT, NO_PLACE, RENAMED, Exported
from toolstudio.formats.json_file import write_json
from toolstudio.formats.vendor_schema import NotExpressibleInStrictMode
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import Json, JsonObject, as_text

_COMMON_KEYS = ("name", "description", "inputSchema")
_NOT_STRICT = Message("These are not strict, because {reason}")


def definition(
    function: JsonObject, schema: Json, output: Json, notices: Notices, read: tuple[str, ...]
) -> JsonObject:
    """Converts a vendor's function to an MCP definition. `read` lists the keys of its schemas."""
    name = function.get("name")
    for key, value in function.items():
        if key not in ("name", "description", *read) and value is not None:
            notices.add(LEFT_OUT.with_values({"key": key}), as_text(name))
    if isinstance(schema, dict | None) and "type" not in (schema or {}):
        notices.add(Message("The parameters had no `type`, and are now an object."), as_text(name))
        schema = {"type": "object"} | (schema or {"properties": {}})
    members = {"name": name, "description": function.get("description"), "inputSchema": schema}
    return {k: v for k, v in (members | {"outputSchema": output}).items() if v is not None}


@dataclass(frozen=True)
class AdaptedTool:
    """A tool, adapted to one vendor."""

    original: JsonObject
    # Its name and, if it has one, its description.
    heading: JsonObject
    parameters: JsonObject
    is_strict: bool

    def member(self, key: str, named: str) -> JsonObject:
        return {named: self.original[key]} if key in self.original else {}


@dataclass(frozen=True)
class ModelApi:
    # The client whose limits the export is checked against.
    client: Client
    # Matches a character that a name cannot have.
    not_in_name: str
    dialect: Dialect
    document: Callable[[list[AdaptedTool]], Json]
    # The keys of a definition that this API keeps, beside the name, description and input schema.
    holds: tuple[str, ...] = ()
    strict: Dialect | None = None

    @property
    def longest_name(self) -> int:
        return int(self.client.limit("name-too-long")[0])


def write(vendor: ModelApi, design: Design) -> Exported:
    require_valid(design)
    notices = Notices()
    functions = list(adapt_tools(vendor, design, notices))
    if design.settings.instructions:
        notices.add(Message("Put the server instructions into your system prompt yourself."))
    _report_remaining_findings(vendor.client.id, functions, notices)
    return Exported(
        [File("tools.json", write_json(vendor.document(functions)))], notices.messages()
    )


def portable_names(
    design: Design, not_in_name: str, longest: int, notices: Notices
) -> dict[str, str]:
    """Maps each tool's name to one that the vendor accepts. Names that already fit are kept."""
    names = [tool.name for tool in design.tools]
    fitting = {
        name: name for name in names if len(name) <= longest and not re.search(not_in_name, name)
    }
    taken = set(fitting)
    for name in (name for name in names if name not in fitting):
        plain = name if name.isascii() else "_".join(naming.ascii_words(name)).lower() or "tool"
        preferred = re.sub(not_in_name, "_", plain)[: longest - 5]
        taken.add(new := unused_name(preferred, taken))
        fitting[name] = new
        notices.add(RENAMED, f"{name} → {new}")
    return fitting


def adapt_tools(vendor: ModelApi, design: Design, notices: Notices) -> Iterator[AdaptedTool]:
    """The design must be valid MCP."""
    names = portable_names(design, vendor.not_in_name, vendor.longest_name, notices)
    quota = vendor_schema.StrictQuota(vendor.strict.most) if vendor.strict else None
    for tool in design.tools:
        for key in sorted(tool.definition.keys() - {*_COMMON_KEYS, *vendor.holds}):
            notices.add(NO_PLACE.with_values({"key": key}), tool.name)
        about = tool.definition.get("description")
        heading = {"name": names[tool.name]} | ({"description": about} if about else {})
        schema = tool.definition["inputSchema"]
        if vendor.strict and quota:
            try:
                own = Notices()
                strict = vendor_schema.adapt_schema(schema, vendor.strict, own, tool.name)
                _require_strict(vendor.strict.client, Tool(heading | {"inputSchema": strict}))
                quota.spend(strict)
                notices.extend(own)
                yield AdaptedTool(tool.definition, heading, strict, is_strict=True)
                continue
            except NotExpressibleInStrictMode as why:
                notices.add(_NOT_STRICT.with_values({"reason": why.reason}), tool.name)
        parameters = vendor_schema.adapt_schema(schema, vendor.dialect, notices, tool.name)
        yield AdaptedTool(tool.definition, heading, parameters, is_strict=False)


def _require_strict(client: str, tool: Tool) -> None:
    """Holds a rewritten tool to strict mode's own rules, so that an export never breaks them."""
    for _, finding in client_findings([tool], client):
        if CLIENTS[client].values(finding.rule.id):
            raise NotExpressibleInStrictMode(
                Message("they break one of its limits. {fault}", fault=finding.message)
            )


def _report_remaining_findings(client: str, functions: list[AdaptedTool], notices: Notices) -> None:
    """Adds the errors and warnings that `toolstudio check --client` would find in the export."""
    tools = [Tool(each.heading | {"inputSchema": each.parameters}) for each in functions]
    for position, finding in client_findings(tools, client):
        if finding.severity is not Severity.HINT:
            place = "" if position is None else tools[position].name
            notices.add(Message("Still in the way: {fault}", fault=finding.message), place)
