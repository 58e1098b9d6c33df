"""Axis 4: a list is bounded, can be paged through, and has rows that help to choose."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    FLAG,
    NUMBER,
    TEXT,
    definition,
    fields,
    listing,
    returning,
    toolset,
    with_output,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.rules.output.results import size_evidence
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.clients.client import Severity
from toolstudio.design.tool import document_pointer
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object
from toolstudio.schema.shape import flatten

_SIGNS_OF_A_CUT = {
    "total": re.compile(r"(?:^|_)total(?:_|$)|count$|전체|총"),
    "has_more": re.compile(r"more|truncated|next|is_last|incomplete|더|잘림"),
    "guidance": re.compile(r"guid|hint|note|notice|message|advice|instruction|next_step|안내"),
}
_REASON = re.compile(r"score|reason|why|rank|relevance|similarity|match|점수|이유|근거")
_PILES_UP = frozenset(
    {"logs", "events", "messages", "emails", "history", "orders", "transactions", "issues"}
    | {"commits", "records", "documents", "posts", "comments", "objects", "tickets"}
)
_SEARCH_WORDS = re.compile(r"(?:^|_)(?:q|query|keywords?|terms?|pattern)$|^name$")
_ALL_MATCHES = re.compile(r"\b(?:all|every) match|일치하는 모든")
_CURSOR = re.compile(r"cursor|(?:page|next|continuation)_token")
_NEXT_CURSOR = re.compile(r"cursor|token|next|page_info")
_MOST_SEARCH_FIELDS = 8
_ROW = fields(order_id=TEXT, status=TEXT)


def _lists(tool: ToolShape) -> list[Field]:
    return [field for field in tool.output.fields if field.kind == "array"]


def _rows(tool: ToolShape) -> Field | None:
    """The list that is the answer of a search or a listing."""
    is_asked = tool.output.fields and (tool.is_listing or tool.input.limits)
    return next(iter(_lists(tool)), None) if is_asked else None


def _can_be_long(tool: ToolContext) -> bool:
    """Many lists are short by nature, but free words can match any number of things."""
    if tool.verb == "search" and any(map(_SEARCH_WORDS.search, tool.input.keys)):
        return True
    piles_up = not _PILES_UP.isdisjoint(tool.name_words)
    return piles_up or bool(_ALL_MATCHES.search(tool.lower_description))


def _item(tool: ToolShape, rows: Field) -> JsonObject:
    return flatten(tool.output.schema, as_object(rows.flat.get("items")))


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
def output_list_unbounded(tool: ToolShape) -> Hits:
    lists = _lists(tool)
    open_lists = [field for field in lists if not field.is_capped("maxItems")]
    for field in open_lists:
        # Even one costs more than an unbounded text, which is reported once all are bounded.
        share = 0.8 / len(open_lists) + 0.2 / len(lists)
        yield Hit(field.pointer, share, field=field.node.label)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    kind=Kind.GUESS,
    control="{at}:add-field",
    message=Message("Nothing limits how much this returns. Add a `limit`, or state a fixed one."),
    reason=Message("A listing that returns everything can outgrow what a client accepts."),
    bad=toolset(definition("search_orders", inputSchema=fields(query=TEXT))),
    good=toolset(
        definition("search_orders", inputSchema=fields(query=TEXT, limit=NUMBER | {"maximum": 50}))
    ),
)
def listing_unlimited(tool: ToolContext) -> Hits:
    if not tool.is_listing or size_evidence(tool):
        return
    if _can_be_long(tool) and not any(field.is_capped("maxItems") for field in _lists(tool)):
        yield Hit("/inputSchema")


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.1,
    kind=Kind.UNMET,
    control="{holder}:add-field",
    message=Message("`{field}` can be cut short. Add fields that say so: {missing}."),
    reason=Message("Without a total, a has-more flag and guidance, twenty rows pass for all."),
    bad=returning(results=listing(_ROW, maxItems=20)),
    good=returning(results=listing(_ROW, maxItems=20), total=NUMBER, has_more=FLAG, guidance=TEXT),
)
def cut_list_unmarked(tool: ToolShape) -> Hits:
    # A convention names these fields itself, and has its own rule.
    rows = None if tool.contract.convention else _rows(tool)
    if rows and (tool.has_limit or "maxItems" in rows.flat):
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
def rows_too_wide(tool: ToolShape) -> Hits:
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
def bare_id_list(tool: ToolShape) -> Hits:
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
def ranking_unexplained(tool: ToolShape) -> Hits:
    is_ranked = tool.verb in ("recommend", "rank", "suggest") or "similar" in tool.name_words
    if is_ranked and _lists(tool) and not any(map(_REASON.search, tool.output.keys)):
        yield Hit(_lists(tool)[0].pointer)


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
def cursor_not_returned(tool: ToolShape) -> Hits:
    if _lists(tool) and not any(map(_NEXT_CURSOR.search, tool.output.keys)):
        for field in tool.input.top_fields:
            if _CURSOR.fullmatch(field.key):
                yield Hit(tool.output.pointer, field=field.node.label)
