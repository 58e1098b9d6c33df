"""Notes and settings are read leniently, and written back as they came."""

from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import JSON
from toolstudio.design.notes import Effect, ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.runtime.contract import Contract
from toolstudio.schema.model import Member


def members_of(model):
    members = {name: getattr(model, name) for name in dir(model)}
    return {name: member for name, member in members.items() if isinstance(member, Member)}


@given(st.sampled_from([ToolNotes, ToolsetSettings]), JSON)
def test_any_value_under_any_key_is_read_without_changing_it(model, value):
    members = members_of(model)
    stored = {member.key: value for member in members.values()} | {"x-team": value}
    read = model(deepcopy(stored))
    assert len([getattr(read, name) for name in members]) >= 10
    assert read.stored == stored


def test_a_value_of_the_wrong_type_counts_as_missing():
    notes = ToolNotes({"effect": ["reads"], "questions": ["Where?", 3], "guards": "a log"})
    assert (notes.effect, notes.questions, notes.guards) == (None, ["Where?"], {})
    assert ToolNotes({"effect": "reads"}).effect is Effect.READS
    budget = ToolsetSettings({"budget": {"calls": "many", "history": 0}}).budget
    assert (budget.calls, budget.history, budget.unusable) == (8, 0, ["calls"])


def test_replacing_a_member_keeps_unknown_keys_and_their_order():
    settings = ToolsetSettings({"x-team": 1, "serverName": "old", "x-cost": [2]})
    changed = settings.replace(server_name="new")
    assert list(changed.stored.items()) == [("x-team", 1), ("serverName", "new"), ("x-cost", [2])]
    assert settings.server_name == "old"


def test_callers_written_as_a_list_still_restrict_the_tool():
    assert Contract({}, ToolNotes({"callers": ["staff"]}), None, False).is_restricted
    assert not Contract({}, ToolNotes(), None, False).is_restricted
