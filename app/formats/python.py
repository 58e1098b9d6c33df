"""A Python project that serves the design, packed for download."""

import io
import zipfile
from collections.abc import Iterable

from app.stubs.project import File


def zipped(files: Iterable[File], folder: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(f"{folder}/{file.path}", file.text)
    return packed.getvalue()
