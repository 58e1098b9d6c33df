"""Resources, prompts and pages, served by both generated servers and by the mock."""

import asyncio

import mcp
import pytest

from tests.codegen.projects import LANGUAGES, built, export
from tests.designs import PRIMITIVE_LISTS, design, tool, whole_server
from tests.formats.test_exporting import HOSTILE
from toolstudio.codegen.names import module_name
from toolstudio.services.evaluation import mock

PAGE, FILES = "ui://desk/view.html", "desk://files/{+path}{?lines,sort}"
LISTS = PRIMITIVE_LISTS | {
    "resourceTemplates": [
        *PRIMITIVE_LISTS["resourceTemplates"],
        {"uriTemplate": FILES, "name": "file", "description": HOSTILE},
    ]
}
# Its name is also that of a kind of handler.
APP = tool("resources", _meta={"ui": {"resourceUri": PAGE, "visibility": ["app"]}})
PYTHON_FILES = """\
import json
from generated.primitives import RequestRefused

def handle(arguments, context):
    if arguments["path"] == "gone":
        raise RequestRefused("No such file.")
    if arguments["path"] == "bug":
        raise OSError("hunter2")
    return b"hi" if arguments["path"] == "raw" else " ".join([*arguments.values(), context.target])
"""
TYPESCRIPT_FILES = """\
import { type Request, RequestRefused } from "../../generated/primitives.js";

export function handle(args: Record<string, string>, request: Request) {
  if (args.path === "gone") throw new RequestRefused("No such file.");
  if (args.path === "bug") throw new Error("hunter2");
  if (args.path === "raw") return Buffer.from("hi");
  return [...Object.values(args), request.target].join(" ");
}
"""
FILES_MODULE = f"handlers/_resources/{module_name(f'template {FILES}')}"
OWN_FILES = {
    "python": {
        f"{FILES_MODULE}.py": PYTHON_FILES,
        "handlers/_prompts/triage.py": "async def handle(given):\n    return given['queue']\n",
    },
    "typescript": {
        f"{FILES_MODULE}.ts": TYPESCRIPT_FILES,
        "handlers/_prompts/triage.ts": "export const handle = (a: { queue: string }) => a.queue;\n",
    },
}


async def refusal(request):
    with pytest.raises(mcp.MCPError) as raised:
        await request
    return raised.value.message


async def content(client, uri):
    [item] = (await client.read_resource(uri)).contents
    return item


async def check_what_needs_no_code(client):
    pages = client.list_resources(), client.list_resource_templates(), client.list_prompts()
    for key, page in zip(LISTS, pages, strict=True):
        assert (await page).model_dump(by_alias=True, exclude_none=True)[key] == LISTS[key]
    assert (await client.list_tools()).tools[0].meta == APP["_meta"]
    page = await content(client, PAGE)
    assert (page.mime_type, "ui/initialize" in page.text) == ("text/html;profile=mcp-app", True)
    assert await refusal(client.read_resource("desk://no")) == "There is no resource at desk://no."
    assert await refusal(client.get_prompt("triage")) == "triage needs: queue."
    assert "not take: x" in await refusal(client.get_prompt("triage", {"queue": "a", "x": "b"}))
    assert await refusal(client.get_prompt("no")) == "There is no prompt named no."


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_generated_server_serves_them_through_its_owners_handlers(language, tmp_path):
    source = whole_server(APP, **LISTS)
    server = built(source, language, tmp_path, OWN_FILES[language])

    async def use():
        async with mcp.Client(server) as client:
            await check_what_needs_no_code(client)
            uri = "desk://files/a/%ED%95%9C?sort=up"
            assert (await content(client, uri)).text == f"a/한 up {uri}"
            assert (await content(client, "desk://files/raw")).blob == "aGk="
            assert [
                await refusal(client.read_resource(f"desk://{place}"))
                for place in ("files/gone", "files/bug", "policy")
            ] == [
                "No such file.",
                "desk://files/bug failed inside the server.",
                "desk://policy is not implemented yet.",
            ]
            [message] = (await client.get_prompt("triage", {"queue": "billing"})).messages
            assert (message.role, message.content.text) == ("user", "billing")

    asyncio.run(use())
    assert export(source, language, tmp_path) == []
    [notice] = export(whole_server(APP, **LISTS | {"prompts": []}), language, tmp_path)
    assert "triage" in str(notice)
    for path, text in OWN_FILES[language].items():
        assert (tmp_path / path).read_text() == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_project_of_only_tools_gets_none_of_this(language, tmp_path):
    export(design(tool(), resources=[], prompts=[]), language, tmp_path)
    assert [*tmp_path.rglob("primitives.*"), *tmp_path.rglob("_resources")] == []


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_mock_serves_the_valid_ones_with_placeholders(studio, mode):
    toolset = studio.create(APP, **LISTS | {"resources": [{"uri": 1}, *LISTS["resources"]]})

    async def use():
        async with mcp.Client(mock.server(studio.access(toolset), None), mode=mode) as client:
            await check_what_needs_no_code(client)
            assert '{"ticket_id": "T-1"}' in (await content(client, "desk://tickets/T-1")).text

    asyncio.run(use())
    assert "Some resources or MCP prompts are left out" in studio.read(f"{toolset}/mock")
