"""The editor's actions on what comes back, through HTTP."""

import contextlib
import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.designs import TEXT, fields, report, tool
from tests.strategies import ANYTHING, JSON, TOOLS
from toolstudio.analysis import response_size
from toolstudio.clients import tokenizer
from toolstudio.design import edits
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses import convention
from toolstudio.design.validity import definition_faults
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import sample_result
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.samples import NoSample
from toolstudio.runtime.served_tool import InvalidResult
from toolstudio.services.toolsets.examples import example
from toolstudio.web.editor.views import TABS

INTEGER = {"type": "integer"}
ROW = fields(["name"], name=TEXT | {"maxLength": 20})
LISTING = fields(
    ["items"], items={"type": "array", "items": ROW, "maxItems": 9}, totalCount=INTEGER
)
QUERY = fields(["query"], query=TEXT, limit=INTEGER | {"maximum": 20})
SEARCH = tool("search_orders", inputSchema=QUERY, outputSchema=LISTING)
FOUND = {"arguments": {"query": "a"}, "result": {"items": [{"name": "A"}], "totalCount": 1}}


def create(studio, definition=SEARCH, settings=None, **notes):
    noted = [{"tool": definition["name"], **notes}]
    return studio.create(definition, toolNotes=noted, **settings or {})


def notes_of(studio, toolset):
    return studio.design(toolset)["toolNotes"][0]


def rules_of(studio, toolset):
    return {each["rule"] for each in studio.client.get(f"/api{toolset}/report").json()["findings"]}


def test_a_korean_convention_is_adopted_applied_renamed_and_undone(studio):
    toolset = create(studio, examples={"One": FOUND})
    page, editor = f"{toolset}/responses", studio.editor(toolset, "output")
    studio.act(page, "adopt", language="ko")
    assert "`더_있음`" in studio.design(toolset)["instructions"]
    assert "convention-not-followed" in rules_of(studio, toolset)
    studio.act(editor, "convention")
    applied = studio.design(toolset)
    assert list(applied["tools"][0]["outputSchema"]["properties"]) == [
        "결과",
        "전체_건수",
        "더_있음",
        "안내",
    ]
    assert notes_of(studio, toolset)["examples"]["One"]["result"] == {
        "결과": [{"name": "A"}],
        "전체_건수": 1,
        "더_있음": False,
        "안내": "",
    }
    undo = studio.act(page, "rename-role", "/responses/results", text="목록").json()["undo"]
    assert "결과" not in json.dumps(studio.design(toolset), ensure_ascii=False)
    assert not [
        rule for rule in rules_of(studio, toolset) if re.match("convention|example-r", rule)
    ]
    assert studio.act(page, "rename-role", "/responses/total", text="목록").status_code == 422
    studio.act(page, "undo", steps=[undo])
    assert studio.design(toolset) == applied


@given(TOOLS, st.booleans())
def test_applying_the_convention_keeps_a_tool_valid_and_its_example_fitting(definition, is_listing):
    names, notes = Convention(), {}
    with contextlib.suppress(NoSample, InvalidResult):
        notes = {
            "examples": {
                "a": {"result": sample_result(Contract(definition, ToolNotes(), None, False))}
            }
        }
    document = {"definition": definition, "notes": notes}
    after, _ = edits.apply(document, convention.apply_to_tool(document, names, is_listing, str))
    assert definition_faults(after["definition"]) == []
    assert convention.apply_to_tool(after, names, is_listing, str) == []
    applied = Contract(after["definition"], ToolNotes(after["notes"]), names, False)
    hints = definition.get("annotations", {})
    assert convention.missing_roles(applied.schema, hints, names) == []
    for each in applied.examples:
        applied.succeed(each.result)


@pytest.mark.parametrize(
    ("output", "result", "expected"),
    [
        (
            fields(items={"type": "array"}, warnings={"type": "array"}, total_count=INTEGER),
            {"items": ["a"], "total_count": 500},
            {"results": ["a"], "total": 500, "has_more": True},
        ),
        (None, "Seoul: sunny", {"results": "Seoul: sunny", "guidance": ""}),
    ],
)
def test_an_example_means_the_same_under_the_convention(studio, output, result, expected):
    definition = tool("search_orders") | ({"outputSchema": output} if output else {})
    toolset = create(studio, definition, {"responses": {}}, examples={"A": {"result": result}})
    studio.act(studio.editor(toolset, "output"), "convention")
    assert notes_of(studio, toolset)["examples"]["A"]["result"].items() >= expected.items()
    assert "example-result-invalid" not in rules_of(studio, toolset)


