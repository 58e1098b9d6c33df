import re

import pytest

from tests.designs import TEXT, design, fields, tool
from tests.teamwork import comment, decide, obstacles, propose, release, waiting
from toolstudio.analysis.diff.designs import changes_between
from toolstudio.analysis.diff.release_notes import release_notes
from toolstudio.analysis.diff.semver import suggest_next
from toolstudio.services.review import releases
from toolstudio.services.review.markdown import render


def test_alone_a_release_needs_nobody_and_exports_the_same_ever_after(studio, toolset):
    page = release(studio, toolset, "v1.0.0", notes="**First**").headers["location"]
    exports = {name: studio.read(f"{page}/export/{name}") for name in ("mcp", "design")}
    assert "Nothing has changed" in release(studio, toolset, "1.0.1").text
    studio.describe(toolset, "Changed at once.")
    studio.send(f"{toolset}/tools/delete", tool=studio.ids(toolset)[1])
    assert {name: studio.read(f"{page}/export/{name}") for name in exports} == exports
    assert '"version": "1.0.0"' in exports["design"]
    assert "<strong>First</strong>" in studio.read(page)
    assert "higher than" in release(studio, toolset, "1.0.0").text
    assert "three numbers" in release(studio, toolset, "2").text
    assert releases.candidate(studio.access(toolset)).version == "2.0.0"


def test_with_a_colleague_it_needs_an_approval_of_that_very_revision(studio, toolset, bob):
    assert release(studio, toolset).status_code == 409
    propose(studio, toolset, bob)
    assert waiting(bob) == ["ada asks for your review."]
    assert decide(studio, toolset).status_code == 403
    decide(bob, toolset)
    comment(bob, toolset)
    studio.describe(toolset, "Gets an order.")
    assert (obstacles(studio, toolset), waiting(bob)) == ([], [])
    studio.describe(toolset, "Edited.")
    assert "0 of 1" in release(studio, toolset).text
    assert waiting(bob) == ["The draft has been edited since your review."]
    decide(bob, toolset)
    assert "Approved by bob" in studio.read(release(studio, toolset).headers["location"])
    assert waiting(bob) == []


def test_an_edit_made_while_the_page_was_open_is_neither_approved_nor_released(
    studio, toolset, bob
):
    propose(studio, toolset, bob)
    studio.describe(toolset, "Seen.")
    seen = bob.draft_version(toolset)
    studio.describe(toolset, "Unseen, in the same revision.")
    assert decide(bob, toolset, draft_version=seen).status_code == 409
    decide(bob, toolset)
    assert release(studio, toolset, draft_version=seen).status_code == 409


def test_a_request_for_changes_holds_until_its_reviewer_lifts_it(studio, toolset, bob):
    eve = studio.colleague("eve", toolset, "reviewer")
    propose(studio, toolset, bob, eve)
    decide(bob, toolset, approves=False)
    assert waiting(studio) == ["bob has asked for changes."]
    studio.describe(toolset, "Mended.")
    decide(eve, toolset)
    assert obstacles(studio, toolset) == ["bob has asked for changes."]
    decide(bob, toolset)
    assert waiting(studio) == ["Your proposal is approved."]


def test_one_person_counts_once_and_only_while_they_are_a_member(studio, toolset, bob):
    for name in ("eve", "kim"):
        studio.colleague(name, toolset, "reviewer")
    studio.send(f"{toolset}/team/policy", approvals=2)
    propose(studio, toolset, bob)
    decide(bob, toolset)
    decide(bob, toolset)
    assert obstacles(studio, toolset) == ["Approvals of this revision: 1 of 2."]
    studio.send(f"{toolset}/team/members", user_id=bob.user.id)
    assert obstacles(studio, toolset) == ["Approvals of this revision: 0 of 2."]


def test_an_editor_approves_their_own_later_edit_only_once_it_is_proposed(studio, toolset, bob):
    eve = studio.colleague("eve", toolset, "editor")
    propose(studio, toolset, bob)
    eve.describe(toolset, "Slipped in.")
    assert decide(eve, toolset).status_code == 403
    assert [">Approve<" in it.read(f"{toolset}/review") for it in (bob, eve)] == [True, False]
    assert waiting(studio) == ["Someone else has edited your proposal."]
    propose(studio, toolset, bob)
    decide(eve, toolset)
    assert obstacles(studio, toolset) == []


def test_an_objection_stays_on_record_after_a_withdrawal_and_a_release(studio, toolset, bob):
    propose(studio, toolset, bob)
    decide(bob, toolset, approves=False, remark="Too broad.")
    studio.send(f"{toolset}/review/withdraw")
    propose(studio, toolset, bob)
    assert "Too broad." in studio.read(f"{toolset}/review")
    decide(bob, toolset, remark="Fine after all.")
    page = studio.read(release(studio, toolset).headers["location"])
    assert "Too broad." in page
    assert "Fine after all." in page


