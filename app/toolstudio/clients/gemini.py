"""Google's Gemini API."""

from toolstudio.clients.client import ERROR, HINT, UNICODE_CLASS, WARNING, Client, Dialect, Limit
from toolstudio.clients.tokens import TokenCounter
from toolstudio.schema.json_values import JsonObject, compact

_GEMINI_DOCS = "google-genai 3.12.0", "2027-01"
# A declaration's `parameters` take these keywords and no others. Many clients send a tool's schema
# there. The studio's export uses `parametersJsonSchema`, which takes any.
_KEYWORDS = (
    *("type", "title", "description", "default", "example", "nullable", "enum", "anyOf"),
    *("format", "pattern", "minLength", "maxLength", "minimum", "maximum"),
    *("items", "minItems", "maxItems"),
    *("properties", "required", "propertyOrdering", "minProperties", "maxProperties"),
)
# Other rules report references and `$schema`, and the rubric itself asks for the last two.
_NOT_REPORTED = (
    r"\$ref",
    r"\$defs",
    "definitions",
    r"\$schema",
    "additionalProperties",
    "examples",
)
_UNKNOWN_KEYWORD = f"(?!(?:{'|'.join(_KEYWORDS + _NOT_REPORTED)})$).+"

API = Client(
    "gemini",
    "Gemini",
    (
        Limit("name-characters", ERROR, *_GEMINI_DOCS, "[A-Za-z_][A-Za-z0-9_.:-]*"),
        Limit("name-too-long", ERROR, *_GEMINI_DOCS, (128, "")),
        Limit("name-too-long", HINT, "mixelpixx/KiCAD-MCP-Server#7", "2025-11", (64, "")),
        Limit("tool-count-over-limit", ERROR, *_GEMINI_DOCS, 512),
        Limit("field-name-characters", HINT, *_GEMINI_DOCS, ("[A-Za-z_][A-Za-z0-9_]{0,63}", True)),
        Limit("type-list", HINT, *_GEMINI_DOCS),
        Limit("keyword-unknown", HINT, *_GEMINI_DOCS, _UNKNOWN_KEYWORD),
        Limit("input-dialect-named", HINT, *_GEMINI_DOCS, "."),
        Limit("ref-not-followed", HINT, *_GEMINI_DOCS),
        Limit("type-unstated", HINT, "google-gemini/gemini-cli#6632", "2025-08", ()),
        Limit("keyword-misplaced", WARNING, "anomalyco/opencode#11889", "2026-02"),
        Limit(
            "union-not-alone",
            HINT,
            "anomalyco/opencode#14659",
            "2026-02",
            ("type", "properties", "items"),
        ),
        Limit("array-without-items", WARNING, "goruck/home-generative-agent#525", "2026-08"),
        Limit("object-without-fields", HINT, "MarkusPfundstein/mcp-obsidian#21", "2025-03"),
        Limit("list-bounds-too-large", HINT, "googleapis/python-genai#2170", "2026-03", 960),
        Limit("pattern-unsupported", WARNING, "langfuse/langfuse#14770", "2026-07", UNICODE_CLASS),
        Limit("enum-holds-null", WARNING, "lobehub/lobehub#15952", "2026-06"),
        Limit("ref-recursive", WARNING, "google-gemini/gemini-cli#14945", "2025-12"),
        Limit("enum-not-text", WARNING, "chrisdoc/hevy-mcp#1161", "2026-09"),
        Limit("enum-empty-text", WARNING, "anomalyco/opencode#46676", "2026-09"),
        Limit(
            "format-unsupported",
            HINT,
            "google-gemini/gemini-cli#2237",
            "2025-06",
            (("enum", "date-time"), False),
        ),
    ),
)

# A name may hold a digit but not start with one, so there it matches the gap before the digit.
NOT_IN_NAME = r"[^A-Za-z0-9_.:-]|^(?=[^A-Za-z_])"
DIALECT = Dialect(
    takes_root_unions=True, needs_items=True, refused_in_patterns=API.limit("pattern-unsupported")
)


def _render(name: str, description: str, schema: JsonObject) -> str:
    return compact({"name": name, "description": description, "parameters": schema})


TOKENS = TokenCounter(
    label="Gemini",
    models="Gemini 2.5, 3",
    overhead=0,
    estimated=True,
    render_parts=_render,
    render_field=lambda root, f: f"{compact(f.name)}:{compact(f.value)}",
)
