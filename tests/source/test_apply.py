"""What `apply` writes, to the byte, and what it leaves to a person."""

import inspect
from pathlib import Path

import pytest

from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.source.apply import changes_for
from toolstudio.source.matching import match_names
from toolstudio.whole_files import write_files

TYPING = "from typing import Annotated\n\nfrom pydantic import BaseModel, Field\n"
SDK_1 = TYPING + "from mcp.server.fastmcp import FastMCP\nmcp = FastMCP()\n"
SDK_2 = TYPING + "from mcp.server import MCPServer\nmcp = MCPServer()\n"
FASTMCP = TYPING + "from fastmcp import FastMCP\nmcp = FastMCP()\n"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tool(name="f", arguments=None, binding=None, **members):
    """Every argument is a required integer, unless it says otherwise."""
    fields = {key: {"type": "integer"} | each for key, each in (arguments or {}).items()}
    schema = {"type": "object", "properties": fields, "required": [*fields]}
    return Tool({"name": name, "inputSchema": schema} | members, ToolNotes({"binding": binding}))


def applied(files, *tools, **settings):
    """Returns the files' new texts and what was left. A second run must change nothing."""
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())
    design = Design(ToolsetSettings(settings), list(tools))
    changes = changes_for(design, [Path()])
    write_files({change.path: change.after for change in changes.files})
    assert changes_for(design, [Path()]).files == []
    left = [f"{each.place} {each.subject}: {each.message}" for each in changes.leftovers]
    return {name: Path(name).read_bytes().decode() for name in files}, left


def check(head, marked, *tools, left=()):
    """In `marked`, a line that starts with `-` is there before, and one with `+` afterwards."""
    lines = inspect.cleandoc(marked).splitlines()
    before, after = (
        head + "".join(line[2:] + "\n" for line in lines if not line.startswith(sign))
        for sign in "+-"
    )
    files, leftovers = applied({"s.py": before}, *tools)
    assert files["s.py"] == after
    assert len(leftovers) == len(left), leftovers
    assert all(part in whole for part, whole in zip(left, leftovers, strict=True)), leftovers


@pytest.mark.parametrize(
    ("head", "hints", "added"),
    [
        (SDK_1, "ToolAnnotations(readOnlyHint=True)", "from mcp.types import ToolAnnotations\n"),
        (SDK_2, "ToolAnnotations(read_only_hint=True)", "from mcp.types import ToolAnnotations\n"),
        (FASTMCP, '{"readOnlyHint": True}', ""),
    ],
)
def test_new_hints_are_spelt_as_the_library_spells_them(head, hints, added):
    source = head + "@mcp.tool()\ndef f(): ...\n"
    files, left = applied({"s.py": source}, tool(annotations={"readOnlyHint": True}))
    expected = source.replace("tool()", f"tool(annotations={hints})")
    assert (files["s.py"], left) == (expected.replace("mcp = ", f"{added}mcp = "), [])


def test_fastmcp_has_its_texts_changed_where_they_stand():
    check(
        FASTMCP,
        '''
          @mcp.tool
        - def f(a: int, b: Annotated[int, "Old"], c: Annotated[int, "Kept"]):
        -     """Old.
        + def f(
        +     a: int,
        +     b: Annotated[int, "New"],
        +     c: Annotated[int, Field(description="Kept", le=5)],
        + ):
        +     """New.
        +     More.

              Args:
        -         a (int): Old, and
        -             long.
        +         a (int): New.

              Returns:
                  Old.
              """
        ''',
        tool(
            "f",
            {"a": {"description": "New."}, "b": {"description": "New"}}
            | {"c": {"description": "Kept", "maximum": 5}},
            title="F",
            description="New.\nMore.",
        ),
    )


@pytest.mark.parametrize(
    "section", ["Parameters\n    ---\n    a : int\n        {}", ":param a: {}"]
)
def test_other_docstring_styles_are_read_too(section):
    source = FASTMCP + f'@mcp.tool\ndef f(a: int):\n    """Does.\n\n    {section}\n    """\n'
    design = tool("f", {"a": {"description": "New."}}, description="Does.")
    assert applied({"s.py": source.format("Old.")}, design) == ({"s.py": source.format("New.")}, [])


