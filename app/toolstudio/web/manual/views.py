"""Finds the manual's pages, and renders them with links that work inside the studio.

A page's name is its path in `docs/` without `.md`, such as `guides/edit`. A translation adds its
language, as in `tutorial.ko`. A name from a request is only ever looked up among the files that
were found in `docs/`, and never joined to a path, so no request can reach another file.
"""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.paths import ROOT
from toolstudio.web import urls

CONTENTS = "README"
_DOCS = ROOT / "docs"
_GROUP_LABELS = {"": None, "guides": Message("Guides"), "reference": Message("Reference")}
# This preset has tables, and treats HTML as plain text.
_markdown = MarkdownIt("js-default")


@dataclass(frozen=True)
class ManualPage:
    name: str
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].removeprefix("# ")

    @property
    def language(self) -> str:
        return PurePosixPath(self.name).suffix.removeprefix(".") or "en"

    @property
    def original_name(self) -> str:
        return self.name.removesuffix(f".{self.language}")

    @property
    def url(self) -> str:
        return urls.manual() if self.name == CONTENTS else urls.manual_page(self.name)

    @property
    def html(self) -> Markup:
        return _render(self)


def _files(pattern: str) -> dict[str, Path]:
    return {path.relative_to(_DOCS).as_posix(): path for path in sorted(_DOCS.rglob(pattern))}


@cache
def pictures() -> dict[str, Path]:
    return _files("*.png")


@cache
def _pages() -> dict[str, ManualPage]:
    texts = {
        name.removesuffix(".md"): path.read_text("utf-8") for name, path in _files("*.md").items()
    }
    return {name: ManualPage(name, text) for name, text in texts.items()}


def article(name: str, language: str) -> ManualPage:
    """The page in the given language if it has been translated, and otherwise as it is."""
    if page := _pages().get(f"{name}.{language}") or _pages().get(name):
        return page
    raise NotFound(Message("There is no page at this address."))


@cache
def navigation(language: str) -> list[tuple[Message | None, list[ManualPage]]]:
    """The pages, grouped by folder, in the order in which the contents page links to them."""
    contents = _pages()[CONTENTS].text
    names = [name for name, page in _pages().items() if page.language == "en"]
    names.sort(key=lambda name: (name != CONTENTS, contents.find(f"({name}.md")))
    return [
        (label, [article(name, language) for name in names if posixpath.dirname(name) == folder])
        for folder, label in _GROUP_LABELS.items()
    ]


@cache
def _render(page: ManualPage) -> Markup:
    tokens = _markdown.parse(page.text)
    _add_anchors(tokens)
    for block in tokens:
        # Code and tables may scroll sideways, so the keyboard must be able to reach them.
        if block.type in ("fence", "table_open"):
            block.attrSet("tabindex", "0")
        for token in block.children or ():
            for attribute in token.attrs.keys() & {"href", "src"}:
                token.attrSet(attribute, _resolve_link(page, str(token.attrs[attribute])))
    return Markup(_markdown.renderer.render(tokens, _markdown.options, {}))


def _add_anchors(tokens: list[Token]) -> None:
    """Gives each heading the id that GitHub gives it, so that the same links work in both."""
    seen: Counter[str] = Counter()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            text = "".join(child.content for child in inline.children or ())
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            opening.attrSet("id", f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
            seen[anchor] += 1


def _resolve_link(page: ManualPage, link: str) -> str:
    """Turns a link to another file in `docs/` into that file's address in the studio."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page.name), parts.path))
    name = path.removesuffix(".md")
    # Without this, a translation's link to its English original would lead back to itself.
    is_to_original = name == page.original_name != page.name
    return urls.manual_page(name, anchor=parts.fragment, original=1 if is_to_original else None)
