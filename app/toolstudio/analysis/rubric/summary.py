"""The little that rules which span tools need to know of each, kept between edits."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.opaque_ids import OpaqueId, unsourced_ids
from toolstudio.analysis.selection.overlap import TermSet
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.text import mentions, names
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.substance import content_terms
from toolstudio.analysis.text.words import Language, stem, terms, with_translations, words
from toolstudio.design import apps
from toolstudio.design.references.dangling import ToolReferences
from toolstudio.design.responses.cases import ERRORS
from toolstudio.design.tool import Tool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, as_list
from toolstudio.schema.shape import shape_of

# A summary lives as long as its tool is unchanged, so what a rule works out from it can be kept.
cache_by_summary = lru_cache(maxsize=4_096)

# A listing may need this many arguments just to name its owner and a page.
_PAGING_ARGUMENTS = 3
_VALUE_WORD = re.compile(
    r"(?:19|20)\d\d|\d{1,2}|q[1-4]|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|hourly|daily|weekly|monthly|quarterly|yearly|annual|today|yesterday|tomorrow"
)
# A name such as `eth_gasPrice` repeats a method of the protocol, which models know by it.
_RPC_METHOD = re.compile(r"[a-z]+_[a-z]+(?:[A-Z][a-z]+)+")
_NOT_SUBJECTS = frozenset(
    map(stem, ("by", "list", "id", "multiple", "new", "current", "batch", "many"))
)


class SharedSentence(NamedTuple):
    """A sentence that earns, unless other tools turn out to have it too."""

    text: str
    credit: float
    roles: frozenset[SentenceRole]


@dataclass(frozen=True, eq=False)
class Mentions:
    """The rules ask few tools whom they mention, so that is worked out only when they do."""

    text: str
    own_name: str

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(mentions.identifiers(self.text)) - {self.own_name}


@dataclass(slots=True, eq=False)
class ToolSummary:
    name: str
    # Those of the tool itself, not of its fields.
    former_names: tuple[str, ...]
    verb: str
    name_stems: frozenset[str]
    # The stems of what the tool acts on, which is its name without the verb.
    topic: frozenset[str]
    # Equal for tools whose names promise the same job, and empty if its verb has no synonyms.
    job: str
    # The stems of the name that the description says too.
    echoed: frozenset[str]
    # The first word of the topic, by which a large toolset could be split.
    domain: str
    # The name without values such as a year or a month, and those values.
    family: str
    values: tuple[str, ...]
    argument_keys: frozenset[str]
    term_set: TermSet
    indexed: IndexedTool
    language: Language
    # The words of the first sentence, with its verb replaced by the kind of effect that it has.
    opening: str
    # How many terms the description earns for, and the later sentences that earn them.
    credit: float
    sentences: tuple[SharedSentence, ...]
    # All its later sentences, since one may be tied to just one of the tools that it stands under.
    texts: frozenset[str]
    # Which of a when and a boundary it does not earn for.
    unmet_roles: frozenset[SentenceRole]
    # Whether no word of its name is known as a verb.
    is_verbless: bool
    mentions: Mentions
    # The names that its prose and its errors say to call, each after the pointer to that text.
    calls: tuple[tuple[str, str], ...]
    next_steps: tuple[tuple[str, str], ...]
    parameter_mentions: tuple[str, ...]
    # The names of its fields and choices, which prose may mention without meaning a tool.
    vocabulary: frozenset[str]
    # Only those whose description does not say where they come from.
    opaque_ids: tuple[OpaqueId, ...]
    optional_fields: int
    union_fields: int
    output_pointer: str
    largest_response: int | None
    references: ToolReferences
    # Few tools have either. Knowing so here spares each keystroke a look into all their notes.
    has_links: bool
    has_name_changes: bool
    # The place, within the output, of the bound that is likeliest to make a response large.
    largest_bound: str
    is_for_model: bool
    # The address of its page, if it is an MCP App.
    ui_address: str

    @property
    def argument_terms(self) -> frozenset[str]:
        return frozenset(terms(" ".join(self.argument_keys)))

    @property
    def possible_id_sources(self) -> frozenset[str]:
        return self.mentioned if self.opaque_ids else frozenset()

    @property
    def mentioned(self) -> frozenset[str]:
        """Every word in its prose that could be another tool's name."""
        return self.mentions.names


def summarize(tool: ToolContext) -> ToolSummary:
    topic = frozenset(terms(" ".join(w for w in tool.name_words if w != tool.verb))) - _NOT_SUBJECTS
    known, values = _vocabulary(tool), tuple(filter(_VALUE_WORD.fullmatch, tool.name_words))
    description_terms = set().union(*(each.all_terms for each in tool.prose.sentences))
    references = ToolReferences(Tool(tool.definition, tool.notes, ""))
    return ToolSummary(
        name=tool.name,
        former_names=tuple([it.old for it in references.name_changes if not it.field]),
        verb=tool.verb,
        name_stems=frozenset(map(stem, tool.name_words)),
        topic=topic,
        job=names.job_of(tool.name_words, has_filters=len(tool.input.keys) > _PAGING_ARGUMENTS),
        domain=next(
            (word.removesuffix("s") for word in tool.name_words if stem(word) in topic), ""
        ),
        family="_".join(word for word in tool.name_words if word not in values),
        values=values,
        argument_keys=tool.input.keys,
        term_set=_term_set(tool, description_terms),
        indexed=IndexedTool(tool.name, tool.description, tool.argument_text),
        echoed=_echoed(tool, description_terms),
        language=tool.prose.language,
        opening=_opening(tool),
        credit=tool.prose.credit,
        sentences=_shared_sentences(tool),
        texts=frozenset(each.text for each in tool.prose.sentences[1:]),
        unmet_roles=tool.prose.unmet_roles,
        is_verbless=_is_verbless(tool),
        mentions=Mentions(tool.input_text, tool.name),
        calls=_calls(_descriptions(tool), known),
        next_steps=_calls(_next_steps(tool), known),
        parameter_mentions=_parameter_mentions(tool),
        vocabulary=known,
        opaque_ids=unsourced_ids(tool),
        optional_fields=sum([not field.node.is_required for field in tool.input.fields]),
        union_fields=_count_unions(tool),
        output_pointer=tool.output.pointer,
        largest_response=tool.largest_response.tokens,
        references=references,
        has_links=bool(references.linked_uses),
        has_name_changes=bool(references.name_changes),
        largest_bound=_largest_bound(tool),
        is_for_model=tool.is_for_model,
        ui_address=apps.ui_address(tool.definition),
    )