def test_the_upstreams_own_total_is_found_and_kept(studio):
    toolset = create(studio)
    response = {"body": {"numOfRows": 10, "totalCount": "1342", "items": [{"name": "A"}] * 10}}
    url = f"{toolset}/shapes/{studio.ids(toolset)[0]}/fields"
    page = studio.send(url, response=json.dumps(response), **{"keep/name": "on"}).text
    assert 'value="body.totalCount" selected' in page
    assert 'name="keep/name" checked' in " ".join(page.split())
    shape(studio, toolset, response, total="body.totalCount", **{"keep/name": "on"})
    [example] = notes_of(studio, toolset)["examples"].values()
    assert (example["result"]["total"], example["result"]["has_more"]) == (1342, True)


@pytest.mark.parametrize("odd", [{"description": None}, {"examples": {"x": 1}}, {"properties": 1}])
def test_a_half_written_argument_can_be_tried(studio, odd):
    toolset = create(studio, tool(inputSchema=fields(["a"], a=TEXT | odd)))
    assert "`a` is missing" in tried(studio, toolset, raw="{}")


def shape(studio, toolset, response, **form):
    url = f"{toolset}/shapes/{studio.ids(toolset)[0]}/preview?applies=1"
    page = studio.send(url, response=json.dumps(response), keeps_example="on", **form).text
    steps = html.unescape(re.search('data-steps="([^"]+)"', page)[1])
    studio.act(studio.editor(toolset), "apply", steps=[steps]).raise_for_status()
    return re.findall(r"([\d,]+) → <strong>([\d,]+)", page)


def test_thirty_four_attributes_become_five(studio):
    toolset = create(studio)
    rows = [
        {f"a{k}": f"value {n}" for k in range(31)} | {"on": "2026-01-02", "geo": {"x": n + 0.5}}
        for n in range(40)
    ]
    rows[3] |= {"a0": None, "rare": 1}
    ticked = {f"keep/{key}": "on" for key in ("a0", "a1", "on", "geo/x", "rare")}
    response = {"header": {"code": "00"}, "body": {"items": rows}}
    form = {"cap": 3, "questions": "Where?\r\n\r\nWhen?", "name/a1": "이름", **ticked}
    counts, kept, (before, after) = shape(studio, toolset, response, **form)
    assert (counts, kept) == (("34", "5"), ("40", "3"))
    assert int(before.replace(",", "")) > 30 * int(after)
    results = studio.tools(toolset)[0]["outputSchema"]["properties"]["results"]
    assert results["maxItems"] == 3
    assert results["items"]["required"] == ["a0", "이름", "on", "geo_x"]
    assert results["items"]["properties"] == {
        "a0": {"type": ["null", "string"]},
        "이름": TEXT,
        "on": TEXT | {"format": "date"},
        "geo_x": {"type": "number"},
        "rare": INTEGER,
    }
    notes = notes_of(studio, toolset)
    result = notes["examples"]["From a real response"]["result"]
    assert (notes["questions"], result["total"], result["has_more"]) == (
        ["Where?", "When?"],
        40,
        True,
    )
    assert "example-result-invalid" not in rules_of(studio, toolset)


def test_one_record_is_shaped_too(studio):
    toolset = create(studio, examples={"One": FOUND})
    record = {"title": "A long title of one order", "secret": "x", "tags": [{"a": 1}]}
    shape(studio, toolset, record, **{"keep/title": "on"})
    result = {"results": {"title": record["title"]}, "guidance": ""}
    assert notes_of(studio, toolset)["examples"] == {"One": FOUND | {"result": result}}


def test_a_table_takes_the_schema_off_the_list_and_keeps_it_editable(studio):
    toolset = create(studio, examples={"One": FOUND})
    editor = studio.editor(toolset, "output")
    studio.act(editor, "format", value="text")
    assert "outputSchema" not in studio.tools(toolset)[0]
    studio.act(
        editor, "rename", "/notes/textSchema/properties/items/items/properties/name", text="title"
    )
    page = studio.read(editor)
    assert "items:\ntitle\nA" in page
    assert "ChatGPT: both, so it pays twice" in page
    assert "output-undesigned" not in rules_of(studio, toolset)
    studio.act(editor, "format", value="json")
    renamed = json.loads(json.dumps(LISTING).replace('"name"', '"title"'))
    assert studio.tools(toolset)[0]["outputSchema"] == renamed


