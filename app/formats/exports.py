"""The formats that a design can be exported to, for pages and commands alike."""

from collections.abc import Callable
from dataclasses import dataclass

from app.formats import design_file, mcp
from app.spec.design import Design
from app.spec.errors import NotFound
from app.spec.message import Message
from app.stubs.project import File, project_files


@dataclass(frozen=True)
class Format:
    label: Message
    about: Message
    # A single document, or the files of a folder.
    files: Callable[[Design], list[File]]
    is_folder: bool = False


FORMATS = {
    "mcp": Format(
        Message("MCP manifest"),
        Message("The tools as a `tools/list` result, valid under MCP 2026-07-28."),
        lambda design: [File("tools.json", mcp.write(design))],
    ),
    "design": Format(
        Message("Design file"),
        Message("The whole toolset in one file, to keep in git or import again."),
        lambda design: [File("design.json", design_file.write(design))],
    ),
    "python": Format(
        Message("Python server"),
        Message("A project on the official SDK, with one typed handler to fill in for each tool."),
        project_files,
        is_folder=True,
    ),
}


def format_named(name: str) -> Format:
    if format_ := FORMATS.get(name.lower()):
        return format_
    known = ", ".join(FORMATS)
    raise NotFound(Message("`{name}` is not a format. Use {known}.", name=name, known=known))
