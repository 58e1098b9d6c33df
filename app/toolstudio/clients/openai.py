"""OpenAI's API, its strict mode and ChatGPT."""

from dataclasses import replace

from toolstudio.clients import tokenizer
from toolstudio.clients.client import (
    CONTAINS,
    ERROR,
    HINT,
    NUMBER_BOUNDS,
    PLAIN_NAME,
    STRICT_FORMATS,
    UNICODE_CLASS,
    WARNING,
    Client,
    Dialect,
    Limit,
)
from toolstudio.clients.openai_declaration import Declaration
from toolstudio.clients.tokens import TokenCounter
from toolstudio.schema.walk import COMBINATORS

_OPENAI_DOCS = "OpenAI Python SDK 3.77.0", "2027-01"
_OPENAI_STRICT_DOCS = "OpenAI, Structured Outputs guide", "2026-10"
_OPENAI_ERRORS = "OpenAI's error messages, quoted in public reports"
_CHATGPT_DOCS = "OpenAI, plugin submission reference", "2027-01"
_CONDITIONALS = ("if", "then", "else", "dependentRequired", "dependentSchemas")
_REFUSED_AT_ROOT = ("enum", "const", "not")
_UNSUPPORTED_IN_STRICT = (
    *("patternProperties", "unevaluatedProperties", "minProperties", "maxProperties"),
    *("unevaluatedItems", *CONTAINS),
)

API = Client(
    "openai",
    "OpenAI",
    (
        Limit("name-characters", ERROR, *_OPENAI_DOCS, PLAIN_NAME),
        Limit("name-too-long", ERROR, *_OPENAI_DOCS, (64, "")),
        Limit("tool-count-over-limit", WARNING, "zed-industries/zed#32946", "2025", 128),
        Limit("description-over-limit", HINT, "getsentry/sentry-mcp#106", "2025-04", 1024),
        Limit("root-combinator", ERROR, _OPENAI_ERRORS, "2026-10", COMBINATORS + _REFUSED_AT_ROOT),
        Limit("array-without-items", ERROR, "spacelift-io/spacectl#402", "2026-03"),
        Limit(
            "object-without-properties",
            WARNING,
            "langchain-ai/langchain-mcp-adapters#137",
            "2025-05",
        ),
        Limit("pattern-unsupported", WARNING, "cline/cline#14019", "2026-09", r"\(\?<?[=!]"),
        Limit("pattern-unsupported", WARNING, "langfuse/langfuse#14770", "2026-07", UNICODE_CLASS),
    ),
)
STRICT = Client(
    "openai-strict",
    "OpenAI strict",
    (
        Limit("format-unsupported", ERROR, *_OPENAI_STRICT_DOCS, (STRICT_FORMATS, False)),
        Limit("strict-object-open", ERROR, *_OPENAI_STRICT_DOCS),
        Limit("strict-field-optional", ERROR, *_OPENAI_STRICT_DOCS),
        Limit(
            "strict-keyword-refused", ERROR, *_OPENAI_STRICT_DOCS, ("allOf", "not", *_CONDITIONALS)
        ),
        Limit("strict-keyword-refused", WARNING, *_OPENAI_STRICT_DOCS, ("oneOf",)),
        Limit("strict-keyword-refused", ERROR, "1jehuang/jcode#687", "2026-07", ("uniqueItems",)),
        Limit("strict-keyword-refused", ERROR, "TanStack/ai#976", "2026-07", ("propertyNames",)),
        Limit(
            "strict-keyword-refused", WARNING, "ai-dynamo/dynamo#15153", "", _UNSUPPORTED_IN_STRICT
        ),
        Limit("strict-ref-not-alone", ERROR, "defog-ai/defog#244", "2026-03"),
        Limit("strict-choice-characters", ERROR, _OPENAI_ERRORS, "", '["\n]'),
        Limit("type-unstated", ERROR, "moltis-org/moltis#694", "2026-04", ()),
        Limit("strict-schema-too-large", ERROR, *_OPENAI_STRICT_DOCS, (5000, 10, 1000)),
        Limit("strict-text-too-long", ERROR, *_OPENAI_STRICT_DOCS, 120_000),
        Limit("strict-enum-too-long", ERROR, *_OPENAI_STRICT_DOCS, (250, 15_000)),
    ),
    extends=API,
)
CHATGPT = Client(
    "chatgpt",
    "ChatGPT",
    (
        Limit("hint-required", ERROR, *_CHATGPT_DOCS),
        Limit("status-text-too-long", ERROR, *_CHATGPT_DOCS, 64),
    ),
)

# The most characters that ChatGPT's directory takes in each field of a listing.
CHATGPT_LISTING = {
    "displayName": 30,
    "shortDescription": 30,
    "longDescription": 4_000,
    "author": 80,
}

DIALECT = Dialect(
    refused_at_root=_REFUSED_AT_ROOT,
    needs_items=True,
    refused_in_patterns="|".join(API.values("pattern-unsupported")),
)
STRICT_DIALECT = replace(
    DIALECT,
    client=STRICT.id,
    keywords=frozenset({*NUMBER_BOUNDS, "pattern", "minItems", "maxItems"}),
    formats=STRICT_FORMATS,
    requires_all=True,
)


def _count_tokens(text: str) -> int:
    # A declaration's ending shares one token with the slashes that open the next.
    return tokenizer.count(text.removesuffix(";\n\n"))


TOKENS = TokenCounter(
    label="OpenAI",
    models="GPT-4o, GPT-4.1 (Chat)",
    overhead=17,
    estimated=False,
    render_parts=lambda name, description, schema: Declaration(schema).tool(name, description),
    render_field=lambda root, f: Declaration(root).field(f.name, f.value, f.is_required),
    count=_count_tokens,
)