def test_a_text_that_fastmcp_would_cut_short_goes_into_the_decorator():
    check(
        FASTMCP,
        r'''
        - @mcp.tool
        + @mcp.tool(description="Does.\n\nReturns:\n    A row.")
          def f():
              """Old."""
          def g(): ...
        - mcp.add_tool(g)
        + mcp.tool(g, title="Other")
        ''',
        tool(description="Does.\n\nReturns:\n    A row."),
        tool("g", title="Other"),
    )


def test_fastmcp_2_serves_a_whole_docstring_and_is_given_no_annotation_that_stops_it():
    check(
        "from __future__ import annotations\nfrom fastmcp import Context\n" + FASTMCP,
        '''
          @mcp.tool
          def f(a: int, context: Context):
        -     """Old.
        -
        -     Args:
        -         a: Old.
        -     """
        +     """New."""
        ''',
        tool("f", NEW, description="New.", _meta={"_fastmcp": {}}),
        left=["f.a: `description` differs, and cannot be changed safely"],
    )


def test_a_long_text_is_broken_into_lines():
    check(
        SDK_2,
        r"""
        - @mcp.tool()
        + @mcp.tool(
        +     description=(
        +         "Finds the orders of one customer, the newest first, and says for each "
        +         "whether it has been paid.\n"
        +         "It changes nothing."
        +     ),
        + )
          def f(): ...
        """,
        tool(
            description="Finds the orders of one customer, the newest first, and says for each "
            "whether it has been paid.\nIt changes nothing."
        ),
    )


def test_what_the_design_dropped_is_removed_without_its_comment():
    check(
        SDK_2,
        """
          @mcp.tool(
              name="f",
        -     title="Old",  # Why.
        +     # Why.
          )
        - def f(a: Annotated[int, Field(le=5, ge=1)]): ...
        + def f(a: Annotated[int, Field(ge=1)]): ...
        """,
        tool("f", {"a": {"minimum": 1}}),
    )


SHARED = """
Id = Annotated[int, Field(description="Old")]
@mcp.tool()
def f(a: Id): ...
@mcp.tool()
def g(a: Id): ...
"""
NEW, OLD = {"a": {"description": "New"}}, {"a": {"description": "Old"}}


def test_an_alias_changes_when_all_its_users_agree():
    files, left = applied({"s.py": SDK_2 + SHARED}, tool("f", NEW), tool("g", NEW))
    assert (files["s.py"], left) == (SDK_2 + SHARED.replace("Old", "New"), [])


@pytest.mark.parametrize(
    ("second", "other_module"), [(OLD, ""), (NEW, "from s import Id\ndef helper(a: 'Id'): ...\n")]
)
def test_an_alias_stays_when_any_user_does_not_ask_for_the_change(second, other_module):
    sources = {"s.py": SDK_2 + SHARED, "other.py": other_module}
    text = applied(sources, tool("f", NEW), tool("g", second))[0]["s.py"]
    assert 'Id = Annotated[int, Field(description="Old")]' in text
    assert 'def f(a: Annotated[Id, Field(description="New")])' in text


def with_model(name, field, key="inputSchema"):
    model = {"type": "object", "properties": {"x": {"type": "integer"} | field}, "required": ["x"]}
    if key == "outputSchema":
        return tool(name, outputSchema=model)
    return tool(name, {"m": model})


@pytest.mark.parametrize(
    ("other", "designed", "is_changed"),
    [
        ("g(m: M)", with_model("g", {"maximum": 1}), True),
        ("g(m: M)", with_model("g", {}), False),
        ("g() -> M", with_model("g", {}, "outputSchema"), False),
        ("g(m: list[M])", None, False),
    ],
)
def test_a_model_changes_only_when_all_its_users_agree(other, designed, is_changed):
    source = f"{SDK_2}class M(BaseModel):\n    x: int\n"
    source += f"@mcp.tool()\ndef f(m: M): ...\n@mcp.tool()\ndef {other}: ...\n"
    tools = filter(None, [with_model("f", {"maximum": 1}), designed])
    files, left = applied({"s.py": source}, *tools)
    assert ("x: int = Field(le=1)" in files["s.py"]) == is_changed
    assert any("s.py:7 f.m.x: `maximum` is in code that is shared" in e for e in left) != is_changed


