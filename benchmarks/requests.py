"""The requests that are timed, and a studio in which each of them has work to do.

`tests/routes.py` must hold a valid request for every route, so a new route is timed without being
listed here. Only those whose work depends on what is sent get a larger request too.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, get_args

import httpx2

from benchmarks.studio import with_a_tenth_edited
from tests.agent import Agent
from tests.routes import ROUTES, A, T
from tests.teamwork import propose, release
from tests.world import World
from toolstudio.bulk.savings.catalog import SAVINGS
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.formats.registry import FORMATS
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.review import releases
from toolstudio.services.toolsets.examples import studio_design
from toolstudio.web import urls

# The values that make one route into several pages.
_VARIANTS = {
    "tab": get_args(urls.EditorTab),
    "topic": get_args(urls.SettingsTopic),
    "subject": get_args(urls.SharedSubject),
}
_LISTING = {
    "author": "Ada",
    "shortDescription": "Many tools.",
    "version": "1.0.0",
    "registryName": "com.example/many",
    "remoteUrl": "https://example.com/mcp",
}
_BULK_EDITS = {
    "renaming every tool": {
        "action": "replace",
        "find": "_",
        "replacement": "-",
        "places": "tool-names",
    },
    "every safe fix": {"action": "fix"},
    "every saving": {"action": "save-tokens", "savings": list(SAVINGS)},
}


@dataclass(frozen=True)
class Request:
    label: str
    method: str
    url: str
    # What else httpx needs, such as `json`.
    content: dict[str, Any] = field(default_factory=dict)
    # What to send first, untimed.
    after: "Request | None" = None
    sender: str = "owner"


def fill(world: World, design: JsonObject) -> None:
    """Adds the design's tools and releases them. Then a tenth are edited and put up for review."""
    owner, toolset = world.owner, world.toolset
    names = [tool["name"] for tool in design["tools"]]
    settings = {"listing": _LISTING, "profiles": {"words": {"tools": names[::2]}}}
    design = {"toolStudio": 1} | design | settings
    merge = _merge_url(toolset)
    owner.send(f"{toolset}/review/withdraw")
    owner.client.post(merge, json=design).raise_for_status()
    assert release(owner, toolset, "1.1.0").is_redirect
    owner.client.post(merge, json=with_a_tenth_edited(design)).raise_for_status()
    propose(owner, toolset, world.cast["reviewer"])
    review = releases.candidate(owner.access(toolset)).status.review
    assert review
    world.values |= {
        "real_tool_id": owner.ids(toolset)[-1],
        "real_name": names[-1],
        "version": "1.1.0",
        "review_id": review.id,
    }


def send(world: World, request: Request) -> httpx2.Response:
    client: httpx2.Client = world.cast[request.sender].client
    if request.after:
        send(world, request.after)
    reply = client.request(
        request.method, request.url, headers={"If-Match": "*"}, **request.content
    )
    # The request may have signed someone in or out.
    client.cookies = world.cookies[request.sender]
    return reply


def of_every_route(world: World, method: str) -> Iterator[Request]:
    """`method` is a pattern. Each request is made when it is due, for the draft as it is then."""
    for route in (route for route in ROUTES if re.match(method, route)):
        variants = {key: values for key, values in _VARIANTS.items() if f"{{{key}:" in route}
        if route == f"GET {A}/export/{{format_name}}":
            variants["format_name"] = tuple(FORMATS)
        for values in product(*variants.values()):
            yield _of_route(world, route, dict(zip(variants, values, strict=True)))