def _term_set(tool: ToolContext, description_terms: set[str]) -> TermSet:
    # Short descriptions differ in words that `terms` drops, such as "get" and "run".
    plain = words(tool.description) if len(description_terms) < 8 else []
    return TermSet(frozenset([*description_terms, *plain]))


def _opening(tool: ToolContext) -> str:
    opening = tool.prose.opening.lower().rstrip(".")
    verb = names.opening_verb(opening) if opening.isascii() else ""
    return f"{names.VERBS[verb]} {opening.partition(' ')[2]}" if verb else opening


def _shared_sentences(tool: ToolContext) -> tuple[SharedSentence, ...]:
    """Related tools rightly use the same words for an argument, a result or a tool to call."""
    later = {each.text: each for each in tool.prose.sentences[1:] if each.is_tied and each.terms}
    if not later:
        return ()
    # One word in common with an argument's name may be chance.
    arguments = [name for name in map(content_terms, tool.input.keys) if len(name) > 1]
    return tuple(
        SharedSentence(text, each.credit * tool.prose.term_worth, each.roles)
        for text, each in later.items()
        if each.roles <= {SentenceRole.WHEN, SentenceRole.BOUNDARY}
        and "_" not in text
        and text[0].isalpha()
        and not any(name <= each.all_terms for name in arguments)
    )


def _is_verbless(tool: ToolContext) -> bool:
    # In `miles_to_metres` and `is_open`, a small word does a verb's work.
    has_verb = tool.verb or not {"to", "is", "has"}.isdisjoint(tool.name_words)
    if has_verb or not tool.name.isascii() or names.is_vague(tool.name_words):
        return False
    if _RPC_METHOD.fullmatch(tool.name):
        return False
    # No list holds every verb, but a description usually opens with the one in the name.
    # Without an English one, an unknown verb cannot be told from a noun.
    opening = tool.prose.opening.lower()
    if not opening or tool.prose.language != "en" or tool.takes_operands:
        return False
    # `file_writer` and `flow_simulation` say their action as a noun.
    return not any(names.looks_like_a_verb(w) or opening.startswith(w[:4]) for w in tool.name_words)


def _echoed(tool: ToolContext, description_terms: set[str]) -> frozenset[str]:
    """Loosely, so that `orgs` is said by "organizations" and `addon` by "add-on"."""
    text = tool.lower_description.replace("-", "")
    translated = with_translations(list(description_terms)) if tool.prose.language == "ko" else ()
    stems = (stem(word) for word in tool.name_words if len(word) > 1)
    return frozenset(term for term in stems if term.rstrip("y") in text or term in translated)


def _count_unions(tool: ToolContext) -> int:
    schemas = [field.node.schema for field in tool.input.fields]
    others = [schema for schema in schemas if not isinstance(schema.get("type"), str)]
    return sum([shape_of(schema).has_several_types for schema in others])


def _vocabulary(tool: ToolContext) -> frozenset[str]:
    found: list[Json] = [node.name for node in tool.nodes]
    for node in tool.using("enum"):
        found += as_list(node.schema["enum"])
    found += [node.schema["const"] for node in tool.using("const")]
    return frozenset([name for name in found if isinstance(name, str)])


def _descriptions(tool: ToolContext) -> dict[str, str]:
    texts = {f"{f.pointer}/description": f.description for f in tool.input.fields if f.description}
    return {"/description": tool.description} | texts


def _next_steps(tool: ToolContext) -> dict[str, str]:
    cases = tool.contract.errors.values()
    return {f"{pointers.child(ERRORS, case.code)}/next": case.next_step for case in cases}


def _calls(texts: dict[str, str], known: frozenset[str]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (pointer, name)
        for pointer, text in texts.items()
        for name in mentions.called_tools(text)
        if name not in known
        and names.verb_of(words(name))
        and not name.endswith(("_date", "_time"))
    )


def _parameter_mentions(tool: ToolContext) -> tuple[str, ...]:
    if not (named := dict.fromkeys(mentions.named_parameters(tool.description))):
        return ()
    declared = {node.name for node in tool.input.nodes}
    return tuple(name for name in named if name not in declared)


def _largest_bound(tool: ToolContext) -> str:
    for keyword in ("maxItems", "maxLength"):
        if nodes := [n for n in tool.output.using(keyword) if isinstance(n.schema[keyword], int)]:
            sizes = {node.pointer: node.schema[keyword] for node in nodes}
            return (
                f"{max(sizes, key=sizes.__getitem__).removeprefix(tool.output.pointer)}/{keyword}"
            )
    return ""