def test_a_draft_that_is_back_to_the_last_release_is_not_released_again(studio, toolset):
    release(studio, toolset)
    studio.describe(toolset, "Edited.")
    studio.send(f"{toolset}/history/1/restore")
    assert "Nothing has changed" in release(studio, toolset, "1.0.1").text


def test_a_withdrawn_review_takes_its_approvals_along(studio, toolset, bob):
    propose(studio, toolset, bob)
    decide(bob, toolset)
    studio.send(f"{toolset}/review/withdraw")
    assert release(studio, toolset).status_code == 409


def test_only_someone_who_can_see_the_toolset_can_be_asked(studio, toolset):
    for person in (studio, studio.colleague("eve")):
        assert studio.post(f"{toolset}/review", reviewer=person.user.id).status_code == 422


def test_no_restore_edit_or_import_changes_what_a_release_needs(studio, toolset):
    studio.describe(toolset, "Edited.")
    studio.send(f"{toolset}/team/policy", min_score=11.5)
    studio.send(f"{toolset}/history/1/restore")
    studio.act(f"{toolset}/settings", "set", "/min_score", text="0", codec="json")
    assert "minimum of 11.5" in release(studio, toolset).text
    imported = studio.create(tool(), min_score=12, approvals_needed=3)
    assert obstacles(studio, imported) == []


def test_invalid_mcp_is_not_released(studio):
    toolset = studio.create({"name": "broken"})
    assert "broken" in release(studio, toolset).text
    assert releases.list_releases(studio.access(toolset)) == []


def test_the_review_shows_only_the_findings_and_waivers_that_are_new(studio, toolset):
    release(studio, toolset)
    studio.describe(toolset, "Gets an order. Call `find_parcel` first.")
    editor = studio.editor(toolset, position=1)
    studio.act(editor, "waive", rule="hints-missing", scope="tool", reason="Set by the gateway.")
    comparison = releases.candidate(studio.access(toolset)).comparison
    rules = {f.rule.id for found in comparison.new_findings.values() for f in found}
    assert rules
    assert "hints-missing" not in rules
    page = studio.read(f"{toolset}/review")
    assert "<code>find_parcel</code>" in page
    assert "Set by the gateway." in page
    assert "Without waivers" in page


def test_erasing_a_toolset_takes_all_that_belongs_to_it(studio, toolset, bob):
    comment(bob, toolset)
    propose(studio, toolset, bob)
    decide(bob, toolset)
    release(studio, toolset)
    studio.send(f"{toolset}/delete")
    assert waiting(studio) == []
    studio.send(f"{toolset}/erase")
    with studio.database.reading() as session:
        count = session.connection().exec_driver_sql
        tables = ("version", "comment", "notice", "decision", "release", "member")
        assert {count(f'SELECT count(*) FROM "{name}"').scalar() for name in tables} == {0}


@pytest.mark.parametrize(
    ("last", "new", "version"),
    [
        (None, tool(), "1.0.0"),
        ("1.2.3", tool("renamed"), "2.0.0"),
        ("0.2.3", tool("renamed"), "0.3.0"),
        ("1.2.3", tool(inputSchema=fields(a=TEXT)), "1.3.0"),
        ("1.2.3", tool(description="New."), "1.3.0"),
        ("1.2.3", tool(title="Order"), "1.2.4"),
    ],
)
def test_the_suggested_version_follows_the_gravest_change(last, new, version):
    assert suggest_next(last, changes_between(design(tool()), design(new))) == version


def test_a_name_stays_text_in_release_notes():
    name = "`[a](https://evil.example)\n\n# b"
    changes = changes_between(
        design(tool(name, inputSchema=fields(**{name: TEXT}))), design(tool(name))
    )
    html = render(release_notes(changes, str))
    assert html.startswith("<h3>Breaking changes</h3>")
    assert "<a " not in html
    assert "<h1" not in html


def test_many_new_tools_are_folded_but_for_those_under_discussion(studio):
    tools = [tool(f"get_order_{n}", inputSchema=fields(number=TEXT)) for n in range(6)]
    few, many = studio.create(*tools[:5]), studio.create(*tools)
    comment(studio, many, "/definition/inputSchema/properties/number")
    folds = [studio.read(f"{each}/review").count("Arguments and answers") for each in (few, many)]
    assert folds == [0, 5]


def test_a_first_releases_notes_list_its_tools_and_later_ones_list_changes(studio):
    toolset = studio.create(tool(description="Old."), instructions="Be brief.")
    notes = re.compile(r'<textarea[^>]*name="notes"[^>]*>\s*(.*?)</textarea>', re.S)
    first = notes.search(studio.read(f"{toolset}/review"))[1]
    assert first == "The first release has these tools:\n\n- `get_order`"
    studio.send(f"{toolset}/releases", draft_version=studio.draft_version(toolset), version="1.0.0")
    studio.describe(toolset, "New.")
    assert "The description changed." in notes.search(studio.read(f"{toolset}/review"))[1]
