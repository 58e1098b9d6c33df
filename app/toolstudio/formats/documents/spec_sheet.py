"""A spec sheet for people, one page a tool: as Markdown, and as a page to print."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from html import escape

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.codegen.files import File
from toolstudio.design import apps
from toolstudio.design.notes import Effect
from toolstudio.design.primitives import PRIMITIVES, McpPrompt, Primitive
from toolstudio.design.responses import effects
from toolstudio.design.toolset import Design
from toolstudio.design.validity import HINTS
from toolstudio.formats.conversion import Exported
from toolstudio.formats.documents.field_table import FieldTable
from toolstudio.i18n.message import Message, Translate
from toolstudio.i18n.translator import LANGUAGES, translator_for
from toolstudio.schema.json_values import JsonObject, as_object, as_text, inline

_SECTIONS = (
    Message("Arguments"),
    Message("What comes back"),
    Message("Errors"),
    Message("Side effects"),
)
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
@page { size: A4; margin: 16mm; }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }
body { font: 10.5pt/1.5 system-ui, sans-serif; word-break: keep-all; overflow-wrap: anywhere; }
h2 { margin-top: 3rem; border-bottom: 2px solid; font-family: ui-monospace, monospace; }
h3 { margin-bottom: 0.3rem; break-after: avoid; }
table { width: 100%; border-collapse: collapse; font-size: 9.5pt; }
tr { break-inside: avoid; }
th, td { padding: 3px 10px 3px 0; border-bottom: 1px solid #ccc; }
th, td { text-align: left; vertical-align: top; }
th { white-space: nowrap; }
td { min-width: 5.5rem; }
td:first-child { min-width: 10rem; }
@media print { body { margin: 0; padding: 0; } h2 ~ h2 { margin-top: 0; break-before: page; } }
"""
_HTML_START = '<!doctype html>\n<meta charset="utf-8"><title>'
# These could drive a terminal that shows the file, or turn the direction of the text around.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_DIGEST = b64encode(sha256(_STYLE.encode()).digest()).decode()
# So the page can be served under a policy that allows this one style and nothing else.
POLICY = f"default-src 'none'; style-src 'sha256-{_DIGEST}'; frame-ancestors 'none'"


def write_markdown(design: Design, translate: Translate) -> Exported:
    return Exported([File("spec.md", "\n".join(_write_pages(design, translate)))])


def write_html(design: Design, translate: Translate) -> Exported:
    # Imported here, so that commands which only read a file do not wait for it.
    from markdown_it import MarkdownIt

    # A page at a time, because parsed Markdown takes some fifty times the memory of its text.
    render = MarkdownIt("js-default").disable("image").render
    body = "".join(map(render, _write_pages(design, translate)))
    head = f"{_HTML_START}{escape(_one_line(design.settings.name))}</title><style>{_STYLE}</style>"
    return Exported([File("spec.html", f"{head}\n{body}")])


def html_body(page: str) -> str:
    """Returns the content of a page from `write_html`, where a design's text is escaped."""
    return page.partition("</style>")[2]


def is_markdown_sheet(text: str) -> bool:
    """Whether a file has the headings of a sheet, in any of the studio's languages."""
    translators = (translator_for([language]).translate for language in LANGUAGES)
    return any(all(f"\n### {each(title)}\n" in text for title in _SECTIONS) for each in translators)


def is_html_sheet(text: str) -> bool:
    return text.startswith(_HTML_START) and "h2 ~ h2 { margin-top: 0; break-before: page; }" in text


def _write_pages(design: Design, translate: Translate) -> Iterator[str]:
    settings, options = design.settings, AnalysisOptions.of(design.settings)
    name = settings.name or translate(Message("Untitled toolset"))
    title = f"{name} {settings.listing.version}"
    yield _join_blocks([f"# {_escape_line(title)}", _escape_prose(settings.instructions)])
    for tool in design.tools:
        yield _join_blocks(_write_tool(ToolContext(tool, options), translate))
    for listed in filter(None, map(settings.primitives, PRIMITIVES.values())):
        yield _join_blocks(_write_primitives(listed, translate))


def _join_blocks(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _write_primitives(listed: list[Primitive], translate: Translate) -> Iterator[str]:
    yield f"## {translate(listed[0].PLURAL)}"
    for each in listed:
        yield f"### {_escape_line(each.identity)}"
        facts = dict.fromkeys([each.title or each.name, as_text(each.stored.get("mimeType"))])
        yield _escape_line(" · ".join(fact for fact in facts if fact not in ("", each.identity)))
        yield _escape_prose(each.description)
        if isinstance(each, McpPrompt):
            headings = [Message("Name"), Message("Required"), Message("Description")]
            rows = [(a.name, "✓" * a.is_required, a.description) for a in each.arguments]
            yield _write_table(headings, rows, translate)


def _write_tool(tool: ToolContext, translate: Translate) -> Iterator[str]:
    yield f"## {_escape_line(tool.name)}"
    yield _escape_prose(as_text(as_object(tool.definition).get("title")))
    yield _escape_prose(tool.description)
    if address := apps.ui_address(tool.definition):
        yield f"{translate(Message('UI resource'))}: {_escape_line(address)}"
    if not tool.is_for_model:
        yield translate(Message("Only the app may call it. The model does not see it."))
    texts = [
        _write_fields(tool.input.schema, translate) or translate(Message("It takes no arguments.")),
        _write_response(tool, translate),
        _write_errors(tool, translate),
        _write_effects(tool, translate),
    ]
    for heading, text in zip(_SECTIONS, texts, strict=True):
        yield f"### {translate(heading)}\n\n{text or translate(Message('None yet.'))}"


def _write_fields(schema: JsonObject, translate: Translate) -> str:
    fields = FieldTable(schema, translate)
    headings = [Message("Name"), Message("Type"), Message("Required"), Message("Description")]
    blocks = [
        fields.describe_options(schema),
        _write_table(headings, list(fields.rows()), translate),
    ]
    return "\n\n".join(filter(None, blocks))


def _write_response(tool: ToolContext, translate: Translate) -> str:
    questions = [f"- {_escape_line(text)}" for text in tool.notes.questions]
    most = tool.largest_response.tokens
    facts = (
        [translate(Message("It is sent as text, with rows as a table."))] if tool.is_text else []
    )
    facts += [translate(Message("At most about {count:,} tokens.", count=most))] if most else []
    about = _escape_prose(as_text(tool.output.schema.get("description")))
    return "\n\n".join(
        filter(
            None,
            [
                about,
                "\n".join(questions),
                _write_fields(tool.output.schema, translate),
                " ".join(facts),
            ],
        )
    )


def _write_errors(tool: ToolContext, translate: Translate) -> str:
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
    return _write_table(headings, rows, translate)


def _write_effects(tool: ToolContext, translate: Translate) -> str:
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
        [f"**{summary}**\n", *(f"- {_escape_line(' '.join(fact))}" for fact in facts)]
    ).strip()


def _write_table(
    headings: list[Message], rows: Sequence[Sequence[str]], translate: Translate
) -> str:
    lines = [
        list(map(translate, headings)),
        ["---"] * len(headings),
        *(list(map(_escape_line, r)) for r in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def _one_line(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], " ".join(text.split()))


def _escape_line(text: str) -> str:
    """Returns a text on one line, escaped so that Markdown shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", _one_line(text))


def _escape_prose(text: str) -> str:
    paragraphs = (
        filter(None, map(_escape_line, part.splitlines())) for part in re.split(r"\n\s*\n", text)
    )
    return "\n\n".join("\\\n".join(lines) for lines in paragraphs).strip()
