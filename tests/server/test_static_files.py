import mimetypes

import pytest


@pytest.mark.parametrize(
    ("path", "media_type"),
    [("app.js", "text/javascript"), ("css/base.css", "text/css"), ("logo.svg", "image/svg+xml")],
)
def test_a_files_type_does_not_depend_on_the_system(studio, monkeypatch, path, media_type):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, path[path.index(".") :], "text/plain")
    assert mimetypes.guess_type(path)[0] == "text/plain"
    assert studio.client.get(f"/static/{path}").headers["content-type"].startswith(media_type)