def _of_route(world: World, route: str, variant: dict[str, str]) -> Request:
    expect, (method, path) = ROUTES[route], re.sub(r":\w+", "", route).split()
    for key, value in variant.items():
        path = path.replace(f"{{{key}}}", value)
    values = world.values | {
        "secret": world.secrets.get(path.split("/")[1]),
        "draft_version": world.owner.draft_version(world.toolset),
    }
    if route == f"POST {T}/drafts":
        asking = f"{world.toolset}/new-draft?task=errors&tool={values['tool_id']}"
        values["seen"] = world.owner.hidden_fields(asking)["seen"]
    if method == "GET":
        values |= {"tool_id": values["real_tool_id"], "name": values["real_name"]}
    if path.startswith("/manual"):
        values["name"] = "tutorial"
    form = {key: value.format(**values) for key, value in expect.form.items()}
    return Request(
        f"`{method} {path.replace(T, '/…')}`",
        method,
        path.format(**values),
        {"json": expect.json, "params" if method == "GET" else "data": form or None},
        Request("", "POST", world.toolset + expect.after) if expect.after else None,
        "owner" if method == "GET" else expect.least,
    )


def of_every_mcp_tool(world: World) -> Iterator[Request]:
    name = world.values["real_name"]
    arguments = {
        "toolset_id": world.values["toolset_id"],
        "tool": name,
        "version": Agent(world.owner, world.toolset).version(name),
        "changes": [{"pointer": "/definition/title", "text": "Changed"}],
        "query": "list the files",
        "name": "added",
        "description": "Adds.",
        "reason": "Clearer.",
        "body": "Hm.",
        "target": "mcp",
    }
    for tool in studio_design().tools:
        taken = tool.definition["inputSchema"]["properties"]
        sent = {key: value for key, value in arguments.items() if key in taken}
        call = _rpc("tools/call", name=tool.name, arguments=sent)
        yield Request(f"MCP: `{tool.name}`", "POST", "/mcp", call)


def on_every_tool(world: World, design: JsonObject) -> Iterator[Request]:
    toolset, text = world.toolset, json.dumps(design)
    yield Request("Import: preview", "POST", "/import", {"data": {"text": text}})
    yield Request("Import: API", "POST", "/api/toolsets", {"content": text})
    mock = f"{toolset.replace('toolsets', 'mock')}/mcp"
    yield Request("Mock: list the tools", "POST", mock, _rpc("tools/list"))
    steps = {"preview": "/bulk/preview", "figures": "/bulk/impact", "apply": "/bulk"}
    argument, position = _commonest_argument(design)
    link = {"action": "argument", "name": argument, "texts.description": "Shared."}
    edits = _BULK_EDITS | {"linking the commonest argument": link}
    for (edit, form), (step, path) in product(edits.items(), steps.items()):
        yield Request(f"Bulk edit, {edit}: {step}", "POST", toolset + path, {"data": form})
    pointer = f"{INPUT_SCHEMA}/properties/{argument}/description"
    typed = {"action": "set", "pointer": pointer, "text": "Typed.", "base": '"Shared."'}
    yield Request(
        "Editor: save that argument's linked text",
        "POST",
        # The world's own tool comes before the design's.
        world.owner.editor(toolset, "input", position + 1),
        {"json": {"command": typed}},
        after=Request("", "POST", f"{toolset}/bulk", {"data": link}),
    )
    changed = json.dumps([tool | {"title": "Changed in the file"} for tool in design["tools"]])
    merging = "Merging a change to every tool"
    yield Request(f"{merging}: preview", "POST", f"{toolset}/import", {"data": {"text": changed}})
    yield Request(f"{merging}: API", "POST", _merge_url(toolset), {"content": changed})


def _commonest_argument(design: JsonObject) -> tuple[str, int]:
    """Returns its name, and the position of the first tool that has it."""
    fields = [tool["inputSchema"].get("properties", {}) for tool in design["tools"]]
    [(name, _)] = Counter(name for each in fields for name in each).most_common(1)
    return name, next(at for at, each in enumerate(fields) if name in each)


def _merge_url(toolset: str) -> str:
    return f"/api{toolset}/imports?prefer=file"


def _rpc(method: str, **params: object) -> dict[str, Any]:
    return {"json": {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}}
