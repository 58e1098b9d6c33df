"""A command that is sent twice takes effect once, and answers the same both times."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.designs import TEXT, fields, tool
from toolstudio.db import command_log

FIELDS = "/definition/inputSchema/properties"


def dump(folder):
    with closing(sqlite3.connect(folder / "studio.db")) as connection:
        return "\n".join(connection.iterdump())


def test_an_edit_whose_reply_was_lost_gives_the_same_undo_when_sent_again(studio):
    toolset = studio.create(tool(inputSchema=fields(city=TEXT)))
    url = studio.editor(toolset, "input")
    seen = studio.fingerprint(url, f"{FIELDS}/city")
    first, again = (
        studio.act(url, "remove", f"{FIELDS}/city", seen=seen, command_id="one").json()
        for _ in range(2)
    )
    assert first["undo"] == again["undo"]
    studio.act(url, "undo", steps=[again["undo"]])
    assert studio.tools(toolset)[0]["inputSchema"]["properties"] == {"city": TEXT}


def test_many_copies_that_arrive_together_make_one_toolset(studio):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: studio.post("/toolsets", command_id="one"), range(6)))
    assert len({reply.headers["location"] for reply in replies}) == 1
    assert len(studio.client.get("/api/toolsets").json()) == 1


def test_the_api_takes_the_id_as_a_header(studio):
    def create(key):
        headers = studio.token() | {"Idempotency-Key": key}
        return studio.client.post("/api/toolsets", json=[tool()], headers=headers).json()["id"]

    assert create("a") == create("a") != create("b")


def test_an_id_belongs_to_its_sender(studio):
    mine = studio.post("/toolsets", command_id="one").headers["location"]
    assert studio.colleague("bob").post("/toolsets", command_id="one").headers["location"] != mine


def test_a_refused_command_can_be_sent_again_under_the_same_id(studio):
    toolset = studio.create(tool())
    assert studio.post(f"{toolset}/threads", body="", command_id="one").status_code == 422
    studio.send(f"{toolset}/threads", body="Now with text.", command_id="one")
    assert "Now with text." in studio.read(f"{toolset}/comments")


def test_a_new_token_is_answered_again_but_cannot_be_read_from_the_database(studio, tmp_path):
    replies = [studio.send("/account/tokens", command_id="secret-id").text for _ in range(2)]
    [token] = {re.search(r"tst_\w+", reply)[0] for reply in replies}
    stored = dump(tmp_path).lower()
    assert [text for text in (token, token.encode().hex(), "secret-id") if text in stored] == []


def test_a_change_is_rolled_back_if_its_id_cannot_be_stored(studio, monkeypatch):
    monkeypatch.setattr(command_log, "add", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        studio.post("/toolsets", command_id="one")
    assert studio.client.get("/api/toolsets").json() == []


def test_only_the_latest_commands_are_remembered(studio):
    with studio.database.writing() as session:
        for number in range(600):
            command_log.add(session, str(number), studio.user.id, b"done")
        assert [command_log.answer(session, key) for key in ("99", "100")] == [None, b"done"]
