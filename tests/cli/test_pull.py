"""Reading running servers, which the tests start themselves."""

import json
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from tests.designs import tool
from toolstudio.cli.main import main
from toolstudio.codegen.python.project import project_files
from toolstudio.formats import design_file
from toolstudio.services.files import write_project
from toolstudio.services.toolsets.examples import example

# The SDK's own types would drop the first one's extras, and refuse the second.
PAGES = {
    None: {"tools": [tool(securitySchemes=[None], annotations={"x": 1.0})], "nextCursor": ""},
    "": {"tools": [{"name": "broken", "inputSchema": {}}]},
}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@contextmanager
def old_server(pages=PAGES):
    """It speaks 2025-03-26, wants a key, and has moved from `/old`."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path == "/old":
                return self.reply(307, {}, Location="/mcp")
            if self.headers["X-Key"] != "hunter2":
                return self.reply(401, {})
            greeting = {"protocolVersion": "2025-03-26", "capabilities": {}, "instructions": "Hi."}
            results = {
                "initialize": greeting | {"serverInfo": {"name": "old", "version": "1"}},
                "tools/list": pages.get(request.get("params", {}).get("cursor")),
            }
            result = results.get(request["method"])
            answer = {"result": result} if result else {"error": {"code": -32601, "message": "No."}}
            return self.reply(
                200 if "id" in request else 202,
                {"jsonrpc": "2.0", "id": request.get("id")} | answer,
            )

        def reply(self, status, body, **headers):
            self.send_response(status)
            for name, value in (headers | {"Content-Type": "application/json"}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", paths
        server.shutdown()


def test_all_pages_of_an_old_server_come_as_they_were_sent():
    with old_server() as (url, _):
        pulled = json.loads(run("pull", f"{url}/mcp", "-H", "X-Key: hunter2").stdout)
    assert json.dumps(pulled["tools"]) == json.dumps(PAGES[None]["tools"] + PAGES[""]["tools"])
    assert (pulled["serverName"], pulled["instructions"]) == ("old", "Hi.")


@pytest.mark.parametrize(
    ("path", "header", "pages", "cause"),
    [
        ("/mcp", "X-Key: wrong", PAGES, "HTTP 401"),
        ("/old", "X-Key: hunter2", PAGES, "redirects to `/mcp`"),
        ("/mcp", "hunter2", PAGES, "`Name: value`"),
        ("/mcp", "X-Key: hunter2", PAGES | {"": {"tools": [], "nextCursor": ""}}, "never end"),
    ],
)
def test_a_server_that_cannot_be_read_is_explained(path, header, pages, cause):
    with old_server(pages) as (url, paths):
        done = run("pull", url + path, "-H", header)
    assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True), done.stderr
    assert set(paths) <= {path}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([sys.executable, "-c", "import sys; sys.stdin.read()"], "within 1 seconds"),
        (["no-such-program"], "no-such-program"),
    ],
)
def test_a_command_that_does_not_answer_is_given_up(command, cause):
    done = run("pull", "--timeout", "1", "--", *command)
    assert (done.exit_code, cause in done.stderr) == (2, True), done.stderr


def test_drift_from_a_released_design_is_noticed(tmp_path):
    designed, live = tmp_path / "released.json", tmp_path / "live.json"
    source = example("parts", "ko")
    designed.write_text(design_file.write(source), encoding="utf-8")
    write_project(project_files(source), tmp_path)
    pulled = run("pull", "--", sys.executable, tmp_path / "server.py").stdout
    for text, status in [(pulled, 0), (pulled.replace("창고의", "공장의"), 1)]:
        live.write_text(text, encoding="utf-8")
        assert run("diff", designed, live, "--drift").exit_code == status


def test_only_an_admin_imports_by_address_and_no_header_is_kept(studio, tmp_path):
    with old_server() as (url, paths):
        form = {"url": f"{url}/mcp", "headers": "X-Key: hunter2"}
        assert studio.colleague("bob").post("/import", **form).status_code == 403
        assert studio.post("/import", url=sys.executable).status_code == 422
        assert paths == []
        pages = [
            studio.post("/import", **form | {"url": url + path}).text for path in ("/mcp", "/old")
        ]
    assert "get_order" in pages[0]
    assert "not followed" in pages[1]
    assert "hunter2" not in "".join(pages)
