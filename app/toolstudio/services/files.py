"""Writes an export to a path that may already hold the user's work."""

import os
from pathlib import Path

from toolstudio.codegen.carry_over import CarryOver, SourceSyntax, carry_over
from toolstudio.codegen.files import DESIGN_FILE, GENERATED_FOLDER, HANDLERS_FOLDER, MARK, File
from toolstudio.codegen.python import sources as python
from toolstudio.codegen.renames import ProjectUpdate, source_suffix
from toolstudio.codegen.served_primitives import PROMPTS_FOLDER, RESOURCES_FOLDER
from toolstudio.codegen.typescript import sources as typescript
from toolstudio.errors import BadInput
from toolstudio.formats.archives import zip_files
from toolstudio.formats.earlier_export import is_earlier_export
from toolstudio.formats.registry import Format
from toolstudio.i18n.message import Message
from toolstudio.whole_files import write_files

# These hold copies, and no code that the owner wrote.
_NOT_SOURCE = {"blank", "build", "dist", "node_modules"}
_SYNTAX: dict[str, SourceSyntax] = {".py": python, ".ts": typescript}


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
    carried = _carry_over(files, folder)
    if carried.problems and not force:
        refusal = Message(
            "Nothing was written, because this export may break your code. "
            "Make these changes and export again, or add `--force` and make them afterwards."
        )
        raise BadInput(refusal, carried.problems)
    for parent in {path.parent for path in due}:
        parent.mkdir(parents=True, exist_ok=True)
    texts = {path: file.text for path, file in due.items()}
    texts |= {folder / path: text for path, text in carried.handlers.items()}
    write_files({path: text.encode(errors="surrogateescape") for path, text in texts.items()})
    for old_path in carried.moved:
        (folder / old_path).unlink()
    notices = [*carried.notices, *carried.problems, *_remove_stale(wanted, folder)]
    notices += _unused_handlers(wanted, folder)
    return notices + [
        Message("`{path}` is yours, and was kept. {advice}", path=path, advice=advice)
        for path, file in wanted.items()
        for text, advice in file.needs.items()
        if text not in _read(path)
    ]


def _carry_over(files: list[File], folder: Path) -> CarryOver:
    new, old = {file.path: file.text for file in files}, folder / DESIGN_FILE
    if not (DESIGN_FILE in new and old.is_file()):
        return CarryOver()
    suffix = source_suffix(new[DESIGN_FILE])
    try:
        update = ProjectUpdate.between(old.read_bytes(), new[DESIGN_FILE])
    except BadInput:
        damaged = Message("`{path}` is damaged, so renames cannot be found. Restore it.", path=old)
        return CarryOver(problems=[damaged])
    return carry_over(update, _owners_sources(folder, suffix), _SYNTAX[suffix])


def _owners_sources(folder: Path, suffix: str) -> dict[str, str]:
    sources = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if _may_hold_sources(Path(parent, name))]
        for path in (Path(parent, name) for name in names if name.endswith(suffix)):
            if path.is_file() and not _is_generated(path):
                sources[path.relative_to(folder).as_posix()] = _read(path)
    return sources


def _may_hold_sources(folder: Path) -> bool:
    is_environment = (folder / "pyvenv.cfg").exists()
    return not (is_environment or folder.name.startswith(".") or folder.name in _NOT_SOURCE)


def _read(path: Path) -> str:
    """Returns text that encodes back to the same bytes, whatever their encoding and line ends."""
    return path.read_bytes().decode(errors="surrogateescape")


def _remove_stale(wanted: dict[Path, File], folder: Path) -> list[Message]:
    stale = [
        path
        for pattern in ("*.py", "*.ts")
        for path in (folder / GENERATED_FOLDER).rglob(pattern)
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


def _unused_handlers(wanted: dict[Path, File], folder: Path) -> list[Message]:
    """Names the handlers of resources and prompts that the design no longer has."""
    return [
        Message("`{path}` was kept, but its resource or prompt was renamed or removed.", path=path)
        for own_folder in (RESOURCES_FOLDER, PROMPTS_FOLDER)
        for path in sorted((folder / own_folder).glob("[a-z]*"))
        if path.suffix in (".py", ".ts") and path not in wanted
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
