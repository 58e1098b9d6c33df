"""A stand-in for an OpenAI-compatible endpoint, on loopback."""

import json
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from toolstudio.db import runs
from toolstudio.services.config import ServerConfig

KEY = "sk-kept-secret"


def completion(*calls, finish_reason="stop"):
    tool_calls = [{"function": {"name": name, "arguments": sent}} for name, sent in calls]
    message = {"content": None if calls else "Hello.", "tool_calls": tool_calls or None}
    return 200, json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}]})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.headers, request))
        reply = self.server.replies.get(request["messages"][-1]["content"], completion())
        status, body = reply() if callable(reply) else reply
        # The client may have given up by now.
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Endpoint(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        # A status and a body, or a function that gives them, by the prompt.
        self.replies, self.requests = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def serve(self, studio, **config):
        studio.client.app.state.config = ServerConfig(
            model_url=self.url, model="stand-in", model_key=KEY, **config
        )


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_runs(database):
    def are_over():
        with database.reading() as session:
            return not runs.running(session)

    wait_until(are_over)


def started_run(studio, toolset):
    return studio.send(f"{toolset}/runs", draft_version=studio.draft_version(toolset)).headers[
        "location"
    ]


def finished_run(studio, toolset):
    address = started_run(studio, toolset)
    wait_for_runs(studio.database)
    return address
