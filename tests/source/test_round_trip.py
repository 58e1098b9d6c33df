"""After `apply`, the official SDK lists what was designed."""

import json
import runpy

import anyio
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from toolstudio.cli.main import main

SERVER = '''\
"""A server that is written in many styles."""

import typing as t
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Literal, Optional

import pydantic
from annotated_types import Le
from mcp.server.mcpserver import Context, MCPServer
from mcp.types import ToolAnnotations as Hints
from pydantic import BaseModel, PositiveInt, conint

mcp = MCPServer("styles", instructions="Old.")
READS = Hints(read_only_hint=True)
LIMIT = 20
Count = Annotated[int, pydantic.Field(description="How many", le=LIMIT)]
Session = Context[None, None]


class Colour(str, Enum):
    """A colour."""

    RED = "red"


class Named(BaseModel):
    name: str  # Kept as typed.


class Folder(Named):
    """A folder."""

    depth: int = 1
    size: Optional[int] = pydantic.Field(None, alias="bytes")
    children: list["Folder"] = []


@dataclass
class Point:
    x: int
    y: int = 0


@mcp.tool()
def plain(query: str, ctx: Context, limit: int = 10, untyped=1, *, exact: bool = False):
    """One line."""


@mcp.tool("other_name", "A title", "A description", annotations=READS)
async def positional(a: Count, b: Count | None = None, c: Count = pydantic.Field(3)):
    pass


@mcp.tool(
    name="hanging",  # The name.
    annotations={"readOnlyHint": True},  # The hints.
)
def laid_out(first: "int", second: "t.Optional[list[str]]" = None,  # The first two.
             third: Annotated[int, Le(5)] = 1, session: Session = None):
    """Several lines.

    Args:
        first: The first.
    """


def register(server: MCPServer):
    @server.tool(annotations=READS, description=("Two " "pieces."))
    def nested(
        folder: Folder,  # A model.
        point: Point,
        # An enum.
        colour: Colour = Colour.RED,
        mode: Literal["a", "b"] = "a"
    ):
        pass


def added(size: PositiveInt, small: conint(le=3), either: int | str, note: Annotated[str, "x"]):
    "Added by a call."


def called(scores: dict[str, int], schema: Annotated[int, pydantic.Field(ge=1)] | None = None): ...


class Shop:
    def __init__(self):
        mcp.add_tool(self.buy, name="buy_one")

    def buy(self, amount: float = pydantic.Field(..., description="How much")):
        """Buys."""


register(mcp)
mcp.add_tool(added)
mcp.tool()(called)
Shop()
'''


def listed(path):
    tools = anyio.run(runpy.run_path(str(path), run_name="served")["mcp"].list_tools)
    return [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]


def apply(path, tools, *options):
    design = path.with_name("design.json")
    design.write_text(json.dumps({"tools": tools}))
    return CliRunner().invoke(
        main, ["apply", str(design), str(path), *options], catch_exceptions=False
    )


def improve(schema, label):
    for name, field in schema.get("properties", {}).items():
        field["description"] = (
            f"The {name} of {label}, with enough words to pass the end of a line."
        )
        field["examples"] = [name]
    bounds = {"integer": "maximum", "number": "minimum", "string": "maxLength", "array": "maxItems"}
    if schema.get("type") in bounds and "enum" not in schema:
        schema[bounds[schema["type"]]] = 50
    inner = [*schema.get("anyOf", []), schema.get("items"), schema.get("additionalProperties")]
    inner += [each for name, each in schema.get("properties", {}).items() if name != "untyped"]
    for each in [*filter(None, inner), *schema.get("$defs", {}).values()]:
        improve(each, label)


@pytest.fixture
def server(tmp_path):
    path = tmp_path / "server.py"
    path.write_text(SERVER)
    return path


def test_a_design_that_was_not_edited_changes_nothing(server):
    done = apply(server, listed(server))
    assert (done.exit_code, done.output) == (0, "")


def test_every_edit_is_listed_afterwards_and_comments_stay(server):
    tools = listed(server)
    for index, tool in enumerate(tools):
        tool |= {"title": f"Title {index}", "description": 'It\'s "new".\n' * (index % 2) + "한글"}
        tool["annotations"] = tool.get("annotations", {}) | {"openWorldHint": index > 1}
        improve(tool["inputSchema"], tool["name"])
    preview = apply(server, tools)
    assert (preview.exit_code, preview.stderr, server.read_text()) == (1, "", SERVER)
    written = apply(server, tools, "--write")
    assert (written.exit_code, written.stdout) == (0, preview.stdout)
    assert listed(server) == tools
    comments = [line.partition("# ")[2] for line in SERVER.splitlines()]
    assert all(f"# {comment}\n" in server.read_text() for comment in comments if comment)
    again = apply(server, tools)
    assert (again.exit_code, again.output) == (0, "")


TEXTS = """\
# coding: {encoding}
from typing import Annotated
from mcp.server import MCPServer
from pydantic import Field
mcp = MCPServer()
@mcp.tool(title=r'Old')
def f(a: int, b: "int", c: Annotated[int, Field(description='''Old''')]):
    r\"\"\"Old.\"\"\"
"""


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    text=st.lists(st.sampled_from([*"'\"\\\n\r\t\0 {é한\u2028n", '"""', "word " * 9]), min_size=1),
    encoding=st.sampled_from(["utf-8", "latin-1", "cp949"]),
    newline=st.sampled_from(["\n", "\r\n"]),
)
def test_any_text_stays_text(tmp_path_factory, text, encoding, newline):
    path = tmp_path_factory.mktemp("texts") / "server.py"
    path.write_text(TEXTS.format(encoding=encoding), newline=newline)
    tools = listed(path)
    tools[0] |= dict.fromkeys(["title", "description"], "".join(text))
    for field in tools[0]["inputSchema"]["properties"].values():
        field["description"] = "".join(text)
    assert apply(path, tools, "--write").exit_code == 0
    assert listed(path) == tools
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(newline.encode())
