"""Making a token with limits."""

import re
from datetime import timedelta

import pytest
from click.testing import CliRunner

from toolstudio.cli.people import token
from toolstudio.db import credentials
from toolstudio.db.enums import CredentialKind
from toolstudio.db.tables.columns import now
from toolstudio.services.auth import accounts


def newest(studio):
    return accounts.credentials_of(studio.database, studio.user, CredentialKind.TOKEN)[0]


def test_a_token_from_the_page_suggests_and_comes_with_its_set_up(studio):
    text = studio.send("/account/tokens", label="Agent", days="").text
    assert (newest(studio).scope, newest(studio).expires_at) == ("suggest", None)
    assert all(name in text for name in ("Claude Code", "Cursor", "VS Code", "127.0.0.1/mcp"))
    assert text.count(re.search(r"tst_\w+", text)[0]) >= 4


def test_a_token_stops_working_everywhere_when_it_expires(studio, toolset, monkeypatch):
    secret = re.search(r"tst_\w+", studio.send("/account/tokens", days=1).text)[0]
    headers = {"Authorization": f"Bearer {secret}"}
    assert studio.client.get("/api/toolsets", headers=headers).status_code == 200
    monkeypatch.setattr(credentials, "now", lambda: now() + timedelta(days=1))
    for path in ("/api/toolsets", "/mcp", toolset.replace("/toolsets", "/mock") + "/mcp"):
        assert studio.client.post(path, headers=headers).status_code == 401


@pytest.mark.parametrize("form", [{"days": 0}, {"days": 10**12}, {"scope": "x"}, {"toolset": "x"}])
def test_a_limit_that_makes_no_sense_makes_no_token(studio, form):
    assert studio.post("/account/tokens", **form).status_code in (404, 422)
    assert accounts.credentials_of(studio.database, studio.user, CredentialKind.TOKEN) == []


def test_the_command_offers_the_same_limits(studio, toolset, store):
    toolset_id = toolset.split("/")[-1]
    options = ["--scope", "read", "--toolset", toolset_id, "--days", "7"]
    CliRunner().invoke(token, ["add", "ada", *options], env={"TOOLSTUDIO_DB": store.setting})
    made = newest(studio)
    assert (made.scope, made.toolset_id, (made.expires_at - now()).days) == ("read", toolset_id, 6)
    # It has a toolset as a mock's token does, but is not the toolset's to revoke.
    assert studio.post(f"{toolset}/mock/tokens/{made.id}/revoke").status_code == 404
