import pytest
from hypothesis import given
from pydantic import ValidationError

from tests.strategies import JSON
from toolstudio.design.edits import (
    Move,
    Put,
    Rename,
    TargetRemoved,
    ValueChanged,
    apply,
    edit_between,
)
from toolstudio.errors import BadInput
from toolstudio.schema.json_values import ABSENT, compact, same
from toolstudio.services.toolsets.commands.base import encode_changes
from toolstudio.services.toolsets.commands.common import Replay


@given(JSON, JSON)
def test_the_edit_between_two_values_leads_there_and_its_inverse_back(old, new):
    edited, inverse = apply({"it": old}, edit_between(old, new, "/it"))
    assert compact(edited) == compact({"it": new})
    [[(_, inverse)]] = Replay(action="undo", steps=[encode_changes([("tool", inverse)])]).steps
    assert compact(apply(edited, inverse)[0]) == compact({"it": old})


def test_edits_from_one_base_to_different_places_both_stay():
    base = {"a": 1, "b": {"c": 2}}
    theirs, _ = apply(base, edit_between(base, {"a": 9, "b": {"c": 2}}, ""))
    both, _ = apply(theirs, edit_between(base, {"a": 1, "b": {"c": 3}}, ""))
    assert both == {"a": 9, "b": {"c": 3}}


@pytest.mark.parametrize(("stored", "seen"), [(None, ABSENT), (1, True), (1, 1.0), ("b", "a")])
def test_an_edit_from_a_stale_value_is_refused_with_the_current_one(stored, seen):
    with pytest.raises(ValueChanged) as refusal:
        apply({"it": stored}, [Put("/it", "mine", seen)])
    assert same(refusal.value.theirs, stored)


def test_sending_a_stored_edit_again_succeeds_and_changes_nothing():
    assert apply({"it": "new"}, [Put("/it", "new", "old")]) == ({"it": "new"}, [])


def test_a_failing_edit_leaves_the_document_alone():
    document = {"a": 1}
    with pytest.raises(TargetRemoved):
        apply(document, [Put("/a", 2, 1), Put("/missing/b", 3)])
    assert document == {"a": 1}


@pytest.mark.parametrize(
    ("operation", "expected"),
    [
        (Rename("/a", "x/y"), '{"x/y":1,"b":[1,2,3],"c":3}'),
        (Move("/c", 0), '{"c":3,"a":1,"b":[1,2,3]}'),
        (Move("/b/0", 9, 1), '{"a":1,"b":[2,3,1],"c":3}'),
        (Put("/b", ABSENT, [1, 2, 3]), '{"a":1,"c":3}'),
        (Put("/b/1", 7), '{"a":1,"b":[1,7,2,3],"c":3}'),
    ],
)
def test_operations_and_their_inverses_keep_the_order(operation, expected):
    original = {"a": 1, "b": [1, 2, 3], "c": 3}
    edited, inverse = apply(original, [operation])
    assert compact(edited) == expected
    assert compact(apply(edited, inverse)[0]) == compact(original)


def test_a_rename_never_overwrites_a_sibling():
    with pytest.raises(BadInput, match="already in use"):
        apply({"a": 1, "b": 2}, [Rename("/a", "b")])


@pytest.mark.parametrize(
    "text",
    ["3", '[["t", [{"op": "put", "pointer": 3}]]]', '[["t", [{"op": "eval", "pointer": "/a"}]]]'],
)
def test_text_that_is_no_edit_is_refused(text):
    with pytest.raises(ValidationError):
        Replay(action="undo", steps=[text])
