from datetime import timedelta

import pytest

from toolstudio.db.tables.columns import now
from toolstudio.services.toolsets import presence


def poll(person, toolset, tool="", arrives=False):
    reply = person.client.post(f"{toolset}/poll", json={"tool": tool, "arrives": arrives})
    return reply.raise_for_status().json()["people"]


def test_people_are_seen_in_the_tool_that_they_last_went_to(studio, toolset, bob):
    first, second = studio.ids(toolset)
    assert poll(bob, toolset, first, arrives=True) == {}
    assert poll(studio, toolset, first, arrives=True) == {first: ["bob"]}
    poll(bob, toolset, second, arrives=True)
    assert poll(studio, toolset) == {second: ["bob"]}
    poll(bob, toolset, first)
    assert poll(studio, toolset) == {first: ["bob"], second: ["bob"]}
    assert poll(bob, toolset, arrives=True) == {first: ["ada"]}
    assert poll(studio, toolset) == {}


@pytest.mark.parametrize(("seconds", "writes", "is_seen"), [(15, 0, 1), (25, 1, 1), (40, 1, 0)])
def test_a_poll_writes_only_when_its_last_record_grows_old(
    studio, toolset, bob, monkeypatch, seconds, writes, is_seen
):
    tool = studio.ids(toolset)[0]
    poll(bob, toolset, tool, arrives=True)
    monkeypatch.setattr(presence, "now", lambda: now() + timedelta(seconds=seconds))
    assert len(poll(studio, toolset)) == is_seen
    recorded = []
    monkeypatch.setattr(presence, "_record", lambda *arguments: recorded.append(arguments))
    poll(bob, toolset, tool, arrives=True)
    assert len(recorded) == writes


def test_nobody_is_recorded_in_a_tool_that_never_existed(studio, toolset, bob):
    assert bob.client.post(f"{toolset}/poll", json={"tool": "none"}).status_code == 404
    assert poll(studio, toolset) == {}
