"""Tools as other programs save them read as the clean list does."""

import json

import pytest
from mcp_types import Tool

from tests.designs import TEXT, fields, tool
from tests.formats.test_importing import read
from toolstudio.errors import BadInput
from toolstudio.formats.detect import read_text

FIRST = tool(outputSchema=fields(n=TEXT), annotations={"readOnlyHint": True}, _meta={"a": 1})
SECOND = tool("other", "Has \u2028 in it.")


def reply(**result):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "result": result}, ensure_ascii=False)


BOTH = reply(tools=[FIRST, SECOND])


@pytest.mark.parametrize(
    "text",
    [
        f"data: {BOTH}",
        f"HTTP/1.1 200 OK\r\n\r\nevent: message\r\ndata:{BOTH}\r\n\r\n",
        f"[INFO] Started\n{reply(capabilities={'tools': {}})}\n{BOTH}\n{BOTH}\n",
        f"{reply(tools=[FIRST], nextCursor='2')}\n{reply(tools=[SECOND])}",
    ],
)
def test_a_transcript_gives_each_tool_once(text):
    assert read(text) == ([FIRST, SECOND], "")


def test_a_transcript_keeps_the_instructions_of_its_handshake():
    design = read_text(f"{reply(instructions='In won.')}\n{BOTH}").design
    assert design.settings.instructions == "In won."


def test_the_python_sdks_dump_is_read_whole():
    assert read([Tool.model_validate(FIRST).model_dump()])[0] == [FIRST]


def test_a_list_of_arguments_becomes_a_schema():
    listed = [{"name": "a", "type": "string", "desc": "A."}, {"name": "b", "optional": True}]
    [made], notices = read([{"name": "act", "arguments": listed}])
    assert made["inputSchema"] == fields(["a"], a=TEXT | {"description": "A."}, b={})
    assert "`arguments` became" in notices


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"mcpServers": {"a": {"command": "a"}}}', "toolstudio pull"),
        ("from fastmcp import FastMCP\n\nmcp = FastMCP()\n", "toolstudio pull -- python"),
        ('"""Try:\n```\n{"name": "a"}\n```\n"""\nimport mcp\n', "toolstudio pull -- python"),
        ("My server:\n```python\nimport mcp\n```", "toolstudio pull -- python"),
        ('data: {"jsonrpc": "2.0", "error": {"message": "Sign in"}}', "Sign in"),
    ],
)
def test_a_file_with_no_tools_says_what_it_is(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(text)


def test_a_list_with_a_tool_on_each_line_is_no_transcript():
    last = tool("send", inputSchema=fields(jsonrpc=TEXT))
    assert read(f"[\n{json.dumps(FIRST)},\n{json.dumps(last)}\n]")[0] == [FIRST, last]
