"""A folder of files, packed for download."""

import io
import zipfile
from collections.abc import Iterable

from toolstudio.codegen.files import File


def holds_project(data: bytes) -> bool:
    """Whether the data is an archive of a generated project."""
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except zipfile.BadZipFile:
        return False
    return any(name.endswith("generated/design.json") for name in names)


def zip_files(files: Iterable[File], prefix: str = "") -> bytes:
    """Returns a ZIP archive without dates, so that the same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(prefix + file.path)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, file.text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
