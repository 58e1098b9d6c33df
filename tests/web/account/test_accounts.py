import re
import unicodedata
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from tests.designs import tool
from tests.studio import Server
from toolstudio.db import credentials
from toolstudio.db.enums import CredentialKind
from toolstudio.db.tables.columns import now
from toolstudio.server.application import create_app
from toolstudio.services.auth import accounts, signin
from toolstudio.services.config import ServerConfig

PASSWORD = "비밀번호는 길수록 좋다"


def is_signed_in(person):
    return person.client.get("/inbox", follow_redirects=False).status_code == 200


def invite(admin):
    return re.search(r"/join#\w+", admin.send("/people/invites").text)[0]


def look_at(person, link):
    return person.use_link(link.replace("#", "/preview#"))


def test_each_start_prints_a_fresh_link_until_the_admin_has_a_password(tmp_path):
    with Server(tmp_path) as server:
        unused = server.start_link()
        server.kill()
        first = server.start().start_link()
        assert server.use_link(unused).status_code == 404
        assert server.use_link(first).headers["location"] == "/"
        assert server.visitor().use_link(first).status_code == 404
        toolset = server.create(tool())
        server.kill()
        again = server.start().visitor()
        again.use_link(server.start_link())
        assert again.tools(toolset) == [tool()]
        assert "admin" in again.read("/people")
        again.send("/account/password", password=PASSWORD)
        server.kill()
        assert server.start().start_link() is None


def test_an_invite_works_once_and_survives_a_look_and_a_mistake(studio):
    link, guest = invite(studio), studio.visitor()
    assert "ada has invited you" in look_at(guest, link).text
    assert "already called" in guest.use_link(link, name="ADA", password=PASSWORD).text
    assert "at least 10" in guest.use_link(link, name="민수", password="short").text
    assert "no spaces" in guest.use_link(link, name="김 민수", password=PASSWORD).text
    guest.use_link(link, name="민수", password=PASSWORD)
    assert is_signed_in(guest)
    assert studio.visitor().use_link(link, name="eve", password=PASSWORD).status_code == 404
    decomposed = {
        k: unicodedata.normalize("NFD", v) for k, v in [("name", "민수"), ("password", PASSWORD)]
    }
    assert studio.visitor().post("/signin", **decomposed).status_code == 303


def test_links_and_sessions_expire_but_tokens_do_not(studio, monkeypatch):
    link, token = invite(studio), studio.token()
    monkeypatch.setattr(credentials, "now", lambda: now() + timedelta(days=8))
    assert look_at(studio.visitor(), link).status_code == 404
    assert is_signed_in(studio)
    monkeypatch.setattr(credentials, "now", lambda: now() + timedelta(days=31))
    assert not is_signed_in(studio)
    assert studio.client.get("/api/toolsets", headers=token).status_code == 200


def test_one_kind_of_secret_does_not_pass_for_another(studio):
    secret = invite(studio).split("#")[-1]
    guest = studio.visitor()
    assert guest.use_link(f"/link#{secret}").status_code == 404
    assert guest.use_link(f"/start#{secret}").status_code == 404
    bearer = {"Authorization": f"Bearer {secret}"}
    assert guest.client.get("/api/toolsets", headers=bearer).status_code == 401


@pytest.mark.sqlite_only
def test_no_secret_is_stored_as_it_is(studio, tmp_path):
    studio.send("/account/password", password=PASSWORD)
    secrets = [PASSWORD, studio.token()["Authorization"][7:], invite(studio)[6:]]
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("studio.db*"))
    assert b"$argon2id$" in stored
    assert not [s for s in [*secrets, *studio.client.cookies.values()] if s.encode() in stored]
    assert {path.stat().st_mode & 0o077 for path in tmp_path.glob("studio.db*")} == {0}


def test_guessing_is_throttled_whatever_the_letter_case_and_a_link_still_works(studio):
    studio.send("/account/password", password=PASSWORD)
    guest = studio.visitor()
    names = ["ada", "ADA", " Ada", "ada", "ada", "ada"]
    statuses = [guest.post("/signin", name=name, password="wrong").status_code for name in names]
    assert statuses == [422] * 5 + [429]
    assert guest.post("/signin", name="ada", password=PASSWORD).status_code == 429
    guest.use_link(f"/link#{signin.personal_link(studio.database, studio.user)}")
    guest.send("/account/password", password="another long one")
    assert is_signed_in(guest)
    assert not is_signed_in(studio)
    assert guest.post("/signin", name="ada", password="another long one").status_code == 303


