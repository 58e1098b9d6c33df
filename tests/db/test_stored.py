"""What users stored with an earlier version opens whole."""

import json
import sqlite3
from contextlib import closing

from fastapi.testclient import TestClient

from toolstudio.db.tables.drafts import Role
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


def test_a_design_file_loses_nothing():
    assert json.loads(design_file.write(read_bytes(DESIGN).design)) == json.loads(DESIGN)


def test_a_database_keeps_its_people_draft_comments_release_and_run(tmp_path):
    with closing(sqlite3.connect(tmp_path / "studio.db")) as connection:
        connection.executescript((STORED / "database-0004.sql").read_text(encoding="utf-8"))
    app = create_app(ServerConfig(db=tmp_path / "studio.db"))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        client.post("/signin", data={"name": "owner", "password": "a long password"})
        [listed] = client.get("/api/toolsets").json()
        toolset, database = f"/toolsets/{listed['id']}", app.state.database
        assert client.get(f"/api{toolset}/export/design").json() == json.loads(DESIGN)
        released = client.get(f"/api{toolset}/releases/1.0.0/export/mcp").json()["tools"]
        assert json.loads(DESIGN)["tools"][0]["description"].startswith(released[0]["description"])
        assert "근거가 있나요?" in client.get(f"{toolset}/review").text
        assert "reviewer" in client.get(f"{toolset}/releases/1.0.0").text
        access = grant(database, named(database, "reviewer"), listed["id"], Role.REVIEWER)
        assert runs.listed(access)[0].totals["right_tool"] == (4, 8)
