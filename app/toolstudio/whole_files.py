"""Writes files whole or not at all. Exports, projects and backups all go through here."""

import errno
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(targets: Iterable[Path], mode: int = 0o666) -> Iterator[dict[Path, Path]]:
    """Yields an empty temporary file for each target, to be filled in.

    They take the targets' names only when all of them are on disk. So a full disk or a killed
    process leaves no partial file under a real name. `mode` is for targets that do not exist yet.
    """
    temporary: dict[Path, Path] = {}
    try:
        for target in targets:
            temporary[target] = _create_beside(target.resolve(), mode)
        yield temporary
        for path in temporary.values():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        for target, path in temporary.items():
            if target.exists():
                path.chmod(target.stat().st_mode)
            # Resolved, so that a symbolic link stays one.
            path.replace(target.resolve())
    finally:
        for path in temporary.values():
            path.unlink(missing_ok=True)


def write_files(contents: dict[Path, bytes]) -> None:
    with replacing(contents) as temporary:
        for target, content in contents.items():
            temporary[target].write_bytes(content)


def _create_beside(target: Path, mode: int) -> Path:
    if target.exists():
        if not target.is_file():
            raise OSError(errno.EINVAL, "Not a regular file", str(target))
        mode = target.stat().st_mode & 0o777 | 0o600
    path = target.with_name(f".toolstudio-{secrets.token_hex(6)}.partial")
    path.touch(mode, exist_ok=False)
    return path
