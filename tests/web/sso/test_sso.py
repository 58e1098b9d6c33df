"""Single sign-on against a stand-in. `tests/browser/test_sso.py` uses a real provider."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import Event

import pytest
from fastapi.testclient import TestClient
from joserfc.jwk import OctKey

from tests.identity_provider import CLIENT, SECRET, base64url, new_key, signed
from toolstudio.db.enums import Role
from toolstudio.server.application import create_app
from toolstudio.services.auth import accounts, oidc, signin
from toolstudio.services.auth.access import grant

MINA = {"sub": "1", "name": "김민아", "email": "mina@work.example", "email_verified": True}
GUEST = {"sub": "2", "name": "Guest", "email": "guest@else.example", "email_verified": True}
PASSWORD = "a long password"


def visit(person, url, **query):
    return person.client.get(url, params=query or None, follow_redirects=False)


def who(person):
    sessions = [it for name, it in person.client.cookies.items() if "session" in name]
    found = signin.identify(person.database, ["session"], "".join(sessions)).credential
    return found and found.user.name


def names(studio):
    return [user.name for user in accounts.people(studio.database).users]


@pytest.fixture
def arrive(studio, provider):
    """Goes to the provider and back in a new browser. Gives the last reply, and who is in."""

    def go(claims, invite=None, **changes):
        person = studio.visitor()
        start = person.post("/join/sso", secret=invite) if invite else visit(person, "/signin/sso")
        return visit(person, provider.authorize(start, **claims | changes)), who(person)

    return go


@pytest.fixture
def link(provider):
    def go(person, claims, **form):
        return visit(person, provider.authorize(person.post("/account/sso/link", **form), **claims))

    return go


def invite(studio, toolset=None):
    return accounts.invite(studio.database, studio.user, "", toolset and toolset.split("/")[-1])


def remove(studio, name):
    studio.send(f"/people/{accounts.named(studio.database, name).id}/remove")


def test_a_person_is_known_by_issuer_and_subject_alone(studio, provider, arrive):
    assert arrive(MINA)[1] == "김민아"
    assert arrive(MINA, name="Other", email="new@else.example", email_verified=False)[1] == "김민아"
    assert "new@else.example" in studio.read("/people")
    assert arrive(MINA, sub="same address")[1] == "김민아_2"
    assert arrive(MINA, sub="same name", name="ADA")[1] == "ADA_2"
    assert not accounts.named(studio.database, "ADA_2").is_admin
    provider.metadata["issuer"] = other = f"{provider.url}/"
    provider.serve(studio, issuer=other)
    assert arrive(MINA, iss=other)[1] == "김민아_3"


def test_a_stranger_needs_a_verified_address_of_an_allowed_domain(studio, provider, arrive):
    for changes in (
        {"email_verified": False},
        {"email_verified": None},
        {"email": "mina@else.example"},
        {"email": "mina@sub.work.example"},
        {"email": "mina@network.example"},
        {"email": None, "preferred_username": "mina@work.example"},
    ):
        reply, name = arrive(MINA, **changes)
        assert (reply.status_code, name) == (403, None), changes
        assert "has no account here" in reply.text
    provider.serve(studio, allowed_domains="")
    assert arrive(MINA)[1] is None
    assert names(studio) == ["ada"]


def test_userinfo_counts_only_for_the_same_subject_and_its_own_address(provider, arrive):
    for profile in (MINA | {"sub": "9"}, {"sub": "1", "email_verified": True}, "<html>"):
        provider.profile = profile
        assert arrive(MINA, email_verified=None)[1] is None, profile
    provider.profile = MINA
    assert arrive({"sub": "1"})[1] == "김민아"
    provider.replies["/userinfo"] = lambda *_: (500, {})
    assert arrive({"sub": "1"})[1] == "김민아"


def test_a_token_with_a_bad_claim_signs_nobody_in(arrive):
    assert arrive(MINA)[1] == "김민아"
    for changes in (
        *({claim: None} for claim in ("iss", "sub", "aud", "exp", "iat", "nonce")),
        *({claim: "other"} for claim in ("iss", "aud", "azp", "nonce", "at_hash", "exp")),
        *({"sub": subject} for subject in ("", 1, "1\0", ["1"])),
        {"aud": [CLIENT, "other"]},
        {"exp": 1_000},
        {"nbf": 2**33},
    ):
        reply, name = arrive(MINA, **changes)
        assert (reply.status_code, name) == (403, None), changes
        assert "cannot be used" in reply.text


def test_only_the_providers_current_key_is_trusted(provider, arrive):
    def unsigned(claims):
        return "".join(f"{base64url(json.dumps(it).encode())}." for it in ({"alg": "none"}, claims))

    first = provider.key
    assert arrive(MINA)[1] == "김민아"
    provider.key = new_key("second")
    assert arrive(MINA)[1] == "김민아"
    public = OctKey.import_key(provider.key.as_dict()["x"], {"kid": "second"})
    for provider.sign in (
        lambda claims: signed(claims, first),
        lambda claims: signed(claims, new_key("second")),
        lambda claims: signed(claims, public, "HS256"),
        unsigned,
        lambda _: "not a token",
        lambda _: None,
    ):
        reply, name = arrive(MINA)
        assert (reply.status_code, name) == (403, None)


def test_a_code_works_once_and_only_in_the_browser_that_asked(studio, provider):
    mina, other = studio.visitor(), studio.visitor()
    way_back = provider.authorize(visit(mina, "/signin/sso"), **MINA)
    own_state = provider.authorize(visit(other, "/signin/sso"), **GUEST).partition("&")[2]
    assert "began in another browser" in other.read(way_back)
    stolen = provider.authorize(visit(mina, "/signin/sso"), **MINA).partition("&")[0]
    assert "invalid_grant" in visit(other, f"{stolen}&{own_state}").text
    other.client.cookies = dict(mina.client.cookies)
    visit(mina, way_back)
    assert visit(other, way_back).status_code == 403
    assert (who(mina), who(other)) == ("김민아", None)
    assert visit(mina, way_back).headers["location"] == "/"


def test_each_tab_lands_on_its_own_page_of_this_site(studio, provider):
    person = studio.visitor()
    for pages in (
        {"/inbox": "/inbox", "/?q=a+b%26": "/?q=a+b%26", "//else.example": "/"},
        {"/\\else.example": "/", "https://else.example": "/", "/" + "가" * 2_000: "/"},
    ):
        tabs = [provider.authorize(visit(person, "/signin/sso", back=it), **MINA) for it in pages]
        assert [visit(person, tab).headers["location"] for tab in tabs] == [*pages.values()]
    for _ in range(5):
        visit(person, "/signin/sso")
    assert sum("sso" in name for name in person.client.cookies) == 3


def test_another_process_finishes_what_this_one_began(studio, provider):
    way_back = provider.authorize(start := visit(studio.visitor(), "/signin/sso"), **MINA)
    app = create_app(studio.client.app.state.config)
    with TestClient(app, base_url="http://127.0.0.1", cookies=dict(start.cookies)) as client:
        assert "Your name here is 김민아" in client.get(way_back).text


def test_an_invite_admits_one_person_of_any_domain(studio, toolset, provider, arrive):
    secret, late = invite(studio, toolset), studio.visitor()
    way_back = provider.authorize(late.post("/join/sso", secret=secret), **GUEST | {"sub": "3"})
    assert arrive(GUEST, secret, nonce="wrong")[1] is None
    assert arrive(GUEST, secret, email_verified=False)[1] == "Guest"
    assert "has been used" in visit(late, way_back).text
    assert late.post("/join/sso", secret=secret).status_code == 404
    assert arrive(GUEST)[1] == "Guest"
    guest = accounts.named(studio.database, "Guest")
    assert not grant(studio.database, guest, toolset.split("/")[-1], Role.REVIEWER).is_owner
    assert names(studio) == ["ada", "Guest"]


def test_sign_ins_at_one_moment_make_one_account_and_spend_an_invite_once(studio, provider, arrive):
    secret = invite(studio)
    with ThreadPoolExecutor(4) as pool:
        assert {name for _, name in pool.map(arrive, [MINA] * 4)} == {"김민아"}
    guests = [studio.visitor() for _ in range(4)]
    ways_back = [
        provider.authorize(guest.post("/join/sso", secret=secret), **GUEST | {"sub": f"g{at}"})
        for at, guest in enumerate(guests)
    ]
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(visit, guests, ways_back)
    assert sorted(reply.status_code for reply in replies) == [303, 404, 404, 404]
    assert names(studio) == ["ada", "Guest", "김민아"]


def test_an_invite_takes_no_role_from_a_member(studio, toolset, arrive, link):
    link(studio, MINA)
    assert arrive(MINA, invite(studio, toolset))[1] == "ada"
    assert studio.access(toolset).is_owner


def test_a_removed_person_returns_only_by_invite_and_as_a_newcomer(studio, arrive):
    arrive(MINA)
    before = accounts.named(studio.database, "김민아")
    remove(studio, "김민아")
    reply, name = arrive(MINA)
    assert (name, "An admin removed" in reply.text) == (None, True)
    assert arrive(MINA, invite(studio))[1] == arrive(MINA)[1] == "김민아"
    assert accounts.named(studio.database, "김민아").id != before.id


def test_linking_and_unlinking_never_lock_anyone_out(studio, arrive, link):
    bob = studio.colleague("bob")
    link(bob, MINA)
    assert "Set a password first" in bob.post("/account/sso/unlink").text
    bob.send("/account/password", password=PASSWORD)
    assert arrive(MINA)[1] == "bob"
    for action in ("link", "unlink"):
        assert "password is wrong" in bob.post(f"/account/sso/{action}", current_password="x").text
    bob.send("/account/sso/unlink", current_password=PASSWORD)
    assert len(accounts.credentials_of(bob.database, bob.user, "session")) == 1
    assert "was unlinked" in arrive(MINA)[0].text
    link(bob, MINA, current_password=PASSWORD)
    assert arrive(MINA)[1] == "bob"
    bob.send("/account/sso/unlink", current_password=PASSWORD)
    remove(studio, "bob")
    assert arrive(MINA)[1] is None


def test_an_identity_is_not_taken_from_a_living_account(studio, arrive, link):
    arrive(MINA)
    assert link(studio, MINA).status_code == 409
    assert arrive(MINA)[1] == "김민아"
    remove(studio, "김민아")
    link(studio, MINA)
    link(studio, MINA)
    assert arrive(MINA)[1] == "ada"
    link(studio, GUEST)
    assert (arrive(MINA)[1], arrive(GUEST)[1]) == (None, "ada")


def test_only_the_user_who_asked_can_finish_linking(studio, provider, arrive):
    bob = studio.colleague("bob")
    start = bob.post("/account/sso/link")
    for person in (studio, studio.visitor()):
        person.client.cookies.update(dict(start.cookies))
        assert visit(person, provider.authorize(start, **GUEST)).status_code == 403
    assert arrive(GUEST)[1] is None


def test_a_linked_admin_needs_no_start_link_and_no_warning_on_signing_out(studio, arrive, link):
    arrive(GUEST, invite(studio))
    printed = signin.start_link(studio.database)
    assert printed
    link(studio, MINA)
    assert studio.visitor().post("/start", secret=printed).status_code == 404
    assert signin.start_link(studio.database) is None
    assert studio.post("/signout").headers["location"] == "/signin"


def test_a_provider_that_fails_gets_a_page_that_says_why(studio, provider, arrive):
    person = studio.visitor()
    state = provider.authorize(visit(person, "/signin/sso"), **MINA).partition("&")[2]
    reply = visit(person, f"/signin/sso/callback?error=<b>denied&{state}")
    assert (reply.status_code, "&lt;b&gt;denied" in reply.text) == (403, True)
    provider.serve(studio, client_secret="wrong")
    assert "invalid_client" in arrive(MINA)[0].text
    for answer, status, text in (
        ((502, "<html>"), 503, "is not answering"),
        ((200, "<html>"), 403, "cannot be used"),
        ((200, []), 403, "cannot be used"),
        ((200, provider.metadata | {"issuer": "https://else.example"}), 403, "else.example"),
        ((200, provider.metadata | {"authorization_endpoint": "javascript:1"}), 403, "HTTPS"),
    ):
        provider.replies[provider.DISCOVERY] = lambda *_, answer=answer: answer
        reply = visit(person, "/signin/sso")
        assert (reply.status_code, text in reply.text) == (status, True), answer


def test_the_secret_goes_in_the_form_if_the_provider_takes_it_only_there(provider, arrive):
    provider.metadata["token_endpoint_auth_methods_supported"] = ["client_secret_post"]
    reply, name = arrive(MINA)
    assert (name, SECRET in str(reply.headers)) == ("김민아", False)


def test_a_silent_provider_holds_up_nobody_else(studio, provider, monkeypatch):
    answers, crowd = Event(), 50
    provider.replies[provider.DISCOVERY] = lambda *_: answers.wait() and (200, provider.metadata)
    with ThreadPoolExecutor(crowd) as pool:
        try:
            monkeypatch.setattr(oidc, "TIMEOUT_SECONDS", 0.05)
            assert "is not answering" in visit(studio, "/signin/sso").text
            monkeypatch.setattr(oidc, "TIMEOUT_SECONDS", 60)
            waits = as_completed(pool.submit(visit, studio, "/signin/sso") for _ in range(crowd))
            turned_away = islice(waits, crowd - oidc.MOST_WAITING)
            assert {each.result().status_code for each in turned_away} == {503}
            assert "ada" in studio.read("/people")
        finally:
            answers.set()
        assert {each.result().status_code for each in waits} == {303}


def test_without_settings_there_is_no_single_sign_on(studio):
    assert "/sso" not in studio.read("/signin") + studio.read("/account")
    assert visit(studio, "/signin/sso").status_code == 404
