"""The Markdown of comments and release notes: no HTML, no images, and @mentions."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from toolstudio.db.users import handle_of

_MENTION = re.compile(r"(?<![\w@])@([\w.-]{1,40})")
# Korean attaches titles and particles directly to a name.
_ENDING = re.compile(r"(님|씨)?(께서?|에게|한테|이?랑|[이가은는을를과와의아야])?[도는만]?요?[.-]*")


def _mention(state: StateInline, silent: bool) -> bool:
    match = _MENTION.match(state.src, state.pos, state.posMax)
    word = match[1] if match else ""
    for length in range(len(word), 0, -1):
        name = word[:length]
        if handle_of(name) in state.env["handles"] and _ENDING.fullmatch(word, length):
            if not silent:
                state.push("mention", "", 0).content = name
            state.pos += 1 + length
            return True
    return False


def _render_mention(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return str(Markup('<b class="mention">@{}</b>').format(tokens[index].content))


# An image would tell its host who read the comment, and when.
_parser = MarkdownIt("js-default", {"breaks": True}).disable("image")
_parser.inline.ruler.push("mention", _mention)
_parser.add_render_rule("mention", _render_mention)


@lru_cache(4_096)
def render(text: str, handles: frozenset[str] = frozenset()) -> Markup:
    return Markup(_parser.render(text, {"handles": handles}))


def mentioned(text: str, handles: frozenset[str]) -> set[str]:
    blocks = _parser.parse(text, {"handles": handles})
    tokens = (token for block in blocks for token in block.children or ())
    return {handle_of(token.content) for token in tokens if token.type == "mention"}
