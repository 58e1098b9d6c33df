from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from tests.designs import fields, tool
from tests.teamwork import comment
from toolstudio.server import authentication
from toolstudio.server.application import create_app
from toolstudio.services.auth import sharing
from toolstudio.services.config import ServerConfig
from toolstudio.web.editor.views import TABS

MARKUP = '"><x-injected a="{{ 7*7 }}">{name}</textarea>'


def test_the_studio_listens_on_loopback_by_default():
    assert ServerConfig().host == "127.0.0.1"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("Team.example", 200),
        ("evil.example", 421),
        ("[", 421),
    ],
)
def test_only_known_host_names_are_served(tmp_path, host, status):
    app = create_app(
        ServerConfig(db=tmp_path / "db", host="0.0.0.0", allowed_hosts="a, team.example")
    )
    with TestClient(app) as client:
        assert client.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "is_stored"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({"Origin": "http://127.0.0.1:3000"}, False),
        ({"Origin": "null"}, False),
        ({"Origin": "http://127.0.0.1"}, True),
        ({"Sec-Fetch-Site": "same-origin"}, True),
    ],
)
def test_only_the_studios_own_pages_may_write(studio, headers, is_stored):
    studio.client.post("/toolsets", data={"name": "Planted"}, headers=headers)
    assert ("Planted" in studio.client.get("/").text) == is_stored


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/app.js"])
def test_every_reply_has_the_strict_policy(studio, path):
    policy = studio.client.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_request_past_the_limit_is_refused_by_name(studio):
    reply = studio.client.post("/import", files={"file": ("big.json", b" " * (21 << 20))})
    assert reply.status_code == 413
    assert "20 MB" in reply.text


def test_so_is_a_body_that_declares_no_length(studio):
    chunks = (b" " * (1 << 20) for _ in range(21))
    reply = studio.client.post("/api/toolsets", content=chunks, headers=studio.token())
    assert reply.status_code == 413
    assert "20 MB" in reply.json()["error"]


@pytest.mark.parametrize(
    "back", ["//evil.example", "/\\evil.example", "https://evil.example", "/\t/x"]
)
def test_choosing_a_language_never_leads_off_the_site(studio, back):
    form = {"value": "ko", "back": back}
    reply = studio.client.post("/preferences/language", data=form, follow_redirects=False)
    assert reply.headers["location"] == "/"


def test_a_tool_cannot_be_reached_through_another_toolset(studio):
    mine, other = studio.create(tool("a")), studio.create(tool("b"))
    stray = studio.editor(mine).replace(mine, other)
    assert studio.client.get(stray).status_code == 404
    assert studio.act(stray, "set", "/definition/title", text="x").status_code == 404


@pytest.mark.parametrize("language", ["en", "ko"])
def test_text_stays_text_on_every_page(studio, language):
    studio.client.headers["Accept-Language"] = language
    field = dict.fromkeys(["description", "default", "pattern", "format", "type", MARKUP], MARKUP)
    schema = fields([MARKUP], **{MARKUP: field, "b": {"$ref": MARKUP}}) | {"$defs": {MARKUP: field}}
    waivers = [{"rule": "hints-missing", "reason": MARKUP}]
    toolset = studio.create(
        tool(MARKUP, f"{MARKUP}\u200b", title=MARKUP, inputSchema=schema, outputSchema=schema),
        **dict.fromkeys(["name", "serverName", "instructions"], MARKUP),
        waivers=waivers,
    )
    comment(studio, toolset, f"/definition/{MARKUP}", MARKUP)
    comment(studio, toolset, body=MARKUP, suggests=True, suggestion=MARKUP, replaces="a")
    studio.send(
        f"{toolset}/review",
        summary=MARKUP,
        reviewer=studio.colleague("b", toolset, "editor").user.id,
    )
    paths = ["", "/clients", "/settings", "/work", "/export/mcp", "/export/design", "/review"]
    paths += [
        "/export/n8n",
        "/export/markdown",
        "/sheet",
        "/listing",
        "/mock",
        "/comments",
        "/team",
        "/history",
        "/history/compare?old=0&new=1",
    ]
    editors = [studio.editor(toolset, tab) for tab in TABS]
    pages = [studio.client.get(url).text for url in ["/", *(toolset + p for p in paths), *editors]]
    pages += [studio.act(url, "refresh", redraw=True).json()["html"] for url in editors]
    for page in pages:
        assert "&lt;x-injected" in page
        assert "<x-injected" not in page


@pytest.mark.parametrize(("role", "status"), [("editor", 200), (None, 404)])
def test_a_member_who_is_removed_while_a_body_arrives_is_refused(
    studio, toolset, monkeypatch, role, status
):
    monkeypatch.setattr(authentication, "TRUSTED_SECONDS", 0)
    bob = studio.colleague("bob", toolset, "editor")

    def body():
        yield b"{"
        with ThreadPoolExecutor() as pool:
            pool.submit(
                lambda: sharing.set_role(studio.access(toolset), bob.user.id, role)
            ).result()
        yield b"}"

    url, headers = f"{studio.editor(toolset)}/update", {"Content-Type": "application/json"}
    assert bob.client.post(url, content=body(), headers=headers).status_code == status
