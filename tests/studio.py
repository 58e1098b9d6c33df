"""Uses the studio over HTTP as its pages do, and runs it as a process."""

import html
import json
import os
import re
import socket
import subprocess
import sys
import time
from html.parser import HTMLParser
from pathlib import Path

import httpx2
from fastapi.testclient import TestClient

from tests.databases import SqliteStore
from toolstudio.db.database import Database
from toolstudio.db.enums import Role, TokenScope
from toolstudio.design.fingerprints import fingerprint
from toolstudio.services.auth import accounts, signin
from toolstudio.services.auth.access import grant
from toolstudio.services.auth.token_limits import TokenLimits
from toolstudio.services.toolsets import toolsets

COMMAND = str(Path(sys.executable).parent / "toolstudio")
HIDDEN_FIELD = r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"'


class Studio:
    """One person's view of it."""

    def __init__(self, client, database):
        self.client, self.database = client, database

    def sign_in(self, name, admin=False):
        self.user = accounts.add(self.database, name, admin)
        self.use_link(f"/link#{signin.personal_link(self.database, self.user)}")
        return self

    def use_link(self, link, **form):
        """Sends the secret of a one-time link as its page does."""
        address, secret = link.split("#")
        return self.post(address, secret=secret, **form)

    def visitor(self):
        """Another browser, in which nobody is signed in."""
        return Studio(TestClient(self.client.app, base_url=self.client.base_url), self.database)

    def colleague(self, name, toolset=None, role=None):
        other = self.visitor().sign_in(name)
        if toolset:
            self.send(f"{toolset}/team/members", user_id=other.user.id, role=role)
        return other

    def token(self, scope=None, toolset=None, label=""):
        limits = TokenLimits(scope and TokenScope(scope), toolset and toolset.split("/")[-1])
        secret = accounts.add_token(self.database, self.user, label, limits)
        return {"Authorization": f"Bearer {secret}"}

    def post(self, url, /, **form):
        return self.client.post(url, data=form, follow_redirects=False)

    def send(self, url, /, **form):
        """A form that is expected to be accepted."""
        reply = self.post(url, **form)
        assert reply.status_code < 400, reply.text
        return reply

    def read(self, url):
        return self.client.get(url).raise_for_status().text

    def access(self, toolset):
        return grant(self.database, self.user, toolset.split("/")[2], Role.REVIEWER)

    def draft_version(self, toolset):
        return self.access(toolset).toolset.draft_version

    def describe(self, toolset, text, position=0):
        old = self.tools(toolset)[position].get("description")
        url, base = self.editor(toolset, position=position), json.dumps(old) if old else ""
        self.act(url, "set", "/definition/description", text=text, base=base).raise_for_status()

    def create(self, *tools, **settings):
        """Returns the toolset's address."""
        text = json.dumps({"toolStudio": 1, **settings, "tools": tools})
        reply = self.post("/import/confirm", text=text, keep=list(range(len(tools))))
        assert reply.status_code == 303, reply.text
        return reply.headers["location"]

    def design(self, toolset):
        return self.client.get(f"{toolset}/export/design/download").json()

    def tools(self, toolset):
        return self.design(toolset)["tools"]

    def ids(self, toolset):
        return [notes["id"] for notes in self.design(toolset)["toolNotes"]]

    def editor(self, toolset, tab="define", position=0):
        return f"{toolset}/tools/{self.ids(toolset)[position]}/{tab}"

    def act(self, url, action, pointer="", command_id="", redraw=False, listed="", **members):
        """Sends a command as the editor does, having just seen the field as it is stored."""
        if action in ("remove", "kind") and "seen" not in members:
            members["seen"] = self.fingerprint(url, pointer)
        command = {"action": action, "pointer": pointer, **members}
        body = {"command": command, "redraw": redraw, "listed": listed}
        return self.client.post(url, json=body, headers={"Idempotency-Key": command_id})

    def fingerprint(self, url, pointer):
        toolset, _, rest = url.partition("/tools/")
        [tool] = toolsets.load(self.access(toolset), [rest.partition("/")[0]]).tools
        return fingerprint(tool.document, pointer)

    def json_base(self, url):
        return html.unescape(
            re.search(r'data-action="json"[^>]*data-base="([^"]*)"', self.read(url))[1]
        )

    def hidden_fields(self, url):
        found = re.findall(HIDDEN_FIELD, self.read(url))
        return {name: html.unescape(value) for name, value in found}

    def apply_preview(self, toolset, url):
        steps = html.unescape(re.search(r'data-steps="([^"]*)"', self.read(url))[1])
        return self.act(f"{toolset}/settings", "apply", steps=[steps]).raise_for_status()

    def preview_bulk_edit(self, toolset, **form):
        """Returns the fields of the preview's own form, which applies it."""
        found = re.findall(HIDDEN_FIELD, self.send(f"{toolset}/bulk/preview", **form).text)
        return {name: html.unescape(value) for name, value in found}

    def bulk_edit(self, toolset, **form):
        return self.send(f"{toolset}/bulk", **self.preview_bulk_edit(toolset, **form))

    def controls(self, url):
        """What each text control of a page would send if it were left as it is."""
        parser = _Controls()
        parser.feed(self.client.get(url).text)
        return parser.found


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []
        self._textarea = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if (
            given.get("data-action") == "set"
            and tag in ("input", "textarea")
            and "type" not in given
        ):
            control = {key: given[f"data-{key}"] for key in ("action", "pointer", "codec", "base")}
            self.found.append(control | {"text": given.get("value", "")})
            self._textarea = self.found[-1] if tag == "textarea" else None

    def handle_data(self, text):
        if self._textarea:
            self._textarea["text"] = text.removeprefix("\n")
            self._textarea = None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(port, process):
    for _ in range(300):
        assert process.poll() is None, "the server stopped"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError("the server did not start")


class Server(Studio):
    def __init__(self, folder, command=COMMAND, store=None):
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.store = store or SqliteStore(folder / "studio.db")
        super().__init__(self._client(), Database(self.store.location))

    def _client(self):
        return httpx2.Client(base_url=self.url, timeout=30, headers={"Connection": "close"})

    def visitor(self):
        return Studio(self._client(), self.database)

    def start(self, **environment):
        self._log = (self.folder / "printed.txt").open("w")
        self.process = subprocess.Popen(
            [self.command, "--port", str(self.port), "--no-browser"],
            env=os.environ
            | {"TOOLSTUDIO_DB": self.store.setting, "XDG_DATA_HOME": str(self.folder)}
            | environment,
            cwd=self.folder,
            stderr=self._log,
        )
        wait_for(self.port, self.process)
        self.client.get("/healthz").raise_for_status()
        return self

    def start_link(self):
        printed = (self.folder / "printed.txt").read_text()
        return next(iter(re.findall(r"http\S+/start#\S+", printed)), None)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._log.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.kill()
        self.client.close()
        self.database.close()
