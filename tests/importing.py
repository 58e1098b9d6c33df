"""A toolset whose file is changed and imported again."""

import json
from copy import deepcopy

from tests.designs import TEXT, fields, tool

NUMBER = {"type": "integer"}
FIND = tool(
    "find",
    "Finds orders.",
    inputSchema=fields(["q"], q=TEXT | {"description": "Words."}, limit=NUMBER),
    outputSchema=fields(total=NUMBER, note=TEXT),
)
CANCEL = tool("cancel", "Cancels an order.", inputSchema=fields(id=TEXT))


class Toolset:
    """A toolset that was made from a file, which the test changes and sends again."""

    def __init__(self, studio, file, **query):
        self.studio, self.file = studio, deepcopy(file)
        reply = studio.client.post("/api/toolsets", content=self._body(), params=query)
        self.url = f"/toolsets/{reply.raise_for_status().json()['id']}"

    def _body(self):
        return self.file if isinstance(self.file, str) else json.dumps(self.file)

    def push(self, status=200, **query):
        reply = self.studio.client.post(
            f"/api{self.url}/imports", content=self._body(), params=query
        )
        assert reply.status_code == status, reply.text
        return reply.json()

    def act(self, action, pointer, position=0, **members):
        url = self.studio.editor(self.url, position=position)
        if action == "pin":
            members["seen"] = self.studio.fingerprint(url, pointer)
        self.studio.act(url, action, pointer, **members).raise_for_status()

    def edit(self, change, position=0):
        """Changes a tool's document, as a previewed edit does."""
        tool_id, old = self.studio.ids(self.url)[position], self.document(position)
        change(new := deepcopy(old))
        edit = [{"pointer": f"/{key}", "seen": old[key], "value": new[key]} for key in old]
        steps = [json.dumps([[tool_id, edit]])]
        self.studio.act(f"{self.url}/settings", "apply", steps=steps).raise_for_status()

    def rename(self, name, field=None):
        if field:
            self.act("rename", f"/definition/{field}", text=name, base=field.rpartition("/")[2])
        else:
            self.act("name", "/definition/name", text=name, base=json.dumps(self.tools[0]["name"]))

    def document(self, position=0):
        notes = self.design["toolNotes"][position]
        own = {key: value for key, value in notes.items() if key not in ("tool", "id")}
        return {"definition": self.tools[position], "notes": own}

    @property
    def design(self):
        return self.studio.design(self.url)

    @property
    def tools(self):
        return self.design["tools"]

    @property
    def arguments(self):
        return self.tools[0]["inputSchema"]["properties"]

    def binding(self, position=0):
        return self.document(position)["notes"]["binding"]