def test_examples_and_errors_follow_the_renaming_of_an_argument_and_of_a_code(studio):
    failing = {"arguments": {"query": "b"}, "outcome": "failing", "error": "busy"}
    toolset = create(studio, errors={"busy": {"wrong": "No {query}."}}, examples={"B": failing})
    editor = studio.editor(toolset, "errors")
    studio.act(editor, "rename", "/definition/inputSchema/properties/query", text="words")
    studio.act(editor, "rename", "/notes/errors/busy", text="unknown")
    notes = notes_of(studio, toolset)
    assert notes["examples"]["B"] == failing | {"arguments": {"words": "b"}, "error": "unknown"}
    assert notes["errors"] == {"unknown": {"wrong": "No {words}."}}
    assert "No b." in studio.read(editor)


def test_hints_follow_the_effect_and_a_write_is_not_left_safe_to_repeat(studio):
    toolset = create(studio, tool("pay_order"), examples={"A": {"arguments": {}}})
    editor = studio.editor(toolset, "effects")

    def hints():
        return list(studio.tools(toolset)[0]["annotations"].values())

    studio.act(editor, "effect", value="reads")
    assert hints() == [True, False, True]
    studio.act(editor, "effect", value="hard_to_undo")
    assert hints() == [False, True, False]
    assert {"guard-missing", "write-not-repeatable"} <= rules_of(studio, toolset)
    studio.act(editor, "request-key")
    studio.act(editor, "dry-run")
    assert hints() == [False, True, True]
    assert rules_of(studio, toolset).isdisjoint(
        {"guard-missing", "write-not-repeatable", "example-refused"}
    )


@pytest.mark.parametrize(
    ("description", "interface", "is_korean"),
    [
        ("Pays an order.", "ko", False),
        ("Pays an order through Kakao Pay (카카오페이).", "en", False),
        ("Stripe API로 `order_id` 주문을 결제합니다.", "en", True),
        ("", "ko", True),
    ],
)
def test_texts_for_the_model_follow_the_tools_language(studio, description, interface, is_korean):
    studio.client.headers["Accept-Language"] = interface
    toolset = create(studio, tool("pay_order") | {"description": description})
    studio.act(f"{toolset}/responses", "adopt", language="en")
    for action in ("request-key", "dry-run", "convention"):
        studio.act(studio.editor(toolset, "effects"), action)
    [edited], instructions = studio.tools(toolset), studio.design(toolset)["instructions"]
    arguments = edited["inputSchema"]["properties"]
    written = [arguments["request_key"], arguments["dry_run"], edited["outputSchema"], instructions]
    assert [bool(re.search("[가-힣]", str(each))) for each in written] == [is_korean] * 4


def test_a_tool_without_a_description_follows_the_others_language(studio):
    studio.client.headers["Accept-Language"] = "ko"
    blank, other = tool("pay_order") | {"description": ""}, tool() | {"description": "Finds it."}
    toolset = studio.create(blank, other)
    studio.act(studio.editor(toolset, "effects"), "dry-run")
    assert studio.tools(toolset)[0]["inputSchema"]["properties"]["dry_run"]["description"].isascii()


def tried(studio, toolset, edited="raw", **form):
    url = f"{toolset}/trials/{studio.ids(toolset)[0]}?edited={edited}"
    return html.unescape(studio.send(url, **form).text)


def test_the_form_and_the_json_are_one_call(studio):
    schema = fields(to=fields(city=TEXT), count=INTEGER, tags={"type": "array", "items": TEXT})
    toolset = create(studio, tool(inputSchema=schema))
    typed = {"/to/city": "3", "/count": '"3"', "/tags": "a\r\nb"}
    page = tried(studio, toolset, "form", raw='{"unknown": 1, "count": 2}', **typed)
    sent = json.loads(re.search(r"(?s)<textarea id=\"raw\"[^>]*>(.*?)</textarea>", page)[1])
    assert sent == {"unknown": 1, "count": "3", "to": {"city": "3"}, "tags": ["a", "b"]}
    assert '`count` is "3". It must be of type "integer".' in page
    studio.act(f"{toolset}/responses", "set", "/coercion", codec="json", text="true")
    assert "Accepted</span>" in tried(studio, toolset, raw=json.dumps(sent))
    assert "line 1" in tried(studio, toolset, raw="{")


