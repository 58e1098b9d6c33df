"""What holds for every template."""

from jinja2 import Template
from sqlmodel import SQLModel

from tests.routes import ROUTES
from toolstudio.paths import ROOT


def test_no_line_of_a_template_is_over_120_characters():
    texts = {path: path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html")}
    assert len(texts) > 50
    assert [path for path, text in texts.items() if max(map(len, text.split("\n"))) > 120] == []


def reachable(value, seen):
    """Adds everything that a template could reach through `value` to `seen`, by its id."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    members = ()
    if isinstance(value, dict):
        members = value.values()
    elif isinstance(value, list | tuple | set | frozenset):
        members = value
    elif type(value).__module__.startswith(("toolstudio.web", "toolstudio.services")):
        members = getattr(value, "__dict__", {}).values()
    for member in members:
        reachable(member, seen)


def test_no_template_is_given_a_table_row(world, monkeypatch):
    seen, render = {}, Template.render

    def render_and_inspect(template, *arguments, **values):
        html = render(template, *arguments, **values)
        reachable(dict(*arguments, **values), seen)
        return html

    monkeypatch.setattr(Template, "render", render_and_inspect)
    for route in ROUTES:
        world.request("owner", route)
    kinds = {type(value) for value in seen.values()}
    assert {"User", "Comment", "Release", "StoredRun"} <= {kind.__name__ for kind in kinds}
    assert [kind for kind in kinds if issubclass(kind, SQLModel)] == []