def test_a_package_is_followed_across_its_modules():
    sources = {
        "src/shop/__init__.py": "from .app import mcp as server\n",
        "src/shop/app.py": "from fastmcp import FastMCP as App\nmcp = App('x', 'Old')\n",
        "src/shop/texts.py": "FIND = 'Old'\n",
        "src/shop/logic.py": '"""Logic."""\n\nimport os\n\n\ndef find(a: int): ...\n',
        "src/shop/tools.py": "from shop import server, texts\nfrom . import logic\n"
        "server.tool(description=texts.FIND)(logic.find)\n",
        ".venv/copy.py": FASTMCP + "@mcp.tool\ndef find(): ...\n",
    }
    files, left = applied(sources, tool("find", NEW, description="New"), instructions="Hello")
    assert left == []
    assert files == sources | {
        "src/shop/app.py": "from fastmcp import FastMCP as App\nmcp = App('x', 'Hello')\n",
        "src/shop/texts.py": "FIND = 'New'\n",
        "src/shop/logic.py": '"""Logic."""\n\nimport os\nfrom typing import Annotated\n\n'
        "from pydantic import Field\n\n\n"
        'def find(a: Annotated[int, Field(description="New")]): ...\n',
    }


def test_an_import_does_not_take_a_name_that_is_in_use():
    check(
        "",
        """
        - from typing import Any, Literal
        + from typing import Annotated, Any, Literal

          from forms import Field, mcp
        + from pydantic import Field as PydanticField
          @mcp.tool()
        - def f(a: int): ...
        + def f(a: Annotated[int, PydanticField(description="New")]): ...
        """,
        tool("f", NEW),
    )


def test_a_byte_order_mark_and_line_ends_stay():
    source = "\ufeff" + (SDK_2 + "@mcp.tool(\n\tname='f',\n)\ndef f(): ...").replace("\n", "\r\n")
    files, _ = applied({"s.py": source}, tool(title="제목"))
    assert files["s.py"] == source.replace("'f',", "'f',\r\n\ttitle='제목',")


def test_helpers_and_decorators_of_ones_own_are_seen_through():
    check(
        SDK_2 + "from functools import wraps\n",
        """
          def hints(reads):
              return {"readOnlyHint": reads}
          def logged(*args, **kwargs):
              def decorate(function):
                  @wraps(function)
                  def wrapper(*given, **named): ...
                  return mcp.tool(*args, **kwargs)(wrapper)
              return decorate
          def named(name, text=None):
              def decorate(function):
                  return mcp.tool(name=name or function.__name__, description=text)(function)
              return decorate
        - @logged(annotations=hints(False))
        + @logged(annotations=hints(True), title="F")
          def f(): ...
        - @named("g", "Old")
        - def other(a: int): ...
        + @named("g", "New")
        + def other(a: Annotated[int, Field(description="New")]): ...
        """,
        tool("f", title="F", annotations={"readOnlyHint": True}),
        tool("g", NEW, description="New"),
    )


def test_a_loop_and_a_mounted_server_are_read():
    check(
        FASTMCP,
        '''
          def f():
        -     """Old."""
        +     """New."""
          def g(): ...
          for each in [f, g]:
              mcp.tool(each)
          FastMCP().mount(mcp, namespace="shop")
        ''',
        tool("shop_f", description="New."),
        tool("shop_g", title="Its own"),
        left=["shop_g: `title` is in code that is shared"],
    )


