"""A populated studio, and for every route a valid request and who may send it."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field

from tests.designs import tool
from tests.endpoint import finished_draft, finished_run, wait_for_runs
from tests.teamwork import DESCRIPTION, comment, last_comment, propose, release
from toolstudio.db.enums import CredentialKind
from toolstudio.services.auth import accounts, signin
from toolstudio.services.evaluation import mock
from toolstudio.services.review import releases

# Each may do all that those before them may. The owner is also the admin.
CAST = ["nobody", "outsider", "reviewer", "editor", "owner"]
T = "/toolsets/{toolset_id}"
A = f"/api{T}"
CALL = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "language"}}
SECRET = {"secret": "{secret}"}
SUGGESTION = {"suggests": "true", "suggestion": "Better.", "replaces": "Old."}


@dataclass
class Expect:
    least: str
    # What to send. `{names}` in it are filled in as those in the path are.
    form: dict = field(default_factory=dict)
    json: dict | list | None = None
    # What to send to the toolset first, as its owner.
    after: str = ""


ROUTES = {
    "GET /healthz": Expect("nobody"),
    "POST /preferences/{name}": Expect("nobody", {"value": "en"}),
    "GET /manual": Expect("nobody"),
    "GET /manual/{name:path}": Expect("nobody"),
    "GET /signin": Expect("nobody"),
    "POST /signin": Expect("nobody", {"name": "joined", "password": "a long password"}),
    "GET /start": Expect("nobody"),
    "POST /start": Expect("nobody", SECRET),
    "GET /link": Expect("nobody"),
    "POST /link/preview": Expect("nobody", SECRET),
    "POST /link": Expect("nobody", SECRET),
    "GET /join": Expect("nobody"),
    "POST /join/preview": Expect("nobody", SECRET),
    "POST /join": Expect("nobody", SECRET | {"name": "new", "password": "a long password"}),
    "GET /signout": Expect("outsider"),
    "POST /signout": Expect("outsider"),
    "GET /": Expect("outsider"),
    "GET /inbox": Expect("outsider"),
    "GET /new": Expect("outsider"),
    "GET /rules": Expect("outsider"),
    "POST /toolsets": Expect("outsider"),
    "POST /new/questions": Expect("outsider", {"lines": "Hi"}),
    "POST /import": Expect("outsider", {"text": "[]"}),
    "POST /import/confirm": Expect("outsider", {"text": "[]"}),
    f"GET {T}/import": Expect("editor"),
    f"POST {T}/import": Expect("editor", {"text": "[]"}),
    f"POST {T}/import/changes": Expect("editor", {"text": "[]"}),
    f"POST {T}/import/confirm": Expect(
        "editor", {"text": "[]", "deletes_missing": "1", "draft_version": "{draft_version}"}
    ),
    f"POST {T}/proxy-setups": Expect("reviewer", {"server": "a", "file": "b"}),
    f"GET {T}/sheet": Expect("reviewer"),
    f"GET {A}/export/{{format_name}}/notices": Expect("reviewer"),
    "POST /examples/{key}": Expect("outsider"),
    "GET /account": Expect("outsider"),
    "POST /account/name": Expect("outsider", {"name": "renamed"}),
    "POST /account/password": Expect("outsider", {"password": "a long password"}),
    "POST /account/tokens": Expect("outsider"),
    "POST /account/credentials/{credential_id}/revoke": Expect("owner"),
    "GET /model": Expect("owner"),
    "POST /model": Expect("owner", {"url": "{model_url}", "model": "stand-in"}),
    "POST /model/test": Expect("owner"),
    "POST /model/remove": Expect("owner"),
    "GET /people": Expect("owner"),
    "POST /people/invites": Expect("owner"),
    "POST /people/{user_id}/admin": Expect("owner", {"is_admin": "true"}),
    "POST /people/{user_id}/remove": Expect("owner"),
    f"GET {T}": Expect("reviewer"),
    f"GET {T}/selection": Expect("reviewer"),
    f"GET {T}/clients": Expect("reviewer"),
    f"POST {T}/duplicate": Expect("reviewer"),
    f"POST {T}/delete": Expect("owner"),
    f"POST {T}/restore": Expect("owner", after="/delete"),
    f"POST {T}/erase": Expect("owner", after="/delete"),
    f"GET {T}/export/{{format_name}}": Expect("reviewer"),
    f"POST {T}/update-steps": Expect("reviewer"),
    f"GET {T}/export/{{format_name}}/download": Expect("reviewer"),
    f"GET {T}/{{topic:settings_topic}}": Expect("reviewer"),
    f"POST {T}/{{topic:settings_topic}}": Expect(
        "editor", json={"command": {"action": "client", "client": "n8n", "value": True}}
    ),
    f"GET {T}/work": Expect("reviewer"),
    f"GET {T}/work/next": Expect("reviewer"),
    f"GET {T}/work/item": Expect("reviewer", {"cause": "when-missing"}),
    f"GET {T}/work/step": Expect("reviewer", {"cause": "when-missing"}),
    f"GET {T}/shared/{{subject:shared_subject}}": Expect("reviewer"),
    f"GET {T}/shared/{{subject:shared_subject}}/edit": Expect("reviewer"),
    f"GET {T}/hints": Expect("reviewer"),
    f"GET {T}/replace": Expect("reviewer"),
    f"GET {T}/savings": Expect("reviewer"),
    f"GET {T}/savings/picture": Expect("reviewer"),
    f"GET {T}/savings/ranked": Expect("reviewer"),
    f"GET {T}/savings/questions": Expect("reviewer", {"saving": "covered"}),
    f"GET {T}/profiles": Expect("reviewer"),
    f"GET {T}/profiles/figures": Expect("reviewer", {"profile": "{profile}"}),
    f"GET {T}/profiles/edit": Expect("editor", {"profile": "{profile}"}),
    f"GET {T}/redesign/merge": Expect("editor", {"tool": "{tool_id}"}),
    f"GET {T}/redesign/split": Expect("editor", {"tool": "{tool_id}"}),
    f"GET {T}/redesign/split-list": Expect("editor", {"tool": "{tool_id}"}),
    f"GET {T}/redesign/lookup": Expect("editor", {"tool": "{tool_id}"}),
    f"GET {T}/redesign/bound-list": Expect("editor", {"tool": "{tool_id}"}),
    f"POST {T}/bulk/impact": Expect("editor", {"action": "fix"}),
    f"POST {T}/bulk/preview": Expect("editor", {"action": "fix"}),
    f"POST {T}/bulk": Expect("editor", {"action": "fix", "rules": "unknown-fields-accepted"}),
    f"POST {A}/edits": Expect("editor", json={"action": "fix"}),
    f"POST {T}/history/{{number}}/undo": Expect("editor"),
    f"GET {T}/fixes/{{tool_id}}": Expect(
        "editor", {"rule": "unknown-fields-accepted", "pointer": "/inputSchema"}
    ),
    f"GET {T}/mentions": Expect("editor"),
    f"POST {T}/tools": Expect("editor"),
    f"POST {T}/tools/delete": Expect("editor", {"tool": "{tool_id}"}),
    f"POST {T}/tools/restore": Expect("editor", {"tool": "{tool_id}"}),
    f"POST {T}/tools/transfer": Expect("editor", {"tool": "{tool_id}", "how": "move"}),
    f"POST {T}/tools/{{tool_id}}/duplicate": Expect("editor"),
    f"POST {T}/tools/{{tool_id}}/position": Expect("editor", {"position": "1"}),
    f"GET {T}/tools/{{tool_id}}/{{tab:editor_tab}}": Expect("reviewer"),
    f"POST {T}/tools/{{tool_id}}/{{tab:editor_tab}}": Expect(
        "editor", json={"command": {"action": "set", "pointer": "/definition/title", "text": "T"}}
    ),
    f"GET {T}/convention": Expect("editor"),
    f"POST {T}/trials/{{tool_id}}": Expect("reviewer"),
    f"GET {T}/shapes/{{tool_id}}": Expect("editor"),
    f"POST {T}/shapes/{{tool_id}}/fields": Expect("editor"),
    f"POST {T}/shapes/{{tool_id}}/preview": Expect("editor", {"response": '{{"a": 1}}'}),
    "POST /mock/{toolset_id}/mcp": Expect("reviewer", json=CALL),
    "POST /mock/{toolset_id}/profiles/{profile}/mcp": Expect("reviewer", json=CALL),
    f"GET {T}/mock": Expect("reviewer"),
    f"GET {T}/mock/calls": Expect("reviewer"),
    f"POST {T}/mock/calls/{{call_id}}": Expect("editor"),
    f"POST {T}/mock/tokens": Expect("reviewer"),
    f"POST {T}/mock/tokens/{{token_id}}/revoke": Expect("owner"),
    f"GET {T}/prompts": Expect("reviewer"),
    f"GET {T}/prompts.csv": Expect("reviewer"),
    f"GET {T}/jump": Expect("reviewer"),
    f"GET {T}/overlap": Expect("reviewer"),
    f"POST {T}/prompts": Expect("editor", {"text": "Hi"}),
    f"POST {T}/prompts/import": Expect("editor", {"lines": "Hi"}),
    f"POST {T}/prompts/change": Expect("editor", {"text": "Hi", "seen": '"Hello"'}),
    f"POST {T}/prompts/watch/{{tool_id}}": Expect("reviewer"),
    f"GET {T}/prompts/board": Expect("reviewer"),
    f"POST {T}/prompts/board": Expect("editor"),
    f"POST {T}/prompts/board/preview": Expect("editor"),
    f"GET {T}/runs": Expect("reviewer"),
    f"POST {T}/runs": Expect(
        "editor", {"draft_version": "{draft_version}", "destination": "{destination}"}
    ),
    f"GET {T}/runs/{{run_id}}": Expect("reviewer"),
    f"POST {T}/runs/{{run_id}}/cancel": Expect("editor"),
    f"GET {T}/drafts": Expect("editor"),
    f"GET {T}/new-draft": Expect("editor", {"task": "errors", "tool": "{tool_id}"}),
    f"POST {T}/drafts": Expect("editor", {"task": "errors", "tool": "{tool_id}", "seen": "{seen}"}),
    f"GET {T}/drafts/{{draft_id}}": Expect("editor"),
    f"POST {T}/drafts/{{draft_id}}/preview": Expect("editor", {"pick": "0"}),
    f"GET {T}/team": Expect("reviewer"),
    f"POST {T}/team/invites": Expect("owner"),
    f"POST {T}/team/leave": Expect("reviewer"),
    f"POST {T}/team/members": Expect("owner", {"user_id": "{user_id}", "role": "editor"}),
    f"POST {T}/team/visibility": Expect("owner", {"is_open": "true"}),
    f"POST {T}/team/policy": Expect("owner", {"approvals": "0"}),
    f"GET {T}/history": Expect("reviewer"),
    f"GET {T}/history/trend": Expect("reviewer"),
    f"GET {T}/history/compare": Expect("reviewer", {"old": "1", "new": "2"}),
    f"POST {T}/history/{{number}}/restore": Expect("editor", {"tool": "{tool_id}"}),
    f"GET {T}/comments": Expect("reviewer"),
    f"GET {T}/threads": Expect("reviewer", {"owner": "{tool_id}"}),
    f"POST {T}/threads": Expect("reviewer", {"owner": "{tool_id}", "body": "Hm."}),
    f"GET {T}/threads/{{thread_id}}": Expect("reviewer"),
    f"POST {T}/threads/{{thread_id}}": Expect("reviewer", {"body": "Yes."}),
    f"POST {T}/threads/{{thread_id}}/resolved": Expect("reviewer", {"is_resolved": "true"}),
    f"POST {T}/threads/{{thread_id}}/dismiss": Expect("reviewer"),
    # The owner wrote this comment, and only its author may change it.
    f"GET {T}/comments/{{comment_id}}": Expect("owner"),
    f"POST {T}/comments/{{comment_id}}": Expect("owner", {"body": "New."}),
    f"POST {T}/comments/{{comment_id}}/delete": Expect("owner"),
    f"GET {T}/suggestions": Expect("reviewer"),
    f"POST {T}/suggestions/preview": Expect("editor", {"suggestion": "{comment_id}"}),
    f"POST {T}/suggestions/accept": Expect("editor", {"suggestion": "{comment_id}"}),
    f"POST {T}/suggestions/reject": Expect("editor", {"suggestion": "{comment_id}"}),
    f"GET {T}/review": Expect("reviewer"),
    f"POST {T}/review": Expect("editor", {"reviewer": "{reviewer_id}"}, after="/review/withdraw"),
    f"POST {T}/review/decision": Expect(
        "reviewer", {"draft_version": "{draft_version}", "approves": "true"}
    ),
    f"POST {T}/review/withdraw": Expect("owner"),
    f"POST {T}/reviews/{{review_id}}/dismiss": Expect("reviewer"),
    f"GET {T}/releases": Expect("reviewer"),
    f"POST {T}/releases": Expect(
        "editor", {"draft_version": "{draft_version}", "version": "2.0.0"}
    ),
    f"GET {T}/releases/{{version}}": Expect("reviewer"),
    f"GET {T}/releases/{{version}}/export/{{format_name}}": Expect("reviewer"),
    "GET /api/docs": Expect("outsider"),
    "GET /api/openapi.json": Expect("outsider"),
    "GET /api/toolsets": Expect("outsider"),
    "POST /api/toolsets": Expect("outsider", json={"tools": []}),
    f"POST {A}/imports": Expect("editor", json={"tools": [tool("merged")]}),
    f"GET {A}/report": Expect("reviewer"),
    f"GET {A}/tools/{{name:path}}": Expect("reviewer"),
    f"PUT {A}/tools/{{name:path}}": Expect("editor", json=tool("language")),
    f"POST {A}/tools": Expect("editor", json={"definition": tool("added")}),
    f"PATCH {A}/tools/{{name:path}}": Expect("editor", json=[{"pointer": "/notes/a", "value": 1}]),
    f"DELETE {A}/tools/{{name:path}}": Expect("editor"),
    f"GET {A}/notes/{{name:path}}": Expect("reviewer"),
    f"GET {A}/work": Expect("reviewer"),
    f"GET {A}/questions": Expect("reviewer"),
    f"GET {A}/threads": Expect("reviewer"),
    f"POST {A}/threads": Expect("reviewer", json={"body": "Hm."}),
    f"POST {A}/threads/{{thread_id}}/comments": Expect("reviewer", json={"body": "Yes."}),
    f"DELETE {A}/comments/{{comment_id}}": Expect("owner"),
    f"GET {A}/suggestions": Expect("reviewer"),
    "POST /mcp": Expect("outsider", json=CALL),
    f"GET {A}/export/{{format_name}}": Expect("reviewer"),
    f"GET {A}/releases": Expect("reviewer"),
    f"GET {A}/releases/{{version}}/export/{{format_name}}": Expect("reviewer"),
}


class World:
    """A toolset with a release, an open review and a comment, put back before each request."""

    def __init__(self, studio, path, endpoint):
        self.owner, self.path = studio, path
        schema = {"type": "object", "properties": {"a": {"type": "string"}}}
        self.toolset = toolset = studio.create(
            tool("language", "First.", inputSchema=schema),
            goldenPrompts=["Hello"],
            profiles={"words": {"tools": ["language"]}},
        )
        self.cast = {"nobody": studio.visitor(), "outsider": studio.colleague("outsider")}
        self.cast |= {role: studio.colleague(role, toolset, role) for role in CAST[2:4]}
        self.cast["owner"] = studio
        self.cookies = {who: dict(each.client.cookies) for who, each in self.cast.items()}
        proposer = studio.colleague("proposer", toolset, "owner")
        studio.send(f"{toolset}/team/policy", approvals=0)
        release(studio, toolset)
        studio.describe(toolset, "Old.")
        propose(proposer, toolset, self.cast["reviewer"])
        thread = comment(studio, toolset, DESCRIPTION, **SUGGESTION)
        studio.visitor().send(
            "/join", secret=self.invite(), name="joined", password="a long password"
        )
        studio.send(f"{toolset}/mock/tokens")
        studio.client.post(f"/mock/{toolset.split('/')[-1]}/mcp", json=CALL).raise_for_status()
        draft = finished_draft(studio, endpoint, toolset, "description", [{"description": "New."}])
        asking = f"{toolset}/new-draft?task=errors&tool={studio.ids(toolset)[0]}"
        self.values = {
            "draft_id": draft.split("/")[-1],
            "seen": studio.hidden_fields(asking)["seen"],
            "run_id": finished_run(studio, toolset).split("/")[-1],
            "destination": studio.hidden_fields(f"{toolset}/runs")["destination"],
            "model_url": endpoint.url,
            "call_id": mock.calls(studio.access(toolset))[0].id,
            "token_id": mock.tokens(studio.access(toolset))[0].id,
            "review_id": releases.candidate(studio.access(toolset)).status.review.id,
            "subject": "errors",
            "topic": "settings",
            "profile": "words",
            "toolset_id": toolset.split("/")[-1],
            "tool_id": studio.ids(toolset)[0],
            "thread_id": thread.split("/")[-1],
            "comment_id": last_comment(studio, toolset).split("/")[-1],
            "credential_id": accounts.credentials_of(
                studio.database, studio.user, CredentialKind.SESSION
            )[0].id,
            "user_id": self.cast["outsider"].user.id,
            "reviewer_id": self.cast["reviewer"].user.id,
            "draft_version": studio.draft_version(toolset),
            "name": "language",
            "key": "gifts",
            "tab": "define",
            "format_name": "mcp",
            "number": "1",
            "version": "1.0.0",
        }
        self.secrets = {
            "start": signin.start_link(studio.database),
            "link": signin.personal_link(studio.database, proposer.user),
            "join": self.invite(),
        }
        # The owner's own toolset, through which the first one's ids must get nowhere.
        self.other = studio.create(tool("other")).split("/")[-1]
        self.saved = sqlite3.connect(":memory:")
        self.save()

    def save(self):
        with closing(sqlite3.connect(self.path)) as live:
            live.backup(self.saved)

    def restore(self):
        with closing(sqlite3.connect(self.path)) as live:
            self.saved.backup(live)

    def token(self, scope=None, toolset=None):
        """The headers of a new token of the owner's, which outlasts the next request."""
        self.restore()
        headers = self.owner.token(scope, toolset)
        self.save()
        return headers

    def invite(self):
        return accounts.invite(self.owner.database, self.owner.user, "")

    def dump(self):
        with closing(sqlite3.connect(self.path)) as live:
            return live.serialize()

    def request(self, who, route, token=None, **other_values):
        """The reply, and whether anything was stored. `token` is the headers of one."""
        self.restore()
        for name, person in self.cast.items():
            person.client.cookies = self.cookies[name]
        expect, (method, path) = ROUTES[route], re.sub(r":\w+", "", route).split()
        values = self.values | {"secret": self.secrets.get(path.split("/")[1])} | other_values
        if path.startswith("/manual"):
            values["name"] = "tutorial"
        if expect.after:
            self.owner.send(self.toolset + expect.after)
        form = {key: value.format(**values) for key, value in expect.form.items()}
        headers = {"If-Match": "*"} | (token or {})
        before = self.dump()
        reply = self.cast[who].client.request(
            method,
            path.format(**values),
            json=expect.json,
            headers=headers,
            follow_redirects=False,
            **{"params" if method == "GET" else "data": form or None},
        )
        if is_stored := self.dump() != before:
            wait_for_runs(self.owner.database)
        return reply, is_stored
