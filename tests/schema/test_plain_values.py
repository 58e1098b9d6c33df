from itertools import combinations

import pytest

from toolstudio.schema.plain_values import plainly_fits
from toolstudio.schema.validation import Validator

KEYWORDS = [
    *({"type": name} for name in ("string", "integer", "number", "array", ["boolean", "null"])),
    {"enum": ["a", 1, None]},
    {"minimum": 1},
    {"maximum": 2.5},
    {"minLength": 2},
    {"anyOf": [{"type": "integer"}, {"type": "null"}]},
    {"anyOf": [{"type": "null"}, True]},
    {"$ref": "#/definitions/Anything"},
]
VALUES = ["a", "bc", 0, 1, 3, 2.0, 2.5, True, None, [], {}]


@pytest.mark.parametrize("draft", ["draft-04", "draft-07", "2020-12"])
def test_what_a_glance_tells_is_what_the_validator_says(draft):
    schemas = KEYWORDS + [first | second for first, second in combinations(KEYWORDS, 2)]
    told = [
        (schema, value, fits)
        for schema in schemas
        for value in VALUES
        if (fits := plainly_fits(schema, value)) is not None
    ]
    assert {fits for _, _, fits in told} == {True, False}
    for schema, value, fits in told:
        validator = Validator({"$schema": draft, "definitions": {"Anything": {}}})
        assert validator.accepts(value, schema) == fits, (schema, value)
