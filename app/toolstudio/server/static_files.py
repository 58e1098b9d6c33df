"""Serves the studio's own scripts, styles and pictures."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from toolstudio.http.media_types import media_type_of
from toolstudio.paths import ROOT

# Every page asks for this one file, which is all the others joined.
_ALL_STYLES = Path("css/all.css")
# These come first and in this order, so that a page's own styles can override them.
_SHARED_STYLES = (
    *("base", "top-bar", "components", "scores", "overlays"),
    *("pages", "tool-table", "editor", "editor-sidebar", "editor-form", "editor-panel"),
    *("presence", "schema-form", "review"),
)


class StudioFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if Path(path) == _ALL_STYLES:
            return self._styles(Headers(scope=scope))
        response = await super().get_response(path, scope)
        response.headers["Content-Type"] = media_type_of(path)
        return response

    def _styles(self, request: Headers) -> Response:
        styles = _joined_styles()
        etag = f'"{blake2b(styles, digest_size=8).hexdigest()}"'
        response = Response(styles, media_type="text/css", headers={"ETag": etag})
        is_known = self.is_not_modified(response.headers, request)
        return NotModifiedResponse(response.headers) if is_known else response


@cache
def _joined_styles() -> bytes:
    folder = ROOT / "static" / "css"
    shared = [folder / f"{name}.css" for name in _SHARED_STYLES]
    others = sorted({*folder.glob("*.css")} - {*shared})
    return b"\n".join(path.read_bytes() for path in shared + others)
