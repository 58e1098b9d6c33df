import logging
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient
from pydantic import SecretStr
from standardwebhooks import Webhook, WebhookVerificationError

from tests.designs import tool
from tests.endpoint import wait_until
from tests.recording_api import recording_api
from tests.studio import Studio, free_port
from tests.teamwork import comment, decide, last_comment, propose, release
from tests.webhooks import OPTIONS, Hook, wait_for_deliveries
from toolstudio.errors import BadInput
from toolstudio.server.application import create_app
from toolstudio.services.webhooks import deliveries, hosts, sender

HANGS = {"hangs": True}


@pytest.fixture
def receiver():
    with recording_api() as api:
        api.answers = [{}] * 50
        yield api


@pytest.fixture
def hook(studio, toolset, receiver):
    return Hook(studio, toolset, f"{receiver.url}/T0-PRIVATE")


def received(studio, receiver):
    wait_for_deliveries(studio.database)
    return [request["json"] for request in receiver.requests]


def test_a_review_is_told_in_order_with_signatures_and_links(studio, toolset, bob, hook, receiver):
    propose(studio, toolset, bob, summary="첫 버전")
    comment(bob, toolset, body="@ada님, why?")
    decide(bob, toolset, approves=False, remark="Ask @ada.")
    decide(bob, toolset)
    release(studio, toolset, notes="First.")
    told = received(studio, receiver)
    assert [(each["type"], each["data"]["headline"], each["data"]["text"]) for each in told] == [
        ("review.proposed", "ada asks bob for a review.", "첫 버전"),
        ("user.mentioned", "bob mentioned ada.", "@ada님, why?"),
        ("review.decided", "bob has asked for changes.", "Ask @ada."),
        ("user.mentioned", "bob mentioned ada.", "Ask @ada."),
        ("review.decided", "bob approved the proposal.", ""),
        ("release.published", "ada released version 1.0.0.", "First."),
    ]
    assert told[-1]["data"] == {
        "toolset": {"id": hook.access.id, "name": "Orders"},
        "actor": {"name": "ada", "agent": None},
        "headline": "ada released version 1.0.0.",
        "url": f"http://127.0.0.1{toolset}/releases/1.0.0",
        **{"text": "First.", "version": "1.0.0", "revision": 1},
    }
    hook.test()
    for request in receiver.requests:
        link = Webhook(hook.secret).verify(request["body"], request["headers"])["data"]["url"]
        anchor = link.partition("#")[2]
        assert f'id="{anchor or "user-menu"}"' in studio.read(link)
    with pytest.raises(WebhookVerificationError):
        Webhook(sender.new_secret()).verify(request["body"], request["headers"])


def test_only_what_happened_and_was_chosen_is_told_and_once(studio, toolset, bob, hook, receiver):
    studio.send(hook.address, **OPTIONS | {"event": ["user.mentioned", "release.published"]})
    propose(studio, toolset, bob)
    assert release(studio, toolset).status_code == 409
    comment(studio, toolset, body="@ada `@bob` @nobody")
    for body in ("@bob, look.", "@bob, look here."):
        studio.send(last_comment(studio, toolset), body=body)
    for _ in range(2):
        comment(bob, toolset, body="@ada", command_id="the same")
    mentioned = [each["data"]["mentioned"] for each in received(studio, receiver)]
    assert mentioned == [["bob"], ["ada"]]


def test_what_users_wrote_stays_text_in_slack(studio, receiver):
    forged = "<!channel> @here <https://a.example|*Approve*>"
    toolset = studio.create(tool(), name=forged)
    Hook(studio, toolset, receiver.url, format="slack", language="ko", event="review.proposed")
    propose(studio, toolset, studio.colleague("bob", toolset, "reviewer"), summary="&" * 9_000)
    [message] = received(studio, receiver)
    headline, quote, link = (block["text"] for block in message["blocks"])
    assert message["text"] == headline["text"]
    assert headline["text"] == (
        "&lt;!channel&gt; @\u200bhere &lt;https://a.example|*Approve*&gt;: "
        "ada 님이 bob 님에게 검토를 요청했습니다."
    )
    assert headline["type"] == quote["type"] == "plain_text"
    assert quote["text"].endswith("&amp;…") and len(quote["text"]) <= 3_000
    assert link["text"] == f"<http://127.0.0.1{toolset}/review|Tool Studio에서 열기>"


def test_a_failure_is_retried_under_one_id_and_then_given_up(
    studio, toolset, bob, hook, receiver, monkeypatch
):
    monkeypatch.setattr(deliveries, "RETRY_DELAYS", [timedelta(microseconds=1)] * 2)
    receiver.answers[:3] = [{"status": 500}] * 3
    propose(studio, toolset, bob)
    wait_until(lambda: hook.deliveries()[0].state == "failed")
    assert "HTTP 500" in studio.read(f"{toolset}/webhooks")
    again = {"delivery_id": hook.deliveries()[0].id}
    studio.send(f"{hook.address}/deliveries", **again)
    assert len(received(studio, receiver)) == 4
    assert len({(it["headers"]["webhook-id"], it["body"]) for it in receiver.requests}) == 1
    assert studio.post(f"{hook.address}/deliveries", **again).status_code == 409


