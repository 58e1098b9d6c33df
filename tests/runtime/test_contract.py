"""How a designed tool answers."""

import json

import pytest
from hypothesis import given
from jsonschema import Draft202012Validator

from tests.designs import TEXT, fields, tool
from tests.strategies import ROOTS
from toolstudio.design.notes import ToolNotes
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import ResponseSource, mock_response
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.replies import Rows
from toolstudio.runtime.samples import NoSample, sample
from toolstudio.runtime.served_tool import ArgumentsRefused
from toolstudio.runtime.tables import format_text
from toolstudio.schema.validation import Validator

INTEGER = {"type": "integer"}
KOREAN = Convention(results="결과", total="건수", has_more="더", guidance="안내", error="오류")
PAGE = fields(
    ["결과", "건수", "더", "안내"],
    결과={"type": "array", "items": fields(["n"], n=INTEGER), "maxItems": 2},
    건수=INTEGER,
    더={"type": "boolean"},
    안내=TEXT,
)
UNKNOWN = {"wrong": "No town is called {q}.", "right": "Try Seoul.", "next": "Ask again."}
EXAMPLES = {
    "Seoul": {
        "arguments": {"q": "Seoul"},
        "result": {"결과": [{"n": 7}], "건수": 1, "더": False, "안내": ""},
    },
    "None": {"arguments": {"q": "Oz"}, "outcome": "empty"},
    "Unknown": {"arguments": {"q": "{0.x}"}, "outcome": "failing", "error": "unknown"},
}


def search(convention=KOREAN, coerces=False, **notes):
    schema = fields(["q"], q=TEXT, limit=INTEGER | {"default": 5})
    definition = tool("search", inputSchema=schema)
    definition |= {} if "textSchema" in notes else {"outputSchema": PAGE}
    return Contract(definition, ToolNotes(notes), convention, coerces)


@pytest.mark.parametrize(
    ("rows", "shown", "total", "guidance"),
    [
        (Rows([{"n": 1}] * 3), 2, 3, "Only 2 of 3 are shown."),
        (Rows([{"n": 1}] * 3, limit=1, total=90), 1, 90, "Only 1 of 90 are shown."),
        (Rows([{"n": 1}]), 1, 1, ""),
        (Rows([]), 0, 0, "The arguments were valid"),
    ],
)
def test_rows_are_capped_counted_and_explained(rows, shown, total, guidance):
    reply = search().succeed(rows)
    result = reply.structured
    assert (len(result["결과"]), result["건수"], result["더"]) == (shown, total, shown < total)
    assert result["안내"].startswith(guidance)
    assert bool(result["안내"]) == bool(guidance)
    assert not reply.is_error


def test_a_text_tool_sends_a_table_and_no_structured_content():
    reply = search(textSchema=PAGE).succeed(Rows([{"n": 1}, {"n": 2}]))
    assert (reply.text, reply.structured) == ("결과:\nn\n1\n2\n\n건수: 2\n더: false\n안내: ", None)


def test_a_value_cannot_start_a_row_or_a_column_of_a_table():
    assert (
        format_text([{"a": "x\ty\nz", "b": None}, {"c": "서울"}])
        == 'a\tb\tc\n"x\\ty\\nz"\tnull\t\n\t\t서울'
    )


def test_a_call_is_answered_by_its_example_or_else_the_nearest_or_else_a_sample():
    designed = search(examples=EXAMPLES, errors={"unknown": UNKNOWN})
    exact, other = (
        mock_response(designed, {"q": "Seoul", "limit": 5}),
        mock_response(designed, {"q": "Busan"}),
    )
    assert (exact.source, other.source) == (ResponseSource.EXAMPLE, ResponseSource.NEAREST)
    assert exact.reply.structured["결과"] == other.reply.structured["결과"] == [{"n": 7}]
    empty = mock_response(designed, {"q": "Oz"}).reply
    assert (empty.is_error, empty.structured["결과"], empty.structured["건수"]) == (False, [], 0)
    sampled = mock_response(search(), {"q": "Seoul"})
    assert (sampled.source, sampled.result["건수"]) == (
        ResponseSource.SAMPLE,
        len(sampled.result["결과"]),
    )


