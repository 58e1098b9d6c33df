import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.designs import TEXT, design, fields, tool
from tests.strategies import ANYTHING, JSON
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput, BadSyntax, TooLarge
from toolstudio.formats import design_file
from toolstudio.formats.detect import read_bytes, read_text
from toolstudio.formats.line_numbers import LineNumbers
from toolstudio.formats.mcp import manifest
from toolstudio.formats.text_parser import read_value
from toolstudio.schema.json_values import compact

ORDER = tool("get_order", "주문을 조회합니다.")


def definitions(document):
    return [tool.definition for tool in read_text(json.dumps(document)).design.tools]


@pytest.mark.parametrize(
    "document",
    [{"tools": [ORDER]}, [ORDER], ORDER, {"jsonrpc": "2.0", "result": {"tools": [ORDER]}}],
)
def test_tools_are_found_in_their_usual_wrappers(document):
    assert definitions(document) == [ORDER]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_by_windows_reads_the_same(encoding):
    text = json.dumps({"tools": [ORDER]}, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert read_bytes(text.encode(encoding)).design.tools[0].definition == ORDER


def test_a_legacy_encoding_is_refused_rather_than_guessed():
    with pytest.raises(BadInput, match="Line 2 is not UTF-8"):
        read_bytes('[\n{"name": "주문"}]'.encode("cp949"))


def test_a_dump_is_mended_and_all_else_kept():
    schema = fields(a={"default": None})
    dumped = {"name": "a", "title": None, "input_schema": schema, "x": {"y": None}}
    imported = read_text(
        json.dumps([dumped | {"annotations": {"title": None, "readOnlyHint": True}}])
    )
    assert compact(imported.design.tools[0].definition) == compact(
        {
            "name": "a",
            "inputSchema": schema,
            "x": {"y": None},
            "annotations": {"readOnlyHint": True},
        }
    )
    assert str(imported.notices[0]) == "Null members were dropped. (a)"


def test_one_page_of_a_longer_list_says_so():
    [notice] = read_text(json.dumps({"tools": [ORDER], "nextCursor": ""})).notices
    assert "only one page" in str(notice)


def test_invalid_json_gives_line_and_column():
    with pytest.raises(BadSyntax) as fault:
        read_text('{"tools": [\n  {"name": "가" "x": 1}\n]}')
    assert (fault.value.line, fault.value.column) == (2, 16)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ('{"toolStudio": "1", "tools": []}', "must be the number"),
        ('{"paths": {}}', "No tools"),
        ('[{"name": "a", "name": "b"}]', "`name` appears twice"),
        ('[{"a": NaN}]', "`NaN` is not a number"),
        ('[{"a": 1e999}]', "`1e999` is not a number"),
        ('[{"a": "\\ud800"}]', "surrogate"),
        ('[{"\\ud800": 1, "\\ud800": 2}]', r"`\\ud800` appears twice"),
        ('"\\ud800": 1\n"\\ud800": 2', "half of a surrogate pair"),
        ('a: "\\Uffffffff"', "no character at all"),
        ('{"toolStudio": 2, "tools": []}', "Upgrade"),
        ('{"tools": [], "toolNotes": [{"tool": "old", "waivers": []}]}', "notes for `old`"),
    ],
)
def test_what_cannot_be_kept_whole_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(text)


def nested(levels):
    schema = TEXT
    for _ in range(levels - 1):
        schema = fields(a=schema)
    return tool(inputSchema=schema)


@pytest.mark.parametrize(
    ("at_the_limit", "past_it", "limit"),
    [
        ([ORDER] * 2000, [ORDER] * 2001, "2,000 tools"),
        ([nested(32)], [nested(33)], "32 levels"),
        (
            [tool(description="가" * 100_000)],
            [tool(description="가" * 100_001)],
            "100,000 characters",
        ),
    ],
    ids=["tools", "depth", "text"],
)
def test_limits_hold_exactly_and_are_named(at_the_limit, past_it, limit):
    assert definitions(at_the_limit) == at_the_limit
    with pytest.raises(TooLarge, match=limit):
        definitions(past_it)


@given(st.lists(st.tuples(ANYTHING, JSON), max_size=4), JSON)
def test_a_design_file_comes_back_whole_however_wrong_the_draft(tools, extra):
    original = Design(
        ToolsetSettings({"name": "주문", "x-extra": extra}),
        [Tool(definition, ToolNotes({"memo": memo})) for definition, memo in tools],
    )
    text = design_file.write(original)
    assert read_text(text).design == original
    assert design_file.write(read_text(text).design) == text


def test_notes_follow_their_tool_when_a_file_is_reordered_by_hand():
    written = json.loads(
        design_file.write(
            Design(ToolsetSettings(), [Tool(ORDER, ToolNotes({"memo": 1})), Tool(tool("b"))])
        )
    )
    written["tools"].reverse()
    assert [tool.notes.stored for tool in read_text(json.dumps(written)).design.tools] == [
        {},
        {"memo": 1},
    ]


def test_a_manifest_is_a_complete_list_result_with_readable_hangul():
    text = manifest.write(design(ORDER, name="orders"))
    assert json.loads(text) == {
        "tools": [ORDER],
        "resultType": "complete",
        "ttlMs": 0,
        "cacheScope": "private",
    }
    assert "주문" in text


def test_a_manifest_names_everything_in_its_way():
    with pytest.raises(BadInput) as refusal:
        manifest.write(design(ORDER, ORDER, {"name": "bare"}))
    assert list(map(str, refusal.value.details)) == [
        "`bare` at `/inputSchema`: `inputSchema` is missing.",
        "2 tools are named `get_order`.",
    ]


def test_a_pointer_is_placed_on_its_line_or_on_the_nearest_that_exists():
    lines = LineNumbers('{"tools": [\n{"x": ["]", {}]},\n{\n"input_schema": {\n"a/b": 1}}]}')
    assert lines.of(1, "/inputSchema/a~1b") == 5
    assert lines.of(1, "/annotations/readOnlyHint") == 3
    assert lines.of(None, "") == 1


@pytest.mark.filterwarnings("error")
def test_a_yaml_anchor_may_be_defined_again():
    assert read_value("a: &x 1\nb: &x 2\nc: *x")[0] == {"a": 1, "b": 2, "c": 2}
