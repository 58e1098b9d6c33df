"""Tells a file that an export may replace from one that holds somebody's work."""

from contextlib import suppress

from toolstudio.errors import BadInput
from toolstudio.formats import archives, decorators
from toolstudio.formats.conversion import Family
from toolstudio.formats.detect import read_text, text_of
from toolstudio.formats.documents import spec_sheet
from toolstudio.formats.registry import Format

_RECOGNISERS = {
    "decorators": decorators.is_unedited,
    "markdown": spec_sheet.is_markdown_sheet,
    "html": spec_sheet.is_html_sheet,
}


def is_earlier_export(data: bytes, format_: Format) -> bool:
    """Whether a file is in this same format. Source code must also be exactly as exported."""
    if format_.archive:
        return archives.holds_project(data)
    with suppress(BadInput):
        # Git may have changed the line endings.
        text = text_of(data).replace("\r\n", "\n")
        if format_.family is None:
            return _RECOGNISERS[format_.id](text)
        imported = read_text(text)
        is_empty_list = imported.source.families == (Family.MCP,) and not imported.design.tools
        return is_empty_list or format_.family in imported.source.families
    return False
