import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.designs import TEXT, fields, tool
from toolstudio.analysis.text.words import nfc
from toolstudio.design.prompts import Prompt
from toolstudio.errors import BadInput
from toolstudio.formats.documents import prompt_table
from toolstudio.services.toolsets.commands.json_view import json_base

READER = prompt_table.PromptReader(["get_order", "find_id"])
EXPECTED = [Prompt("주문, 어디 있어?", "get_order", True), Prompt("안녕")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "text",
    [
        'prompt,expected tool,kind\n"주문, 어디 있어?",get_order,direct\n안녕,,negative\n',
        "sep=;\r\nKind;PROMPT;Expected_Tool\r\n"
        "Direct;주문, 어디 있어?;GET_ORDER\r\n;;\r\n;안녕;None",
        "골든 프롬프트\t\t\n\n질문\t도구\t유형\t비고\n"
        "주문, 어디 있어?\tget_order \t직접\t메모\n안녕\t없음",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text, encoding):
    assert READER.file(text.encode(encoding)) == EXPECTED


def read_back(questions, encoding):
    sheet = "question,expected tool\r\n" + "".join(f"{it},get_order\r\n" for it in questions)
    return [prompt.text for prompt in READER.file(sheet.encode(encoding))]


@pytest.mark.parametrize("plain_rows", [0, 3, 300])
@pytest.mark.parametrize(
    ("texts", "encoding"),
    [
        (["€20 or less?"], "utf-8"),
        (["검토"], "cp949"),
        (["CSV로 내려받기"], "cp949"),
        ([f"Show order {number} of 홍길동" for number in range(9)], "cp949"),
        (["Don’t cancel my “café” order", "Is it 20°C in Zürich?"], "cp1252"),
    ],
)
def test_a_few_rows_that_show_the_encoding_are_not_garbled(texts, encoding, plain_rows):
    questions = [f"Where is my order number {number}?" for number in range(plain_rows)] + texts
    assert read_back(questions, encoding) == questions


def test_a_korean_sheet_may_hold_syllables_that_only_windows_has():
    questions = ["내 주문 어디 있어?", "주문 취소 됬어?", "똠양꿍 주문해 줘"]
    assert read_back(questions, "cp949") == questions


def test_a_workbook_is_refused_as_such():
    with pytest.raises(BadInput, match="not a CSV file"):
        READER.file(b"PK\x03\x04\x14\x00[Content_Types].xml")


def test_pasted_lines_may_name_their_tool():
    found = READER.pasted("Hi, you\n\nBye -> find_id\nNo\t-\nSo, well, find_id", "get_order")
    assert found.pop() == Prompt("So, well", "find_id")
    assert found == [Prompt("Hi, you", "get_order"), Prompt("Bye", "find_id"), Prompt("No")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hi,get_order", "headings"),
        ("prompt,tool\nHi", "no cell for the tool"),
        ("prompt,tool\n", "no questions"),
        ("prompt,tool\nHi,gone", "Row 2: No tool is named `gone`"),
        ("prompt,tool\nHi, you,get_order", "more cells"),
        ('prompt,tool\n"Hi,get_order\nBye,find_id', "cannot be read"),
        ("prompt,text,tool\na,b,", "same column"),
        ("prompt,tool,kind\nHi,get_order,negative", "expects no tool"),
        ("prompt,tool,arguments\nHi,get_order,[1]", "JSON object"),
    ],
)
def test_a_sheet_that_is_ambiguous_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput) as refusal:
        READER.file(text.encode())
    assert cause in " ".join(map(str, [refusal.value.message, *refusal.value.details]))


TEXTS = st.text("'=+-@\",;\t\n a한é😀").map(lambda text: nfc(text).strip()).filter(bool)


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_an_export_holds_no_formula_and_imports_again_whole(texts):
    prompts = [Prompt(text, "get_order", True, {"a": text}, ("find_id",)) for text in texts]
    assert READER.file(prompt_table.write(prompts)) == prompts
    first_cell = prompt_table.write(prompts).decode().split("\r\n")[1].removeprefix('"')
    assert first_cell[0] not in "=+-@"


def test_an_import_updates_by_text_and_keeps_unknown_members(studio):
    toolset = studio.create(tool("a"), goldenPrompts=[{"text": "x", "expect": None, "owner": "me"}])
    sheet = {"file": ("p.csv", "질문,도구\nx,a\n새 질문,\n".encode("cp949"))}
    studio.client.post(f"{toolset}/prompts/import", files=sheet).raise_for_status()
    assert studio.design(toolset)["goldenPrompts"] == [
        {"text": "x", "expect": "a", "kind": "indirect", "owner": "me"},
        {"text": "새 질문", "expect": None, "kind": "negative"},
    ]