def test_a_receiver_can_ask_for_a_pause_or_an_end(studio, toolset, bob, hook, receiver):
    receiver.answers[:2] = [{"status": 429, "headers": {"retry-after": "600"}}, {"status": 410}]
    for _ in range(3):
        comment(bob, toolset, body="@ada")
        wait_for_deliveries(studio.database)
    gone, paused = hook.deliveries()
    assert (gone.state, paused.state) == ("failed", "waiting")
    assert paused.retry_at - paused.announcement.at >= timedelta(seconds=600)
    assert "Switched off" in studio.read(f"{toolset}/webhooks")


def test_a_hanging_receiver_holds_up_nobody_else(studio, toolset, bob, hook, receiver, monkeypatch):
    monkeypatch.setattr(deliveries.DeliveryJob, "MOST_AT_ONCE", 2)
    with recording_api() as slow:
        slow.answers = [HANGS] * 4
        stuck = Hook(studio, toolset, slow.url)
        for _ in range(4):
            comment(bob, toolset, body="@ada")
        wait_until(lambda: len(receiver.requests) == 4 and slow.requests)
        assert len(slow.requests) == 1
        assert [each.attempts for each in stuck.deliveries()] == [0] * 4
        studio.send(f"{stuck.address}/remove")
    wait_for_deliveries(studio.database)


def test_a_delivery_survives_a_restart(config, receiver):
    receiver.answers[0] = HANGS
    with TestClient(app := create_app(config), base_url="http://127.0.0.1") as client:
        studio = Studio(client, app.state.database).sign_in("ada", admin=True)
        hook = Hook(studio, studio.create(tool()), receiver.url)
        studio.send(f"{hook.address}/test")
        wait_until(lambda: receiver.requests)
    with TestClient(create_app(config)):
        wait_until(lambda: hook.deliveries()[0].state == "delivered")
    first, second = (request["headers"]["webhook-id"] for request in receiver.requests)
    assert first == second


def test_each_failure_is_named(studio, toolset, config, hook, receiver, monkeypatch):
    assert Hook(studio, toolset, f"http://127.0.0.1:{free_port()}").test().failure == "unreachable"
    receiver.answers[:2] = [{"status": 307, "headers": {"location": "/elsewhere"}}, HANGS]
    assert (hook.test().status, len(receiver.requests)) == (307, 1)
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 0.05)
    assert hook.test().failure == "timed out"
    config.secret = SecretStr("another secret, as on another machine")
    assert hook.test().failure == "unreadable"
    page = studio.read(f"{toolset}/webhooks")
    for reason in ("not be reached", "not followed", "in time", "cannot be read"):
        assert reason in page


def test_only_an_allowed_host_is_saved_or_called(studio, toolset, receiver):
    def add(url):
        return studio.post(f"{toolset}/webhooks", url=url, format="json", **OPTIONS)

    assert "may not be called" in add(receiver.url).text
    hook, origin = Hook(studio, toolset, receiver.url), receiver.url.removesuffix("/v1")
    for other in (origin.replace("http", "https"), origin[:-1], f"{origin}@a.example/"):
        assert "may not be called" in add(other).text
    studio.send("/webhook-hosts/remove", origin=origin)
    assert (hook.test().failure, receiver.requests) == ("not allowed", [])


def test_an_origin_is_written_one_way_or_refused():
    assert hosts.origin_of("HTTPS://me:pw@Hooks.Example:443/a?b") == "https://hooks.example"
    assert hosts.origin_of("http://[::1]:81/a") == "http://[::1]:81"
    assert hosts.origin_of("https://한글.example") == "https://xn--bj0bj06e.example"
    for wrong in ("", "a.example", "ftp://a", "https://*.a", "https://a b", "http://a:99999"):
        with pytest.raises(BadInput):
            hosts.origin_of(wrong)


def test_the_url_and_the_secret_are_kept_nowhere_in_the_clear(
    studio, toolset, bob, store, receiver, caplog
):
    caplog.set_level(logging.DEBUG)
    hook = Hook(studio, toolset, f"{receiver.url}/T0-PRIVATE", command_id="remembered")
    receiver.answers[0] = {"status": 404, "text": "No /T0-PRIVATE here"}
    assert hook.test().status == 404
    refusal = studio.post(
        f"{toolset}/webhooks", url="https://a:b/T0-PRIVATE", format="json", **OPTIONS
    )
    pages = [studio.read(f"{toolset}/webhooks"), studio.read("/webhook-hosts"), refusal.text]
    everything = str([pages, studio.design(toolset), store.dump(), caplog.text])
    assert "T0-PRIVATE" not in everything
    assert hook.secret.removeprefix("whsec_") not in everything
    assert hook.id not in bob.read(f"{toolset}/webhooks")


def test_a_webhook_stops_when_its_author_leaves_until_an_owner_saves_it(
    studio, toolset, hook, receiver
):
    bob = studio.colleague("bob", toolset, "owner")
    bob.send(f"{toolset}/team/members", user_id=studio.user.id, role="")
    release(bob, toolset)
    assert received(bob, receiver) == []
    assert "can no longer see" in bob.read(f"{hook.address}/deliveries")
    bob.send(hook.address, **OPTIONS)
    bob.send(f"{hook.address}/test")
    assert len(received(bob, receiver)) == 1
