"""Every route, as everyone. A new route fails here until it has its line in `tests/world.py`."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from tests.designs import tool
from tests.world import CAST, ROUTES


def test_every_route_has_an_expectation(studio):
    routes = iter_route_contexts(studio.client.app.routes)
    served = {f"{method} {route.path}" for route in routes for method in route.methods or ["ANY"]}
    assert served - {"ANY /static"} == set(ROUTES)


def verdict(reply):
    if reply.headers.get("location", "").startswith("/signin?"):
        return 401
    return "allowed" if reply.status_code < 400 else reply.status_code


def rightful(who, route):
    if CAST.index(who) >= CAST.index(ROUTES[route].least):
        return "allowed"
    if who == "nobody":
        return 401
    is_unseen = who == "outsider" and "{toolset_id}" in route
    return 404 if is_unseen or "{credential_id}" in route else 403


@pytest.mark.parametrize("who", CAST)
def test_each_person_gets_exactly_what_their_role_allows(world, who):
    for route in ROUTES:
        reply, is_stored = world.request(who, route)
        assert verdict(reply) == rightful(who, route), (route, reply.text[-600:])
        assert not is_stored or verdict(reply) == "allowed", route


def test_ids_from_another_toolset_get_nowhere(world):
    inner = re.compile(
        r"\{(tool_id|run_id|thread_id|review_id|comment_id|call_id|token_id|version|name:path)\}"
    )
    routes = [r for r, e in ROUTES.items() if "{toolset_id}" in r and inner.search(f"{r} {e.form}")]
    assert len(routes) > 20
    for route in routes:
        reply, is_stored = world.request("owner", route, toolset_id=world.other)
        assert (reply.status_code in (404, 422), is_stored) == (True, False), route


def test_tools_cannot_be_put_into_a_toolset_that_one_may_not_edit(studio, toolset, bob):
    own = bob.create(tool("planted"))
    form = {"tool": bob.ids(own), "how": "copy", "target": toolset.split("/")[-1]}
    assert bob.post(f"{own}/tools/transfer", **form).status_code == 403
    assert len(studio.tools(toolset)) == 2


def test_even_an_admin_sees_a_toolset_only_while_it_is_open(studio):
    bob = studio.colleague("bob")
    toolset = bob.create(tool("secret_tool"), name="Secret")
    for is_open, status in [(False, 404), (True, 200), (False, 404)]:
        bob.send(f"{toolset}/team/visibility", is_open=is_open)
        assert studio.client.get(toolset).status_code == status
        assert ("secret_tool" in studio.read("/?q=secret_")) == is_open
        assert len(studio.client.get("/api/toolsets").json()) == is_open
        assert studio.post(f"{toolset}/tools").status_code in (403, 404)


def test_a_toolset_keeps_an_owner(studio, toolset, bob):
    assert "needs an owner" in studio.post(f"{toolset}/team/leave").text
    demotion = {"user_id": studio.user.id, "role": "editor"}
    assert studio.post(f"{toolset}/team/members", **demotion).status_code == 422
    assert studio.access(toolset).is_owner
