"""Fills in the templates of a project's fixed files."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


def render(language: str, template: str, /, **values: object) -> str:
    return _environment(language).get_template(f"{template}.jinja").render(values)


@cache
def _environment(language: str) -> "Environment":
    # Imported here, so that commands which only read a file do not wait for it.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader(f"{__package__}.{language}", "templates")
    return Environment(loader=loader, undefined=StrictUndefined, keep_trailing_newline=True)
