"""A strict stand-in, on loopback, for Chat Completions, Responses and Anthropic's Messages.

It refuses a request that does not fit the vendor's own SDK types, or whose history has lost a
call's result or the model's signed reasoning.
"""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from threading import Thread

from sqlmodel import select

from tests.sdk_types import misfits
from toolstudio.db.tables.models import ModelDraftRow
from toolstudio.db.tables.runs import RunRow
from toolstudio.services.config import ServerConfig

KEY = "sk-kept-secret"


@dataclass
class Turn:
    """What the model does, in no API's form. `ending` replaces the usual finish reason."""

    calls: list
    text: str
    ending: str | None


def completion(*calls, text=None, ending=None):
    numbered = [(f"call_{at}", *call) for at, call in enumerate(calls)]
    return Turn(numbered, text or ("" if calls else "Hello."), ending)


class Chat:
    TYPES = "openai.types.chat.completion_create_params", "CompletionCreateParamsNonStreaming"

    def reply(self, turn):
        calls = [
            {"id": id_, "type": "function", "function": {"name": name, "arguments": sent}}
            for id_, name, sent in turn.calls
        ]
        message = {"role": "assistant", "content": turn.text or None, "tool_calls": calls or None}
        ending = turn.ending or ("tool_calls" if calls else "stop")
        choice = {"index": 0, "message": message, "finish_reason": ending}
        frame = {"id": "c", "object": "chat.completion", "created": 0, "model": "stand-in"}
        return frame | {"choices": [choice]}

    def history(self, request):
        """Returns the question, the ids of each signed turn's calls, and the results in order."""
        messages = request["messages"]
        return (
            next(each["content"] for each in messages if each["role"] == "user"),
            [[c["id"] for c in each["tool_calls"]] for each in messages if "tool_calls" in each],
            [
                (each["tool_call_id"], each["content"])
                for each in messages
                if each["role"] == "tool"
            ],
        )


class Responses:
    TYPES = "openai.types.responses.response_create_params", "ResponseCreateParamsNonStreaming"

    def reply(self, turn):
        output = [{"type": "reasoning", "id": "rs", "summary": [], "encrypted_content": "signed"}]
        if turn.text:
            content = [{"type": "output_text", "text": turn.text, "annotations": []}]
            message = {"type": "message", "id": "m", "role": "assistant", "status": "completed"}
            output.append(message | {"content": content})
        output += (
            {"type": "function_call", "call_id": id_, "name": name, "arguments": sent}
            for id_, name, sent in turn.calls
        )
        return {
            **{"id": "r", "object": "response", "created_at": 0, "model": "stand-in"},
            **{"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "output": output},
            "status": "incomplete" if turn.ending else "completed",
            "incomplete_details": turn.ending and {"reason": turn.ending},
        }

    def history(self, request):
        turns, results = [[]], []
        for item in request["input"][1:]:
            if item.get("encrypted_content") == "signed":
                turns.append([])
            elif item["type"] == "function_call" and turns[1:]:
                turns[-1].append(item["call_id"])
            elif item["type"] == "function_call_output":
                results.append((item["call_id"], item["output"]))
        return request["input"][0]["content"], turns[1:], results


class Messages:
    TYPES = "anthropic.types.message_create_params", "MessageCreateParamsNonStreaming"

    def reply(self, turn):
        content = [{"type": "thinking", "thinking": "Hm.", "signature": "signed"}]
        content += [{"type": "text", "text": turn.text}] if turn.text else []
        content += (
            {"type": "tool_use", "id": id_, "name": name, "input": json.loads(sent)}
            for id_, name, sent in turn.calls
        )
        return {
            **{"id": "m", "type": "message", "role": "assistant", "model": "stand-in"},
            "content": content,
            "stop_reason": turn.ending or ("tool_use" if turn.calls else "end_turn"),
            "usage": {"input_tokens": 1, "output_tokens": 1},
        }

    def history(self, request):
        question, *later = (message["content"] for message in request["messages"])
        signed = [blocks for blocks in later[::2] if blocks[0].get("signature") == "signed"]
        return (
            question,
            [[block["id"] for block in blocks if "id" in block] for blocks in signed],
            [(block["tool_use_id"], block["content"]) for each in later[1::2] for block in each],
        )


APIS = {"/v1/chat/completions": Chat(), "/v1/responses": Responses(), "/v1/messages": Messages()}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.headers, request))
        status, body, *headers = self.server.respond(self.path, request)
        # The client may have given up by now.
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            for name, value in (headers[0] if headers else {"Retry-After-Ms": "1"}).items():
                self.send_header(name, value)
            self.end_headers()
            for part in [body] if isinstance(body, str) else body:
                self.wfile.write(part.encode())

    def log_message(self, *_):
        pass


class Endpoint(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        # By the question: a turn, or a status and a body with any headers. It may also be a list
        # with one for each turn, or a function that gives one.
        self.replies, self.otherwise = {}, completion()
        self.requests, self.results = [], []
        # For a vendor's own departures from the types. It returns a reply, or None to go on.
        self.quirk = lambda request: None
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def respond(self, path, request):
        if (api := APIS.get(path)) is None:
            return 404, "{}"
        module, name = api.TYPES
        reply = self.quirk(request)
        if not reply and (wrong := misfits(request, getattr(import_module(module), name))):
            return 400, json.dumps({"error": f"These do not fit the SDK's types: {wrong}"})
        question, turns, self.results = api.history(request)
        if [id_ for ids in turns for id_ in ids] != [id_ for id_, _ in self.results]:
            return 400, json.dumps({"error": "Calls, reasoning and results do not match."})
        reply = reply or self.replies.get(question, self.otherwise)
        reply = reply[len(turns)] if isinstance(reply, list) else reply
        reply = reply() if callable(reply) else reply
        return (200, json.dumps(api.reply(reply))) if isinstance(reply, Turn) else reply

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def serve(self, studio, **config):
        """As if the environment named this endpoint."""
        named = ServerConfig(model_url=self.url, model="stand-in", model_key=KEY, **config)
        for name in (name for name in ServerConfig.model_fields if name.startswith("model")):
            setattr(studio.client.app.state.config, name, getattr(named, name))


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_runs(database):
    def are_over():
        with database.reading() as session:
            rows = [*session.exec(select(RunRow)), *session.exec(select(ModelDraftRow))]
            return all(row.state != "running" for row in rows)

    wait_until(are_over)


def started_run(studio, toolset, **form):
    shown = studio.hidden_fields(f"{toolset}/runs")
    return studio.send(f"{toolset}/runs", **shown | form).headers["location"]


def finished_run(studio, toolset, **form):
    address = started_run(studio, toolset, **form)
    wait_for_runs(studio.database)
    return address


def asked_draft(studio, toolset, task, tool_id="", **form):
    shown = studio.hidden_fields(f"{toolset}/new-draft?task={task}&tool={tool_id}")
    return studio.send(f"{toolset}/drafts", **shown | form).headers["location"]


def finished_draft(studio, endpoint, toolset, task, answer):
    """Asks about the first tool. `answer` is the model's text, or the items in it."""
    text = answer if isinstance(answer, str) else json.dumps({"suggestions": answer})
    endpoint.otherwise = completion(text=text)
    address = asked_draft(studio, toolset, task, "".join(studio.ids(toolset)[:1]))
    wait_for_runs(studio.database)
    return address