def test_an_error_quotes_its_argument_as_text_in_the_conventions_shape():
    notes = {"examples": EXAMPLES, "errors": {"unknown": UNKNOWN}}
    reply = mock_response(search(**notes), {"q": "{0.x}"}).reply
    assert (reply.is_error, reply.structured) == (True, None)
    assert json.loads(reply.text) == {
        "오류": "unknown",
        "reason": "No town is called {0.x}. Try Seoul.",
        "what_to_do": "Ask again.",
        "retryable": False,
    }
    plain = mock_response(search(None, **notes), {"q": "{0.x}"}).reply.text
    assert plain == "No town is called {0.x}. Try Seoul. Ask again. Do not repeat the same call."


def test_a_fresh_request_key_still_finds_its_example():
    failing = {
        "arguments": {"q": "a", "request_key": "1"},
        "outcome": "failing",
        "error": "unknown",
    }
    designed = search(examples={"A": failing}, errors={"unknown": UNKNOWN})
    assert mock_response(designed, {"q": "a", "request_key": "2"}).reply.is_error


def test_an_empty_result_invents_no_next_page():
    schema = fields(["results"], results={"type": "array"}, next_cursor=TEXT)
    designed = Contract(
        tool(outputSchema=schema), ToolNotes({"examples": {"A": {"outcome": "empty"}}}), None, False
    )
    assert mock_response(designed, {}).reply.structured == {"results": []}


def test_an_example_that_no_longer_fits_is_never_served():
    stale = {"Old": {"arguments": {"q": "a"}, "result": {"rows": []}}}
    assert mock_response(search(examples=stale), {"q": "a"}).source is ResponseSource.SAMPLE


def test_a_schema_with_no_sample_is_said_to_have_none():
    impossible = fields(["a"], a={"type": "string", "minLength": 3, "maxLength": 2})
    reply = mock_response(
        Contract(tool(outputSchema=impossible), ToolNotes(), None, False), {}
    ).reply
    assert reply.is_error
    assert "no sample data was found" in reply.text


@pytest.mark.parametrize(
    ("field", "sent", "received"),
    [
        (INTEGER, "3", 3),
        ({"type": "boolean"}, "true", True),
        ({"anyOf": [{"type": "number"}, {"type": "null"}]}, "-1.5", -1.5),
        ({"type": "array", "items": INTEGER}, ["1", 2], [1, 2]),
        (INTEGER, "a few", None),
        (INTEGER, "3.5", None),
        (INTEGER, "true", None),
        (INTEGER | {"maximum": 2}, "3", None),
    ],
)
def test_text_is_coerced_only_when_the_toolset_asks_and_it_fits(field, sent, received):
    def accepted(coerces):
        try:
            return Contract(tool(inputSchema=fields(a=field)), ToolNotes(), None, coerces).accept(
                {"a": sent}
            )["a"]
        except ArgumentsRefused:
            return None

    assert (accepted(False), accepted(True)) == (None, received)


def test_text_that_the_schema_takes_as_text_is_not_coerced():
    schema = fields(code={"type": ["string", "integer"]}, count=INTEGER)
    coercing = Contract(tool(inputSchema=schema), ToolNotes(), None, True)
    assert coercing.accept({"code": "3", "count": "3"}) == {"code": "3", "count": 3}


