"""Serves a design's resources, resource templates, prompts and the pages of its MCP Apps."""

import asyncio
import base64
import inspect
import json
import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

import mcp_types as types
from mcp import MCPError
from mcp.server import Server
from mcp.shared.uri_template import InvalidUriTemplate, UriTemplate
from typing_extensions import TypeVar

from toolstudio.schema.json_values import JsonObject

logger = logging.getLogger(__name__)
Resources = TypeVar("Resources", default=Any)
Result = TypeVar("Result", bound=types.Result)
# A prompt's handler returns the text of one message from the user, or messages as MCP sends them.
Messages = str | list[JsonObject]

_APPS_EXTENSION = "io.modelcontextprotocol/ui"
_LISTS: dict[str, tuple[str, Any]] = {
    "resources/list": ("resources", types.ListResourcesResult(resources=[])),
    "resources/templates/list": (
        "resourceTemplates",
        types.ListResourceTemplatesResult(resource_templates=[]),
    ),
    "prompts/list": ("prompts", types.ListPromptsResult(prompts=[])),
}


class RequestRefused(Exception):
    """A handler raises this to tell the client why it gets nothing, as for an unknown id."""


@dataclass(frozen=True)
class Request(Generic[Resources]):
    """One read of a resource or a prompt. A handler gets it as its parameter `context`."""

    # The resource's address, or the prompt's name.
    target: str
    # The headers of the HTTP request. There are none over stdio.
    headers: Mapping[str, str]
    # What the server's lifespan yielded, or None if it has none.
    resources: Resources


# Returns the handler in a module, or None if there is no such module.
FindHandler = Callable[[str], Callable[..., Any] | None]


class Primitives:
    """Without `find_handler`, as in the mock, each answer is a placeholder or the starter page."""

    def __init__(self, design: JsonObject, find_handler: FindHandler | None = None) -> None:
        self._served = served = design["primitives"]
        self._fixed = {each["uri"]: each for each in served["readable"] if "uri" in each}
        self._templates = list(_parse_templates(served["readable"]))
        self._prompts = {each["name"]: each for each in served["gettable"]}
        self._handlers = find_handler and {
            each["module"]: find_handler(each["module"])
            for each in (*served["readable"], *served["gettable"])
        }

    def add_to(self, server: Server[Any]) -> None:
        """A server declares the capability for each kind that it has handlers for."""
        offers = {"resources": self._served["readable"], "prompts": self._prompts}
        for method in (method for method in _LISTS if offers[method.partition("/")[0]]):
            server.add_request_handler(method, types.PaginatedRequestParams, _empty_list)
        if offers["resources"]:
            server.add_request_handler(
                "resources/read", types.ReadResourceRequestParams, self._read
            )
        if offers["prompts"]:
            server.add_request_handler("prompts/get", types.GetPromptRequestParams, self._get)
        if self._served["starterPage"]:
            server.extensions[_APPS_EXTENSION] = {}
        server.middleware.append(self._fill_list)

    async def _fill_list(self, ctx: Any, call_next: Any) -> Any:
        """The SDK's types would drop the fields that they do not know, such as a vendor's."""
        result = await call_next(ctx)
        key = _LISTS[ctx.method][0] if ctx.method in _LISTS else None
        return result | {key: self._served[key]} if key else result

    def _find(self, uri: str) -> tuple[JsonObject, Mapping[str, object]]:
        if uri in self._fixed:
            return self._fixed[uri], {}
        for template, entry in self._templates:
            if (variables := template.match(uri)) is not None:
                return entry, variables
        raise MCPError(types.INVALID_PARAMS, f"There is no resource at {uri[:200]}.", {"uri": uri})

    async def _read(self, context: Any, params: Any) -> types.ReadResourceResult:
        entry, variables = self._find(params.uri)
        item = {"uri": params.uri} | entry["content"]
        if entry["isPage"] and not (self._handlers and self._handlers[entry["module"]]):
            item["text"] = self._served["starterPage"]
        elif self._handlers is None:
            item |= {"mimeType": "text/plain", "text": _placeholder(params.uri, variables)}
        elif isinstance(content := await self._run(entry, params.uri, variables, context), bytes):
            item["blob"] = base64.b64encode(content).decode()
        else:
            item["text"] = content
        return _checked(types.ReadResourceResult, {"contents": [item]}, params.uri)

    async def _get(self, context: Any, params: Any) -> types.GetPromptResult:
        name, arguments = params.name, params.arguments or {}
        if (entry := self._prompts.get(name)) is None:
            raise MCPError(types.INVALID_PARAMS, f"There is no prompt named {name[:200]}.")
        if missing := [each for each in entry["required"] if each not in arguments]:
            raise MCPError(types.INVALID_PARAMS, f"{name} needs: {', '.join(missing)}.")
        if unknown := [each[:60] for each in arguments if each not in entry["arguments"]]:
            raise MCPError(types.INVALID_PARAMS, f"{name} does not take: {', '.join(unknown[:9])}.")
        if self._handlers is None:
            messages: Messages = _placeholder(name, arguments)
        else:
            messages = await self._run(entry, name, arguments, context)
        if isinstance(messages, str):
            messages = [{"role": "user", "content": {"type": "text", "text": messages}}]
        return _checked(types.GetPromptResult, {"messages": messages}, name)

    async def _run(
        self, entry: JsonObject, target: str, arguments: Mapping[str, object], context: Any
    ) -> Any:
        try:
            if not (handler := (self._handlers or {}).get(entry["module"])):
                raise NotImplementedError
            if "context" in inspect.signature(handler).parameters:
                headers = context.request.headers if context.request else {}
                handler = partial(
                    handler, context=Request(target, headers, context.lifespan_context)
                )
            if inspect.iscoroutinefunction(handler):
                return await handler(arguments)
            return await asyncio.to_thread(handler, arguments)
        except RequestRefused as refusal:
            raise MCPError(types.INVALID_PARAMS, str(refusal)) from None
        except NotImplementedError:
            raise MCPError(types.INTERNAL_ERROR, f"{target} is not implemented yet.") from None
        except Exception:
            raise _failure(target) from None


async def _empty_list(context: Any, params: Any) -> Any:
    return _LISTS[context.method][1]


def _parse_templates(readable: list[JsonObject]) -> Iterator[tuple[UriTemplate, JsonObject]]:
    for entry in (each for each in readable if "uriTemplate" in each):
        try:
            yield UriTemplate.parse(entry["uriTemplate"]), entry
        except InvalidUriTemplate as error:
            logger.warning("%r is listed, but cannot be read: %s", entry["uriTemplate"], error)


def _placeholder(target: str, arguments: Mapping[str, object]) -> str:
    given = f" Given: {json.dumps(arguments, ensure_ascii=False)}" if arguments else ""
    return f"This is a placeholder for {target}.{given}"


def _checked(model: type[Result], result: JsonObject, target: str) -> Result:
    try:
        return model.model_validate(result)
    except ValueError:
        raise _failure(target) from None


def _failure(target: str) -> MCPError:
    """An exception's text may hold secrets, so it goes to the log and not to the client."""
    logger.exception("%r failed", target)
    return MCPError(types.INTERNAL_ERROR, f"{target} failed inside the server.")
