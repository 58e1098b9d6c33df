"""An HTTP API that gives prepared answers and keeps the requests that it got."""

import json
import threading
from contextlib import contextmanager, suppress
from email import policy
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.server.requests.append(self.read_request())
        answer = self.server.answers.pop(0)
        if answer.get("hangs"):
            self.server.is_closing.wait()
            return
        text = json.dumps(answer["json"]) if "json" in answer else answer.get("text", "")
        content = text.encode() * answer.get("repeat", 1)
        usual = {"content-type": "application/json" if "json" in answer else "text/plain"}
        self.send_response(answer.get("status", 200))
        for name, value in (usual | answer.get("headers", {})).items():
            self.send_header(name, value.format(port=self.server.server_port))
        self.send_header("content-length", len(content))
        self.end_headers()
        # A client hangs up on an answer that is too large.
        with suppress(ConnectionError):
            self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def read_request(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        media_type = self.headers.get("content-type", "")
        header = f"content-type: {media_type}\r\n\r\n".encode()
        parts = BytesParser(policy=policy.HTTP).parsebytes(header + body).iter_parts()
        return {
            "method": self.command,
            "target": self.path,
            "headers": {name.lower(): value for name, value in self.headers.items()},
            "body": body.decode(errors="backslashreplace"),
            "json": json.loads(body) if "json" in media_type else None,
            "parts": [
                [
                    part.get_param("name", header="content-disposition"),
                    part.get_filename(),
                    part.get_payload(decode=True).decode(errors="backslashreplace"),
                ]
                for part in parts
            ],
        }

    def log_message(self, *_):
        pass


@contextmanager
def recording_api():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as api:
        api.requests, api.answers, api.is_closing = [], [], threading.Event()
        api.url = f"http://127.0.0.1:{api.server_port}/v1"
        threading.Thread(target=api.serve_forever, args=[0.01], daemon=True).start()
        yield api
        api.is_closing.set()
        api.shutdown()
