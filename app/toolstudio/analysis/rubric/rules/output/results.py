"""Axis 4: what comes back is small, and says what it means."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    FLAG,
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
    with_output,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.substance import content_terms, names_a_thing
from toolstudio.clients.client import Severity
from toolstudio.design.tool import document_pointer
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object, as_text
from toolstudio.schema.shape import flatten

_SIGNS_OF_A_CUT = {
    "total": re.compile(r"(?:^|_)total(?:_|$)|count$|전체|총"),
    "has_more": re.compile(r"more|truncated|next|is_last|incomplete|더|잘림"),
    "guidance": re.compile(r"guid|hint|note|notice|message|advice|instruction|next_step|안내"),
}
_ENVELOPE = re.compile(r"result_(?:code|msg)|num_of_rows|page_no|status_code|http_status")
_AS_OF = re.compile(r"as_of|(?:updated|fetched|retrieved|checked|observed)|timestamp|기준")
_SOURCE = re.compile(r"source|provider|출처")
_REASON = re.compile(r"score|reason|why|rank|relevance|similarity|match|점수|이유|근거")
# What a tool without a schema can earn for saying what it returns, and for keeping that small.
_PROSE_SHARE, _SIZE_SHARE = 0.3, 0.15
_FULL_TERMS = 4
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
_PILES_UP = frozenset(
    {"logs", "events", "messages", "emails", "history", "orders", "transactions", "issues"}
    | {"commits", "records", "documents", "posts", "comments", "objects", "tickets"}
)
_ALL_MATCHES = re.compile(r"\b(?:all|every) match|일치하는 모든")
_CURSOR = re.compile(r"cursor|(?:page|next|continuation)_token")
_NEXT_CURSOR = re.compile(r"cursor|token|next|page_info")
_MOST_SEARCH_FIELDS = 8
_ROW = fields(order_id=TEXT, status=TEXT)


def _described_terms(tool: ToolContext) -> int:
    """Counts the terms with which the description tells what comes back."""
    return len({term for each in tool.prose.earning(SentenceRole.RETURNS) for term in each.terms})


def _size_evidence(tool: ToolContext) -> float:
    """How far, from 0 to 1, the arguments and the prose show that a result is kept small."""
    limits = [field for field in tool.input.fields if field.is_limit]
    if any(limit.is_capped("maximum") for limit in limits) or _states_a_limit(tool):
        return 1.0
    return 0.5 if tool.has_limit or any(map(_NARROWS.search, tool.input.keys)) else 0.0


def _states_a_limit(tool: ToolContext) -> bool:
    tied = (sentence.text.lower() for sentence in tool.prose.sentences if sentence.is_tied)
    return any(map(phrases.FIXED_LIMIT.search, tied))


def _unearned_without_schema(tool: ToolContext) -> float:
    described = min(_described_terms(tool) / _FULL_TERMS, 1)
    sized = _size_evidence(tool) if tool.prose.has_purpose else 0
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


def _lists(tool: ToolContext) -> list[Field]:
    return [field for field in tool.output.fields if field.kind == "array"]


def _rows(tool: ToolContext) -> Field | None:
    """The list that is the answer of a search or a listing."""
    is_paged = any(field.is_limit for field in tool.input.fields)
    return next(iter(_lists(tool)), None) if tool.is_listing or is_paged else None


def _item(tool: ToolContext, rows: Field) -> JsonObject:
    return flatten(tool.output.schema, as_object(rows.flat.get("items")))


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    1.0,
    control="{at}:add-schema",
    kind=Kind.UNMET,
    message=Message("The output is not designed yet. Add the fields that come back."),
    reason=Message("Without one, nothing keeps the answer small or tells the model what it means."),
    bad=named("get_order"),
    good=returning(status=TEXT),
)
def output_undesigned(tool: ToolContext) -> Hits:
    if not tool.has_output and not tool.prose.saying(SentenceRole.RETURNS):
        yield Hit(tool.output.pointer, _unearned_without_schema(tool))


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    1.0,
    control="{at}:add-schema",
    kind=Kind.UNMET,
    message=Message("Only the description says what comes back. Add those fields to the output."),
    reason=Message("Prose can name a result, but only a schema bounds it and can be checked."),
    bad=described("Returns the price and the delivery state."),
    good=returning(price=NUMBER, state=TEXT),
)
def output_only_in_prose(tool: ToolContext) -> Hits:
    if not tool.has_output and tool.prose.saying(SentenceRole.RETURNS):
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
def output_field_undescribed(tool: ToolContext) -> Hits:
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
def upstream_passed_through(tool: ToolContext) -> Hits:
    signs = [field for field in tool.output.fields if _ENVELOPE.fullmatch(field.key)]
    if len(signs) > 1:
        yield Hit(signs[0].pointer, field=signs[0].node.label)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.17,
    kind=Kind.UNMET,
    control="{at}/maxItems",
    message=Message("Set “Most items” for the list `{field}`."),
    reason=Message("A response must fit the budget at its largest."),
    bad=returning(results=listing(_ROW)),
    good=returning(results=listing(_ROW, maxItems=20)),
)
def output_list_unbounded(tool: ToolContext) -> Hits:
    lists = _lists(tool)
    open_lists = [field for field in lists if not field.is_capped("maxItems")]
    for field in open_lists:
        # Even one costs more than an unbounded text, which is reported once all are bounded.
        share = 0.8 / len(open_lists) + 0.2 / len(lists)
        yield Hit(field.pointer, share, field=field.node.label)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.2,
    control="{at}:add-field",
    message=Message("Nothing limits how much this returns. Add a `limit`, or state a fixed one."),
    reason=Message("A listing that returns everything can outgrow what a client accepts."),
    bad=toolset(definition("search_orders", inputSchema=fields(query=TEXT))),
    good=toolset(
        definition("search_orders", inputSchema=fields(query=TEXT, limit=NUMBER | {"maximum": 50}))
    ),
)
def listing_unlimited(tool: ToolContext) -> Hits:
    if not tool.is_listing or _size_evidence(tool):
        return
    # Many lists are short by nature, and the name alone does not tell which.
    can_be_long = not _PILES_UP.isdisjoint(tool.name_words) or _ALL_MATCHES.search(
        tool.lower_description
    )
    if can_be_long and not any(field.is_capped("maxItems") for field in _lists(tool)):
        yield Hit("/inputSchema")


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.1,
    kind=Kind.UNMET,
    control="{holder}:add-field",
    message=Message("`{field}` can be cut short. Add fields that say so: {missing}."),
    reason=Message("Without a total, a has-more flag and guidance, twenty rows pass for all."),
    bad=returning(results=listing(_ROW)),
    good=returning(results=listing(_ROW), total=NUMBER, has_more=FLAG, guidance=TEXT),
)
def cut_list_unmarked(tool: ToolContext) -> Hits:
    # A convention names these fields itself, and has its own rule.
    if (rows := _rows(tool)) and not tool.contract.convention:
        beside = [f.key for f in tool.output.fields if f.node.depth <= rows.node.depth + 1]
        missing = [n for n, sign in _SIGNS_OF_A_CUT.items() if not any(map(sign.search, beside))]
        if missing:
            yield Hit(
                rows.pointer,
                len(missing) / 3,
                field=rows.node.label,
                holder=document_pointer(tool.output.pointer),
                missing=", ".join(missing),
            )


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.3,
    control="{last}:remove",
    message=Message(
        "Each row of `{field}` has {count} fields. About five are enough to choose by."
    ),
    reason=Message("A search is for choosing. A detail tool can return the rest for one row."),
    bad=returning(results=listing(fields(**{f"detail_{n}": TEXT for n in range(9)}))),
    good=returning(results=listing(_ROW)),
)
def rows_too_wide(tool: ToolContext) -> Hits:
    if rows := _rows(tool):
        names = list(as_object(_item(tool, rows).get("properties")))
        if (count := len(names)) > _MOST_SEARCH_FIELDS:
            last = document_pointer(pointers.child(f"{rows.pointer}/items/properties", names[-1]))
            yield Hit(
                rows.pointer,
                count / _MOST_SEARCH_FIELDS,
                field=rows.node.label,
                count=count,
                last=last,
            )


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.4,
    control="{at}/items:kind",
    message=Message("`{field}` is a bare list of ids. Add what is needed to choose among them."),
    reason=Message("The model must call another tool for every id before it can say anything."),
    bad=returning(order_ids=listing(TEXT)),
    good=returning(results=listing(_ROW)),
)
def bare_id_list(tool: ToolContext) -> Hits:
    rows = _rows(tool)
    if rows and re.search(r"(?:^|_)ids$", rows.key) and "properties" not in _item(tool, rows):
        yield Hit(rows.pointer, field=rows.node.label)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.25,
    control="{at}/items:add-field",
    message=Message("These results are ranked, but carry no score or reason."),
    reason=Message("The model will invent a reason for a recommendation that comes without one."),
    bad=with_output(fields(results=listing(fields(name=TEXT))), "recommend_gifts"),
    good=with_output(fields(results=listing(fields(name=TEXT, reason=TEXT))), "recommend_gifts"),
)
def ranking_unexplained(tool: ToolContext) -> Hits:
    is_ranked = tool.verb in ("recommend", "rank", "suggest") or "similar" in tool.name_words
    if is_ranked and _lists(tool) and not any(map(_REASON.search, tool.output.keys)):
        yield Hit(_lists(tool)[0].pointer)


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
def freshness_unstated(tool: ToolContext) -> Hits:
    is_outside = all(tool.hints.get(hint) is True for hint in _OUTSIDE)
    if tool.has_output and is_outside and not tool.contract.convention:
        lacking = sum(not any(map(sign.search, tool.output.keys)) for sign in (_AS_OF, _SOURCE))
        if lacking:
            yield Hit(tool.output.pointer, lacking / 2)


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    0.3,
    control="{at}:add-field",
    message=Message(
        "The tool takes `{field}`, but returns no cursor. Add a field for the next one."
    ),
    reason=Message(
        "A model can only pass on a cursor that it was given, so it never gets page two."
    ),
    bad=toolset(
        definition(inputSchema=fields(cursor=TEXT), outputSchema=fields(results=listing(_ROW)))
    ),
    good=toolset(
        definition(
            inputSchema=fields(cursor=TEXT),
            outputSchema=fields(results=listing(_ROW), next_cursor=TEXT),
        )
    ),
)
def cursor_not_returned(tool: ToolContext) -> Hits:
    if _lists(tool) and not any(map(_NEXT_CURSOR.search, tool.output.keys)):
        for field in tool.input.fields:
            if field.is_top_level and _CURSOR.fullmatch(field.key):
                yield Hit(tool.output.pointer, field=field.node.label)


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
    if is_whole and not _size_evidence(tool):
        yield Hit("/inputSchema")
