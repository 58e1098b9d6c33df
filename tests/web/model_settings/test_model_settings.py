import logging

import pytest

from tests.endpoint import KEY, Endpoint, completion
from toolstudio.db.backup import back_up


@pytest.fixture
def form(studio, endpoint):
    entered = {"url": endpoint.url, "model": "stand-in"}
    studio.send("/model", **entered, key=f" {KEY}\n")
    return entered


def sent_key(studio, endpoint):
    studio.send("/model/test")
    return endpoint.requests[-1][0]["Authorization"]


@pytest.mark.sqlite_only
def test_the_key_is_used_but_is_in_no_page_log_or_backup(studio, endpoint, form, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    endpoint.otherwise = completion(("get_time", "{}"))
    studio.send("/model", **form, chosen_api="responses", fields='{"temperature": 0}')
    assert "called the test tool" in studio.send("/model/test").text
    headers, request = endpoint.requests[0]
    assert (headers["Authorization"], request["temperature"]) == (f"Bearer {KEY}", 0)
    assert request["store"] is False
    endpoint.otherwise = 500, f"No use for {KEY}"
    seen = studio.send("/model/test").text + studio.read("/model")
    seen += studio.post("/model", url="nowhere", key=KEY).text
    back_up(tmp_path / "studio.db", tmp_path / "copy.db")
    assert "No use for" in seen
    assert KEY not in seen + caplog.text + (tmp_path / "copy.db").read_bytes().decode("latin-1")
    assert (tmp_path / "studio.db.secret").stat().st_mode & 0o077 == 0


def test_the_key_does_not_go_to_a_changed_address(studio, endpoint, form):
    with Endpoint() as other:
        for url in (other.url, f"{endpoint.url}/elsewhere"):
            assert "Enter the key" in studio.post("/model", **form | {"url": url}).text
        assert sent_key(studio, endpoint) == f"Bearer {KEY}"
        studio.send("/model", **form | {"url": other.url}, drops_key=True)
        assert sent_key(studio, other) is None
        studio.send("/model", **form)
        assert sent_key(studio, endpoint) is None


@pytest.mark.sqlite_only
def test_a_database_without_its_secret_asks_for_the_key_again(studio, endpoint, form, tmp_path):
    (tmp_path / "studio.db.secret").unlink()
    assert "enter it again" in studio.read("/model")
    assert "No model is set up" in studio.post("/model/test").text
    assert "Enter the key" in studio.post("/model", **form).text
    studio.send("/model", **form, key="another")
    assert sent_key(studio, endpoint) == "Bearer another"
    studio.send("/model/remove")
    assert "No model is set up" in studio.post("/model/test").text


def test_what_cannot_work_is_refused_with_its_cause(studio, endpoint, form):
    for wrong, cause in [
        ({"url": "ftp://a"}, "must start with"),
        ({"url": endpoint.url.replace("//", "//a:b@")}, "cannot have a user name"),
        ({"model": " "}, "name"),
        ({"key": "열쇠"}, "Paste it again"),
        ({"fields": "[]"}, "JSON object"),
        ({"fields": "{"}, "Invalid JSON"),
        ({"fields": '{"tools": []}'}, "itself"),
        ({"timeout": "nan"}, "seconds"),
        ({"chosen_api": "other"}, "API"),
    ]:
        reply = studio.post("/model", **form | wrong)
        assert (reply.status_code, cause in reply.text) == (422, True), wrong
    endpoint.serve(studio)
    assert "environment sets the model" in studio.post("/model", **form).text
