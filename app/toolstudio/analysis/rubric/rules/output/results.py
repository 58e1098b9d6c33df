"""Axis 4: what comes back is small, and says what it means."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    NUMBER,
    TEXT,
    definition,
    described,
    fields,
    listing,
    named,
    returning,
    text,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.substance import WeighedSentence, content_terms, names_a_thing
from toolstudio.analysis.text.words import stems_of
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_text

_ENVELOPE = re.compile(r"result_(?:code|msg)|num_of_rows|page_no|status_code|http_status")
_AS_OF = re.compile(r"as_of|(?:updated|fetched|retrieved|checked|observed)|timestamp|기준")
_SOURCE = re.compile(r"source|provider|출처")
# What a tool without a schema can earn for saying what it returns, and for keeping that small.
_PROSE_SHARE, _SIZE_SHARE = 0.3, 0.15
_FULL_TERMS, _OPENING_SHARE = 4, 0.3
_NARROWS = re.compile(
    r"^(?:fields|columns|select|length|lines|tail|head|range|sections?|depth|top|count|size|num)$"
    r"|max|limit|chunk|(?:start|end)_line|line_(?:start|end)"
)
_WHOLE_DOCUMENT = re.compile(
    r"\b(?:full|entire|whole|complete|raw) (?:\w+ )?"
    r"(?:contents?|text|document|html|transcript|file)\b"
    r"|\bcontents? of (?:an? |the )(?:\w+ )?(?:file|document|web ?page)|전문"
    r"|전체 (?:내용|본문|텍스트)"
)
_CONTAINERS = stems_of("dict dictionary list array json str containing formatted 목록 딕셔너리")
_ROW = fields(order_id=TEXT, status=TEXT)


def _result_terms(sentences: list[WeighedSentence]) -> set[str]:
    """Returns what they say of a result. "A dictionary containing the result" says nothing."""
    return {term for sentence in sentences for term in sentence.terms} - _CONTAINERS


def _described_terms(tool: ToolContext) -> float:
    """Counts the terms with which the description tells what comes back."""
    count = len(_result_terms(tool.prose.earning(SentenceRole.RETURNS)))
    # "Gets a coin's price and volume" tells it too, though some of its words are of the input.
    if tool.named_effect is VerbEffect.READS and tool.prose.has_purpose:
        opening = tool.prose.sentences[0]
        return max(count, _OPENING_SHARE * opening.credit * tool.prose.agreement)
    return count


def size_evidence(tool: ToolContext) -> float:
    """How far, from 0 to 1, the arguments and the prose show that a result is kept small."""
    if any(limit.is_capped("maximum") for limit in tool.input.limits) or _states_a_limit(tool):
        return 1.0
    return 0.5 if tool.has_limit or any(map(_NARROWS.search, tool.input.keys)) else 0.0


def _states_a_limit(tool: ToolContext) -> bool:
    return any(map(phrases.FIXED_LIMIT.search, tool.tied_sentences))


def _unearned_without_schema(tool: ToolContext) -> float:
    described = min(_described_terms(tool) / _FULL_TERMS, 1)
    sized = size_evidence(tool) if tool.prose.has_purpose else 0
    return 1 - _PROSE_SHARE * described - _SIZE_SHARE * sized


def _is_about_the_tool(tool: ToolContext) -> bool:
    """Whether any field of the result is named or described with a word of the tool's."""
    if not tool.prose.has_purpose:
        return False
    own = content_terms(f"{tool.name} {tool.prose.opening} {' '.join(tool.input.keys)}")
    if any(map(names_a_thing, own & content_terms(" ".join(tool.output.keys)))):
        return True
    about = as_text(tool.output.schema.get("description"))
    return any(map(tool.result_topic.covers, [about, *tool.output_texts]))


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    1.0,
    control="{at}:add-schema",
    kind=Kind.UNMET,
    message=Message("There is no output schema yet. Add the fields that come back."),
    reason=Message("Without one, nothing keeps the answer small or tells the model what it means."),
    bad=named("get_order"),
    good=returning(status=TEXT),
)
def output_undesigned(tool: ToolContext) -> Hits:
    if not tool.has_output and not _result_terms(tool.prose.saying(SentenceRole.RETURNS)):
        yield Hit(tool.output.pointer, _unearned_without_schema(tool))


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    1.0,
    control="{at}:add-schema",
    kind=Kind.UNMET,
    message=Message(
        "Only the description says what comes back. "
        "Declare it as output too, so that clients can check and parse it."
    ),
    reason=Message("Prose can name a result, but only a schema bounds it and can be checked."),
    bad=described("Returns the price and the delivery state."),
    good=returning(price=NUMBER, state=TEXT),
)
def output_only_in_prose(tool: ToolContext) -> Hits:
    if not tool.has_output and _result_terms(tool.prose.saying(SentenceRole.RETURNS)):
        yield Hit(tool.output.pointer, _unearned_without_schema(tool))


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.17,
    kind=Kind.UNMET,
    control="{at}/description",
    message=Message("Describe the output field `{field}`."),
    reason=Message("The model must know a value's unit and meaning to report it rightly."),
    bad=returning(amount=NUMBER),
    good=returning(amount=NUMBER | {"description": "Price in won, with tax."}),
)
def output_field_undescribed(tool: ToolShape) -> Hits:
    for field in tool.output.fields if tool.has_output else ():
        if not field.description and not field.has_choices:
            yield Hit(field.pointer, tool.output.share, field=field.node.label)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    1.0,
    control="{at}/description",
    kind=Kind.UNMET,
    message=Message(
        "Nothing in the output is named or described with this tool's words. Say what it holds."
    ),
    reason=Message("A schema earns points for what it tells the model, not for being there."),
    bad=returning(value=text("The result value.")),
    good=toolset(
        definition(
            "get_order",
            "Shows an order.",
            outputSchema=fields(status=text("Where the order is now.")),
        )
    ),
)
def output_hollow(tool: ToolContext) -> Hits:
    if tool.has_output and not _is_about_the_tool(tool):
        yield Hit(tool.output.pointer, _unearned_without_schema(tool))


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    0.75,
    control="{at}:remove",
    message=Message("`{field}` suggests an upstream reply passed on whole. Pick what is needed."),
    reason=Message("An API's envelope and unused attributes fill the context and answer nothing."),
    bad=returning(resultCode=TEXT, resultMsg=TEXT, body=fields(items=listing(_ROW))),
    good=returning(results=listing(_ROW)),
)
def upstream_passed_through(tool: ToolShape) -> Hits:
    signs = [field for field in tool.output.fields if _ENVELOPE.fullmatch(field.key)]
    if len(signs) > 1:
        yield Hit(signs[0].pointer, field=signs[0].node.label)


