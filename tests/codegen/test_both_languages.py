"""One table of calls, which the Python and the TypeScript server must answer in the same words."""

import json

import pytest

from tests.codegen.projects import LANGUAGES, built
from tests.codegen.test_project import session
from tests.designs import DATA, design

TABLE = json.loads((DATA / "served-calls.json").read_text(encoding="utf-8"))

# Each tool has the same handler. It does what its arguments ask, or else returns them.
PYTHON_HANDLER = """
from generated.replies import DesignedError, Rows, ToolError

def handle(arguments):
    if "rows" in arguments:
        return Rows(**arguments)
    if "designed" in arguments:
        error = DesignedError(**arguments.get("values", {}))
        error.code = arguments["designed"]
        raise error
    if "tell" in arguments:
        raise ToolError(arguments["tell"], next_step="Try 2.", retryable=arguments.get("retryable"))
    if "crash" in arguments:
        raise RuntimeError("password=hunter2")
    return arguments.get("result", arguments)
"""
TYPESCRIPT_HANDLER = """
import { DesignedError, Rows, ToolError } from "../generated/replies.js";

export function handle(args: any) {
  if ("rows" in args) return new Rows(args.rows, { ...args, asOf: args.as_of });
  const { designed: code, tell, values, retryable } = args;
  if (code) throw Object.assign(new DesignedError(values), { code });
  if (tell) throw new ToolError(tell, { nextStep: "Try 2.", retryable });
  if ("crash" in args) throw new Error("password=hunter2");
  return args.result ?? args;
}
"""
HANDLERS = {"python": (".py", PYTHON_HANDLER), "typescript": (".ts", TYPESCRIPT_HANDLER)}


def observed(call, result):
    """Returns the result in the form that the table uses for this call."""
    text = result.content[0].text
    if "refused" in call and result.is_error:
        return {"refused": sorted(line.removeprefix("- ") for line in text.splitlines()[1:-1])}
    if result.structured_content is not None:
        assert json.loads(text) == result.structured_content
        return {"structured": result.structured_content}
    key = "error" if result.is_error else "text"
    return {key: text if isinstance(call.get(key, ""), str) else json.loads(text)}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("group", TABLE)
def test_a_server_answers_as_the_table_says(tmp_path, group, language):
    settings, calls = dict(TABLE[group]["design"]), TABLE[group]["calls"]
    tools = settings.pop("tools")
    suffix, handler = HANDLERS[language]
    written = [tool["name"] for tool in tools if tool["name"] != "unwritten"]
    handlers = {f"handlers/{name}{suffix}": handler for name in written}
    server = built(design(*tools, **settings), language, tmp_path, handlers)
    _, results = session(server, [(call["tool"], call["arguments"]) for call in calls])
    assert [
        {"tool": call["tool"], "arguments": call["arguments"]} | observed(call, result)
        for call, result in zip(calls, results, strict=True)
    ] == calls
