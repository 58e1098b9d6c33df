"""A proposal keeps its author's words, never gets stuck, and tells those whom it concerns."""

from urllib.parse import unquote

import pytest

from tests.designs import tool
from tests.teamwork import comment, decide, obstacles, propose, release, waiting
from toolstudio.services.review import releases

NO_APPROVAL = ["Approvals of this revision: 0 of 1."]


@pytest.fixture
def eve(studio, toolset):
    return studio.colleague("eve", toolset, "editor")


@pytest.fixture
def released(studio, toolset):
    """Name it before any colleague, so that the release needs no approval."""
    assert release(studio, toolset).status_code == 303


def status(person, toolset):
    return releases.candidate(person.access(toolset)).status


def test_a_second_editor_cannot_replace_a_proposal(studio, toolset, bob, eve):
    propose(studio, toolset, bob, summary="Ada's words.")
    form = {"reviewer": eve.user.id, "summary": "Eve's words.", "replaces": "Ada's words."}
    assert "ada has already proposed" in eve.post(f"{toolset}/review", **form).text
    now = status(studio, toolset)
    assert (now.review.summary, [r.user.name for r in now.reviewers]) == ("Ada's words.", ["bob"])


def test_a_stale_tab_cannot_replace_its_own_authors_summary(studio, toolset, bob):
    propose(studio, toolset, bob, summary="First tab.")
    assert studio.post(f"{toolset}/review", reviewer=bob.user.id, summary="Two").status_code == 409
    propose(studio, toolset, bob, summary="Rewritten.", replaces="First tab.")
    assert status(studio, toolset).review.summary == "Rewritten."


@pytest.mark.parametrize("how", ["restore", "retype"])
def test_a_proposal_closes_when_the_draft_is_reverted(studio, toolset, released, bob, eve, how):
    studio.describe(toolset, "Disputed.")
    propose(studio, toolset, bob, eve)
    decide(bob, toolset, approves=False, remark="Not this.")
    if how == "restore":
        eve.send(f"{toolset}/history/1/restore")
    else:
        eve.describe(toolset, "Gets an order.")
    assert (waiting(bob), waiting(eve)) == ([], [])
    assert waiting(studio) == [
        "eve took the draft back to the last release, so your proposal closed."
    ]
    assert "Not this." in studio.read(f"{toolset}/review")
    assert "Nothing has changed" in studio.post(f"{toolset}/review", reviewer=bob.user.id).text
    studio.describe(toolset, "Unrelated.", position=1)
    assert obstacles(studio, toolset) == NO_APPROVAL


def test_a_proposal_closes_when_its_only_new_tool_moves_away(studio, toolset, released, bob):
    studio.send(f"{toolset}/tools")
    propose(studio, toolset, bob)
    form = {"tool": studio.ids(toolset)[-1], "target": studio.create(tool()).split("/")[-1]}
    studio.send(f"{toolset}/tools/transfer", how="move", **form)
    assert (waiting(studio), waiting(bob)) == ([], [])


@pytest.mark.parametrize("how", ["removed", "left", "demoted"])
def test_an_editor_takes_over_from_a_proposer_who_cannot_go_on(studio, toolset, bob, eve, how):
    propose(eve, toolset, bob, studio)
    decide(bob, toolset, approves=False)
    if how == "removed":
        studio.send(f"/people/{eve.user.id}/remove")
    else:
        role = {"role": "reviewer"} if how == "demoted" else {}
        studio.send(f"{toolset}/team/members", user_id=eve.user.id, **role)
    studio.describe(toolset, "Mended.")
    assert "take the proposal over" in decide(studio, toolset).text
    assert "Take over the proposal" in studio.read(f"{toolset}/review")
    propose(studio, toolset, bob)
    assert status(studio, toolset).review.proposer.name == "ada"
    assert obstacles(studio, toolset) == ["bob has asked for changes.", *NO_APPROVAL]
    decide(bob, toolset)
    assert release(studio, toolset).status_code == 303


def test_whoever_takes_over_loses_their_own_approval(studio, toolset, bob, eve):
    propose(eve, toolset, studio)
    decide(studio, toolset)
    eve.send(f"{toolset}/team/leave")
    propose(studio, toolset, bob)
    assert obstacles(studio, toolset) == NO_APPROVAL


def test_proposing_again_without_an_edit_asks_those_who_objected(studio, toolset, bob, eve):
    propose(studio, toolset, bob, eve)
    decide(eve, toolset)
    decide(bob, toolset, approves=False)
    propose(studio, toolset, bob, eve, summary="It is meant that way.")
    assert waiting(bob) == ["ada asks for your review again."]
    assert (waiting(studio), waiting(eve)) == ([], [])
    decide(bob, toolset, approves=False)
    assert (waiting(studio), waiting(bob)) == (["bob has asked for changes."], [])


