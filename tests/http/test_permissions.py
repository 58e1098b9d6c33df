"""Every route, as everyone. A new route fails here until it has its line in `tests/routes.py`."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from tests.agent import Agent
from tests.designs import tool
from tests.routes import CAST, ROUTES, A, T
from tests.teamwork import threads
from toolstudio.services.toolsets.examples import studio_design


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
        r"\{(tool_id|run_id|draft_id|thread_id|review_id|comment_id|call_id|token_id|webhook_id|version|name:path)\}"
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


SUGGESTING = {
    f"POST {A}/tools",
    f"PATCH {A}/tools/{{name:path}}",
    f"DELETE {A}/tools/{{name:path}}",
}
COMMENTING = {f"POST {A}/threads", f"POST {A}/threads/{{thread_id}}/comments"}
SIGNED_IN = [route for route, expect in ROUTES.items() if expect.least != "nobody"]
FOR_PROGRAMS = {it for it in SIGNED_IN if re.search(r" /(api/(?!docs)|mock/|mcp$)", it)}
READING = {it for it in FOR_PROGRAMS if it.startswith("GET") or it.endswith("/mcp")}
DECISIONS = ["review/decision", "releases", "suggestions/accept", "suggestions/reject"]


def allowed_with(world, routes, token):
    """The routes that an owner's token opens. The others must store nothing."""
    opened = set()
    for route in routes:
        reply, is_stored = world.request("nobody", route, token)
        assert reply.status_code < 500, route
        assert reply.status_code < 400 or not is_stored, route
        opened |= {route} if reply.status_code < 400 else set()
    return opened


def test_a_limited_token_opens_only_what_its_limit_allows(world):
    token = world.token
    assert allowed_with(world, SIGNED_IN, token("read")) == READING
    assert allowed_with(world, FOR_PROGRAMS, token("suggest")) == READING | SUGGESTING | COMMENTING
    for route in SUGGESTING | COMMENTING:
        world.request("nobody", route, token("suggest"))
        assert world.owner.draft_version(world.toolset) == world.values["draft_version"], route
    of_no_toolset = {"GET /api/openapi.json", "GET /api/toolsets", "POST /mcp"}
    assert allowed_with(world, [*FOR_PROGRAMS, "GET /"], token(None, world.other)) == of_no_toolset
    listed, _ = world.request("nobody", "GET /api/toolsets", token(None, world.other))
    assert [each["id"] for each in listed.json()] == [world.other]
    assert allowed_with(world, ["GET /inbox", f"POST {T}/tools"], token("edit")) == set()


def test_no_token_decides_or_rewrites_what_a_person_said(world):
    routes = [f"POST {T}/{each}" for each in [*DECISIONS, "team/policy", "comments/{comment_id}"]]
    for route in [*routes, f"DELETE {A}/comments/{{comment_id}}"]:
        reply, is_stored = world.request("nobody", route, world.token())
        assert (reply.status_code, is_stored) == (403, False), route


def test_an_agent_gets_no_further_than_its_token_and_its_users_role(studio, toolset, bob):
    other, original = studio.create(tool()), studio.design(toolset)
    version = Agent(studio, toolset).version("get_order")
    seen = {"tool": "get_order", "version": version, "reason": "Why not."}
    writes = {
        "edit_tool": seen | {"questions": ["Where?"]},
        "delete_tool": seen,
        "add_tool": {"name": "pay", "description": "Pays.", "reason": "New."},
        "post_comment": {"body": "Hm."},
    }
    changes = [{"pointer": "/name", "text": "x"}]
    reads = {"score_changes": {"changes": changes}, "export_toolset": {"target": "mcp"}}
    reader, elsewhere = Agent(studio, toolset, "read"), Agent(studio, toolset, "edit", only=other)
    assert len(elsewhere("list_toolsets")["results"]) == 1
    for name in {each.name for each in studio_design().tools} - {"list_toolsets"}:
        arguments = (writes | reads).get(name, {})
        assert elsewhere(name, **arguments)["error"] == "not_found", name
        assert reader(name, **arguments).get("error") == (
            "not_permitted" if name in writes else None
        )
    assert threads(studio, toolset) == []
    for agent in (Agent(studio, toolset, None), Agent(bob, toolset, "edit")):
        assert agent("delete_tool", **seen)["results"]["status"] == "suggested"
    assert studio.design(toolset) == original
