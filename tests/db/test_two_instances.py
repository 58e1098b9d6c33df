"""Two instances share one database, as two workers or two machines do."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from fastapi.testclient import TestClient

from tests import teamwork
from tests.routes import CALL
from tests.studio import Studio
from toolstudio.db.enums import Role
from toolstudio.design.edits import TOOLSET, Put
from toolstudio.errors import Forbidden, NotFound
from toolstudio.server.application import create_app
from toolstudio.services.auth import accounts, sharing, signin
from toolstudio.services.evaluation import mock
from toolstudio.services.review import comments, releases
from toolstudio.services.toolsets import editing, toolsets


@pytest.fixture
def twin(studio, config):
    """The same person, at the other instance."""
    app = create_app(config)
    with TestClient(app, base_url="http://127.0.0.1", cookies=studio.client.cookies) as client:
        other = Studio(client, app.state.database)
        other.user = studio.user
        yield other


@pytest.fixture
def at_once(studio, twin):
    """Calls `action(instance, number)` from eight threads that start together."""

    def run(action):
        start = Barrier(8)

        def attempt(number):
            start.wait()
            return action((studio, twin)[number % 2], number)

        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(attempt, range(8)))

    return run


def test_every_edit_stays_and_each_revision_gets_a_number_of_its_own(studio, toolset, at_once):
    def edit_and_seal(instance, number):
        with instance.access(toolset).drafting() as draft:
            editing.save(draft, TOOLSET, lambda _: [Put(f"/mark{number}", True)])
            return draft.seal()

    assert sorted(at_once(edit_and_seal)) == list(range(2, 10))
    assert sum(key.startswith("mark") for key in studio.design(toolset)) == 8


def test_one_draft_is_released_once(studio, toolset, at_once):
    replies = at_once(lambda instance, number: teamwork.release(instance, toolset, f"1.{number}.0"))
    assert sorted(reply.status_code for reply in replies) == [303] + [409] * 7
    assert len(releases.list_releases(studio.access(toolset))) == 1


def test_a_one_time_link_signs_in_once(studio, at_once):
    link = f"/link#{signin.personal_link(studio.database, studio.user)}"
    replies = at_once(lambda instance, _: instance.visitor().use_link(link))
    assert sorted(reply.status_code for reply in replies) == [303] + [404] * 7


def test_a_command_that_reaches_both_is_done_once(studio, toolset, at_once):
    at_once(lambda instance, _: teamwork.comment(instance, toolset, command_id="same"))
    assert len(teamwork.threads(studio, toolset)) == 1


def test_guesses_at_both_count_together(at_once):
    replies = at_once(lambda instance, _: instance.post("/signin", name="ada", password="wrong"))
    assert sorted(reply.status_code for reply in replies) == [422] * 5 + [429] * 3


def test_each_sees_the_others_edits_and_mock_calls(studio, twin, toolset):
    twin.read(studio.editor(toolset))
    studio.describe(toolset, "Edited over there.")
    assert "Edited over there." in twin.read(studio.editor(toolset))
    studio.client.post(f"/mock/{toolset.split('/')[-1]}/mcp", json=CALL).raise_for_status()
    assert [call.tool_name for call in mock.calls(twin.access(toolset))] == ["language"]


def test_a_role_that_is_lost_while_a_write_waits_counts(studio, toolset):
    bob = studio.colleague("bob", toolset, "owner")
    granted, before = bob.access(toolset), studio.design(toolset)
    sharing.set_role(studio.access(toolset), bob.user.id, Role.REVIEWER)
    for write in (
        lambda: editing.edit(granted, TOOLSET, lambda _: [Put("/mark", True)]),
        lambda: sharing.set_role(granted, bob.user.id, Role.OWNER),
        lambda: toolsets.set_deleted(granted, True),
    ):
        with pytest.raises(Forbidden):
            write()
    sharing.open_to_team(studio.access(toolset), True)
    accounts.remove(studio.database, studio.user, bob.user.id)
    with pytest.raises(NotFound):
        comments.start_thread(granted, TOOLSET, "", "", comments.NewComment("Still here?"))
    assert (studio.design(toolset), teamwork.threads(studio, toolset)) == (before, [])
