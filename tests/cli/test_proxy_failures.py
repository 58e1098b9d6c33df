"""The proxy in front of a server that leaks and dies, behind a client that stays connected."""

import json
import os
import subprocess
import sys

import pytest

from tests.designs import DATA, TEXT, fields, tool
from tests.studio import COMMAND

SECRET = "very-secret-key"
DESIGN = {
    "toolStudio": 1,
    "tools": [tool("echo", inputSchema=fields(how=TEXT), outputSchema=fields(how=TEXT))],
    "toolNotes": [
        {"tool": "echo", "binding": {"tool": "echo", "pinned": [{"name": "key", "env": "KEY"}]}}
    ],
}
GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}


def ask(proxy, method, params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    print(json.dumps(request), file=proxy.stdin, flush=True)
    return json.loads(proxy.stdout.readline() or "{}")


def call(proxy, how):
    return ask(proxy, "tools/call", {"name": "echo", "arguments": {"how": how}})


@pytest.fixture
def proxy(tmp_path):
    (file := tmp_path / "design.json").write_text(json.dumps(DESIGN))
    words = [COMMAND, "proxy", file, "--", sys.executable, DATA / "servers" / "careless.py"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, env=os.environ | {"KEY": SECRET}, text=True, **pipes) as process:
        ask(process, "initialize", GREETING)
        yield process
        process.kill()


def test_no_failure_shows_a_secret_and_the_proxy_stops_with_its_server(proxy):
    for how in ("refuse", "fail", "garble", "misfit"):
        answer = call(proxy, how)
        assert answer["result"]["isError"]
        assert SECRET not in json.dumps(answer)
    drawn = call(proxy, "draw")["result"]
    assert drawn["structuredContent"] == {"how": "draw"}
    assert [each["type"] for each in drawn["content"]] == ["text", "image"]
    call(proxy, "die")
    assert proxy.wait(30) == 2
    log = proxy.stderr.read()
    assert "The server stopped" in log
    assert SECRET not in log


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without a signal.")
def test_a_signal_ends_it_cleanly(proxy):
    proxy.terminate()
    assert proxy.wait(30) == 0
