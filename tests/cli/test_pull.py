"""Reading running servers, which the tests start themselves."""

import json
import socket
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import uvicorn
from click.testing import CliRunner
from mcp.server.mcpserver import MCPServer

from tests.designs import tool
from toolstudio.cli.main import main
from toolstudio.codegen.python.project import project_files
from toolstudio.formats import design_file
from toolstudio.formats.detect import read_text
from toolstudio.services.files import write_project
from toolstudio.services.toolsets.examples import example

# The SDK's own types would drop the first one's extras, and refuse the second.
PAGES = {
    None: {"tools": [tool(securitySchemes=[None], annotations={"x": 1.0})], "nextCursor": ""},
    "": {"tools": [{"name": "broken", "inputSchema": {}}]},
}
BROKEN = {
    "/gone": (404, {}),
    "/json": (200, {"hello": "world"}),
    "/page": (200, "<html>", "text/html"),
    "/picky": (400, {"jsonrpc": "2.0", "id": None, "error": {"code": 1, "message": "No tenant."}}),
}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@contextmanager
def old_server(pages=PAGES, elsewhere="", lists=None):
    """It speaks 2025-03-26, wants a key, and redirects from paths that start with a status."""
    paths = []
    moves = {"/301": "/mcp", "/307": "/mcp", "/307-loop": "/307-loop"}
    moves["/307-away"] = f"{elsewhere}/mcp?token=hunter2"

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path in moves:
                return self.reply(int(self.path[1:4]), {}, Location=moves[self.path])
            if self.path in BROKEN:
                return self.reply(*BROKEN[self.path])
            if self.headers["X-Key"] != "hunter2":
                return self.reply(401, {})
            greeting = {"protocolVersion": "2025-03-26", "capabilities": {}, "instructions": "Hi."}
            results = {
                "initialize": greeting | {"serverInfo": {"name": "old", "version": "1"}},
                "tools/list": pages.get(request.get("params", {}).get("cursor")),
            }
            if lists:
                results["initialize"]["capabilities"] = {key.split("/")[0]: {} for key, _ in lists}
                cursor = request.get("params", {}).get("cursor")
                results[request["method"]] = lists.get(
                    (request["method"], cursor), results.get(request["method"])
                )
            if self.path == "/nameless":
                del results["initialize"]["serverInfo"]
            if self.path == "/strict" and request["method"] == "server/discover":
                return self.reply(400, {})
            result = results.get(request["method"])
            answer = {"result": result} if result else {"error": {"code": -32601, "message": "No."}}
            return self.reply(
                200 if "id" in request else 202,
                {"jsonrpc": "2.0", "id": request.get("id")} | answer,
            )

        def reply(self, status, body, kind="application/json", **headers):
            self.send_response(status)
            for name, value in (headers | {"Content-Type": kind}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", paths
        server.shutdown()


@pytest.mark.parametrize("path", ["/mcp", "/301", "/307"])
def test_all_pages_of_an_old_server_come_as_they_were_sent(path):
    with old_server() as (url, _):
        pulled = json.loads(run("pull", url + path, "-H", "X-Key: hunter2").stdout)
    assert json.dumps(pulled["tools"]) == json.dumps(PAGES[None]["tools"] + PAGES[""]["tools"])
    assert (pulled["serverName"], pulled["instructions"]) == ("old", "Hi.")


@pytest.mark.parametrize(
    ("path", "header", "pages", "cause"),
    [
        ("/mcp", "X-Key: wrong", PAGES, "HTTP 401"),
        ("/307-loop", "X-Key: hunter2", PAGES, "redirects to `/307-loop`"),
        ("/mcp", "X-Key: hunter2열쇠", PAGES, "`X-Key` may hold only printable ASCII"),
        ("/gone", "X-Key: hunter2", PAGES, "HTTP 404"),
        ("/picky", "X-Key: hunter2", PAGES, "HTTP 400: No tenant."),
        ("/json", "X-Key: hunter2", PAGES, "not an MCP message"),
        ("/page", "X-Key: hunter2", PAGES, "a web page"),
        ("/nameless", "X-Key: hunter2", PAGES, "missing or wrong `serverInfo`"),
        ("/strict", "X-Key: hunter2", {}, "failed: No."),
        ("/mcp", "hunter2", PAGES, "`Name: value`"),
        ("/mcp", "X-Key: hunter2", PAGES | {"": {"tools": [], "nextCursor": ""}}, "never end"),
    ],
)
def test_a_server_that_cannot_be_read_is_explained(path, header, pages, cause):
    with old_server(pages) as (url, paths):
        done = run("pull", url + path, "-H", header)
    assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True), done.stderr
    assert set(paths) <= {path}
    assert len(done.stderr.splitlines()) == 1
    assert "hunter2" not in done.stderr


def test_resources_and_prompts_are_read_page_by_page_and_a_failing_list_is_named():
    first, second = {"uri": "a://1", "name": "one", "vendor": 1}, {"uri": "no name"}
    lists = {
        ("resources/list", None): {"resources": [first], "nextCursor": "2"},
        ("resources/list", "2"): {"resources": [second]},
        ("prompts/list", None): {"prompts": "none"},
    }
    with old_server({}, lists=lists) as (url, _):
        done = run("pull", f"{url}/mcp", "-H", "X-Key: hunter2")
    pulled = json.loads(done.stdout)
    assert (pulled["resources"], pulled["resourceTemplates"]) == ([first, second], [])
    assert ("prompts" in pulled, "`prompts` could not be read" in done.stderr) == (False, True)
    assert not read_text(done.stdout).source.has_settings


def test_a_header_does_not_follow_a_redirect_to_another_origin():
    with old_server() as (other, reached), old_server(elsewhere=other) as (url, _):
        done = run("pull", f"{url}/307-away", "-H", "X-Key: hunter2")
    assert (done.exit_code, reached) == (2, [])
    assert f"redirects to `{other}/mcp`" in done.stderr


@pytest.mark.parametrize("url", ["http://", "http://localhost:port/", "http://localhost:70000/"])
def test_a_malformed_address_is_explained(url):
    assert "no valid host and port" in run("pull", url).stderr


def test_a_server_of_the_sse_transport_is_read():
    server = MCPServer("streams")
    server.add_tool(lambda: "pong", name="ping")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = uvicorn.Server(uvicorn.Config(server.sse_app(), log_config=None))
        thread = Thread(target=running.run, args=[[listener]], daemon=True)
        thread.start()
        done = run("pull", f"http://127.0.0.1:{listener.getsockname()[1]}/sse")
        running.should_exit = True
        thread.join()
    assert [tool["name"] for tool in json.loads(done.stdout)["tools"]] == ["ping"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([sys.executable, "-c", "import sys; sys.stdin.read()"], "within 1 seconds"),
        (["no-such-program"], "`no-such-program` could not be started"),
        (["true"], "stopped before it had answered"),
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
            studio.post("/import", **form | {"url": url + path}).text
            for path in ("/mcp", "/307-loop")
        ]
    assert "get_order" in pages[0]
    assert "not followed" in pages[1]
    assert "hunter2" not in "".join(pages)
