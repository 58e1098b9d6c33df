"""Brings `app/locale/ko.po` up to date with the texts in the code and the templates."""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app import ROOT

KOREAN = ROOT / "app" / "locale" / "ko.po"
# `counted` takes a singular and a plural, and Korean needs only the second.
_KEYWORDS = {"Message": None, "_": None, "counted": (2,)}
_SOURCES = {"app": [("**.py", "python")], "templates": [("**.html", "jinja2")]}


def texts() -> list[str]:
    found = (
        str(text)
        for folder, methods in _SOURCES.items()
        for _, _, text, *_ in extract_from_dir(
            ROOT / folder, methods, {"**.html": {"silent": "false"}}, _KEYWORDS
        )
    )
    return sorted(set(found))


def translations() -> dict[str, str]:
    with KOREAN.open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def write(known: dict[str, str]) -> None:
    catalog = Catalog()
    for text in texts():
        catalog.add(text, known.get(text, "")).flags.clear()
    with KOREAN.open("wb") as file:
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, catalog, width=0, omit_header=True)


if __name__ == "__main__":
    write(translations())