def test_signing_out_without_a_password_asks_first(studio):
    warning = studio.send("/signout").headers["location"]
    assert "toolstudio user link ada" in studio.read(warning)
    assert is_signed_in(studio)
    studio.send("/account/password", password=PASSWORD)
    studio.send("/signout")
    assert not is_signed_in(studio)


def test_a_personal_link_survives_a_look_and_says_when_it_is_cut_short(studio):
    link, guest = f"/link#{signin.personal_link(studio.database, studio.user)}", studio.visitor()
    assert "Sign in as ada" in look_at(guest, link).text
    assert "incomplete" in look_at(guest, "/link#").text
    assert not is_signed_in(guest)
    assert [guest.use_link(link).status_code for _ in range(2)] == [303, 404]


def test_a_user_without_a_password_cannot_be_signed_in_with_none(studio):
    assert studio.visitor().post("/signin", name="ada", password="").status_code == 422


def test_changing_a_password_takes_the_old_one(studio):
    studio.send("/account/password", password=PASSWORD)
    assert "is wrong" in studio.post("/account/password", password="x" * 10).text
    studio.send("/account/password", password="x" * 10, old_password=PASSWORD)
    assert studio.visitor().post("/signin", name="ada", password="x" * 10).status_code == 303


def test_signing_in_leads_back_but_never_off_the_site(studio):
    studio.send("/account/password", password=PASSWORD)
    guest = studio.visitor()
    assert 'value="/rules?a=1"' in guest.client.get("/rules?a=1").text
    for back, place in [("/rules", "/rules"), ("//evil.example", "/")]:
        reply = guest.send("/signin", name="ada", password=PASSWORD, back=back)
        assert reply.headers["location"] == place


def test_signing_out_and_revoking_end_a_secret_for_whoever_copied_it(studio):
    thief, token = studio.visitor(), studio.token()
    thief.client.cookies = dict(studio.client.cookies)
    assert is_signed_in(thief)
    [row] = accounts.credentials_of(studio.database, studio.user, CredentialKind.TOKEN)
    studio.send(f"/account/credentials/{row.id}/revoke")
    assert thief.client.get("/api/toolsets", headers=token).status_code == 401
    studio.send("/signout", is_confirmed=True)
    assert not is_signed_in(thief)


@pytest.mark.parametrize(
    "path",
    ["/account/tokens", "/account/password", "/people/invites", "/toolsets/1/team/visibility"],
)
def test_a_token_cannot_make_another_way_in(studio, path):
    reply = studio.visitor().client.post(path, data={"password": PASSWORD}, headers=studio.token())
    assert reply.status_code == 403


def test_removal_takes_effect_at_once_and_loses_no_work(studio):
    bob = studio.colleague("bob")
    toolset, token = bob.create(tool()), bob.token()
    link = signin.personal_link(studio.database, bob.user)
    studio.send(f"/people/{bob.user.id}/remove")
    assert not is_signed_in(bob)
    assert bob.client.get("/api/toolsets", headers=token).status_code == 401
    assert bob.use_link(f"/link#{link}").status_code == 404
    assert "bob" in studio.read(f"{toolset}/history")
    assert studio.colleague("bob").client.get(toolset).status_code == 404


def test_an_admin_always_remains(studio):
    assert studio.post(f"/people/{studio.user.id}/remove").status_code == 422
    assert studio.post(f"/people/{studio.user.id}/admin", is_admin=False).status_code == 422


def test_behind_a_proxy_links_use_the_public_address_and_the_cookie_is_secure(tmp_path):
    app = create_app(ServerConfig(db=tmp_path / "db", url="https://studio.example"))
    with TestClient(app, base_url="http://studio.example", follow_redirects=False) as client:
        cookie = client.post(
            "/start", data={"secret": signin.start_link(app.state.database)}
        ).headers["set-cookie"]
        assert {"Secure", "HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
        page = client.post("/people/invites", headers={"Cookie": cookie.split(";")[0]})
        assert "https://studio.example/join#" in page.text


@pytest.mark.parametrize(("still_owns", "status"), [(True, 200), (False, 404)])
def test_an_invite_from_a_toolset_opens_it_while_its_maker_owns_it(studio, still_owns, status):
    toolset = studio.create()
    link = re.search(r"/join#\w+", studio.send(f"{toolset}/team/invites").text)[0]
    if not still_owns:
        studio.colleague("heir", toolset, "owner")
        studio.send(f"{toolset}/team/leave")
    newcomer = studio.visitor()
    newcomer.use_link(link, name="new", password="a long password")
    assert newcomer.client.get(toolset).status_code == status
    assert newcomer.post(f"{toolset}/tools").status_code in (403, 404)
