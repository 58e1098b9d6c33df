"""Writes a generated project into a folder that may already hold the user's work."""

from pathlib import Path

from toolstudio.codegen.files import File
from toolstudio.codegen.python.project import GENERATED_FOLDER, HANDLERS_FOLDER, MARK
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message


def write_project(files: list[File], folder: Path) -> list[Message]:
    """Returns what the user should know. Nothing is written if a file of theirs is in the way."""
    wanted = {folder / file.path: file for file in files}
    for path, file in wanted.items():
        if not file.is_yours and path.exists() and not _is_generated(path):
            raise BadInput(
                Message("`{path}` was not written by Tool Studio. Move it away first.", path=path)
            )
    for path, file in wanted.items():
        if not (file.is_yours and path.exists()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.text.encode())
    stale = [
        path
        for path in (folder / GENERATED_FOLDER).rglob("*.py")
        if path not in wanted and _is_generated(path)
    ]
    for path in stale:
        path.unlink()
    return [
        Message("`{path}` was kept, but its tool was renamed or removed.", path=handler)
        for path in stale
        if (handler := folder / HANDLERS_FOLDER / path.name).exists()
    ]


def _is_generated(path: Path) -> bool:
    return MARK.encode() in path.read_bytes()[:200]
