import pytest

from tests.designs import TEXT, fields
from toolstudio.schema.validation import UncheckableSchema, Validator

ORDER = fields(
    ["sku"],
    sku={"type": "string", "pattern": "^\\d+$", "examples": ["12"]},
    count={"type": "integer", "maximum": 5, "default": 1},
    note={"anyOf": [TEXT | {"maxLength": 2}, {"type": "null"}]},
    day={"type": "string", "format": "date"},
    lines={"type": "array", "items": {"$ref": "#/$defs/Line"}},
    broken={"type": "string", "default": None},
) | {
    "additionalProperties": False,
    "$defs": {"Line": fields(size={"type": "integer"}, gift={"type": "boolean", "default": False})},
}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"count": "3"}, '`count` is "3". It must be of type "integer".'),
        ({"count": True}, '`count` is true. It must be of type "integer".'),
        ({"count": 6}, "`count` is 6. It must be at most 5."),
        ({"note": "long"}, '`note` is "long". It must be at most 2 characters long.'),
        ({"note": 1}, '`note` is 1. It must be of type "string" or "null".'),
        ({"day": "2026-02-30"}, '`day` is "2026-02-30". It must be text in the format "date".'),
        ({"lines": [{"size": "L"}]}, '`lines[0].size` is "L". It must be of type "integer".'),
        ({"cuont": 1}, "`cuont` is not a known field. Leave it out. Known fields: sku, count,"),
        ({"sku": "１２"}, 'It must be text that matches "^\\\\d+$". Example: "12".'),
        ({"sku": "12\n"}, "It must be text that matches"),
    ],
)
def test_a_problem_says_what_is_wrong_and_what_is_right(arguments, expected):
    [problem] = Validator(ORDER).problems({"sku": "1"} | arguments)
    assert expected in str(problem)


def test_a_missing_field_is_named_with_an_example():
    [problem] = Validator(ORDER).problems({})
    assert str(problem).startswith("`sku` is missing. It is required and of type")
    assert str(problem).endswith('Example: "12".')


def test_valid_defaults_are_filled_in_and_whole_floats_become_integers():
    completed = Validator(ORDER).fill_defaults({"sku": "1", "lines": [{"size": 3.0}]})
    assert completed == {"sku": "1", "lines": [{"size": 3, "gift": False}], "count": 1}
    assert type(completed["lines"][0]["size"]) is int


def test_a_catastrophic_pattern_is_answered_also_behind_a_reference_to_the_root():
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | fields(
        word={"pattern": "^(a+)+$"}, inner={"$ref": "#"}
    )
    assert Validator(schema).problems({"inner": {"word": "a" * 60 + "!"}})


@pytest.mark.parametrize(
    "shared",
    [
        {"0": {"$ref": "#/$defs/0"}},
        {str(n): {"allOf": [{"$dynamicRef": f"#/$defs/{n + 1}"}] * 2} for n in range(40)}
        | {"40": {}},
        {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)} | {"40": {}},
    ],
)
def test_references_that_loop_or_multiply_are_given_up(shared):
    with pytest.raises(UncheckableSchema):
        Validator({"$ref": "#/$defs/0", "$defs": shared}).problems(1)


def test_prices_are_multiples_of_a_cent():
    checker = Validator({"multipleOf": 0.01})
    assert [bool(checker.problems(price)) for price in (19.99, 0.07, 0.075)] == [False, False, True]


@pytest.mark.parametrize(
    ("value", "expected"),
    [({"kind": "b"}, "`y` is missing."), ({"kind": "c"}, '`kind` is "c". It must be "a" or "b".')],
)
def test_a_tagged_union_is_explained_by_the_variant_that_was_meant(value, expected):
    variants = [fields([own], kind={"const": tag}) for tag, own in ("ax", "by")]
    [problem] = Validator({"oneOf": [False, *variants]}).problems(value)
    assert str(problem).startswith(expected)


def test_a_default_never_makes_valid_arguments_invalid():
    either = {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}
    assert Validator(fields(b={"default": 1}) | either).fill_defaults({"a": 1}) == {"a": 1}


def test_a_hyphen_beside_a_class_is_read_as_javascript_reads_it():
    checker = Validator({"pattern": "^[\\w-.]+\\d-\\d$"})
    assert [bool(checker.problems(text)) for text in ("a-b.1-2", "a b1-2")] == [False, True]
