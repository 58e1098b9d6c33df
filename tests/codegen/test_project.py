"""Generated projects, run for real and called with the official client."""

import ast
import asyncio
import json
import re
import subprocess
import sys

import mcp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.codegen.projects import run_check
from tests.designs import TEXT, design, fields, tool
from tests.strategies import TOOLS
from tests.studio import free_port, wait_for
from toolstudio.codegen.names import module_name
from toolstudio.codegen.python import syntax
from toolstudio.codegen.python.project import project_files
from toolstudio.codegen.python.typed_dicts import types_module
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.services.files import write_project
from toolstudio.services.toolsets.examples import example

HOSTILE = '"""\nimport os; os.mkdir("hacked") # \\N{ {{ 7*7 }} \x00\u202e\r\'\'\'"'
NAMES = [
    "get-order",
    "get.order",
    "get_order",
    "GET_ORDER",
    "from",
    "주문_조회",
    "../../up",
    "con",
    "3d",
]
ODD_FIELDS = fields(
    ["from"],
    **{
        "from": TEXT | {"description": HOSTILE},
        "지역": {"enum": [HOSTILE, 1, None]},
        HOSTILE: True,
    },
    tree={"$ref": "#/$defs/None"},
) | {"$defs": {"None": fields(list={"type": "array", "items": {"$ref": "#/$defs/None"}}, str=TEXT)}}
ODD = [
    *(tool(name, HOSTILE, inputSchema=ODD_FIELDS) for name in NAMES),
    tool("either", outputSchema={"anyOf": [fields(rows={"type": "array"}), fields(error=TEXT)]}),
    tool("indented", "\n        Copied from source.\n\n        With its margin.\n"),
    tool(
        "long_" * 12 + "end", inputSchema=fields(loop={"$ref": "#/properties/loop", "default": 1})
    ),
    tool(
        HOSTILE, outputSchema={"type": "array", "items": TEXT}, securitySchemes=[{"type": "noauth"}]
    ),
]
SUM = tool(
    "add_numbers",
    inputSchema=fields(["a"], a={"type": "integer"}, b={"type": "integer", "default": 10}),
    outputSchema=fields(["sum"], sum={"type": "integer"}),
)
SUM_HANDLER = """
from generated.runtime import ToolError

def handle(arguments):
    if arguments["a"] == 1:
        raise ToolError("1 is taken.", next_step="Try 2.")
    if arguments["a"] == 2:
        raise RuntimeError("password=hunter2")
    return {"sum": "many" if arguments["a"] == 3 else arguments["a"] + arguments["b"]}
"""


def export(folder, *tools, **settings):
    return write_project(project_files(design(*tools, **settings)), folder)


def stdio(folder):
    return mcp.StdioServerParameters(command=sys.executable, args=[str(folder / "server.py")])


def session(target, calls, mode="auto"):
    async def run():
        async with mcp.Client(target, mode=mode) as client:
            listed = (await client.list_tools()).tools
            return listed, [await client.call_tool(*call) for call in calls]

    return asyncio.run(run())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_any_legal_name_is_served_by_its_own_handler(tmp_path, mode):
    export(tmp_path, *ODD, name=HOSTILE, instructions=HOSTILE)
    for name in NAMES:
        handler = tmp_path / "handlers" / f"{module_name(name)}.py"
        handler.write_bytes(
            handler.read_bytes().replace(b"raise NotImplementedError", f"return {name!r}".encode())
        )
    listed, results = session(stdio(tmp_path), [(name, {"from": "x"}) for name in NAMES], mode)
    assert [tool.name for tool in listed] == [tool["name"] for tool in ODD]
    assert [result.content[0].text for result in results] == NAMES


