"""Anthropic's API, its strict mode and Claude Code."""

import re
import shlex
from dataclasses import replace

from toolstudio.clients import tokenizer
from toolstudio.clients.client import (
    CONTAINS,
    ERROR,
    HINT,
    NUMBER_BOUNDS,
    PLAIN_NAME,
    STRICT_FORMATS,
    WARNING,
    Client,
    ClientSetup,
    Dialect,
    Launch,
    Limit,
    Local,
    header_options,
)
from toolstudio.clients.tokens import TokenCounter
from toolstudio.schema.json_values import JsonObject, inline
from toolstudio.schema.walk import COMBINATORS

_ANTHROPIC_DOCS = "Anthropic, Define tools", "2027-01"
_ANTHROPIC_STRICT_DOCS = "Anthropic, Structured outputs", "2027-01"
_CLAUDE_CODE_DOCS = "Claude Code, MCP guide", "2027-01"
_FORMATS = (*STRICT_FORMATS, "uri")
# JavaScript rounds the largest 64-bit integer up, past what the API can read.
_LARGEST_INTEGER = 2**63 - 1024
_HANGUL_WORD = re.compile(r" ?[가-힣]+")
# Claude spends this many tokens for each o200k token.
_RATE, _HANGUL_RATE = 1.07, 1.82


def _setup(name: str, launch: Launch) -> ClientSetup:
    if isinstance(launch, Local):
        return ClientSetup(
            "", f"claude mcp add {name} -- {shlex.join([launch.command, *launch.args])}"
        )
    command = f"claude mcp add --transport http {name} {shlex.quote(launch.url)}"
    return ClientSetup("", f"{command} {header_options(launch.headers)}")


API = Client(
    "anthropic",
    "Anthropic",
    (
        Limit("name-characters", ERROR, *_ANTHROPIC_DOCS, PLAIN_NAME),
        Limit("name-too-long", ERROR, *_ANTHROPIC_DOCS, (128, "")),
        Limit("field-name-characters", ERROR, *_ANTHROPIC_DOCS, ("[A-Za-z0-9_.-]{1,64}", False)),
        Limit("root-combinator", ERROR, *_ANTHROPIC_DOCS, COMBINATORS),
        Limit("older-draft-syntax", ERROR, *_ANTHROPIC_DOCS),
        Limit(
            "integer-too-large", WARNING, "RevenueCat/ai-toolkit#26", "2026-06", _LARGEST_INTEGER
        ),
    ),
)
STRICT = Client(
    "anthropic-strict",
    "Anthropic strict",
    (
        Limit("tool-count-over-limit", ERROR, *_ANTHROPIC_STRICT_DOCS, 20),
        Limit("ref-recursive", ERROR, *_ANTHROPIC_STRICT_DOCS),
        Limit("format-unsupported", ERROR, *_ANTHROPIC_STRICT_DOCS, (_FORMATS, False)),
        Limit("pattern-unsupported", ERROR, *_ANTHROPIC_STRICT_DOCS, r"\(\?<?[=!]|\\[1-9bB]"),
        Limit("strict-object-open", ERROR, *_ANTHROPIC_STRICT_DOCS),
        Limit(
            "strict-keyword-refused",
            ERROR,
            *_ANTHROPIC_STRICT_DOCS,
            ("oneOf", "not", *NUMBER_BOUNDS, "minLength", "maxLength", "minItems", "maxItems"),
        ),
        Limit("strict-keyword-refused", ERROR, *_ANTHROPIC_STRICT_DOCS, ("uniqueItems", *CONTAINS)),
        Limit("strict-choice-compound", ERROR, *_ANTHROPIC_STRICT_DOCS),
        Limit("union-not-alone", ERROR, *_ANTHROPIC_STRICT_DOCS, ("type", "properties")),
        Limit("type-unstated", ERROR, "Anthropic Python SDK 2.25.0", "2027-01", ("enum", "const")),
        Limit("strict-toolset-too-loose", ERROR, *_ANTHROPIC_STRICT_DOCS, (24, 16)),
    ),
    extends=API,
)
CLAUDE_CODE = Client(
    "claude-code",
    "Claude Code",
    (
        Limit("name-too-long", ERROR, *_CLAUDE_CODE_DOCS, (128, "mcp__{server}__")),
        Limit(
            "name-too-long",
            HINT,
            "anthropics/claude-code#19882",
            "2026-01",
            (64, "mcp__{server}__"),
        ),
        Limit("description-over-limit", WARNING, *_CLAUDE_CODE_DOCS, 4096),
        Limit("description-over-limit", HINT, "anthropics/claude-code#81268", "2026-07", 2048),
        Limit("instructions-over-limit", WARNING, *_CLAUDE_CODE_DOCS, 4096),
        Limit("field-name-characters", ERROR, *_CLAUDE_CODE_DOCS, ("[A-Za-z0-9_.-]{1,64}", False)),
        Limit("root-combinator", HINT, *_CLAUDE_CODE_DOCS, COMBINATORS),
        Limit(
            "integer-too-large",
            WARNING,
            "anthropics/claude-code#48332",
            "2026-04",
            _LARGEST_INTEGER,
        ),
        Limit("ref-not-followed", HINT, "anthropics/claude-code#58794", "2026-05"),
        Limit("older-draft-syntax", ERROR, *_CLAUDE_CODE_DOCS),
        Limit("default-demanded", HINT, "anthropics/claude-code#95212", "2026-09"),
        Limit("output-not-object", WARNING, "Wynelson94/longhand#10", "2026-05"),
        Limit("output-older-dialect", HINT, "anthropics/claude-code#90245", "2026-09"),
    ),
    setup=_setup,
)

DIALECT = Dialect(largest_integer=API.limit("integer-too-large"))
STRICT_DIALECT = replace(
    DIALECT,
    client=STRICT.id,
    refused_in_patterns=STRICT.limit("pattern-unsupported"),
    keywords=frozenset({"pattern", "default"}),
    formats=_FORMATS,
    takes_recursion=False,
    most=(STRICT.limit("tool-count-over-limit"), *STRICT.limit("strict-toolset-too-loose")),
)


def _render(name: str, description: str, schema: JsonObject) -> str:
    return inline({"description": description, "name": name, "parameters": schema})


def _count_tokens(text: str) -> int:
    hangul = 0 if text.isascii() else tokenizer.count("".join(_HANGUL_WORD.findall(text)))
    other = max(tokenizer.count(text) - hangul, 0)
    return round(_RATE * other + _HANGUL_RATE * hangul)


TOKENS = TokenCounter(
    label="Claude",
    models="Claude 4.5, 4.6",
    overhead=502,
    estimated=True,
    render_parts=_render,
    render_field=lambda root, f: f"{inline(f.name)}: {inline(f.value)}",
    count=_count_tokens,
)
