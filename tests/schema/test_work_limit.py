"""No schema and no value can make a check run away, and the limits change no ordinary answer."""

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.designs import TEXT, fields, rules, tool
from toolstudio.design.validity import schema_faults
from toolstudio.schema.validation import UncheckableSchema, Validator

pytestmark = pytest.mark.usefixtures("hang_guard")

PASSWORD = r"(?=.*\d)(?=.*[A-Z]).{8,}"
LABELS = {"patternProperties": {"^([a-z0-9]+[-_]?)+$": TEXT}, "unevaluatedProperties": False}


def problems(schema, value):
    return [str(problem) for problem in Validator(schema).problems(value)]


@pytest.mark.parametrize("draft", ["2019-09", "2020-12"])
def test_a_catastrophic_pattern_beside_unevaluated_properties_is_answered(draft):
    schema = {"$schema": f"https://json-schema.org/draft/{draft}/schema"} | LABELS
    key = "a" * 60 + "!"
    assert problems(schema, {"a-b": "x", key: "x"}) == [
        f"`{key}` is not expected here. Leave it out."
    ]


def test_an_example_that_reaches_such_a_pattern_gets_its_finding():
    def found(key):
        return rules(tool(inputSchema=fields(labels=LABELS | {"examples": [{key: "x"}]})))

    assert found("a" * 60 + "!") > found("a" * 60)


def test_a_text_over_its_maximum_length_is_refused_for_that_alone():
    [problem] = problems({"pattern": PASSWORD, "maxLength": 64}, "a" * 200_000)
    assert "at most 64 characters" in problem


@pytest.mark.parametrize(
    "pattern",
    [PASSWORD, "^(?:(?=.*x).)*$", r"^(a*)*\1b(?=c)", "[ab]*a[ab]{9000}[cd]", "a{90}{90}[cd]"],
)
def test_a_match_that_could_take_too_long_is_given_up_even_under_not(pattern):
    with pytest.raises(UncheckableSchema, match="200,001 characters"):
        problems({"not": {"pattern": pattern}}, "a" * 200_000 + "x")


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (r"^(?!\s*$).+", "word " * 200_000),
        (r"^(?=.*\d)(?=.*[A-Z]).{8,}$", "a" * 100_000 + "A1"),
        ("^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==)?$", "QUJD" * 750_000),
        ("^[^<>]{1,10000}$", "가" * 10_000),
        (r"\bfoo\b", "bar " * 2_000 + "foo"),
        ("^((?!foo).)*$", "a" * 500),
    ],
    ids=lambda text: text[:20],
)
def test_common_patterns_still_take_long_texts(pattern, text):
    assert problems({"pattern": pattern}, text) == []


def doubling(keyword, last):
    shared = {str(n): {keyword: [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)}
    return {"$ref": "#/$defs/0", "$defs": shared | {"40": last}}


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"unevaluatedProperties": False} | doubling("allOf", {"title": "x"}), {}),
        ({"unevaluatedItems": False} | doubling("allOf", {"title": "x"}), []),
        (doubling("anyOf", False), 1),
        ({"anyOf": [False] * 20_000}, "a" * 500_000),
    ],
    ids=["properties", "items", "alternatives", "long messages"],
)
def test_work_that_multiplies_is_given_up(schema, value):
    with pytest.raises(UncheckableSchema):
        problems(schema, value)


def test_defaults_cannot_multiply_a_small_call_into_a_huge_one():
    schema = {"items": fields(note={"default": "x" * 100_000})}
    with pytest.raises(UncheckableSchema):
        Validator(schema).fill_defaults([{}] * 10_000)


def test_large_ordinary_values_are_checked():
    codes = [f"code{n}" for n in range(20_000)]
    assert problems({"items": {"enum": codes}, "uniqueItems": True}, codes) == []
    countries = {"oneOf": [{"const": code, "title": "A country"} for code in codes[:250]]}
    assert problems({"items": countries}, codes[:100]) == []


def test_patterns_that_would_take_long_to_compile_make_a_schema_invalid():
    def faults(count):
        named = {str(n): {"pattern": rf"^\p{{L}}{{1,{100 + n}}}$"} for n in range(count)}
        return [str(fault.message) for fault in schema_faults(fields(**named), "")]

    assert faults(2) == []
    assert "`maxLength`" in faults(2_000)[0]


KEYS = st.sampled_from(["a", "b", "ab"])
VALUES = st.recursive(
    st.sampled_from([0, 1, 1.0, True, False, None, "a", "1"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=4,
)
_ONE_SCHEMA = ["additionalProperties", "items", "contains", "if", "then", "else", "not"]


def _schemas(inner):
    several = st.lists(inner, min_size=1, max_size=2)
    keyword = st.one_of(
        st.tuples(st.sampled_from(_ONE_SCHEMA), inner),
        st.tuples(st.sampled_from(["unevaluatedProperties", "unevaluatedItems"]), inner),
        st.tuples(st.sampled_from(["allOf", "anyOf", "oneOf", "prefixItems"]), several),
        st.tuples(
            st.sampled_from(["properties", "patternProperties", "dependentSchemas"]),
            st.dictionaries(KEYS, inner, max_size=2),
        ),
    )
    return st.lists(keyword, min_size=1, max_size=3).map(dict)


SCHEMAS = st.recursive(
    st.booleans()
    | st.builds(dict, const=VALUES)
    | st.builds(dict, enum=st.lists(VALUES, min_size=1, max_size=3))
    | st.sampled_from([{}, TEXT, {"$ref": "#/$defs/A"}]),
    _schemas,
    max_leaves=5,
)


@settings(max_examples=200)
@given(SCHEMAS, st.lists(VALUES, min_size=3, max_size=3))
def test_the_replaced_keywords_agree_with_another_implementation(part, values):
    closed = {"unevaluatedProperties": False, "unevaluatedItems": False}
    shared = {"A": {"properties": {"a": True}, "prefixItems": [True]}}
    schema = {"allOf": [part], "$defs": shared} | closed
    other = jsonschema_rs.validator_for(schema)
    assert [not problems(schema, value) for value in values] == list(map(other.is_valid, values))