def test_the_low_level_servers_literals_are_edited():
    check(
        TYPING + "from mcp import types\n",
        """
          class Input(BaseModel):
        -     a: int
        +     a: int = Field(description="New")
          TOOLS = [
              types.Tool(
                  name="f",
        -         description="Old",
        +         description="New",
                  inputSchema={
                      "type": "object",
        -             "properties": {"a": {"type": "integer"}},
        +             "properties": {"a": {"type": "integer", "maximum": 5}},
                      "required": ["a"],
                  },
        +         annotations=types.ToolAnnotations(readOnlyHint=True),
              ),
              types.Tool(name="g", inputSchema=Input.model_json_schema()),
          ]
        """,
        tool("f", {"a": {"maximum": 5}}, description="New", annotations={"readOnlyHint": True}),
        tool("h", NEW, {"tool": "g"}),
        left=["h: `name` differs, and the code may depend on it"],
    )


def test_a_renamed_tool_gets_its_name_and_a_renamed_argument_its_text():
    binding = {"tool": "f", "names": {"/properties/a": "q"}, "pinned": [{"name": "key"}]}
    check(
        SDK_2,
        """
        - @mcp.tool()
        - def f(q: int, key: str): ...
        + @mcp.tool(name="find")
        + def f(q: Annotated[int, Field(description="New")], key: str): ...
        """,
        tool("find", NEW, binding),
        left=["s.py:7 find.a: The code calls this argument `q`"],
    )


@pytest.mark.parametrize(
    ("old_names", "in_code", "matched"),
    [
        ({"b": "a", "c": "b"}, "ab", {"b": "a", "c": "b"}),
        ({"b": "a", "c": "b"}, "bc", {"b": "b", "c": "c"}),
        ({"a": "b", "b": "a"}, "ab", {}),
        ({"a": "a", "copy": "a"}, "a", {"a": "a"}),
        ({"x": "a", "y": "a"}, "a", {}),
        ({"b": "a"}, "ab", {"b": "a"}),
    ],
)
def test_names_are_matched_only_where_it_is_certain(old_names, in_code, matched):
    assert match_names(old_names, in_code) == matched


@pytest.mark.parametrize(
    ("code", "designed", "left"),
    [
        ("@mcp.tool()\ndef f(): ...", tool("f", NEW), "s.py:7 f.a: The design has this argument"),
        ("@mcp.tool()\ndef f(a): ...", tool(), "s.py:7 f.a: The code has this argument"),
        ("@mcp.tool()\ndef f(a: str): ...", tool("f", {"a": {}}), "`type` differs"),
        ("@mcp.tool()\ndef f(a: int = 1): ...", tool("f", {"a": {}}), "`required` differs"),
        ("@mcp.tool()\ndef f(a: int): ...", tool("f", {"a": {"enum": [1]}}), "`enum` differs"),
        (
            "@mcp.tool()\ndef f(a: str): ...",
            tool("f", {"a": {"type": "string", "pattern": "(?=a)"}}),
            "Pydantic may not take this `pattern`",
        ),
        (
            "@mcp.tool(title=f'In {zone}')\ndef f(): ...",
            tool(title="At"),
            "s.py:6 f: The code computes `title`",
        ),
        ("@mcp.tool(title=f'In {zone}')\ndef f(): ...", tool(title="In UTC"), "computes part of"),
        ("@mcp.tool(**options)\ndef f(): ...", tool(title="F"), "The code computes `title`"),
        ("A = B\nB = A\n@mcp.tool(title=A)\ndef f(): ...", tool(title="F"), "computes `title`"),
        ("@mcp.tool(title=('a'  # Why.\n'b'))\ndef f(): ...", tool(title="F"), "cannot be changed"),
        ("def f(): ...", tool(), "s.py:6 f: No registration"),
        ("@mcp.tool()\ndef f(): ...\nmcp.add_tool(f)", tool(title="F"), "s.py:8 f: More than one"),
        ("@mcp.tool()\ndef g(): ...", tool(), "s.py:6 g: The code has this tool"),
        ("@mcp.tool(\ndef f(): ...", tool(), "s.py : This file is not Python"),
    ],
)
def test_what_cannot_be_done_safely_is_listed_and_left(code, designed, left):
    files, leftovers = applied({"s.py": SDK_2 + code}, designed)
    assert files["s.py"] == SDK_2 + code
    assert any(left in each for each in leftovers), leftovers
