"""The little that rules which span tools need to know of each, kept between edits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from toolstudio.analysis.rubric.context import Field, ToolContext
from toolstudio.analysis.selection.overlap import TermSet, term_set
from toolstudio.analysis.selection.search_index import IndexedTool, parameter_text
from toolstudio.analysis.text import mentions, names, phrases
from toolstudio.analysis.text.words import Language, stem, terms, with_translations, words
from toolstudio.design.references.dangling import ToolReferences
from toolstudio.design.responses.cases import ERRORS
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_list
from toolstudio.schema.shape import shape_of

# A profile lives as long as its tool is unchanged, so what a rule works out from it can be kept.
cache_by_summary = lru_cache(maxsize=4_096)

_VALUE_WORD = re.compile(
    r"(?:19|20)\d\d|\d{1,2}|q[1-4]|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|hourly|daily|weekly|monthly|quarterly|yearly|annual|today|yesterday|tomorrow"
)
_OPAQUE = re.compile(r"(?:^|_)(?:id|ids|uuid|guid|code|codes|cd|sku|sys_id)$")
_WELL_KNOWN = re.compile(
    r"country|lang|currency|locale|zip|postal|iso|request|idempotency|source_code|status|exit|error"
)
_NOT_SUBJECTS = frozenset(
    map(stem, ("by", "list", "id", "multiple", "new", "current", "batch", "many"))
)


@dataclass(frozen=True, slots=True)
class OpaqueId:
    """A required value that no user would know by heart."""

    pointer: str
    label: str
    share: float
    # Whether its description says in words where it comes from.
    is_sourced: bool


@dataclass(frozen=True, slots=True, eq=False)
class ToolSummary:
    name: str
    verb: str
    # The stems of the name, those without the verb, and those that the description says too.
    own: frozenset[str]
    topic: frozenset[str]
    echoed: frozenset[str]
    domain: str
    # The name without values such as a year or a month, and those values.
    family: str
    values: tuple[str, ...]
    argument_keys: frozenset[str]
    term_set: TermSet
    indexed: IndexedTool
    language: Language
    # The first sentence's verb, and its stems in English as far as they are known.
    opening_verb: str
    opening: frozenset[str]
    # The sentence that earned each of `when` and `boundary`.
    evidence: tuple[tuple[str, str], ...]
    mentioned: frozenset[str]
    # Pointer and name.
    calls: tuple[tuple[str, str], ...]
    next_steps: tuple[tuple[str, str], ...]
    parameter_mentions: tuple[str, ...]
    # The names of its fields and choices, which prose may mention without meaning a tool.
    vocabulary: frozenset[str]
    opaque_ids: tuple[OpaqueId, ...]
    optional_fields: int
    union_fields: int
    output_pointer: str
    largest_response: int | None
    references: ToolReferences


@dataclass(frozen=True)
class ToolsetContext:
    settings: ToolsetSettings
    tools: Sequence[ToolSummary]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(tool.name for tool in self.tools)

    @cached_property
    def by_name_length(self) -> list[int]:
        """The tools' positions, the longest name first."""
        return sorted(range(len(self.tools)), key=lambda index: -len(self.tools[index].name))


def summarize(tool: ToolContext) -> ToolSummary:
    topic = frozenset(terms(" ".join(w for w in tool.name_words if w != tool.verb))) - _NOT_SUBJECTS
    known = _vocabulary(tool)
    first_sentence = next(iter(tool.prose.sentences), "")[:300]
    parts = (("when", tool.prose.when), ("boundary", tool.prose.boundary))
    return ToolSummary(
        name=tool.name,
        verb=tool.verb,
        own=frozenset(map(stem, tool.name_words)),
        topic=topic,
        domain=next(
            (word.removesuffix("s") for word in tool.name_words if stem(word) in topic), ""
        ),
        family="_".join(word for word in tool.name_words if not _VALUE_WORD.fullmatch(word)),
        values=tuple(filter(_VALUE_WORD.fullmatch, tool.name_words)),
        argument_keys=tool.input.keys,
        term_set=_wording(tool),
        indexed=IndexedTool(tool.name, tool.description, parameter_text(tool.input.nodes)),
        echoed=_echoed(tool),
        language=tool.prose.language,
        opening_verb=names.opening_verb(first_sentence),
        opening=frozenset(with_translations(terms(first_sentence))),
        evidence=tuple((part, sentence) for part, sentence in parts if sentence),
        mentioned=frozenset(mentions.identifiers(tool.input_text)) - {tool.name},
        calls=_calls(_descriptions(tool), known),
        next_steps=_calls(_next_steps(tool), known),
        parameter_mentions=_parameter_mentions(tool),
        vocabulary=known,
        opaque_ids=tuple(_opaque_id(tool, f) for f in tool.input.fields if is_opaque(f)),
        optional_fields=sum(not field.node.is_required for field in tool.input.fields),
        union_fields=sum(
            shape_of(field.node.schema).has_several_types for field in tool.input.fields
        ),
        output_pointer=tool.output.pointer,
        largest_response=tool.largest_response.tokens,
        references=ToolReferences(Tool(tool.definition, tool.notes, "")),
    )


def _wording(tool: ToolContext) -> TermSet:
    # Short descriptions differ in words that `terms` drops, such as "get" and "run".
    plain = words(tool.description) if len(tool.prose.terms) < 8 else []
    return term_set(frozenset([*tool.prose.terms, *plain]))


def _echoed(tool: ToolContext) -> frozenset[str]:
    """Loosely, so that `orgs` is said by "organizations" and `addon` by "add-on"."""
    text = tool.description.lower().replace("-", "")
    translated = with_translations(tool.prose.terms) if tool.prose.language == "ko" else ()
    stems = (stem(word) for word in tool.name_words if len(word) > 1)
    return frozenset(term for term in stems if term.rstrip("y") in text or term in translated)


def _vocabulary(tool: ToolContext) -> frozenset[str]:
    choices = (c for node in tool.nodes for c in as_list(node.schema.get("enum")))
    constants = (node.schema["const"] for node in tool.nodes if "const" in node.schema)
    fields = (node.name for node in tool.nodes)
    return frozenset(name for name in (*fields, *choices, *constants) if isinstance(name, str))


def _descriptions(tool: ToolContext) -> dict[str, str]:
    texts = {f"{field.pointer}/description": field.description for field in tool.input.fields}
    return {"/description": tool.description} | texts


def _next_steps(tool: ToolContext) -> dict[str, str]:
    cases = tool.contract.errors.values()
    return {f"{pointers.child(ERRORS, case.code)}/next": case.next_step for case in cases}


def _calls(texts: dict[str, str], known: frozenset[str]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (pointer, name)
        for pointer, text in texts.items()
        for name in dict.fromkeys(mentions.called_tools(text))
        if name not in known and names.verb_of(words(name))
    )


def _parameter_mentions(tool: ToolContext) -> tuple[str, ...]:
    declared = {node.name for node in tool.input.nodes}
    named = dict.fromkeys(mentions.named_parameters(tool.description))
    return tuple(name for name in named if name not in declared)


def is_opaque(field: Field) -> bool:
    if not (field.is_top_level and _OPAQUE.search(field.key) and field.node.is_required):
        return False
    is_program = field.key == "code" and re.search("(?i)source|script|program", field.description)
    return not (field.has_choices or is_program or _WELL_KNOWN.search(field.key))


def _opaque_id(tool: ToolContext, field: Field) -> OpaqueId:
    is_sourced = bool(phrases.SOURCE.search(field.description))
    return OpaqueId(field.pointer, field.node.label, tool.input.share, is_sourced)
