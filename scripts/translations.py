"""Brings the Korean catalog up to date with the texts in the code and the templates."""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from toolstudio.paths import PACKAGE, ROOT

KOREAN = PACKAGE / "i18n" / "ko.po"
_KEYWORDS = {"Message": None, "_": None, "ngettext": (1, 2)}
_SOURCES = {PACKAGE: [("**.py", "python")], ROOT / "templates": [("**.html", "jinja2")]}
# Babel's own header has dates and placeholders, which would change at every run.
_HEADER = r"""msgid ""
msgstr ""
"Language: ko\n"
"Plural-Forms: nplurals=1; plural=0;\n"
"Content-Type: text/plain; charset=utf-8\n"

"""

# An English text, or its singular and its plural.
Text = str | tuple[str, ...]


def texts() -> set[Text]:
    return {
        text
        for folder, methods in _SOURCES.items()
        for _, _, text, *_ in extract_from_dir(
            folder, methods, {"**.html": {"silent": "false"}}, _KEYWORDS
        )
    }


def translations() -> dict[Text, str]:
    """Korean has one form for any count, so each text has one translation."""
    with KOREAN.open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id]
    return {
        entry.id if isinstance(entry.id, str) else tuple(entry.id): "".join(entry.string or "")
        for entry in entries
    }


def write(known: dict[Text, str]) -> None:
    catalog = Catalog("ko")
    for text in texts():
        korean = known.get(text, "")
        catalog.add(text, korean if isinstance(text, str) else (korean,)).flags.clear()
    with KOREAN.open("wb") as file:
        file.write(_HEADER.encode())
        write_po(file, catalog, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    write(translations())
