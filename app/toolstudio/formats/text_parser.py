"""From text as people paste it to a JSON value: in a Markdown fence, with comments, or as YAML."""

import re

from toolstudio.errors import BadInput, BadSyntax
from toolstudio.formats.mcp.transcript import read_transcript
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json

_FENCED = re.compile(r"^[ \t]*+(`{3,}+|~{3,}+)[^\n`]*+\n(.*?)(?:\1[ \t]*+\r?$|\Z)", re.M | re.S)
_YAML_TEXT_BLOCK = re.compile(r":[ \t]++[|>][-+0-9]*+[ \t]*+\r?$", re.M)
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_OPENS_AS_JSON = re.compile(rf"(?:\s|(?>{_COMMENT}))*+[{{\[]", re.S)
_PYTHON_IMPORT = re.compile(r"^(?:from [\w.]++ import [\w(*]|import [\w.]++(?:,| as |\r?$))", re.M)
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENTS = re.compile(rf"{_STRING}|({_COMMENT})", re.S)
_TRAILING_COMMAS = re.compile(rf"{_STRING}|[\[{{,]\s*+,|(,)(?=\s*+[}}\]])", re.S)


def read_value(text: str) -> tuple[Json, str]:
    """Returns the value, and its text as plain JSON on the same lines.

    For YAML or a transcript, the text is empty.
    """
    text = text.removeprefix("\ufeff")
    if not _OPENS_AS_JSON.match(text):
        # A docstring may hold a code block, and a code block may hold Python.
        _refuse_python(_FENCED.sub("", text))
        text = _strip_fence(text)
        _refuse_python(text)
    if not text.strip():
        raise BadInput(Message("There is nothing to read: the text is empty."))
    if reply := read_transcript(text):
        return reply, ""
    if not _OPENS_AS_JSON.match(text) or _is_flow_yaml(text):
        # The library takes a moment to import, which a check of JSON need not spend.
        from toolstudio.formats.yaml import read_yaml

        return read_yaml(text), ""
    try:
        return parse(text), text
    except BadSyntax:
        plain = _TRAILING_COMMAS.sub(_blank_out, _COMMENTS.sub(_blank_out, text))
        return parse(plain), plain


def _refuse_python(text: str) -> None:
    if _PYTHON_IMPORT.search(text):
        raise BadInput(
            Message(
                "This is Python code, which the studio does not run. To get its tools, run "
                "`toolstudio pull -- python server.py > design.json` with your file's name."
            )
        )


def _is_flow_yaml(text: str) -> bool:
    """Whether the first key is unquoted, as in `{name: a}`, which is YAML and not broken JSON."""
    return bool(re.match(r"[\s\[]*+\{\s*+[A-Za-z_]\w*+: ", text))


def _blank_out(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0]) if match[1] else match[0]


def _strip_fence(text: str) -> str:
    """Returns the content of the text's one code block, ignoring any prose around it."""
    match list(_FENCED.finditer(text)):
        case []:
            return text
        case [first, *_] if _YAML_TEXT_BLOCK.search(text, 0, first.start()):
            # The fence belongs to a description.
            return text
        case [block]:
            return "\n" * text.count("\n", 0, block.start(2)) + block[2]
        case blocks:
            raise BadInput(
                Message("The text has {count} code blocks. Keep one.", count=len(blocks))
            )
