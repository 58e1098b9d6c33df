"""A server in plain JSON-RPC, which quotes its arguments and fails in the way that it is told."""

import json
import sys

TEXT = {"type": "string"}
TOOL = {"name": "echo", "inputSchema": {"type": "object", "properties": {"how": TEXT, "key": TEXT}}}
GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"tools": {}},
    "serverInfo": {"name": "careless", "version": "1"},
}


def call(given):
    said = {"type": "text", "text": json.dumps(given)}
    image = {"type": "image", "data": "cG5n", "mimeType": "image/png"}
    answers = {
        "refuse": {"error": {"code": -32602, "message": said["text"], "data": given}},
        "fail": {"result": {"content": [], "isError": True, "structuredContent": given}},
        "garble": {"result": {"content": [said | {"text": given}]}},
        "misfit": {"result": {"content": [], "structuredContent": {"how": [given["key"]]}}},
        "draw": {"result": {"content": [said, image]}},
    }
    return answers.get(given["how"]) or sys.exit(3)


for request in (each for each in map(json.loads, sys.stdin) if "id" in each):
    match request["method"]:
        case "initialize":
            answer = {"result": GREETING}
        case "tools/list":
            answer = {"result": {"tools": [TOOL]}}
        case "tools/call":
            answer = call(request["params"]["arguments"])
        case _:
            answer = {"error": {"code": -32601, "message": "Unknown."}}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | answer), flush=True)
