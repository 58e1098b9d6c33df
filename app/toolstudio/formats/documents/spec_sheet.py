"""A spec sheet for people, one page a tool: as Markdown, and as a page to print."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape

from toolstudio.analysis.rubric.context import AnalysisOptions, SchemaContext, ToolContext
from toolstudio.codegen.files import File
from toolstudio.design.notes import Effect
from toolstudio.design.responses import effects
from toolstudio.design.toolset import Design
from toolstudio.design.validity import HINTS
from toolstudio.formats.conversion import Exported
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text, inline, unquoted
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.shape import KIND_LABELS, flatten, is_null, shape_of, types, union_keyword

_RULES = (
    *("enum", "const", "default", "examples", "format", "pattern", "minimum", "maximum"),
    *("exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems"),
)
_DEEPEST_KIND, _MOST_VARIANTS = 2, 12
_EFFECTS = {
    Effect.READS: Message("It reads"),
    Effect.REVERSIBLE: Message("It writes, and that can be undone"),
    Effect.HARD_TO_UNDO: Message("It sends, pays or deletes"),
    None: Message("Not stated"),
}
_MARKUP = re.compile(
    r"[\\`*\[\]<>|#~&]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]"
)
_STYLE = """
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }
body { font: 10.5pt/1.5 system-ui, sans-serif; word-break: keep-all; overflow-wrap: anywhere; }
h2 { margin-top: 3rem; border-bottom: 2px solid; font-family: ui-monospace, monospace; }
h3 { margin-bottom: 0.3rem; break-after: avoid; }
table { width: 100%; border-collapse: collapse; font-size: 9.5pt; }
tr { break-inside: avoid; }
th, td { padding: 3px 10px 3px 0; border-bottom: 1px solid #ccc; }
th, td { text-align: left; vertical-align: top; }
th, td:not(:last-child) { overflow-wrap: normal; }
@media print { body { margin: 0; } h2 ~ h2 { margin-top: 0; break-before: page; } }
"""
_DIGEST = b64encode(sha256(_STYLE.encode()).digest()).decode()
# So the page can be served under a policy that allows this one style and nothing else.
POLICY = f"default-src 'none'; style-src 'sha256-{_DIGEST}'; frame-ancestors 'none'"


def write_markdown(design: Design, translate: Translate) -> Exported:
    return Exported([File("spec.md", _markdown(design, translate))])


def write_html(design: Design, translate: Translate) -> Exported:
    # Imported here, so that commands which only read a file do not wait for it.
    from markdown_it import MarkdownIt

    body = MarkdownIt("js-default").disable("image").render(_markdown(design, translate))
    title = escape(design.settings.name)
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    return Exported([File("spec.html", f"<!doctype html>\n{head}\n{body}")])


def _markdown(design: Design, translate: Translate) -> str:
    settings, options = design.settings, AnalysisOptions.of(design.settings)
    name = settings.name or translate(Message("Untitled toolset"))
    title = f"{name} {settings.listing.version}"
    blocks = [f"# {_cell(title)}", _prose(settings.instructions)]
    for tool in design.tools:
        blocks += _page(ToolContext(tool, options), translate)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _page(tool: ToolContext, translate: Translate) -> Iterator[str]:
    yield f"## {_cell(tool.name)}"
    yield _prose(as_text(as_object(tool.definition).get("title")))
    yield _prose(tool.description)
    sections = [
        (Message("Arguments"), _fields(tool.input, translate)),
        (Message("What comes back"), _response(tool, translate)),
        (Message("Errors"), _errors(tool, translate)),
        (Message("Side effects"), _effects(tool, translate)),
    ]
    for heading, text in sections:
        yield f"### {translate(heading)}\n\n{text or translate(Message('None yet.'))}"


def _fields(side: SchemaContext, translate: Translate) -> str:
    rows = [
        (
            field.node.label,
            _kind(side.schema, field.node.schema, translate),
            "✓" if field.node.is_required else "",
            " ".join([field.description, *_rules(side.schema, field.flat)]),
        )
        for field in side.fields
    ]
    return _table(
        [Message("Name"), Message("Type"), Message("Required"), Message("Description")],
        rows,
        translate,
    )


def _kind(root: JsonObject, schema: JsonObject, translate: Translate, depth: int = 0) -> str:
    """Such as "List (Text) | null". A shared type gives the name that its own rows have."""
    flat, shape = flatten(root, schema), shape_of(schema)
    kind = shape_of(flat).kind
    kinds = [
        translate(KIND_LABELS.get(name, KIND_LABELS["any"]))
        for name in types(flat) or [kind]
        if name != "null"
    ]
    if kind == "union" and depth < _DEEPEST_KIND:
        variants = as_list(flat.get(union_keyword(flat) or ""))[:_MOST_VARIANTS]
        kinds = [
            _kind(root, as_object(it), translate, depth + 1) for it in variants if not is_null(it)
        ]
    elif kind == "array" and depth < _DEEPEST_KIND and (items := as_object(flat.get("items"))):
        kinds = [f"{kinds[0]} ({_kind(root, items, translate, depth + 1)})"]
    elif kind == "object" and (pointer := ref_pointer(shape.core)):
        kinds = [pointers.last_key(pointer)]
    return " | ".join(dict.fromkeys(kinds + ["null"] * (shape.nullable or "null" in types(flat))))


def _rules(root: JsonObject, flat: JsonObject) -> list[str]:
    """Its own, then those of its items or alternatives."""
    inner = [flat.get("items"), *as_list(flat.get(union_keyword(flat) or ""))[:_MOST_VARIANTS]]
    schemas = [flat, *(flatten(root, as_object(each)) for each in inner)]
    return [f"({key}: {unquoted(it[key])})" for it in schemas for key in _RULES if key in it]


def _response(tool: ToolContext, translate: Translate) -> str:
    questions = [f"- {_cell(text)}" for text in tool.notes.questions]
    most = tool.largest_response.tokens
    facts = (
        [translate(Message("It is sent as text, with rows as a table."))] if tool.is_text else []
    )
    facts += [translate(Message("At most about {count:,} tokens.", count=most))] if most else []
    about = _prose(as_text(tool.output.schema.get("description")))
    return "\n\n".join(
        filter(
            None, [about, "\n".join(questions), _fields(tool.output, translate), " ".join(facts)]
        )
    )


def _errors(tool: ToolContext, translate: Translate) -> str:
    rows = [
        (case.code, f"{case.wrong} {case.right}", case.next_step, "✓" if case.retryable else "")
        for case in tool.contract.errors.values()
    ]
    headings = [
        Message("Error"),
        Message("What was wrong"),
        Message("The next step"),
        Message("A retry can help"),
    ]
    return _table(headings, rows, translate)


def _effects(tool: ToolContext, translate: Translate) -> str:
    reasons, guards = tool.notes.justifications, tool.notes.guards
    facts = [
        (f"{hint}: {inline(tool.hints[hint])}.", reasons.get(hint, ""))
        for hint in HINTS
        if hint in tool.hints
    ]
    labelled = [(label, guards.get(key)) for key, label in effects.GUARDS.items()]
    labelled.append((Message("Who may call it"), tool.notes.callers))
    facts += [(f"{translate(label)}:", text) for label, text in labelled if text]
    summary = translate(_EFFECTS[effects.effect_of(tool.hints, tool.notes)])
    return "\n".join(
        [f"**{summary}**\n", *(f"- {_cell(' '.join(fact))}" for fact in facts)]
    ).strip()


def _table(headings: list[Message], rows: Sequence[Sequence[str]], translate: Translate) -> str:
    lines = [
        list(map(translate, headings)),
        ["---"] * len(headings),
        *(list(map(_cell, r)) for r in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def _cell(text: str) -> str:
    """On one line, and as text whatever signs it holds."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _prose(text: str) -> str:
    paragraphs = (
        filter(None, map(_cell, part.splitlines())) for part in re.split(r"\n\s*\n", text)
    )
    return "\n\n".join("\\\n".join(lines) for lines in paragraphs).strip()
