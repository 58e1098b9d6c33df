"""Large imports and exports are done in the worker, and must not differ from small ones."""

import json
import os

import psutil
import pytest

from app.formats.exports import FORMATS
from app.services import converting
from app.services.worker import WORKER
from app.spec.errors import Unavailable
from tests.designs import tool
from tests.studio import Server

MANY = [tool(f"get_order_{number}") for number in range(converting.MANY_TOOLS + 1)]
PADDING = " " * converting.LARGE_TEXT


def test_every_format_comes_from_the_worker_as_it_does_without(studio, monkeypatch):
    toolset = studio.create(tool("get_order"), tool("주문_조회"))
    studio.client.headers["Accept-Language"] = "ko"

    def replies():
        got = [studio.client.get(f"{toolset}/export/{name}/download") for name in FORMATS]
        return [(r.status_code, r.headers.get("toolstudio-notices"), r.content) for r in got]

    plain = replies()
    monkeypatch.setattr(converting, "MANY_TOOLS", 0)
    assert replies() == plain
    assert {status for status, _, _ in plain} == {200, 422}


def test_a_large_file_is_imported_whole(studio):
    reply = studio.client.post("/api/toolsets", content=json.dumps(MANY) + PADDING)
    assert studio.tools(f"/toolsets/{reply.json()['id']}") == MANY


def test_a_fault_in_a_large_file_keeps_its_place(studio):
    reply = studio.post("/import", text='{"tools":\n[}' + PADDING)
    assert reply.status_code == 422
    assert 'data-line="2" data-column="2"' in reply.text


def test_a_worker_that_dies_is_reported_and_replaced():
    with pytest.raises(Unavailable):
        WORKER.run(os._exit, 1)
    assert WORKER.run(os.getpid) != os.getpid()
    WORKER.stop()


def test_a_killed_server_leaves_no_process_behind(tmp_path):
    with Server(tmp_path) as server:
        server.sign_in("ada")
        server.tools(server.create(*MANY))
        helpers = psutil.Process(server.process.pid).children()
        assert helpers
    _, left = psutil.wait_procs(helpers, timeout=30)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


def test_the_worker_imports_nothing_from_the_folder_that_the_studio_runs_in(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    (tmp_path / "pickle.py").write_text("open('imported', 'w')")
    with Server(tmp_path) as server:
        assert server.sign_in("ada").tools(server.create(*MANY)) == MANY
    assert not (tmp_path / "imported").exists()
