"""Keeps the analyses of a checked file, so that the next check analyses only the changed tools.

They are pickles, so they are kept in the user's own folder and never beside the file, where a
cloned repository could bring some along.
"""

import os
import pickle
import site
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from itertools import accumulate
from pathlib import Path

from platformdirs import user_cache_path

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.report import Analyse
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis
from toolstudio.design.serialized import serialize_tool
from toolstudio.design.tool import Tool
from toolstudio.paths import PACKAGE
from toolstudio.whole_files import replacing

_MOST_FILES, _MOST_BYTES = 200, 100_000_000


def with_cache(analyse: Analyse, checked_path: str) -> Analyse:
    try:
        path = _folder() / f"{_hash(Path(checked_path).absolute())}.pickle"
    except RuntimeError:
        # The user has no home folder, as in some containers.
        return analyse

    def analyse_the_rest(tools: Sequence[Tool], options: AnalysisOptions) -> list[ToolAnalysis]:
        header = _hash((_program_version(), options)).encode()
        known, digests = _read(path, header), [serialize_tool(tool).digest for tool in tools]
        pairs = zip(digests, tools, strict=True)
        if missing := {digest: tool for digest, tool in pairs if digest not in known}:
            known |= zip(missing, analyse(list(missing.values()), options), strict=True)
            # A folder that cannot be written to only makes the next check slower.
            with suppress(OSError):
                _write(path, header, {digest: known[digest] for digest in digests})
                _prune(path.parent)
        return [known[digest] for digest in digests]

    return analyse_the_rest


def _folder() -> Path:
    given = os.environ.get("TOOLSTUDIO_CACHE")
    return (Path(given) if given else user_cache_path("toolstudio", appauthor=False)) / "analyses"


def _hash(value: object) -> str:
    return blake2b(ascii(value).encode(), digest_size=16).hexdigest()


@cache
def _program_version() -> object:
    """It changes with any file of the studio, and whenever a library is installed or upgraded."""
    folders = (it for it in os.walk(PACKAGE) if not it[0].endswith("__pycache__"))
    own = [f"{folder}/{name}" for folder, _, names in folders for name in names]
    libraries = filter(os.path.exists, [*site.getsitepackages(), site.getusersitepackages()])
    return sys.version, own, list(map(os.path.getmtime, [*own, *libraries]))


def _read(path: Path, header: bytes) -> dict[str, ToolAnalysis]:
    # A damaged pickle can raise anything.
    with suppress(Exception), path.open("rb") as file:
        if file.read(len(header)) == header:
            return dict(pickle.load(file))
    return {}


def _write(path: Path, header: bytes, analyses: dict[str, ToolAnalysis]) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with replacing([path], 0o600) as temporary:
        temporary[path].write_bytes(header + pickle.dumps(analyses, pickle.HIGHEST_PROTOCOL))


def _prune(folder: Path) -> None:
    files = sorted(folder.glob("*.pickle"), key=lambda path: -path.stat().st_mtime)
    totals = accumulate(path.stat().st_size for path in files)
    for count, (path, total) in enumerate(zip(files, totals, strict=True), 1):
        if count > _MOST_FILES or total > _MOST_BYTES:
            path.unlink()
