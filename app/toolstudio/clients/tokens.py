"""What each vendor puts into the prompt for a tool, and what that costs.

No vendor publishes its rendering, and only OpenAI its tokenizer. `docs/tokens.md` gives the
method and the measured errors.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from toolstudio.clients import tokenizer
from toolstudio.clients.openai_declaration import Declaration
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text, compact, inline
from toolstudio.schema.walk import Node

_HANGUL_WORD = re.compile(r" ?[가-힣]+")
# Claude spends this many tokens for each o200k token.
_CLAUDE_RATE, _CLAUDE_HANGUL_RATE = 1.07, 1.82


@dataclass(frozen=True)
class TokenCounter:
    label: str
    # The models that `overhead` holds for.
    models: str
    # Paid once a request, however many tools there are.
    overhead: int
    # Whether the vendor's own tokenizer is not the one that we count with.
    estimated: bool
    render: Callable[[Json], str]
    render_field: Callable[[JsonObject, Node], str]
    count: Callable[[str], int] = tokenizer.count

    def tool_tokens(self, definition: Json) -> int:
        return self.count(self.render(definition))

    def field_tokens(self, root: JsonObject, field: Node) -> int:
        return self.count(self.render_field(root, field))


def _parts(definition: Json) -> tuple[str, str, JsonObject]:
    """A model is shown no title, annotation or output schema."""
    tool = as_object(definition)
    return (
        as_text(tool.get("name")),
        as_text(tool.get("description")),
        as_object(tool.get("inputSchema")),
    )


def _as_typescript(definition: Json) -> str:
    name, description, schema = _parts(definition)
    return Declaration(schema).tool(name, description)


def _as_claude_json(definition: Json) -> str:
    name, description, schema = _parts(definition)
    return inline({"description": description, "name": name, "parameters": schema})


def _as_gemini_json(definition: Json) -> str:
    name, description, schema = _parts(definition)
    return compact({"name": name, "description": description, "parameters": schema})


def _count_for_openai(text: str) -> int:
    # A declaration's ending shares one token with the slashes that open the next.
    return tokenizer.count(text.removesuffix(";\n\n"))


def _count_for_claude(text: str) -> int:
    hangul = 0 if text.isascii() else tokenizer.count("".join(_HANGUL_WORD.findall(text)))
    other = max(tokenizer.count(text) - hangul, 0)
    return round(_CLAUDE_RATE * other + _CLAUDE_HANGUL_RATE * hangul)


TOKEN_COUNTERS = {
    "openai": TokenCounter(
        label="OpenAI",
        models="GPT-4o, GPT-4.1 (Chat)",
        overhead=17,
        estimated=False,
        render=_as_typescript,
        render_field=lambda root, f: Declaration(root).field(f.name, f.value, f.is_required),
        count=_count_for_openai,
    ),
    "claude": TokenCounter(
        label="Claude",
        models="Claude 4.5, 4.6",
        overhead=502,
        estimated=True,
        render=_as_claude_json,
        render_field=lambda root, f: f"{inline(f.name)}: {inline(f.value)}",
        count=_count_for_claude,
    ),
    "gemini": TokenCounter(
        label="Gemini",
        models="Gemini 2.5, 3",
        overhead=0,
        estimated=True,
        render=_as_gemini_json,
        render_field=lambda root, f: f"{compact(f.name)}:{compact(f.value)}",
    ),
}


def tool_tokens(definition: Json) -> dict[str, int]:
    return {key: vendor.tool_tokens(definition) for key, vendor in TOKEN_COUNTERS.items()}
