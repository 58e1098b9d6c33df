"""Resources, resource templates and prompts as decorated functions, beside those of the tools."""

from collections.abc import Iterator

from toolstudio.codegen.names import module_name
from toolstudio.codegen.python import syntax
from toolstudio.codegen.served_primitives import ServedPrimitive, served_primitives, starter_page
from toolstudio.design import apps
from toolstudio.design.naming import unused_name
from toolstudio.design.primitives import McpPrompt, Primitive, ResourceTemplate
from toolstudio.design.toolset import Design
from toolstudio.formats.conversion import NO_PLACE
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices

_OPTIONS = {"name": "name", "title": "title", "description": "description", "_meta": "meta"}
_RESOURCE_OPTIONS = _OPTIONS | {"mimeType": "mime_type"}


def write_functions(design: Design, notices: Notices) -> Iterator[str]:
    served = served_primitives(design)
    if any(each.is_page for each in served):
        yield f'STARTER_PAGE = """\\\n{starter_page()}"""'
    taken = {module_name(tool.name) for tool in design.tools}
    for each in served:
        if (parameters := _parameters(each.primitive)) is None:
            message = Message("It was left out, because a function cannot take its variables.")
            notices.add(message, each.primitive.identity)
            continue
        verb = "get" if each.is_prompt else "read"
        taken.add(name := unused_name(f"{verb}_{module_name(each.primitive.name)}", taken))
        lines = [
            *_decorator(each, notices),
            f"async def {name}(",
            *(f"    {parameter}," for parameter in (["*", *parameters] if parameters else [])),
            ") -> str:",
            "    return STARTER_PAGE" if each.is_page else "    raise NotImplementedError",
        ]
        yield "\n".join(lines)


def _decorator(served: ServedPrimitive, notices: Notices) -> list[str]:
    primitive = served.primitive
    stored = ({"mimeType": apps.MIME_TYPE} if served.is_page else {}) | primitive.stored
    options = _OPTIONS if served.is_prompt else _RESOURCE_OPTIONS
    for key in sorted(stored.keys() - {*options, primitive.ID_KEY, "arguments"}):
        notices.add(NO_PLACE.with_values({"key": key}), primitive.identity)
    given = [] if served.is_prompt else [syntax.literal(primitive.identity)]
    given += [f"{options[key]}={syntax.literal(stored[key])}" for key in options if key in stored]
    return [
        f"@mcp.{'prompt' if served.is_prompt else 'resource'}(",
        *(f"    {g}," for g in given),
        ")",
    ]


def _parameters(primitive: Primitive) -> list[str] | None:
    """The framework names each parameter as the client does. None if one cannot be so named."""
    declared: dict[str, str] = {}
    if isinstance(primitive, McpPrompt):
        for each in primitive.arguments:
            kind, default = ("str", "") if each.is_required else ("str | None", " = None")
            about = f"Field(description={syntax.literal(each.description)})"
            declared[each.name] = (
                f"Annotated[{kind}, {about}]" if each.description else kind
            ) + default
    if isinstance(primitive, ResourceTemplate):
        # Imported here, so that commands which only read a file do not wait for the SDK.
        from mcp.shared.uri_template import InvalidUriTemplate, UriTemplate

        try:
            template = UriTemplate.parse(primitive.identity)
        except InvalidUriTemplate:
            return None
        for variable in template.variables:
            kind = "list[str]" if variable.explode else "str"
            is_optional = variable.name in template.query_variable_names
            declared[variable.name] = f"{kind} | None = None" if is_optional else kind
    if not all(syntax.is_attribute(name) and not name.startswith("_") for name in declared):
        return None
    return [f"{name}: {annotation}" for name, annotation in declared.items()]
