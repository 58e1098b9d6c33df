"""The commands of whoever runs the server."""

import re
import socket
import subprocess

import pytest
from click.testing import CliRunner

from tests.designs import tool
from tests.studio import Server
from toolstudio.cli.main import main
from toolstudio.paths import ROOT


@pytest.fixture
def run(request, tmp_path):
    has_store = "store" in request.fixturenames
    setting = request.getfixturevalue("store").setting if has_store else str(tmp_path / "studio.db")

    def command(*arguments, **environment):
        environment = {"TOOLSTUDIO_DB": setting} | environment
        return CliRunner().invoke(main, list(map(str, arguments)), env=environment)

    return command


def test_a_user_is_added_let_back_in_and_given_a_token(studio, run):
    first = run("user", "add", "민수", "--admin", TOOLSTUDIO_URL="https://studio.example").stdout
    assert first.startswith("https://studio.example/link#")
    link = run("user", "link", "민수").stdout.strip().removeprefix("http://127.0.0.1:8750")
    person = studio.visitor()
    assert person.use_link(first.strip().removeprefix("https://studio.example")).status_code == 404
    person.use_link(link)
    assert "민수" in person.read("/people")
    token = run("token", "add", "민수").output.strip()
    reply = studio.visitor().client.get(
        "/api/toolsets", headers={"Authorization": f"Bearer {token}"}
    )
    assert reply.json() == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["user", "add", "Ada"], "already called"), (["token", "add", "eve"], "Nobody is called")],
)
def test_a_wrong_name_is_named(studio, run, arguments, cause):
    result = run(*arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("SECRET", "hunter2", "32 characters"),
        ("PORT", "tcp://10.0.0.1:80", "1 to 65535"),
        ("WORKERS", "0", "1 to 64"),
        ("URL", "https://example.com/studio", "no path"),
        ("MODEL_URL", "localhost", "https://"),
        ("MODEL_API", "gemini", "`responses`"),
        ("MODEL_TIMEOUT", "1m", "seconds"),
    ],
)
def test_a_wrong_setting_is_named_as_it_was_written(run, name, value, advice):
    said = run("user", "add", "ada", **{f"TOOLSTUDIO_{name}": value}).stderr
    assert said.startswith(f"`TOOLSTUDIO_{name}` cannot be used.")
    assert (advice in said, "hunter2" in said) == (True, False)


def test_a_wrong_flag_is_named(run):
    assert run("serve", "--workers", 0).stderr.startswith("`--workers` cannot be used.")


def test_a_misspelt_setting_is_reported_at_the_start(run):
    # A port that is taken ends the start.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = run("serve", "--port", port, TOOLSTUDIO_SECRET_KEY="x", TOOLSTUDIO_TOKEN="x").stderr
    assert re.findall(r"TOOLSTUDIO_\w+", said) == ["TOOLSTUDIO_SECRET_KEY"]


@pytest.mark.parametrize("command", ["backup", "user link", "token add"])
def test_a_mistyped_path_makes_no_database(tmp_path, run, command):
    assert "no database" in run(*command.split(), tmp_path / "name").stderr
    assert list(tmp_path.iterdir()) == []


def test_a_backup_made_while_serving_is_restored_as_the_docs_say(tmp_path, run):
    copy = tmp_path / "monday.db"
    with Server(tmp_path) as server:
        toolset = server.sign_in("ada").create(tool(description="Kept."))
        server.send(
            f"{toolset}/releases", draft_version=server.draft_version(toolset), version="1.0.0"
        )
        assert run("backup", copy).exit_code == 0
        server.describe(toolset, "Spoilt.")
        server.kill()
        server.database.close()
        guide = (ROOT / "docs/guides/deploy.md").read_text().partition("## Restore a backup")[2]
        recipe = guide.split("```")[1].removeprefix("sh")
        # The second time, what the first one moved aside must be neither in the way nor lost.
        subprocess.run(["sh", "-c", recipe * 2], cwd=tmp_path, capture_output=True)
        assert len(list(tmp_path.glob("old*/studio.db"))) == 2
        assert server.start().tools(toolset)[0]["description"] == "Kept."
        assert "1.0.0" in server.read(f"{toolset}/releases")
    assert copy.stat().st_mode & 0o077 == 0


def test_a_backup_overwrites_nothing(tmp_path, run):
    run("user", "add", "ada")
    (tmp_path / "copy").write_text("mine")
    assert run("backup", tmp_path / "copy").exit_code == 2
    assert (tmp_path / "copy").read_text() == "mine"


def test_a_link_leads_to_the_port_that_the_studio_runs_on(tmp_path, run):
    with Server(tmp_path) as server:
        server.sign_in("ada")
        assert run("user", "link", "ada").stdout.startswith(f"{server.url}/")
        elsewhere = run("user", "link", "ada", TOOLSTUDIO_URL="https://studio.example")
        assert elsewhere.stdout.startswith("https://studio.example/")
