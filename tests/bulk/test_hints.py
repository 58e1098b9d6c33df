"""Setting the hints of many tools."""

import pytest

from tests.designs import after, bulk_result, design, tool
from toolstudio.errors import StudioError

READS = {"readOnlyHint": True}


def test_only_the_given_hints_change_and_notes_that_contradict_them_are_dealt_with():
    notes = {"tool": "a", "effect": "reads", "justifications": {"readOnlyHint": "It only looks."}}
    original = design(
        tool("a", annotations=READS | {"title": "A"}),
        tool("b", annotations=READS),
        tool("c"),
        toolNotes=[notes],
    )
    wanted = [{"readOnlyHint": False}, {"readOnlyHint": None}, READS]
    hints = {each.id: own for each, own in zip(original.tools, wanted, strict=True)}
    result = bulk_result(original, "hints", hints=hints)
    assert [each.definition for each in result.design.tools] == [
        tool("a", annotations={"readOnlyHint": False, "title": "A"}),
        tool("b"),
        tool("c", annotations=READS),
    ]
    assert result.design.tools[0].notes.effect is None
    assert "old value. (a)" in str(result.cautions[0])


@pytest.mark.parametrize("hints", [{"title": True}, {"readOnlyHint": "yes"}])
def test_anything_but_a_hint_is_refused(hints):
    original = design(tool())
    with pytest.raises(StudioError):
        after(original, "hints", hints={original.tools[0].id: hints})
