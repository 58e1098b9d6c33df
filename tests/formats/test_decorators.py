"""The file of decorated functions runs on the official SDK, and says what it could not keep."""

import asyncio
import sys
from types import ModuleType

import mcp
import pytest

from tests.designs import TEXT, design, fields, tool
from tests.formats.test_exporting import HOSTILE, INTEGER, export

ECHO = "return repr(sorted(locals().values(), key=str))"


@pytest.fixture
def serve(monkeypatch):
    """Runs a design's export. Gives its first tool, the results and the notices."""

    async def use(server, calls):
        async with mcp.Client(server) as client:
            listed = (await client.list_tools()).tools[0]
            return listed, [await client.call_tool(listed.name, call) for call in calls]

    def run(source, *calls):
        text, notices = export("decorators", source)
        monkeypatch.setitem(sys.modules, "tools", module := ModuleType("tools"))
        exec(text.replace("raise NotImplementedError", ECHO), vars(module))
        return *asyncio.run(use(module.mcp, calls)), notices

    return run


def test_the_functions_run_and_hold_calls_to_their_bounds(serve):
    schema = fields(
        ["from"],
        **{"from": TEXT | {"description": HOSTILE}, "지역": {"$ref": "#/$defs/Code"}},
        n=INTEGER | {"maximum": 9, "default": 3},
    ) | {"$defs": {"Code": {"enum": ["a"]}}}
    source = design(tool("get.order", HOSTILE, inputSchema=schema), instructions=HOSTILE)
    listed, (good, bad), notices = serve(source, {"from": "x", "지역": "a"}, {"from": "x", "n": 10})
    assert listed.description == HOSTILE
    assert list(listed.input_schema["properties"]) == ["from", "지역", "n"]
    assert ("[3, 'a', 'x']" in good.content[0].text, bad.is_error) == (True, True)
    assert "An optional argument now takes null" in notices


@pytest.mark.parametrize(
    ("field", "key"),
    [(TEXT | {"pattern": "^[\\w-.]+$"}, "pattern"), (INTEGER | {"minimum": 0.5}, "minimum")],
)
def test_a_rule_that_pydantic_refuses_is_named_and_the_file_still_loads(serve, field, key):
    _, _, notices = serve(design(tool(inputSchema=fields(a=field))))
    assert f"`{key}` was left out" in notices


def test_a_date_arrives_as_a_date(serve):
    schema = fields(["date"], date=TEXT | {"format": "date"})
    calls = {"date": "2027-01-04"}, {"date": "Monday"}
    listed, (good, bad), notices = serve(design(tool("datetime", inputSchema=schema)), *calls)
    assert listed.input_schema["properties"]["date"]["format"] == "date"
    assert ("datetime.date(2027, 1, 4)" in good.content[0].text, bad.is_error) == (True, True)
    assert "`format`" not in notices


def test_a_nested_field_keeps_its_description_and_bounds(serve):
    count = {"anyOf": [INTEGER | {"maximum": 9}, {"type": "null"}], "description": HOSTILE}
    source = design(tool(inputSchema=fields(["line"], line=fields(count=count))))
    listed, results, notices = serve(source, {"line": {"count": 9}}, {"line": {"count": 10}})
    [line] = listed.input_schema["$defs"].values()
    assert line["properties"]["count"]["description"] == HOSTILE
    assert [result.is_error for result in results] == [False, True]
    assert "was left out" not in notices


def test_tools_share_a_type_only_if_it_is_the_same():
    def using(name, choices):
        schema = fields(size={"$ref": "#/$defs/Size"}) | {"$defs": {"Size": {"enum": choices}}}
        return tool(name, inputSchema=schema)

    text, _ = export("decorators", design(using("a", ["S"]), using("b", ["S"]), using("c", ["L"])))
    assert text.count("= TypeAliasType(") == 2


def test_an_argument_whose_null_cannot_be_told_from_its_absence_is_named():
    schema = fields(due={"type": ["string", "null"]})
    _, notices = export("decorators", design(tool("update", inputSchema=schema)))
    assert "as `None`. (update.due)" in notices
