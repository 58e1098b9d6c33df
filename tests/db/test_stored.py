"""What users stored with an earlier version opens whole."""

import json
import sqlite3
from contextlib import closing, contextmanager

from fastapi.testclient import TestClient

from tests.studio import Studio
from toolstudio.db.enums import Role
from toolstudio.formats import design_file
from toolstudio.formats.detect import read_bytes
from toolstudio.paths import ROOT
from toolstudio.server.application import create_app
from toolstudio.services.auth.access import grant
from toolstudio.services.auth.accounts import named
from toolstudio.services.config import ServerConfig
from toolstudio.services.evaluation import runs

STORED = ROOT / "tests/data/stored"
DESIGN = (STORED / "design-1.json").read_bytes()


@contextmanager
def opened(dump, folder):
    with closing(sqlite3.connect(folder / "studio.db")) as connection:
        connection.executescript((STORED / dump).read_text(encoding="utf-8"))
    app = create_app(ServerConfig(db=folder / "studio.db"))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield Studio(client, app.state.database)


def test_a_design_file_loses_nothing():
    assert json.loads(design_file.write(read_bytes(DESIGN).design)) == json.loads(DESIGN)


def test_a_database_keeps_its_people_draft_comments_release_and_run(tmp_path):
    with opened("database-0004.sql", tmp_path) as studio:
        client = studio.client
        client.post("/signin", data={"name": "owner", "password": "a long password"})
        [listed] = client.get("/api/toolsets").json()
        toolset, database = f"/toolsets/{listed['id']}", studio.database
        assert client.get(f"/api{toolset}/export/design").json() == json.loads(DESIGN)
        released = client.get(f"/api{toolset}/releases/1.0.0/export/mcp").json()["tools"]
        assert json.loads(DESIGN)["tools"][0]["description"].startswith(released[0]["description"])
        assert "근거가 있나요?" in client.get(f"{toolset}/review").text
        assert "reviewer" in client.get(f"{toolset}/releases/1.0.0").text
        access = grant(database, named(database, "reviewer"), listed["id"], Role.REVIEWER)
        assert runs.list_runs(access)[0].totals["right_tool"] == (4, 8)


def test_a_released_database_gives_every_design_and_page_that_it_held(tmp_path):
    expected = json.loads((STORED / "release-0.1.0.json").read_bytes())
    with opened("release-0.1.0.sql", tmp_path) as studio:
        assert studio.sign_in("stranger").client.get(expected["private"]).status_code == 404
        studio.user = named(studio.database, "owner")
        owner = studio.token()
        for path, design in expected["designs"].items():
            assert studio.client.get(path, headers=owner).json() == design, path
        for path, texts in expected["pages"].items():
            page = studio.client.get(path, headers=owner).text
            assert [text for text in texts if text not in page] == [], path
