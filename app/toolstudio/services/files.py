"""Writes an export to a path that may already hold the user's work."""

from pathlib import Path

from toolstudio.codegen.files import File
from toolstudio.codegen.python.project import GENERATED_FOLDER, HANDLERS_FOLDER, MARK
from toolstudio.errors import BadInput
from toolstudio.formats.archives import zip_files
from toolstudio.formats.earlier_export import is_earlier_export
from toolstudio.formats.registry import Format
from toolstudio.i18n.message import Message
from toolstudio.whole_files import write_files


def write_export(
    files: list[File], format_: Format, output: Path, source: Path, force: bool
) -> list[Message]:
    """Writes a file, an archive or a folder, and returns what the user should know."""
    is_folder = format_.archive and output.suffix.lower() != f".{format_.archive}"
    targets = [output / file.path for file in files] if is_folder else [output]
    if not force and source.exists() and any(t.exists() and t.samefile(source) for t in targets):
        message = Message("`{path}` is the export's own input. Add `--force` to replace it.")
        raise BadInput(message.with_values({"path": source}))
    if is_folder:
        return write_project(files, output, force)
    content = zip_files(files) if format_.archive else files[0].text.encode()
    old = output.read_bytes() if output.is_file() and not force else b""
    if old and old != content and not is_earlier_export(old, format_):
        raise _would_lose_work(output)
    write_files({output: content})
    return []


def write_project(files: list[File], folder: Path, force: bool = False) -> list[Message]:
    """Returns what the user should know. Even `force` never replaces a file that they fill in."""
    wanted = {folder / file.path: file for file in files}
    due = {path: file for path, file in wanted.items() if not (file.is_yours and path.exists())}
    for path in due:
        if not force and path.exists() and not _is_generated(path):
            raise _would_lose_work(path)
    for parent in {path.parent for path in due}:
        parent.mkdir(parents=True, exist_ok=True)
    write_files({path: file.text.encode() for path, file in due.items()})
    stale = [
        path
        for path in (folder / GENERATED_FOLDER).rglob("*.py")
        if path not in wanted and _is_generated(path)
    ]
    for path in stale:
        path.unlink()
    # A stale module directly in `generated` belongs to the runtime, and not to a tool.
    modules = {path.name for path in stale if path.parent != folder / GENERATED_FOLDER}
    return [
        Message("`{path}` was kept, but its tool was renamed or removed.", path=handler)
        for name in sorted(modules)
        if (handler := folder / HANDLERS_FOLDER / name).exists() and handler not in wanted
    ]


def _is_generated(path: Path) -> bool:
    return MARK.encode() in path.read_bytes()[:200]


def _would_lose_work(path: Path) -> BadInput:
    return BadInput(
        Message(
            "`{path}` may hold work that this export would lose. Add `--force` to replace it.",
            path=path,
        )
    )
