"""Reading and writing files for the server. Large ones go to the worker, which imports this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from app.formats.archives import zipped
from app.formats.conversion import Exported, Imported
from app.formats.exports import format_named
from app.formats.reading import read_text
from app.services import worker
from app.services.language import speaker_for
from app.spec.design import Design
from app.spec.message import Message
from app.spec.packed import PackedDesign, pack
from app.stubs.source import slug

Result = TypeVar("Result")
# Anything smaller is done before a process could have started.
LARGE_TEXT, MANY_TOOLS = 400_000, 200


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes
    notice_count: int


def imported(text: str) -> Imported:
    return _on_text(read_text, text)


def to_store(text: str, choose: Callable[[Design], Design]) -> tuple[PackedDesign, list[Message]]:
    """What `choose` keeps of the design in `text`, and the notices from reading it."""
    return _on_text(_read_and_pack, text, choose)


def exported(design: Design, format_name: str, language: str) -> Exported:
    return _on_design(_export, design, format_name, language)


def download(design: Design, format_name: str, language: str, update: bool = False) -> Download:
    """With `update`, none of the user's files, so that unpacking it over a project is safe."""
    return _on_design(_bundle, design, format_name, language, update)


def _on_text(work: Callable[..., Result], text: str, *choices: object) -> Result:
    return worker.run(work, text, *choices) if len(text) > LARGE_TEXT else work(text, *choices)


def _on_design(work: Callable[..., Result], design: Design, *choices: object) -> Result:
    is_large = len(design.tools) > MANY_TOOLS
    return worker.run(work, design, *choices) if is_large else work(design, *choices)


def _read_and_pack(
    text: str, choose: Callable[[Design], Design]
) -> tuple[PackedDesign, list[Message]]:
    found = read_text(text)
    return pack(choose(found.design)), found.notices


def _export(design: Design, format_name: str, language: str) -> Exported:
    return format_named(format_name).write(design, speaker_for([language]).say)


def _bundle(design: Design, format_name: str, language: str, update: bool) -> Download:
    made = _export(design, format_name, language)
    files = [file for file in made.files if not (update and file.is_yours)]
    name = slug(design.header.server_name or design.header.name, "toolset")
    match format_named(format_name).archive:
        case "zip":
            content, name = zipped(files, f"{name}/"), f"{name}{'-update' * update}.zip"
        case "mcpb":
            content, name = zipped(files), f"{name}.mcpb"
        case None:
            content, name = files[0].text.encode(), f"{name}.{files[0].path}"
    return Download(name, content, len(made.notices))
