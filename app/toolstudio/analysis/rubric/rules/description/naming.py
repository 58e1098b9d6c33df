"""Axis 2: the tool's name."""

import re
from collections import Counter

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.example_builders import described, named
from toolstudio.analysis.rubric.rule import Axis, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.analysis.text import names
from toolstudio.analysis.text.name_suggestions import suggest_tool_name
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

RENAME = Fix(
    Message("Rename it to `{suggestion}`"), fix_builders.rename_tool, fix_builders.CHANGES_NAME
)
# FastAPI joins a handler, a path and a method. Spring and NestJS name the method or the class.
_GENERATED = re.compile(
    r"(?:__|_api_|_v\d_).*_(?:get|post|put|patch|delete)$|__(?:get|post|put|patch|delete)$"
    r"|Using(?:GET|POST|PUT|PATCH|DELETE)(?:_\d+)?$|[a-z]Controller_[a-z]"
)
_SYNONYMS = {"fetch": "get", "retrieve": "get", "modify": "update"}


def portable_name(name: str) -> str | None:
    suggestion = names.snake_case(name) if name.isascii() else suggest_tool_name(name)
    return suggestion if names.SNAKE_CASE.fullmatch(suggestion) and len(suggestion) < 40 else None


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    0.3,
    message=Message("`{name}` could be any tool. Name what it acts on, as in `search_orders`."),
    reason=Message("Some clients show a model only the names until it picks a tool."),
    bad=named("get_data"),
    good=named("get_apartment_trades"),
)
def name_vague(tool: ToolShape) -> Hits:
    if tool.name.isascii() and tool.name and names.is_vague(tool.name_words):
        yield Hit("/name", name=tool.name)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.04,
    fix=RENAME,
    message=Message("`{name}` is not in lower snake case."),
    reason=Message("Lower snake case is the one spelling that every client accepts unchanged."),
    bad=named("getOrder"),
    good=named("get_order"),
)
def name_not_snake_case(tool: ToolShape) -> Hits:
    is_plain = names.SNAKE_CASE.fullmatch(tool.name) or _GENERATED.search(tool.name)
    if tool.name and not is_plain:
        yield Hit("/name", name=tool.name, suggestion=portable_name(tool.name))


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.04,
    spans_tools=True,
    reads=("name", "name_stems", "is_verbless", "echoed"),
    message=Message("`{name}` has no verb. Start it with one, as in `list_orders`."),
    reason=Message("The verb tells the model whether a tool reads, creates or deletes."),
    bad=described("Lists the open orders.", "orders"),
    good=described("Lists the open orders.", "list_orders"),
)
def name_not_verb_noun(catalog: ToolsetContext) -> Hits:
    for index, tool in enumerate(catalog.tools):
        if not tool.is_verbless:
            continue
        shared = catalog.tools[index - 1].name_stems if len(catalog.tools) > 1 else frozenset()
        # A long word that is neither described nor a shared prefix may be an unknown verb.
        if all(len(w) < 5 for w in tool.name_stems - tool.echoed - shared):
            yield Hit("/name", tool=index, name=tool.name)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.04,
    spans_tools=True,
    reads=("verb",),
    message=Message("This says `{verb}` where its siblings say `{usual}`."),
    reason=Message("Two verbs for one action suggest a difference that is not there."),
    bad=named("get_order", "get_invoice", "fetch_customer"),
    good=named("get_order", "get_invoice", "get_customer"),
)
def name_inconsistent(catalog: ToolsetContext) -> Hits:
    verbs = [tool.verb for tool in catalog.tools]
    uses = Counter(verbs)
    for verb, usual in _SYNONYMS.items():
        # A verb that several tools share is a convention of its own.
        if uses[usual] > uses[verb] == 1:
            yield Hit("/name", tool=verbs.index(verb), verb=verb, usual=usual)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.15,
    fix=RENAME,
    message=Message("`{name}` was generated from a route. Name the tool for its job."),
    reason=Message(
        "A path and an HTTP method cost tokens, and hide the words that tell tools apart."
    ),
    bad=named("get_order_v1_orders__order_id__get"),
    good=named("get_order"),
)
def name_generated(tool: ToolShape) -> Hits:
    if _GENERATED.search(tool.name):
        yield Hit("/name", name=tool.name, suggestion=_handler_name(tool))


def _handler_name(tool: ToolShape) -> str | None:
    """Returns the part of a generated name that a person chose, if that can be told."""
    method, _, path = tool.notes.operation.partition(" ")
    name = tool.name.removesuffix(re.sub(r"\W", "_", f"{path}_{method.lower()}") if path else "")
    name = re.sub(r"_(?:api|v\d)_.*_(?:get|post|put|patch|delete)$|Using[A-Z]+(?:_\d+)?$", "", name)
    name = re.sub(r"^(\w+)Controller_(\w+)$", r"\2_\1", name)
    return None if _GENERATED.search(name) else portable_name(name)
