"""Large imports and exports are done in the worker, and must not differ from small ones."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
from anyio import to_thread

from tests.designs import tool
from tests.studio import Server
from toolstudio.formats.registry import FORMATS
from toolstudio.services.jobs import conversion, worker

MANY = [tool(f"get_order_{number}") for number in range(conversion.MANY_TOOLS + 1)]
PADDING = " " * conversion.LARGE_TEXT


def test_every_format_comes_from_the_worker_as_it_does_without(studio, monkeypatch):
    toolset = studio.create(tool("get_order"), tool("주문_조회"))
    studio.client.headers["Accept-Language"] = "ko"

    def replies():
        got = [studio.client.get(f"{toolset}/export/{name}/download") for name in FORMATS]
        return [(r.status_code, r.headers.get("toolstudio-notices"), r.content) for r in got]

    plain = replies()
    monkeypatch.setattr(conversion, "MANY_TOOLS", 0)
    assert replies() == plain
    assert {status for status, _, _ in plain} == {200, 422}


def test_a_large_file_is_imported_whole(studio):
    reply = studio.client.post("/api/toolsets", content=json.dumps(MANY) + PADDING)
    assert studio.tools(f"/toolsets/{reply.json()['id']}") == MANY


def test_only_the_chosen_tools_of_a_large_file_are_stored(studio):
    reply = studio.send("/import/confirm", text=json.dumps(MANY) + PADDING, keep=[1, 3])
    assert studio.tools(reply.headers["location"]) == [MANY[1], MANY[3]]


def test_a_fault_in_a_large_file_keeps_its_place(studio):
    reply = studio.post("/import", text='{"tools":\n[}' + PADDING)
    assert reply.status_code == 422
    assert 'data-line="2" data-column="2"' in " ".join(reply.text.split())


def wait_until_ended(pid):
    with suppress(psutil.NoSuchProcess):
        # Where nothing collects orphans, one that has ended stays listed.
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.1)


def test_an_idle_worker_ends_and_the_next_job_gets_another(studio, monkeypatch):
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0)
    in_a_request = partial(studio.client.portal.call, to_thread.run_sync)
    first = in_a_request(worker.run, os.getpid)
    wait_until_ended(first)
    assert in_a_request(worker.run, os.getpid) not in (first, os.getpid())


def die(*_):
    os._exit(1)


def test_a_worker_that_dies_is_reported_and_replaced(studio, monkeypatch):
    toolset = studio.create(*MANY)
    with monkeypatch.context() as patch:
        patch.setattr(conversion, "_build_download", die)
        reply = studio.client.get(f"/api{toolset}/export/mcp")
    assert reply.status_code == 503
    assert "Try again" in reply.text
    assert studio.tools(toolset) == MANY


def test_requests_share_one_worker_which_ends_when_its_server_is_killed(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        toolset = server.sign_in("ada").create(*MANY)
        assert list(pool.map(server.tools, [toolset] * 4)) == [MANY] * 4
        [process] = psutil.Process(server.process.pid).children()
    wait_until_ended(process.pid)


def test_the_worker_imports_nothing_from_the_folder_that_the_studio_runs_in(tmp_path):
    (tmp_path / "pickle.py").write_text("open('imported', 'w')")
    with Server(tmp_path) as server:
        assert server.sign_in("ada").tools(server.create(*MANY)) == MANY
    assert not (tmp_path / "imported").exists()
