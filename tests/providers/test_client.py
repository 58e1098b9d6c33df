import json
import logging
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.endpoint import APIS, KEY, Endpoint, completion
from toolstudio.errors import BadInput
from toolstudio.providers.client import ModelClient
from toolstudio.providers.endpoint import ApiName, ModelEndpoint
from toolstudio.providers.failures import RequestFailed
from toolstudio.runtime.replies import Reply
from toolstudio.services.config import load_config

each_api = pytest.mark.parametrize("api", list(ApiName))


def ask(endpoint, api="chat", waits=None, **settings):
    """Returns the model's text, or the kind of failure."""
    settings = {"url": endpoint.url, "model": "m", "key": KEY, "chosen_api": api} | settings
    waits = [] if waits is None else waits
    with ModelClient(ModelEndpoint(**settings), retries=3, wait=waits.append) as client:
        try:
            return client.next_turn(client.conversation("Be brief.", "Hi")).text
        except RequestFailed as error:
            return error.failure


def test_the_stand_in_answers_as_the_sdks_expect_and_refuses_what_they_would_not_send(endpoint):
    from anthropic.types import Message
    from openai.types.chat import ChatCompletion
    from openai.types.responses import Response

    turn = completion(("find", "{}"), text="Looking.")
    for api, kind in zip(APIS.values(), (ChatCompletion, Response, Message), strict=True):
        kind.model_validate(api.reply(turn))
    for api in ApiName:
        assert ask(endpoint, api, fields={"no_such_field": 1}) == "status"
        assert ask(endpoint, api, fields={"service_tier": 1}) == "status"


