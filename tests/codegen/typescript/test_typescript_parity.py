"""What a TypeScript project offers its owner, as a Python one does."""

import asyncio

import mcp
import pytest

from tests.codegen.projects import LANGUAGES, built, compile_typescript, export
from tests.codegen.test_project import session
from tests.codegen.test_renames import GONE
from tests.designs import design, tool
from toolstudio.codegen.served_design import tool_contracts
from toolstudio.errors import BadInput
from toolstudio.runtime.mock_responses import mock_response
from toolstudio.services.jobs.conversion import update_steps
from toolstudio.services.toolsets.examples import example

LIFESPAN = """
import { appendFileSync } from "node:fs";
import type { Call } from "./generated/calls.js";
export type Resources = Awaited<ReturnType<typeof start>>;
export type Context = Call<Resources>;
export const start = async () => ({ calls: 0 });
export const stop = async ({ calls }: Resources) => appendFileSync("stopped", `${calls}`);
"""
COUNTING = """
import type { Context } from "../lifespan.js";
export async function handle(_: unknown, context: Context) {
  await context.reportProgress(1, { total: 2, message: "Half" });
  return `${context.clientName} ${++context.resources.calls}`;
}
"""


def test_handlers_share_what_was_started_and_report_progress(tmp_path):
    own = {"lifespan.ts": LIFESPAN, "handlers/get_order.ts": COUNTING}
    server, reported = built(design(tool()), "typescript", tmp_path, own), []

    async def note(*progress):
        reported.append(progress)

    async def two_calls(mode):
        named = mcp.types.Implementation(name="ada", version="1")
        async with mcp.Client(server, mode=mode, client_info=named) as client:
            first = await client.call_tool("get_order", {}, progress_callback=note)
            return [each.content[0].text for each in (first, await client.call_tool("get_order"))]

    for mode in ("auto", "legacy"):
        assert asyncio.run(two_calls(mode)) == ["ada 1", "ada 2"]
    assert reported == [(1, 2, "Half")] * 2
    assert (tmp_path / "stopped").read_text() == "22"


@pytest.mark.parametrize("language", LANGUAGES)
def test_examples_are_answered_as_the_mock_answers_them(tmp_path, language):
    parts = example("parts", "en")
    server, tools = built(parts, language, tmp_path), {t.name: t for t in tool_contracts(parts)}
    server.args.append("--examples")
    calls = [(name, each.arguments) for name in tools for each in tools[name].examples]
    calls.append(("search_parts", {"query": "in no example"}))
    mocked = [mock_response(tools[name], arguments).reply for name, arguments in calls]
    assert [(r.content[0].text, r.is_error) for r in session(server, calls)[1]] == [
        (reply.text, reply.is_error) for reply in mocked
    ]


HANDLER = """import {
  UnknownError,
} from "../generated/errors/get_order.js";
import type { Arguments } from "../generated/types/get_order.js";

// Don't call "get_order" twice.
export function handle(_: Arguments): never {
  throw new UnknownError();
}
"""


def shop(name="get_order", errors=None):
    notes = {"tool": name, "id": "a1", "errors": errors or {"unknown": GONE}}
    return design(tool(name), toolNotes=[notes])


@pytest.fixture
def project(tmp_path):
    export(shop(), "typescript", tmp_path)
    (tmp_path / "handlers/get_order.ts").write_text(HANDLER)
    return tmp_path


def test_a_handler_follows_its_tool_and_its_error_code(project):
    renamed = shop("find_order", {"missing": GONE})
    move, replace = map(
        str, update_steps(renamed, (project / "generated/design.json").read_bytes())
    )
    assert "Rename `handlers/get_order.ts` to `handlers/find_order.ts`" in move
    assert replace == "In `handlers/find_order.ts`, replace `UnknownError` with `MissingError`."
    assert list(map(str, export(renamed, "typescript", project))) == [
        "Moved `handlers/get_order.ts` to `handlers/find_order.ts`.",
        "Replaced `UnknownError` with `MissingError` in `handlers/find_order.ts`.",
    ]
    assert compile_typescript(project).stdout == ""


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (
            "\nconst open = name !== 'get_order';",
            'line 2: replace `"get_order"` with `"find_order"`',
        ),
        ('await import("./handlers/get_order.js")', "with `handlers/find_order.js`"),
        ('export type { Result } from "./generated/types/get_order.js"', "types/find_order.js`"),
    ],
)
def test_other_code_that_names_the_tool_stops_the_export(project, code, advice):
    (project / "shared.ts").write_text(code)
    with pytest.raises(BadInput, match="Nothing was written") as raised:
        export(shop("find_order"), "typescript", project)
    [problem] = raised.value.details
    assert advice in str(problem)
    assert (project / "handlers/get_order.ts").read_text() == HANDLER


def test_an_error_that_is_reached_through_its_module_is_named_with_its_line(project):
    code = 'import * as errors from "../generated/errors/get_order.js";\nnew errors.UnknownError();'
    (project / "handlers/get_order.ts").write_text(code)
    with pytest.raises(BadInput) as raised:
        export(shop(errors={"missing": GONE}), "typescript", project)
    assert "line 2: replace `UnknownError` with `MissingError`" in str(raised.value.details[0])