def test_boundary_cases_are_suggested_saved_and_checked_on_the_next_edit(studio):
    toolset = create(studio)
    editor = studio.editor(toolset, "try")
    assert "<code>query</code> is blank" in studio.read(editor)
    for _ in range(2):
        studio.act(editor, "save-refusals")
    saved = {
        name: each["arguments"].get("limit")
        for name, each in notes_of(studio, toolset)["examples"].items()
    }
    assert saved == {
        "query is missing": None,
        "limit is a number in quotes": "3",
        "limit is in words": "a few",
        "limit is one past its maximum": 21,
    }
    maximum = "/definition/inputSchema/properties/limit/maximum"
    reply = studio.act(editor, "set", maximum, codec="json", text="50", base="20").json()
    assert "should be refused, but is accepted" in reply["html"]


def test_the_budget_page_gives_the_two_figures_of_the_worked_example(studio):
    toolset = create(studio)
    page = f"{toolset}/budget"

    def ceiling(name, text, base=""):
        reply = studio.act(page, "set", f"/budget/{name}", codec="count", text=text, base=base)
        return re.search('id="ceiling">([^<]+)', reply.json()["html"])[1]

    assert ceiling("catalog", "3,000") == "22,125"
    assert ceiling("history", "150k") == "5,875"
    assert ceiling("calls", "0") == "5,875"
    assert "not a usable whole number" in studio.read(page)
    assert "▲ over" not in studio.read(page)
    ceiling("history", "196,900", "150000")
    assert "▲ over" in studio.read(page)


@pytest.mark.parametrize(
    ("schema", "pointer"),
    [
        (fields(a={"type": "array", "items": INTEGER}), "/properties/a"),
        (fields(a=fields(b=TEXT)), "/properties/a/properties/b"),
        (fields(a={"type": "object"}), "/properties/a"),
        (fields(a={"type": "array", "maxItems": 2, "items": {"$ref": "#"}}), ""),
    ],
)
def test_a_response_without_a_bound_names_the_place(schema, pointer):
    size = response_size.largest(schema, is_text=False, is_english=True)
    assert (size.tokens, size.unbounded.pointer) == (None, pointer)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_largest_size_is_near_that_of_a_full_response(language):
    prose = " ".join(each.definition["description"] for each in example("gifts", language).tools)
    row = fields(id=INTEGER, text=TEXT | {"maxLength": 200})
    schema = fields(results={"type": "array", "items": row, "maxItems": 10})
    full = {"results": [{"id": 10_000 + n, "text": prose[n * 30 :][:200]} for n in range(10)]}
    real = tokenizer.count(json.dumps(full, ensure_ascii=False, separators=(",", ":")))
    assert real <= response_size.largest(schema, False, language == "en").tokens <= 1.5 * real


@pytest.mark.parametrize("text", ["Request failed.", "500", "An error occurred.", "요청 실패"])
def test_an_error_that_says_nothing_earns_nothing(text):
    case = dict.fromkeys(["wrong", "right", "next"], text)
    noted = report(tool(), toolNotes=[{"tool": "get_order", "errors": {"failed": case}}])
    assert noted.axes["errors"] == pytest.approx(report(tool()).axes["errors"])


NOTES = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["textSchema", "guards", "justifications", "effect", "questions"], JSON),
        "errors": JSON | st.fixed_dictionaries({"a/b": JSON}),
        "examples": st.fixed_dictionaries(
            {
                "a": st.fixed_dictionaries(
                    {"outcome": st.sampled_from(["empty", "failing", [], "accepted"])},
                    optional=dict.fromkeys(["arguments", "result", "error"], JSON),
                )
            }
        ),
    },
)


@settings(max_examples=30)
@given(ANYTHING.filter(lambda it: isinstance(it, dict)) | TOOLS, NOTES, JSON, JSON)
def test_any_notes_can_be_shown_tried_and_acted_on(studio, definition, notes, names, budget):
    toolset = create(
        studio, definition | {"name": "a"}, {"responses": names, "budget": budget}, **notes
    )
    editor = studio.editor(toolset, "")
    for url in [
        *(editor + tab for tab in TABS),
        *(f"{toolset}/{page}" for page in ("budget", "responses", "mock", "review")),
    ]:
        studio.read(url)
    tried(studio, toolset, "both")
    for action in ("convention", "save-refusals", "request-key", "format"):
        assert studio.act(f"{editor}output", action, value="text").status_code in (200, 409, 422)