@each_api
def test_nothing_of_an_sdks_environment_reaches_the_endpoint(endpoint, api, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    names = ["Authorization", "X-Api-Key", "X-Own", "User-Agent", "Proxy-Authorization"]
    for vendor in ("OPENAI", "ANTHROPIC"):
        for name in ("API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "PROFILE"):
            monkeypatch.setenv(f"{vendor}_{name}", "ambient")
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "\n".join(f"{n}: ambient" for n in names))
    with Endpoint() as other:
        for name in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "http_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url.replace("//", "//ambient:ambient@"))
        monkeypatch.setenv("no_proxy", "")
        assert [ask(endpoint, api), ask(endpoint, api, key="")] == ["Hello."] * 2
        assert other.requests == []
    assert "ambient" not in str([(headers.items(), body) for headers, body in endpoint.requests])
    assert [sent["Authorization"] for sent, _ in endpoint.requests] == [f"Bearer {KEY}", None]
    assert KEY not in caplog.text


def test_another_host_is_reached_through_the_proxy_that_the_environment_names(
    endpoint, monkeypatch
):
    monkeypatch.setenv("http_proxy", endpoint.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    ask(endpoint, url="http://model.invalid/v1")
    assert endpoint.requests[0][0]["Host"] == "model.invalid"


def test_anthropic_gets_the_headers_that_its_sdk_would_send(endpoint):
    from anthropic import Anthropic

    ask(endpoint, "messages", url=endpoint.url.removesuffix("/v1"))
    with Anthropic(api_key=KEY, base_url=endpoint.url) as sdk:
        wanted = sdk.auth_headers | {"anthropic-version": sdk.default_headers["anthropic-version"]}
    assert {name: endpoint.requests[0][0][name] for name in wanted} == wanted


@each_api
def test_a_redirect_is_not_followed(endpoint, api):
    with Endpoint() as other:
        endpoint.otherwise = 307, "", {"Location": f"{other.url}/chat/completions"}
        assert (ask(endpoint, api), other.requests) == ("redirected", [])


@pytest.mark.parametrize(
    ("api", "ending", "failure"),
    [
        ("chat", "function_call_filter: MALFORMED_FUNCTION_CALL", "unfinished"),
        ("chat", "tool_calls", "malformed"),
        ("chat", "length", "cut"),
        ("responses", "content_filter", "unfinished"),
        ("responses", "max_output_tokens", "cut"),
        ("messages", "refusal", "unfinished"),
        ("messages", "pause_turn", "unfinished"),
        ("messages", "max_tokens", "cut"),
    ],
)
def test_a_reply_that_did_not_end_as_usual_is_a_failure(endpoint, api, ending, failure):
    endpoint.otherwise = completion(ending=ending)
    assert (ask(endpoint, api), len(endpoint.requests)) == (failure, 1)


@each_api
def test_a_reply_of_any_other_form_is_malformed(endpoint, api):
    for body in (
        "<html>",
        "[]",
        "{}",
        '{"choices": [3], "output": 3, "content": 3}',
        " " * 5_000_000,
    ):
        endpoint.otherwise = 200, body
        assert ask(endpoint, api) == "malformed"


@each_api
def test_retry_after_is_waited_out_unless_it_is_too_long(endpoint, api):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True)
    script = iter([(429, "{}", {"Retry-After": value}) for value in ("120", date, "soon")])
    endpoint.otherwise = lambda: next(script, completion())
    assert ask(endpoint, api, waits := []) == "Hello."
    assert waits == [120, pytest.approx(200, abs=60), 2]
    endpoint.otherwise = 429, "{}", {"Retry-After": "3600"}
    assert (ask(endpoint, api, waits := []), waits) == ("limited", [])


@pytest.mark.parametrize(
    ("api", "status", "error"),
    [
        ("chat", 429, {"type": "insufficient_quota", "code": "insufficient_quota"}),
        ("responses", 429, {"code": "project_spend_limit_exceeded"}),
        ("messages", 400, {"message": "Your credit balance is too low to access the API."}),
    ],
)
def test_an_empty_account_is_not_tried_again(endpoint, api, status, error):
    endpoint.otherwise = status, json.dumps({"error": error})
    assert (ask(endpoint, api), len(endpoint.requests)) == ("quota", 1)


def test_a_reply_that_drips_runs_out_of_time(endpoint):
    endpoint.otherwise = lambda: (200, (time.sleep(0.01) or " " for _ in range(1_000)))
    assert ask(endpoint, timeout=0.05) == "timeout"


def test_each_vendor_gets_the_token_limit_under_the_name_that_it_takes(endpoint):
    def limits(api="chat", **settings):
        endpoint.requests.clear()
        assert ask(endpoint, api, **settings) == "Hello."
        return [{k: v for k, v in body.items() if "tokens" in k} for _, body in endpoint.requests]

    assert limits() == limits("messages") == [{"max_tokens": 2048}]
    assert limits("responses", fields={"max_tokens": 9}) == [{"max_output_tokens": 9}]
    assert limits(fields={"max_completion_tokens": 9}) == [{"max_completion_tokens": 9}]
    refusal = 400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."
    endpoint.quirk = lambda request: "max_tokens" in request and refusal
    assert limits() == [{"max_tokens": 2048}, {"max_completion_tokens": 2048}]


def test_a_turn_goes_back_with_its_signature_and_with_what_the_server_left_out(endpoint):
    signed = {"function": {"name": "a", "arguments": {}}, "extra_content": {"google": "signed"}}
    reply = {"choices": [{"finish_reason": "stop", "message": {"tool_calls": [signed]}}]}
    endpoint.quirk = lambda _: (200, json.dumps(reply))
    with ModelClient(ModelEndpoint(url=endpoint.url, model="m")) as client:
        [call] = client.next_turn(conversation := client.conversation("", "Hi")).calls
        conversation.answer([(call, Reply("Done."))])
        client.next_turn(conversation)
    [sent] = endpoint.requests[1][1]["messages"][1]["tool_calls"]
    assert (sent["extra_content"], sent["function"]["arguments"]) == ({"google": "signed"}, "{}")
    assert endpoint.results == [(sent["id"], "Done.")]


@pytest.mark.parametrize(("api", "path"), list(zip(ApiName, APIS, strict=True)))
def test_the_address_may_be_that_of_a_whole_request(endpoint, api, path):
    assert ask(endpoint, api, url=endpoint.url.replace("/v1", path)) == "Hello."


def test_the_environment_chooses_the_api_and_adds_fields(endpoint, monkeypatch):
    monkeypatch.setenv("TOOLSTUDIO_MODEL", "m")
    monkeypatch.setenv("TOOLSTUDIO_MODEL_REQUEST", '{"reasoning_effort": "none"}')
    hosts = ("api.openai.com", "api.anthropic.com", "api.mistral.ai")
    apis = [load_config(model_url=f"https://{host}/v1").model_endpoint.api for host in hosts]
    assert apis == ["responses", "messages", "chat"]
    chosen = load_config(model_url=endpoint.url.replace("//", "//ada:pw@")).model_endpoint
    assert (chosen.address, ask(endpoint, **dict(chosen))) == (endpoint.url, "Hello.")
    headers, request = endpoint.requests[0]
    assert (headers["Authorization"], request["reasoning_effort"]) == ("Basic YWRhOnB3", "none")
    for wrong in ('{"stream": true}', '{"max_tokens": "many"}', "[]", "{"):
        monkeypatch.setenv("TOOLSTUDIO_MODEL_REQUEST", wrong)
        with pytest.raises(BadInput):
            load_config()
