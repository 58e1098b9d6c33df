"""The media types of the studio's own files.

They are listed here because `mimetypes` asks the system, and a Windows registry may call a script
`text/plain`, which a browser refuses to run.
"""

from pathlib import PurePath

_BY_SUFFIX = {
    ".css": "text/css; charset=utf-8",
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".md": "text/markdown; charset=utf-8",
    ".png": "image/png",
    ".py": "text/x-python; charset=utf-8",
    ".svg": "image/svg+xml",
    ".zip": "application/zip",
}


def media_type_of(name: str) -> str:
    return _BY_SUFFIX.get(PurePath(name).suffix, "application/octet-stream")
