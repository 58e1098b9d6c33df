"""A hand-written server goes to the studio and back twice, and nothing is lost on the way."""

import json
import shutil
import sys
from functools import partial

from tests.cli.test_pull import run
from tests.designs import DATA, tool
from tests.studio import Server
from tests.teamwork import comment, threads

LIMIT = "/definition/inputSchema/properties/limit"


class Owner:
    def __init__(self, studio, folder):
        self.studio, self.folder = studio, folder
        self.source = shutil.copyfile(DATA / "servers" / "desk.py", folder / "desk.py")
        created = studio.client.post("/api/toolsets", content=self.pull().read_bytes())
        self.toolset = f"/toolsets/{created.json()['id']}"

    def pull(self):
        pulled = self.folder / "pulled.json"
        pulled.write_bytes(run("pull", "--", sys.executable, "-B", self.source).stdout_bytes)
        return pulled

    def design(self):
        (file := self.folder / "design.json").write_text(
            json.dumps(self.studio.design(self.toolset))
        )
        return file

    def edit(self, action, pointer, **members):
        self.studio.act(
            self.studio.editor(self.toolset), action, pointer, **members
        ).raise_for_status()

    def apply_change_and_push(self, old, new):
        assert run("apply", self.design(), self.source, "--write").exit_code == 0
        code = self.source.read_text()
        assert old in code
        self.source.write_text(code.replace(old, new))
        pushed = run("push", pulled := self.pull(), self.studio.url + self.toolset)
        assert pushed.exit_code == 0, pushed.output
        drift = run("diff", "--drift", self.design(), pulled)
        assert drift.exit_code == 0, drift.output


def test_pull_edit_apply_change_the_code_and_push(tmp_path, monkeypatch):
    with Server(tmp_path) as studio:
        studio.sign_in("ada")
        monkeypatch.setenv("TOOLSTUDIO_TOKEN", studio.token()["Authorization"].split()[1])
        owner = Owner(studio, tmp_path)
        comment(studio, owner.toolset, LIMIT, "Is this enough?")
        owner.edit("set", "/notes/callers", text="Agents", base="")

        studio.describe(owner.toolset, "Finds tickets by their words.")
        owner.edit("name", "/definition/name", text="search_tickets", base='"search"')
        owner.apply_change_and_push("tenant: str,", "tenant: str, closed: bool = False,")

        owner.edit("set", f"{LIMIT}/maximum", text="50", base="", codec="json")
        owner.apply_change_and_push("def purge(", "def purge_tickets(")

        design = studio.design(owner.toolset)
        search, *_, purge = design["tools"]
        assert (search["name"], purge["name"]) == ("search_tickets", "purge_tickets")
        assert search["description"] == "Finds tickets by their words."
        arguments = search["inputSchema"]["properties"]
        assert (arguments["limit"]["maximum"], arguments["closed"]["default"]) == (50, False)
        assert design["toolNotes"][0]["callers"] == "Agents"
        assert [each.target.pointer for each in threads(studio, owner.toolset)] == [LIMIT]

        studio.describe(owner.toolset, "Ours.")
        pulled = tmp_path / "pulled.json"
        pulled.write_text(pulled.read_text().replace("by their words", "by anything"))
        address = f"{studio.url}{owner.toolset}/history"
        refused = run("push", pulled, address)
        conflict = refused.stdout.splitlines()[0]
        assert (refused.exit_code, conflict) == (1, "search_tickets/definition/description")
        assert (
            run("push", pulled, address, "--take", conflict).stdout == "Changed: search_tickets\n"
        )
        monkeypatch.setenv("TOOLSTUDIO_TOKEN", "wrong")
        assert run("push", pulled, address).exit_code == 2


def test_push_overrules_a_guessed_rename_and_refuses_a_misspelt_one(tmp_path, monkeypatch):
    with Server(tmp_path) as studio:
        studio.sign_in("ada")
        monkeypatch.setenv("TOOLSTUDIO_TOKEN", studio.token()["Authorization"].split()[1])
        toolset = studio.create(tool("stop", "Stops a job."))
        (file := tmp_path / "new.json").write_text(json.dumps([tool("stop_all", "Stops a job.")]))
        push = partial(run, "push", file, studio.url + toolset)
        assert "`stop` was taken to be `stop_all`" in push("--dry-run").output
        for options in ([], ["--dry-run"]):
            misspelt = push("--overrule", "stop", "stopall", *options)
            assert (misspelt.exit_code, "no rename `stop → stopall`" in misspelt.output) == (
                2,
                True,
            )
        assert push("--overrule", "stop", "stop_all").exit_code == 0
        assert [each["name"] for each in studio.tools(toolset)] == ["stop", "stop_all"]
