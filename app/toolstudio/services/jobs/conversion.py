"""Reading and writing files for the server. Large ones go to the worker, which imports this."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from toolstudio.codegen.files import DESIGN_FILE, HANDLERS_FOLDER, File
from toolstudio.codegen.renames import ProjectUpdate, source_suffix
from toolstudio.design.naming import new_id
from toolstudio.design.serialized import ImportBase, SerializedDesign, serialize
from toolstudio.design.toolset import Design
from toolstudio.formats import design_file
from toolstudio.formats.archives import zip_files
from toolstudio.formats.conversion import Exported, Imported
from toolstudio.formats.detect import read_text
from toolstudio.formats.merge_import import as_stored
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


@dataclass(frozen=True)
class StorableImport:
    design: SerializedDesign
    base: ImportBase
    notices: list[Message]


def read(text: str) -> Imported:
    return _run_by_text_size(read_text, text)


def read_for_storage(text: str, choose: Callable[[Design], Design]) -> StorableImport:
    """Returns the part of the design in `text` that `choose` keeps."""
    return _run_by_text_size(_read_and_serialize, text, choose)


def export(design: Design, format_name: str, language: str) -> Exported:
    return _run_by_design_size(_export, design, format_name, language)


def download(design: Design, format_name: str, language: str, update: bool = False) -> Download:
    """Returns an export as one file. An `update` holds no path that the user edits."""
    return _run_by_design_size(_build_download, design, format_name, language, update)


def update_steps(design: Design, exported_before: bytes) -> list[Message]:
    """Returns what to change in a project that has this `generated/design.json`."""
    return _run_by_design_size(_update_steps, design, exported_before)


def _run_by_text_size(work: Callable[..., Result], text: str, *choices: object) -> Result:
    return worker.run(work, text, *choices) if len(text) > LARGE_TEXT else work(text, *choices)


def _run_by_design_size(work: Callable[..., Result], design: Design, *choices: object) -> Result:
    documents = [tool.document for tool in design.tools]
    is_large = len(documents) > MANY_TOOLS or len(compact(documents)) > LARGE_TEXT
    return worker.run(work, design, *choices) if is_large else work(design, *choices)


def _read_and_serialize(text: str, choose: Callable[[Design], Design]) -> StorableImport:
    found = read_text(text)
    whole = as_stored(found)
    chosen = choose(whole)
    # The base has the other tools too, so that the next import knows they were left out.
    document = compact(design_file.to_document(Design(chosen.settings, whole.tools)))
    base = ImportBase(new_id(), found.source.label, document)
    return StorableImport(serialize(chosen), base, found.notices)


def _export(design: Design, format_name: str, language: str) -> Exported:
    return format_named(format_name).write(design, translator_for([language]).translate)


def _update_steps(design: Design, exported_before: bytes) -> list[Message]:
    language = "typescript" if source_suffix(exported_before) == ".ts" else "python"
    files = {file.path: file.text for file in _export(design, language, "en").files}
    return list(ProjectUpdate.between(exported_before, files[DESIGN_FILE]).steps())


def _as_update(files: list[File]) -> list[File]:
    """Which tools are new is not known here, so all handlers go where they overwrite nothing."""
    handlers = (file for file in files if file.is_yours and f"{HANDLERS_FOLDER}/" in file.path)
    blank = [replace(file, path=f"blank/{file.path}") for file in handlers]
    return [file for file in files if not file.is_yours] + blank


def _build_download(design: Design, format_name: str, language: str, update: bool) -> Download:
    made = _export(design, format_name, language)
    files = _as_update(made.files) if update else made.files
    name = design.settings.slug
    match format_named(format_name).archive:
        case "zip":
            content, name = zip_files(files, f"{name}/"), f"{name}{'-update' * update}.zip"
        case "mcpb":
            content, name = zip_files(files), f"{name}.mcpb"
        case None:
            content, name = files[0].text.encode(), f"{name}.{files[0].path}"
    return Download(name, content, len(made.notices))