def test_a_change_finds_its_prompt_after_others_have_moved(studio):
    first, second = ({"text": text, "expect": "a"} for text in "xy")
    toolset = studio.create(tool("a"), goldenPrompts=[first, second])
    studio.act(f"{toolset}/settings", "remove-prompt", prompt=json.dumps(first))
    studio.send(
        f"{toolset}/prompts/change", seen=json.dumps(second), text="z", expect="a", first="a"
    )
    assert (
        studio.act(f"{toolset}/settings", "remove-prompt", prompt=json.dumps(second)).status_code
        == 409
    )
    studio.act(studio.editor(toolset), "name", "/definition/name", text="b", base='"a"')
    [prompt] = studio.design(toolset)["goldenPrompts"]
    assert Prompt.read(prompt) == Prompt("z", "b", False, first=("b",))


def test_a_pasted_line_may_have_quotes_and_a_tight_arrow():
    assert READER.pasted('"Dune" in stock?->get_order', "") == [
        Prompt('"Dune" in stock?', "get_order")
    ]


def test_adding_a_prompt_again_erases_nothing_and_a_change_makes_no_twin(studio):
    full = {"text": "x", "expect": "a", "kind": "direct", "arguments": {"n": 1}, "first": ["b"]}
    toolset = studio.create(tool("a"), tool("b"), goldenPrompts=[full, "y"])
    studio.send(f"{toolset}/prompts/import", lines="x -> a")
    assert studio.post(f"{toolset}/prompts/change", seen='"y"', text="x").status_code == 422
    assert studio.design(toolset)["goldenPrompts"] == [full, "y"]


def test_a_question_is_unassigned_until_someone_gives_it_a_tool_or_says_that_it_has_none(studio):
    toolset = studio.create(tool("a"), goldenPrompts=["released", {"text": "too", "expect": None}])
    studio.send(f"{toolset}/prompts/import", lines="w\nx\ny\nreleased")
    studio.send(f"{toolset}/prompts", text="z", kind="indirect")
    studio.send(f"{toolset}/prompts/import", lines="x -> a\ny -> 도구 없음\nz")
    kinds = [Prompt.read(each).kind for each in studio.design(toolset)["goldenPrompts"]]
    assert kinds == ["negative", "negative", "unassigned", "indirect", "negative", "unassigned"]

    other = studio.create(tool("a"))
    sheet = {"file": ("p.csv", studio.client.get(f"{toolset}/prompts.csv").content)}
    studio.client.post(f"{other}/prompts/import", files=sheet).raise_for_status()
    assert [each["kind"] for each in studio.design(other)["goldenPrompts"]] == kinds


def test_too_many_prompts_are_refused(studio):
    design = {"tools": [], "goldenPrompts": ["a"] * 2_001}
    assert "2,000 questions" in studio.client.post("/api/toolsets", json=design).json()["error"]


def test_prompts_follow_an_arguments_rename_and_a_name_that_was_empty_on_the_way(studio):
    prompt = {"text": "x", "expect": "a", "arguments": {"n": 1}}
    toolset = studio.create(tool("a", inputSchema=fields(n=TEXT)), goldenPrompts=[prompt])
    editor = studio.editor(toolset)
    studio.act(editor, "rename", "/definition/inputSchema/properties/n", text="m")
    for name in ("", "b"):
        [old] = studio.tools(toolset)
        studio.act(
            editor, "json", text=json.dumps(old | {"name": name}), base=json_base(json.dumps(old))
        )
    assert studio.design(toolset)["goldenPrompts"] == [
        prompt | {"expect": "b", "arguments": {"m": 1}}
    ]


def test_importing_some_tools_again_keeps_the_prompts_of_the_others(studio):
    prompts = [{"text": name, "expect": name} for name in "ab"]
    toolset = studio.create(tool("a"), tool("b"), goldenPrompts=prompts)
    text = studio.read(f"{toolset}/export/design/download?tool={studio.ids(toolset)[0]}")
    studio.send(
        f"{toolset}/import/confirm",
        text=text,
        keep=[0],
        draft_version=studio.draft_version(toolset),
    )
    assert studio.design(toolset)["goldenPrompts"] == prompts


@pytest.mark.parametrize(
    ("lines", "expect"),
    [
        ("Where?", "a"),
        ("prompt,expected tool\nWhere?,", "a"),
        ("Where? -> none", None),
        ("prompt,expected tool,kind\nWhere?,,negative", None),
    ],
)
def test_pasting_a_known_prompt_erases_its_tool_only_if_it_says_that_there_is_none(
    studio, lines, expect
):
    stored = {"text": "Where?", "expect": "a", "arguments": {"n": 1}}
    toolset = studio.create(tool("a"), goldenPrompts=[stored])
    studio.send(f"{toolset}/prompts/import", lines=lines)
    [prompt] = studio.design(toolset)["goldenPrompts"]
    assert (prompt["expect"], prompt.get("arguments")) == (expect, expect and {"n": 1})
