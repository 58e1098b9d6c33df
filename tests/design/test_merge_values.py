"""The three-way merge of plain JSON."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.designs import TEXT, fields
from toolstudio.design.merge.values import ValueMerger, Versions, is_equal

NUMBER = {"type": "integer"}
KEYS = st.sampled_from(["a", "b", "properties", "anyOf"])
VALUES = st.recursive(
    st.integers(0, 2),
    lambda inner: st.dictionaries(KEYS, inner, min_size=1) | st.lists(inner, max_size=2),
    max_leaves=6,
)


def merge(base, ours, theirs, winner="ours"):
    conflicts = []

    def settle(pointer, versions):
        conflicts.append(pointer)
        return getattr(versions, winner)

    return ValueMerger(settle).merge(Versions(base, ours, theirs)), conflicts


@given(VALUES, VALUES)
def test_a_change_on_one_side_alone_is_kept(base, changed):
    for sides in ((base, changed), (changed, base), (changed, changed)):
        assert merge(base, *sides) == (changed, [])


@given(VALUES, VALUES, VALUES)
def test_it_does_not_matter_which_side_is_called_ours(base, first, second):
    one, conflicts = merge(base, first, second, "ours")
    other, mirrored = merge(base, second, first, "theirs")
    assert is_equal(one, other)
    assert sorted(conflicts) == sorted(mirrored)


def test_each_side_may_change_what_is_required():
    merged, conflicts = merge(
        fields(["a", "b"], a=TEXT, b=TEXT, c=TEXT),
        fields(["a", "b", "c"], a=TEXT, b=TEXT, c=TEXT),
        fields(["a", "d"], a=TEXT, c=TEXT, d=TEXT),
    )
    assert (merged, conflicts) == (fields(["a", "c", "d"], a=TEXT, c=TEXT, d=TEXT), [])


@pytest.mark.parametrize(
    ("winner", "expected"),
    [("ours", fields(["a"], a=TEXT | {"maxLength": 5})), ("theirs", fields())],
)
def test_a_field_that_one_side_removed_and_the_other_edited_is_one_conflict(winner, expected):
    base, ours = fields(["a"], a=TEXT), fields(["a"], a=TEXT | {"maxLength": 5})
    assert merge(base, ours, fields(), winner) == (expected, ["/properties/a"])


def test_a_field_may_be_named_like_a_keyword():
    base = fields(required=TEXT, properties=TEXT)
    ours = fields(required=TEXT | {"title": "A"}, properties=TEXT | {"title": "B"})
    merged, conflicts = merge(base, ours, fields(required=NUMBER))
    assert merged["properties"]["required"] == NUMBER | {"title": "A"}
    assert conflicts == ["/properties/properties"]


def test_the_options_of_a_union_are_merged_but_an_enum_is_one_value():
    base = {"anyOf": [{"enum": [1, 2]}, NUMBER]}
    ours = {"anyOf": [{"enum": [1]}, NUMBER | {"maximum": 9}]}
    theirs = {"anyOf": [{"enum": [1, 2, 3]}, NUMBER | {"minimum": 1}]}
    merged, conflicts = merge(base, ours, theirs)
    assert merged["anyOf"][1] == NUMBER | {"maximum": 9, "minimum": 1}
    assert conflicts == ["/anyOf/0/enum"]
