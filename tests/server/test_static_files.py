import mimetypes

import pytest

from toolstudio.paths import ROOT


@pytest.mark.parametrize(
    ("path", "media_type"),
    [("app.js", "text/javascript"), ("css/base.css", "text/css"), ("logo.svg", "image/svg+xml")],
)
def test_a_files_type_does_not_depend_on_the_system(studio, monkeypatch, path, media_type):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, path[path.index(".") :], "text/plain")
    assert mimetypes.guess_type(path)[0] == "text/plain"
    assert studio.client.get(f"/static/{path}").headers["content-type"].startswith(media_type)


def test_one_request_gets_all_the_styles_and_the_next_is_told_that_it_has_them(studio):
    styles = studio.client.get("/static/css/all.css")
    assert all(path.read_text("utf-8") in styles.text for path in (ROOT / "static/css").iterdir())
    again = studio.client.get(styles.url, headers={"If-None-Match": styles.headers["ETag"]})
    assert again.status_code == 304
