from pathlib import Path

import pytest

from toolstudio.db.location import parse_location, shown
from toolstudio.errors import BadInput


@pytest.mark.parametrize("scheme", ["postgresql", "postgres", "postgresql+psycopg", "PostgreSQL"])
def test_a_url_is_shown_without_its_password(scheme):
    location = parse_location(f" {scheme}://ada:hunter%402@db:5433/studio?password=hunter2\n")
    assert location.password == "hunter@2"
    assert shown(location) == "postgresql://ada:***@db:5433/studio"


@pytest.mark.parametrize("text", ["C:/data/studio.db", "postgresql.db", "/srv/a:/b.db"])
def test_anything_else_is_a_path(text):
    assert parse_location(text) == Path(text)


@pytest.mark.parametrize(
    "text",
    [
        "mysql://ada:hunter2@db/studio",
        "postgresql:/ada:hunter2@db/studio",
        "postgresql://ada:a@hunter2@db/studio",
        "postgresql://ada:hunter2@db:port/studio",
    ],
)
def test_a_url_that_cannot_work_is_refused_without_being_quoted(text):
    with pytest.raises(BadInput, match="USER:PASSWORD") as refusal:
        parse_location(text)
    assert "hunter2" not in str(refusal.value)