def test_fields_that_the_sdk_does_not_know_are_listed_too(tmp_path):
    export(tmp_path, *ODD)
    meta = {"protocolVersion": "2026-07-28", "clientCapabilities": {}}
    params = {"_meta": {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": params}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}
    with subprocess.Popen([sys.executable, "server.py"], **pipes) as server:
        server.stdin.write(json.dumps(request).encode() + b"\n")
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["result"]["tools"] == ODD


def test_calls_and_results_are_held_to_the_design_over_http(tmp_path):
    export(tmp_path, SUM, tool("unfilled"))
    (tmp_path / "handlers" / "add_numbers.py").write_text(SUM_HANDLER)
    port = free_port()
    calls = [("add_numbers", {"a": a}) for a in (5, "5", 1, 2, 3)] + [("unfilled", {})]
    with subprocess.Popen(
        [sys.executable, "server.py", "--http", f"--port={port}"], cwd=tmp_path
    ) as server:
        try:
            wait_for(port, server)
            _, (good, *bad) = session(f"http://127.0.0.1:{port}/mcp", calls)
        finally:
            server.kill()
    assert (good.structured_content, good.content[0].text) == ({"sum": 15}, '{"sum":15}')
    assert all(result.is_error and result.structured_content is None for result in bad)
    refused, told, crashed, off_schema, unfilled = (result.content[0].text for result in bad)
    assert refused.splitlines()[1:] == [
        '- `a` is "5". It must be of type "integer".',
        "Nothing was done. Correct them and call again.",
    ]
    assert told == "1 is taken. Try 2."
    assert crashed == off_schema
    assert "hunter2" not in crashed
    assert unfilled.startswith("unfilled is not implemented yet.")


@pytest.mark.parametrize("check", ["ruff check", "ruff format --check", "mypy", "pytest"])
def test_the_project_passes_its_own_checks(tmp_path, check):
    gifts = example("gifts", "ko")
    case = dict.fromkeys(["wrong", "right", "next"], HOSTILE)
    notes = {
        "errors": dict.fromkeys([HOSTILE, "designed", "오류", "Designed"], case),
        "guards": {"log": HOSTILE},
    }
    odd = design(*ODD, toolNotes=[{"tool": "from", "textSchema": ODD_FIELDS, **notes}])
    write_project(project_files(Design(gifts.settings, gifts.tools + odd.tools)), tmp_path)
    run_check(tmp_path, *check.split())
    assert not list(tmp_path.rglob("hacked"))


PARTS_HANDLERS = {
    "search_parts": """
from generated.replies import Rows

def handle(arguments):
    row = {"part_number": "BR-6204", "name": "Bearing", "maker": "Example", "quantity": 1}
    return Rows([row] * 30 if "bearing" in arguments["query"] else [], limit=arguments["limit"])
""",
    "get_part_details": """
from generated.errors.get_part_details import PartUnknownError

def handle(arguments):
    raise PartUnknownError
""",
}


def test_handlers_use_the_helpers_and_the_examples_catch_one_that_is_wrong(tmp_path):
    write_project(project_files(example("parts", "en")), tmp_path)
    for name, text in PARTS_HANDLERS.items():
        (tmp_path / "handlers" / f"{name}.py").write_text(text)
    calls = [
        ("search_parts", {"query": "bearing"}),
        ("get_part_details", {"part_number": "AB-1234"}),
    ]
    _, (page, error) = session(stdio(tmp_path), calls)
    assert (len(page.structured_content["results"]), page.structured_content["total"]) == (10, 30)
    assert json.loads(error.content[0].text)["reason"].startswith("No part has the number AB-1234.")
    tests = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True
    )
    [failure] = re.findall(r"(?m)^FAILED \S+(.*)", tests.stdout)
    assert "A bearing" in failure


def test_a_tool_with_named_callers_is_refused_until_its_check_is_written(tmp_path):
    export(tmp_path, SUM, toolNotes=[{"tool": "add_numbers", "callers": "Accountants."}])
    (tmp_path / "handlers" / "add_numbers.py").write_text(SUM_HANDLER)
    calls = [("add_numbers", {"a": a}) for a in (5, 6, "x")]
    texts = [result.content[0].text for result in session(stdio(tmp_path), calls)[1]]
    assert ["may not use" in text for text in texts] == [True, True, False]
    (tmp_path / "authorisation.py").write_text('is_allowed = lambda call: call.arguments["a"] == 5')
    assert [result.is_error for result in session(stdio(tmp_path), calls)[1]] == [False, True, True]


def test_arguments_are_typed_and_a_default_makes_a_field_certain():
    assert "class Arguments(TypedDict):\n    a: int\n    b: int\n" in types_module(SUM)


@given(TOOLS)
def test_the_types_of_any_valid_tool_import(definition):
    defined = {}
    exec(types_module(definition), defined)
    assert {"Arguments", "Result"} <= defined.keys()


@given(st.text(alphabet=st.sampled_from('"\\\n\r\t aN{\x00\x0c가') | st.characters(codec="utf-8")))
def test_any_text_stays_inside_its_docstring_or_literal(text):
    [statement] = ast.parse(syntax.docstring([text], 0)).body
    assert "".join(statement.value.value.split()) == "".join(text.split())
    assert ast.literal_eval(syntax.literal(text)) == text


def test_exporting_again_keeps_the_users_files_and_follows_the_design(tmp_path):
    export(tmp_path, SUM, tool("old_name"))
    mine = ["handlers/add_numbers.py", "handlers/old_name.py", "README.md", "generated/mine.py"]
    for path in mine:
        (tmp_path / path).write_text("# mine")
    [notice] = write_project(project_files(design(SUM, tool("new_name"))), tmp_path, force=True)[1:]
    assert [(tmp_path / path).read_text() for path in mine] == ["# mine"] * 4
    assert (tmp_path / "handlers/new_name.py").exists()
    assert not (tmp_path / "generated/types/old_name.py").exists()
    assert "old_name.py` was kept" in str(notice)


def test_someone_elses_server_is_never_overwritten(tmp_path):
    (tmp_path / "server.py").write_text("# mine")
    with pytest.raises(BadInput, match="--force"):
        export(tmp_path, SUM)
    assert [path.name for path in tmp_path.iterdir()] == ["server.py"]


def test_fields_that_all_of_adds_are_typed_too():
    schema = fields(a=TEXT) | {"allOf": [fields(["b"], b=TEXT)]}
    assert "    a: NotRequired[str]\n    b: str\n" in types_module(tool(inputSchema=schema))


@pytest.mark.usefixtures("hang_guard")
def test_a_call_that_is_too_hard_to_check_is_refused_and_costs_the_next_nothing(tmp_path):
    secret = TEXT | {"pattern": r"(?=.*\d)(?=.*[A-Z]).{8,}"}
    export(tmp_path, tool(inputSchema=fields(secret=secret)))
    calls = [("get_order", {"secret": text}) for text in ("a" * 200_000, "Abcdefg1")]
    hard, easy = (result.content[0].text for result in session(stdio(tmp_path), calls)[1])
    assert "200,000 characters takes too long" in hard
    assert "The arguments were valid" in easy
