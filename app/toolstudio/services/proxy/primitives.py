"""Passes on a server's resources and MCP prompts, under the design's texts where it has any."""

from collections.abc import Awaitable, Callable
from typing import Any

import mcp
import mcp_types
from mcp.server import Server

from toolstudio.design.primitives import McpPrompt, Primitive, Resource, ResourceTemplate
from toolstudio.design.settings import ToolsetSettings
from toolstudio.schema.json_values import JsonObject, as_list, as_object

_TEXTS = ("title", "description")


def pass_on_primitives(server: Server[Any], client: mcp.Client, design: ToolsetSettings) -> None:
    def pass_on(method: str, params: Any, ask: Callable[[Any], Awaitable[Any]]) -> None:
        server.add_request_handler(method, params, lambda _, given: ask(given))

    def pass_on_list(kind: type[Primitive], ask: Callable[..., Awaitable[Any]]) -> None:
        async def listed(params: Any) -> Any:
            page = await ask(cursor=params.cursor)
            members = page.model_dump(by_alias=True, exclude_unset=True)
            ours = as_list(design.stored.get(kind.LIST))
            entries = _with_texts(members[kind.LIST], ours, kind.ID_KEY)
            return type(page).model_validate(members | {kind.LIST: entries})

        pass_on(kind.METHOD, mcp_types.PaginatedRequestParams, listed)

    offered = client.server_capabilities
    if offered.resources:
        pass_on_list(Resource, client.list_resources)
        pass_on_list(ResourceTemplate, client.list_resource_templates)
        pass_on(
            "resources/read",
            mcp_types.ReadResourceRequestParams,
            lambda params: client.read_resource(params.uri),
        )
    if offered.prompts:
        pass_on_list(McpPrompt, client.list_prompts)
        pass_on(
            "prompts/get",
            mcp_types.GetPromptRequestParams,
            lambda params: client.get_prompt(params.name, params.arguments),
        )
    if offered.completions:
        pass_on(
            "completion/complete",
            mcp_types.CompleteRequestParams,
            lambda params: client.complete(
                params.ref,
                params.argument.model_dump(),
                params.context and params.context.arguments,
            ),
        )


def _with_texts(theirs: list[JsonObject], ours: list[Any], key: str) -> list[JsonObject]:
    designed = {str(as_object(each).get(key)): as_object(each) for each in ours}

    def reworded(entry: JsonObject) -> JsonObject:
        own = designed.get(entry[key], {})
        changed = {name: own[name] for name in _TEXTS if name in own}
        if arguments := entry.get("arguments"):
            changed["arguments"] = _with_texts(arguments, as_list(own.get("arguments")), "name")
        return entry | changed

    return list(map(reworded, theirs))