@pytest.mark.parametrize(
    "schema",
    [
        TEXT | {"pattern": r"^[A-Z]{2}-\d{4}(?:\.[^.\s]+)?$"},
        TEXT | {"pattern": "^[가-힣]+$", "minLength": 5},
        TEXT | {"format": "date-time"},
        TEXT | {"maxLength": 0},
        {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
        INTEGER | {"minimum": 101, "multipleOf": 25},
        INTEGER | {"maximum": -5, "default": None},
        {"type": "array", "items": {"enum": [1, 2, 3]}, "minItems": 3, "uniqueItems": True},
        {"type": "array", "prefixItems": [TEXT, INTEGER], "items": False},
        {"type": "object", "additionalProperties": INTEGER, "minProperties": 2},
        {"allOf": [fields(["a"], a=INTEGER), fields(["b"], a={"minimum": 9}, b=TEXT)]},
        {"oneOf": [fields(["a"], a={"const": "x"}), fields(["a"], a={"const": "y"})]},
        fields(["next"], next={"anyOf": [{"$ref": "#"}, {"type": "null"}]}),
        fields(["kids"], kids={"type": "array", "items": {"$ref": "#"}}),
    ],
)
def test_sample_data_fits_its_schema(schema):
    assert Draft202012Validator(schema).is_valid(sample(Validator(schema)))


@pytest.mark.parametrize(
    "schema",
    [
        fields(["me"], me={"$ref": "#"}),
        {"type": "array", "minItems": 10**9},
        TEXT | {"pattern": "^((a{999}){999}){999}$"},
        {
            "$ref": "#/$defs/0",
            "$defs": {
                str(n): fields(["a", "b"], **{key: {"$ref": f"#/$defs/{n + 1}"} for key in "ab"})
                for n in range(20)
            }
            | {"20": TEXT},
        },
    ],
)
def test_a_schema_too_large_to_sample_is_given_up(schema):
    with pytest.raises(NoSample):
        sample(Validator(schema))


@given(ROOTS)
def test_a_sample_fits_its_schema_and_is_found_whenever_the_empty_object_would_do(schema):
    reply = mock_response(Contract(tool(outputSchema=schema), ToolNotes(), None, False), {}).reply
    validator = Draft202012Validator(schema)
    if reply.is_error:
        assert "no sample data was found" in reply.text
        assert not validator.is_valid({})
    else:
        assert validator.is_valid(reply.structured)


def test_most_schemas_with_required_fields_get_a_sample_that_fits():
    fits = []

    @given(ROOTS.filter(lambda schema: schema["properties"]))
    def sample_one(root):
        schema = root | {"required": list(root["properties"])}
        designed = Contract(tool(outputSchema=schema), ToolNotes(), None, False)
        reply = mock_response(designed, {}).reply
        fits.append(not reply.is_error and Draft202012Validator(schema).is_valid(reply.structured))

    sample_one()
    # The rest are schemas that no value fits, such as one that must contain itself.
    assert sum(fits) >= 0.8 * len(fits) > 0


def test_rows_that_share_no_keys_are_not_made_into_a_vast_table():
    rows = [{f"key{n}": n} for n in range(3_000)]
    assert json.loads(format_text(rows)) == rows


def test_a_long_example_in_a_long_list_gives_no_huge_sample():
    rows = {"type": "array", "minItems": 2_000, "items": TEXT | {"examples": ["x" * 100_000]}}
    designed = Contract(tool(outputSchema=fields(["rows"], rows=rows)), ToolNotes(), None, False)
    assert "no sample data" in mock_response(designed, {}).reply.text


@pytest.mark.parametrize(
    ("wrong", "expected"),
    [
        (
            "Bad note {note} for {path}.",
            "Bad note (not given) for {path}. Do not repeat the same call.",
        ),
        ("메모 {note} 오류.", "메모 (없음) 오류. 같은 호출을 반복하지 마세요."),
    ],
)
@pytest.mark.parametrize("schema", [fields(note=TEXT), fields() | {"anyOf": [fields(note=TEXT)]}])
def test_an_error_says_so_when_the_argument_that_it_quotes_was_left_out(schema, wrong, expected):
    notes = {
        "errors": {"bad": {"wrong": wrong}},
        "examples": {"a": {"outcome": "failing", "error": "bad"}},
    }
    designed = Contract(tool(inputSchema=schema), ToolNotes(notes), None, False)
    assert mock_response(designed, {}).reply.text == expected
