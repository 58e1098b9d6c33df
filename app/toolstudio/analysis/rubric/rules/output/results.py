"""Axis 4: what comes back is small, and says what it means."""

import re

from toolstudio.analysis.rubric.context import Field, ToolContext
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
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, rule
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.words import added_terms, terms
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, as_object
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
_MOST_SEARCH_FIELDS = 8
_ROW = fields(order_id=TEXT, status=TEXT)


def _says_what_it_returns(tool: ToolContext) -> bool:
    outcomes = [s for s in tool.prose.sentences if not phrases.CONDITION.search(s)]
    return bool(phrases.RETURNS.evidence(outcomes, tool.name_terms)) or not tool.is_readable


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
    0.97,
    message=Message("The output is not designed yet. Add the fields that come back."),
    reason=Message("Without one, nothing keeps the answer small or tells the model what it means."),
    bad=named("get_order"),
    good=returning(status=TEXT),
)
def output_undesigned(tool: ToolContext) -> Hits:
    if not tool.has_output and not _says_what_it_returns(tool):
        yield Hit(tool.output.pointer)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.75,
    message=Message("No output schema gives the fields that come back."),
    reason=Message("Prose can name a result, but only a schema bounds it and can be checked."),
    bad=described("Returns the price and the delivery state."),
    good=returning(price=NUMBER, state=TEXT),
)
def output_only_in_prose(tool: ToolContext) -> Hits:
    if not tool.has_output and _says_what_it_returns(tool):
        yield Hit(tool.output.pointer)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.45,
    message=Message("The output field `{field}` has no description."),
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
    0.6,
    message=Message("The output's names and descriptions say nothing about what it holds."),
    reason=Message("A schema earns points for what it tells the model, not for being there."),
    bad=returning(value=text("The result value.")),
    good=returning(status=text("Where the parcel is now.")),
)
def output_hollow(tool: ToolContext) -> Hits:
    # A description cannot make up for a name such as `x`, since results carry only the names.
    meaningful = (
        any(len(term) > 1 for term in terms(field.key))
        or (len(field.key) > 1 and added_terms(field.description, frozenset()))
        for field in tool.output.fields
    )
    if tool.output.fields and tool.has_output and not any(meaningful):
        yield Hit(tool.output.pointer)


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    0.75,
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
    0.45,
    message=Message("The list `{field}` has no `maxItems`."),
    reason=Message("A response must fit the budget at its largest."),
    bad=returning(results=listing(_ROW)),
    good=returning(results=listing(_ROW, maxItems=20)),
)
def output_list_unbounded(tool: ToolContext) -> Hits:
    lists = _lists(tool)
    open_lists = [field for field in lists if "maxItems" not in field.flat]
    for field in open_lists:
        # Even one costs more than an unbounded text, which is reported once all are bounded.
        share = 0.6 / len(open_lists) + 0.4 / len(lists)
        yield Hit(field.pointer, share, field=field.node.label)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.3,
    message=Message("Nothing limits how much this returns. Add a `limit`, or state a fixed one."),
    reason=Message("A listing that returns everything can outgrow what a client accepts."),
    bad=named("list_orders"),
    good=toolset(definition("list_orders", inputSchema=fields(limit=NUMBER | {"maximum": 50}))),
)
def listing_unlimited(tool: ToolContext) -> Hits:
    if not tool.is_listing or phrases.FIXED_LIMIT.search(tool.description):
        return
    is_paged = tool.is_paged or any(field.is_limit for field in tool.input.fields)
    if not is_paged and not any("maxItems" in field.flat for field in _lists(tool)):
        yield Hit("/inputSchema")


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.4,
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
                rows.pointer, len(missing) / 3, field=rows.node.label, missing=", ".join(missing)
            )


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.3,
    message=Message(
        "Each row of `{field}` has {count} fields. About five are enough to choose by."
    ),
    reason=Message("A search is for choosing. A detail tool can return the rest for one row."),
    bad=returning(results=listing(fields(**{f"detail_{n}": TEXT for n in range(9)}))),
    good=returning(results=listing(_ROW)),
)
def rows_too_wide(tool: ToolContext) -> Hits:
    if rows := _rows(tool):
        count = len(as_object(_item(tool, rows).get("properties")))
        if count > _MOST_SEARCH_FIELDS:
            yield Hit(rows.pointer, count / _MOST_SEARCH_FIELDS, field=rows.node.label, count=count)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.4,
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
    0.15,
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