def test_a_mention_in_a_proposal_or_remark_waits_even_after_the_release(studio, toolset, bob, eve):
    propose(studio, toolset, bob, summary="@bob, @eve should know.")
    assert waiting(bob) == ["ada asks for your review."]
    assert waiting(eve) == ["ada mentioned you."]
    assert '<b class="mention">@eve</b>' in eve.read(f"{toolset}/review")
    dismiss = f"{toolset}/reviews/{status(eve, toolset).review.id}/dismiss"
    eve.send(dismiss)
    assert waiting(eve) == []
    decide(bob, toolset, remark="@eve님, 확인해 주세요.")
    release(studio, toolset)
    assert waiting(eve) == ["bob mentioned you."]
    inbox = eve.read("/inbox")
    assert f'href="{toolset}/releases/1.0.0"' in inbox
    assert dismiss in inbox
    eve.send(f"{toolset}/team/leave")
    assert waiting(eve) == []


def test_a_mention_outlasts_resolving_by_someone_else(studio, toolset, bob):
    thread = comment(studio, toolset, body="@bob, for your information.")
    studio.send(f"{thread}/resolved", is_resolved=True)
    assert waiting(bob) == ["ada mentioned you."]
    bob.send(f"{thread}/resolved", is_resolved=True)
    assert waiting(bob) == []


def test_a_mention_of_someone_without_access_warns_its_writer(studio, toolset, bob):
    outsider, text = studio.colleague("민수"), "@민수님 @bob @nobody"
    assert "members were saved" in studio.read(f"{toolset}/team")
    thread = comment(studio, toolset, body="@bob")
    assert "toolstudio_notices" not in studio.client.cookies
    replies = [
        studio.send(f"{toolset}/threads", body=text),
        studio.send(thread, body=text),
        studio.send(f"{toolset}/review", reviewer=bob.user.id, summary=text),
        decide(bob, toolset, remark=text),
    ]
    for reply in replies:
        assert unquote(reply.cookies["toolstudio_notices"]).startswith("민수 cannot see")
    assert waiting(outsider) == []


def test_no_more_approvals_are_needed_than_can_be_given(studio, toolset, bob, eve):
    assert "at most 2" in studio.post(f"{toolset}/team/policy", approvals=3).text
    studio.send(f"{toolset}/team/policy", approvals=2)
    eve.send(f"{toolset}/team/leave")
    assert obstacles(studio, toolset) == NO_APPROVAL
    for page in ("team", "review"):
        assert "too few people" in studio.read(f"{toolset}/{page}")
    studio.send(f"{toolset}/team/policy", approvals=2, min_score=0.5)
    studio.colleague("kim", toolset, "reviewer")
    assert obstacles(studio, toolset) == ["Approvals of this revision: 0 of 2."]


def test_reviewers_see_the_version_and_a_break_is_no_silent_patch(studio, toolset, released, bob):
    studio.send(f"{toolset}/tools/delete", tool=studio.ids(toolset)[1])
    assert "Suggested version: 2.0.0" in bob.read(f"{toolset}/review")
    propose(studio, toolset, bob)
    decide(bob, toolset)
    for version in ("1.0.1", "1.1.0"):
        assert "may break callers" in release(studio, toolset, version).text
    assert release(studio, toolset, "1.0.1", accepts_break=True).status_code == 303


def test_what_a_removed_person_did_is_not_taken_for_their_namesakes(studio, toolset, bob, eve):
    eve.describe(toolset, "Eve's.")
    comment(bob, toolset)
    propose(eve, toolset, bob)
    decide(bob, toolset)
    release(eve, toolset)
    for person in (bob, eve):
        studio.send(f"/people/{person.user.id}/remove")
    comment(studio.colleague("bob", toolset, "reviewer"), toolset)
    comments = studio.read(f"{toolset}/comments")
    assert [comments.count(f"<strong>{name}</strong>") for name in ("bob", "bob (removed)")] == [
        1,
        1,
    ]
    page = studio.read(f"{toolset}/releases/1.0.0")
    for text in ("Approved by bob", "Released by eve", "Proposed by eve"):
        assert f"{text} (removed)" in page
    assert "eve (removed)" in studio.read(f"{toolset}/history")
    assert sorted(waiting(studio)) == ["bob (removed) commented.", "bob commented."]
