"""Reading and writing files for the server. Large ones go to the worker, which imports this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from toolstudio.design.naming import slug
from toolstudio.design.serialized import SerializedDesign, serialize
from toolstudio.design.toolset import Design
from toolstudio.formats.archives import zip_files
from toolstudio.formats.conversion import Exported, Imported
from toolstudio.formats.detect import read_text
from toolstudio.formats.registry import format_named
from toolstudio.i18n.message import Message
from toolstudio.i18n.translator import translator_for
from toolstudio.schema.json_values import compact
from toolstudio.services.jobs import worker

Result = TypeVar("Result")
# Anything smaller is done before a process could have started.
LARGE_TEXT, MANY_TOOLS = 400_000, 200


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes
    notice_count: int


def read(text: str) -> Imported:
    return _run_by_text_size(read_text, text)


def read_for_storage(
    text: str, choose: Callable[[Design], Design]
) -> tuple[SerializedDesign, list[Message]]:
    """Returns the part of the design in `text` that `choose` keeps, and the reader's notices."""
    return _run_by_text_size(_read_and_serialize, text, choose)


def export(design: Design, format_name: str, language: str) -> Exported:
    return _run_by_design_size(_export, design, format_name, language)


def download(design: Design, format_name: str, language: str, update: bool = False) -> Download:
    """Returns an export as one file. `update` leaves out the files that the user edits."""
    return _run_by_design_size(_build_download, design, format_name, language, update)


def _run_by_text_size(work: Callable[..., Result], text: str, *choices: object) -> Result:
    return worker.run(work, text, *choices) if len(text) > LARGE_TEXT else work(text, *choices)


def _run_by_design_size(work: Callable[..., Result], design: Design, *choices: object) -> Result:
    documents = [tool.document for tool in design.tools]
    is_large = len(documents) > MANY_TOOLS or len(compact(documents)) > LARGE_TEXT
    return worker.run(work, design, *choices) if is_large else work(design, *choices)


def _read_and_serialize(
    text: str, choose: Callable[[Design], Design]
) -> tuple[SerializedDesign, list[Message]]:
    found = read_text(text)
    return serialize(choose(found.design)), found.notices


def _export(design: Design, format_name: str, language: str) -> Exported:
    return format_named(format_name).write(design, translator_for([language]).translate)


def _build_download(design: Design, format_name: str, language: str, update: bool) -> Download:
    made = _export(design, format_name, language)
    files = [file for file in made.files if not (update and file.is_yours)]
    name = slug(design.settings.server_name or design.settings.name, "toolset")
    match format_named(format_name).archive:
        case "zip":
            content, name = zip_files(files, f"{name}/"), f"{name}{'-update' * update}.zip"
        case "mcpb":
            content, name = zip_files(files), f"{name}.mcpb"
        case None:
            content, name = files[0].text.encode(), f"{name}.{files[0].path}"
    return Download(name, content, len(made.notices))
