"""A populated studio, in which each route's request can be sent by anyone."""

import re

from tests.designs import tool
from tests.endpoint import finished_draft, finished_run, wait_for_runs
from tests.routes import CALL, CAST, ROUTES, SUGGESTION
from tests.teamwork import DESCRIPTION, comment, last_comment, propose, release
from tests.webhooks import Hook, wait_for_deliveries
from toolstudio.db.enums import CredentialKind
from toolstudio.services.auth import accounts, signin
from toolstudio.services.evaluation import mock
from toolstudio.services.review import releases


class World:
    """A toolset with a release, an open review and a comment, put back before each request."""

    def __init__(self, studio, store, endpoint):
        self.owner, self.store = studio, store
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
        # The model's endpoint has no such path, so the test fails and can be sent again.
        hook = Hook(studio, toolset, endpoint.url, is_on="false")
        self.values = {
            "webhook_id": hook.id,
            "delivery_id": hook.test().id,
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
        self.save()

    def save(self):
        self.saved = self.store.dump()

    def restore(self):
        self.store.restore(self.saved)

    def token(self, scope=None, toolset=None):
        """The headers of a new token of the owner's, which outlasts the next request."""
        self.restore()
        headers = self.owner.token(scope, toolset)
        self.save()
        return headers

    def invite(self):
        return accounts.invite(self.owner.database, self.owner.user, "")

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
        before = self.store.dump()
        reply = self.cast[who].client.request(
            method,
            path.format(**values),
            json=expect.json,
            headers=headers,
            follow_redirects=False,
            **{"params" if method == "GET" else "data": form or None},
        )
        if is_stored := self.store.dump() != before:
            wait_for_runs(self.owner.database)
            wait_for_deliveries(self.owner.database)
        return reply, is_stored