_OUTSIDE = {"readOnlyHint": True, "openWorldHint": True}


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.05,
    kind=Kind.UNMET,
    control="{at}:add-field",
    message=Message("This reads outside data. Return its source and the time that it is as of."),
    reason=Message("Otherwise the model presents old figures as today's."),
    bad=toolset(definition("get_rate", outputSchema=fields(rate=NUMBER), annotations=_OUTSIDE)),
    good=toolset(
        definition(
            "get_rate",
            outputSchema=fields(rate=NUMBER, source=TEXT, as_of=TEXT),
            annotations=_OUTSIDE,
        )
    ),
)
def freshness_unstated(tool: ToolShape) -> Hits:
    is_outside = all(tool.hints.get(hint) is True for hint in _OUTSIDE)
    is_outside = is_outside and tool.named_effect is VerbEffect.READS
    if tool.has_output and is_outside and not tool.contract.convention:
        lacking = sum(not any(map(sign.search, tool.output.keys)) for sign in (_AS_OF, _SOURCE))
        if lacking:
            yield Hit(tool.output.pointer, lacking / 2)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.2,
    control="{at}:add-field",
    message=Message(
        "This returns a whole document. Add an argument for a range, a page or a length."
    ),
    reason=Message("One long document can fill the context, and some clients cut it off unseen."),
    bad=described("Reads the full text of a manual.", "read_manual"),
    good=toolset(
        definition(
            "read_manual", "Reads the full text of a manual.", inputSchema=fields(page=NUMBER)
        )
    ),
)
def document_unbounded(tool: ToolContext) -> Hits:
    reads = tool.verb in ("get", "read", "fetch", "retrieve", "scrape", "view")
    is_whole = reads and not tool.has_output and _WHOLE_DOCUMENT.search(tool.prose.opening.lower())
    if is_whole and not size_evidence(tool):
        yield Hit("/inputSchema")
