"""Calls the studio's own MCP server, as an agent with one token does."""

import json


class Agent:
    def __init__(self, person, toolset, scope="suggest", only=None):
        self.client, self.toolset_id = person.visitor().client, toolset.split("/")[-1]
        self.client.headers.update(person.token(scope, only, "Claude Code"))

    def rpc(self, method, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        headers = {"MCP-Protocol-Version": "2025-11-25", "Accept": "application/json"}
        return self.client.post("/mcp", json=message, headers=headers).json()["result"]

    def __call__(self, called, /, **arguments):
        """Returns the answer, or the error."""
        toolset = {} if called == "list_toolsets" else {"toolset_id": self.toolset_id}
        result = self.rpc("tools/call", name=called, arguments=toolset | arguments)
        answer = json.loads(result["content"][0]["text"])
        assert result["isError"] == ("error" in answer)
        return answer

    def version(self, tool):
        return self("read_definition", tool=tool)["results"]["version"]

    def edit(self, tool, *changes, **more):
        more = {"version": self.version(tool), "reason": "Clearer."} | more
        return self("edit_tool", tool=tool, changes=list(changes), **more)

    def describe(self, tool, text):
        return self.edit(tool, {"pointer": "/definition/description", "text": text})

    def suggestions(self):
        return self.client.get(f"/api/toolsets/{self.toolset_id}/suggestions").json()
