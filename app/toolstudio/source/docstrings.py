"""Reads a docstring as each SDK does, and rewrites the part of it that is a description."""

import inspect
import logging
import re
import textwrap
from collections.abc import Callable
from functools import lru_cache

import griffe
import libcst as cst

from toolstudio.schema.json_values import Json
from toolstudio.source.entries import has_comment
from toolstudio.source.files import Code
from toolstudio.source.names import statements
from toolstudio.source.plan import EditSite, Stated
from toolstudio.source.strings import text_in

# The key of the description, among those of the arguments.
SUMMARY = ""
DocstringReader = Callable[[str], dict[str, str]]

_ARGUMENTS = ("parameters", "other parameters")
# To Griffe any heading over an indented block is an admonition. FastMCP ends the text at these.
_ENDS_SUMMARY = re.compile(
    r"attention|caution|danger|error|example|hint|important|notes?|raise|references|return"
    r"|see-also|tip|todo|warning|yield"
)
logging.getLogger("griffe").setLevel(logging.ERROR)


def as_written(docstring: str) -> dict[str, str]:
    """The official SDK serves a docstring whole, with its indentation."""
    return {SUMMARY: docstring}


def cleaned(docstring: str) -> dict[str, str]:
    """Pydantic, and FastMCP 2, serve it whole and without its indentation."""
    return {SUMMARY: inspect.cleandoc(docstring)}


@lru_cache(maxsize=64)
def by_sections(docstring: str) -> dict[str, str]:
    """FastMCP serves the text above the first section, and gives the arguments their lines."""
    for style in (griffe.Parser.google, griffe.Parser.numpy, griffe.Parser.sphinx):
        sections = griffe.Docstring(inspect.cleandoc(docstring), lineno=1).parse(style)
        prose = [_prose_of(section) for section in sections]
        if None in prose:
            lists = [section.value for section in sections if section.kind.value in _ARGUMENTS]
            summary = "\n\n".join(filter(None, prose[: prose.index(None)])).strip()
            return {each.name: each.description for found in lists for each in found} | {
                SUMMARY: summary
            }
    return cleaned(docstring)


def _prose_of(section: griffe.DocstringSection) -> str | None:
    if isinstance(section, griffe.DocstringSectionText):
        return section.value
    is_admonition = isinstance(section, griffe.DocstringSectionAdmonition)
    if not is_admonition or _ENDS_SUMMARY.fullmatch(section.value.kind):
        return None
    block = textwrap.indent(section.value.contents.strip(), "    ")
    return f"{section.title or section.value.kind}:\n{block}".rstrip()


def as_compiled(docstring: str) -> str:
    """From Python 3.13 on, the compiler takes the indentation out of a docstring."""
    first, *rest = docstring.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip()), default=0)
    return "\n".join([first.lstrip(" "), *(line[margin:] for line in rest)])


def docstring_part(owner: Code, read: DocstringReader, key: str = SUMMARY) -> Stated | None:
    """Returns what the docstring of a function or a class says, of itself or of an argument."""
    first = next(statements(owner))
    if not isinstance(first, cst.Expr) or not (docstring := text_in(first.value)):
        return None
    code, parts = Code(owner.file, first.value), read(docstring)
    if not parts.get(key):
        return None

    def sites(wanted: Json) -> list[EditSite]:
        if not isinstance(wanted, str) or has_comment(code.node):
            return []
        if wanted == parts[key]:
            # It needs no change, but has a say in one that another tool wants.
            return [EditSite(code, key, lambda: None)]
        margin = _margin_of(code)

        def edited(text: str) -> str:
            return (
                wanted if read is as_written else _replaced(text, key, parts[key], wanted, margin)
            )

        def change(old: cst.CSTNode) -> cst.CSTNode:
            return code.file.style.string(edited(text_in(old) or ""), old)

        # A text that would not be read back as it was written needs another place.
        is_indented = all(line.startswith(margin) for line in wanted.split("\n")[1:] if line)
        if read(edited(docstring)) != parts | {key: wanted} or (
            read is as_written and not is_indented
        ):
            return []
        return [EditSite(code, key, lambda: code.change(key, change))]

    return Stated(code, parts[key], sites)


def _margin_of(code: Code) -> str:
    line = code.file.data.splitlines()[code.file.start_of(code.node)[0] - 1]
    return line[: len(line) - len(line.lstrip())].decode()


def _replaced(docstring: str, key: str, old: str, new: str, margin: str) -> str:
    words = r"\s+".join(map(re.escape, old.split()))
    # In the three styles: `name (type): text`, `name : type` over the text, `:param name: text`.
    label = rf"^(?P<indent>[ \t]*)(?::\w+ [^:\n]*?)?\b{re.escape(key)}\b[^\n]*?\s+" if key else ""
    found = re.search(rf"{label}(?P<text>{words})[ \t]*$", docstring, re.MULTILINE)
    if not found:
        return docstring
    before, after = docstring[: found.start("text")], docstring[found.end("text") :]
    indent = found["indent"] + "    " if key else margin
    first, *rest = new.split("\n")
    if rest and "\n" not in docstring:
        after += f"\n{margin}"
    elif not (rest or "\n" in before or after.strip()):
        after = ""
    return before + "\n".join([first, *(line and indent + line for line in rest)]) + after
