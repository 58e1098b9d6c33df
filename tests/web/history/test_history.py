import json
from datetime import timedelta
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.designs import tool
from toolstudio.db import draft, revisions
from toolstudio.db.tables.columns import now
from toolstudio.services.toolsets import history, toolsets


def authors(person, toolset):
    access = person.access(toolset)
    return [
        [user.name for user in each.authors]
        for each in history.listed(access, history.latest(access))
    ][::-1]


@pytest.fixture
def later(monkeypatch):
    return lambda **span: monkeypatch.setattr(draft, "now", lambda: now() + timedelta(**span))


def test_typing_gathers_into_one_revision_until_a_pause(studio, toolset, later):
    for text in ("a", "ab", "abc"):
        studio.describe(toolset, text)
    assert authors(studio, toolset) == [["ada"], ["ada"]]
    later(minutes=6)
    studio.describe(toolset, "abc")
    assert len(authors(studio, toolset)) == 2
    studio.describe(toolset, "abcd")
    assert len(authors(studio, toolset)) == 3


def test_another_author_starts_a_revision_but_two_typing_at_once_share_one(studio, toolset):
    eve = studio.colleague("eve", toolset, "editor")
    for text in "abcd":
        studio.describe(toolset, text, 0)
        eve.describe(toolset, text, 1)
    assert list(map(sorted, authors(studio, toolset))) == [["ada"], ["ada"], ["ada", "eve"]]


def test_a_comparison_shows_words_impact_score_and_tokens(studio, toolset):
    studio.describe(toolset, "Gets one parcel.")
    studio.act(
        studio.editor(toolset), "required", "/definition/inputSchema/properties/id", value=True
    )
    page = studio.read(f"{toolset}/history/compare?old=1&new=2")
    assert "Gets <del>an order</del> <ins>one parcel</ins>." in page
    assert "<code>id</code> is now required" in page
    assert page.index(">breaking<") < page.index(">routing<")
    first, second = history.trend(studio.access(toolset))
    assert (first.number, second.number) == (1, 2)
    assert second.tokens["claude"] > first.tokens["claude"]
    assert f"{second.tokens['openai']} tokens" in studio.read(f"{toolset}/history/trend")
    studio.describe(toolset, "Gets one parcel by the number on its label.")
    assert history.trend(studio.access(toolset))[1].tokens["claude"] > second.tokens["claude"]


def test_one_tool_is_restored_as_a_new_revision_and_the_others_stay(studio, toolset):
    studio.describe(toolset, "Spoilt.", 0)
    studio.describe(toolset, "Improved.", 1)
    studio.send(f"{toolset}/history/1/restore", tool=studio.ids(toolset)[0])
    assert [t["description"] for t in studio.tools(toolset)] == ["Gets an order.", "Improved."]
    assert "Spoilt" in studio.read(f"{toolset}/history/compare?old=2&new=3")
    assert "Restored from revision 1" in studio.read(f"{toolset}/history")


def test_restoring_what_is_already_so_makes_no_revision(studio, toolset):
    studio.send(f"{toolset}/history/1/restore")
    assert len(authors(studio, toolset)) == 1


@pytest.mark.parametrize("number", [-1, 2, 10**30])
def test_a_revision_that_does_not_exist_is_named(studio, toolset, number):
    assert studio.client.get(f"{toolset}/history/compare?old=1&new={number}").status_code == 404
    assert studio.post(f"{toolset}/history/{number}/restore").status_code == 404


STEPS = st.tuples(
    st.sampled_from(["edit", "add", "delete", "move", "name", "restore"]), st.integers(0, 9)
)


@settings(max_examples=15)
@given(st.lists(STEPS, min_size=3, max_size=8))
def test_every_revision_keeps_the_design_that_it_had_and_can_bring_it_back(studio, steps):
    toolset = studio.create(tool("a"), tool("b"), tool("c"))
    access, texts = studio.access(toolset), count()
    designs = {1: toolsets.load(access)}
    for step, number in steps:
        ids = studio.ids(toolset)
        position = number % len(ids)
        if step == "edit":
            studio.describe(toolset, f"Text {next(texts)}", position)
        elif step == "add":
            studio.send(f"{toolset}/tools")
        elif step == "delete" and ids[1:]:
            studio.send(f"{toolset}/tools/delete", tool=ids[position])
        elif step == "move":
            studio.send(f"{toolset}/tools/{ids[0]}/position", position=position)
        elif step == "name":
            studio.act(f"{toolset}/settings", "client", client="n8n", value=number % 2 == 1)
        elif step == "restore":
            wanted = number % len(designs) + 1
            studio.send(f"{toolset}/history/{wanted}/restore")
            assert toolsets.load(access) == designs[wanted]
        designs[history.latest(access)] = toolsets.load(access)
    with studio.database.reading() as session:
        assert {n: revisions.design(session, access.id, n) for n in designs} == designs


def test_a_tool_replaced_by_its_twin_under_another_name_shows_as_a_rename(studio):
    toolset = studio.create(tool("get_order"))
    text, draft_version = json.dumps([tool("read_order")]), studio.draft_version(toolset)
    form = {"text": text, "keep": [0], "deletes_missing": "on", "draft_version": draft_version}
    assert "Renamed from" in studio.send(f"{toolset}/import/changes", **form).text
