"""A tool as the rules see it: walked and read once."""

import re
from dataclasses import dataclass
from functools import cached_property

from toolstudio.analysis.response_size import LargestSize, largest
from toolstudio.analysis.text import names, phrases, prose
from toolstudio.analysis.text.words import nfc, sentences, terms, words
from toolstudio.design import validity
from toolstudio.design.responses.convention import missing_roles
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import TEXT_SCHEMA, Tool
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text, compact
from toolstudio.schema.shape import flatten, shape_of, type_of, types
from toolstudio.schema.validation import UncheckableSchema, Validator
from toolstudio.schema.walk import SAME_VALUE_KEYWORDS, Node, walk

_CONDITIONS = frozenset({"not", "if", "then", "else", "dependentSchemas"})
_LONGEST_SHARED_DESCRIPTION = 500
_ANNOTATIONS = frozenset({"description", "title", "default", "examples"})
_MOST_CHECKED_VALUES, _LONGEST_CHECKED_VALUE = 500, 2_000
_LISTING_VERBS = frozenset({"list", "search", "find", "browse", "recommend"})
_PAGING = re.compile(r"page|cursor|offset|after|skip|(?:page|next)_token")
_LIMIT = re.compile(
    r"limit|top_?[kn]|(?:per_page|page_size)|max_(?:results?|items|rows|count|records|hits)"
    r"|num_(?:results|of_rows|rows)|(?:row|result)_limit"
)


@dataclass(slots=True)
class Field:
    node: Node
    # The name in lower snake case, so that rules need know only one spelling.
    key: str
    flat: JsonObject
    kind: str
    description: str

    @property
    def pointer(self) -> str:
        return self.node.pointer

    @property
    def is_top_level(self) -> bool:
        return self.node.depth == 2

    @property
    def choices(self) -> list[Json]:
        return as_list(self.flat.get("enum"))

    @property
    def has_choices(self) -> bool:
        return "enum" in self.flat or "const" in self.flat

    @property
    def is_free_text(self) -> bool:
        return self.kind == "string" and not self.has_choices and "pattern" not in self.flat

    @property
    def is_limit(self) -> bool:
        return self.kind in ("integer", "number") and bool(_LIMIT.fullmatch(self.key))


class SchemaContext:
    """The input or the output schema."""

    def __init__(self, schema: Json, pointer: str) -> None:
        self.pointer = pointer
        self.schema = as_object(schema)
        self.nodes = walk(schema, pointer)
        self.fields = [self._field(node) for node in self.nodes if _declares_field(node)]
        # Each field's part of a rule's weight, so that one of twenty matters less than one of two.
        self.share = 1 / max(len(self.fields), 1)
        self._checks_left = _MOST_CHECKED_VALUES

    def _field(self, node: Node) -> Field:
        flat = flatten(self.schema, node.schema)
        # Thousands of fields may share one description through `$ref`.
        longest = None if "description" in node.schema else _LONGEST_SHARED_DESCRIPTION
        description = nfc(as_text(flat.get("description"))[:longest]).strip()
        return Field(node, names.snake_case(node.name), flat, shape_of(flat).kind, description)

    def using(self, keyword: str) -> list[Node]:
        return [node for node in self.nodes if keyword in node.schema]

    def of_type(self, name: str) -> list[Node]:
        return [node for node in self.nodes if name in types(node.schema)]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(field.key for field in self.fields)

    def refuses(self, node: Node, value: Json) -> bool:
        """Whether a default or an example certainly fails its own schema."""
        if _plainly_accepts(node.schema, value):
            return False
        if self.faults or not self._checks_left or len(compact(value)) > _LONGEST_CHECKED_VALUE:
            return False
        self._checks_left -= 1
        try:
            return not self._checker.accepts(value, node.schema)
        except UncheckableSchema:
            self._checks_left = 0
            return False

    @cached_property
    def _checker(self) -> Validator:
        return Validator(self.schema)

    @cached_property
    def faults(self) -> list[validity.Fault]:
        return validity.schema_faults(self.schema, self.pointer) if self.schema else []


def _plainly_accepts(schema: JsonObject, value: Json) -> bool:
    """Most defaults stand beside a bare type, or a choice of them, and need no validator."""
    keywords = schema.keys() - _ANNOTATIONS
    if keywords == {"anyOf"}:
        return any(_plainly_accepts(as_object(part), value) for part in as_list(schema["anyOf"]))
    return keywords == {"type"} and type_of(value) in types(schema)


def _declares_field(node: Node) -> bool:
    """False for a property that only adds a condition to a field declared further up."""
    if node.keyword != "properties" or node.value is False:
        return False
    holder = node.parent
    while holder and holder.parent and holder.keyword in SAME_VALUE_KEYWORDS:
        declared = as_object(holder.parent.schema.get("properties"))
        if holder.keyword in _CONDITIONS or node.name in declared:
            return False
        holder = holder.parent
    return True


@dataclass(frozen=True)
class AnalysisOptions:
    """All of a toolset's own fields that one tool's findings depend on."""

    clients: tuple[str, ...] = ()
    convention: Convention | None = None
    coerces: bool = False

    @classmethod
    def of(cls, settings: ToolsetSettings) -> "AnalysisOptions":
        return cls(settings.clients, settings.convention, settings.coerces)

    def contract(self, tool: Tool) -> Contract:
        return Contract(as_object(tool.definition), tool.notes, self.convention, self.coerces)


_PLAIN = AnalysisOptions()


class ToolContext:
    def __init__(self, tool: Tool, options: AnalysisOptions = _PLAIN) -> None:
        members = as_object(tool.definition)
        self.definition, self.notes = tool.definition, tool.notes
        self.contract = options.contract(tool)
        self.name = as_text(members.get("name"))
        self.name_words = words(nfc(self.name))
        self.name_terms = frozenset(terms(nfc(self.name)))
        self.verb = names.verb_of(self.name_words)
        self.named_effect = names.effect_of(self.name_words)
        self.description = nfc(as_text(members.get("description"))).strip()
        self.prose = prose.read(self.description, self.name_terms)
        self.hints = as_object(members.get("annotations"))
        self.input = SchemaContext(members.get("inputSchema"), "/inputSchema")
        self.is_text = self.contract.is_text and self.contract.schema is not None
        self.output = SchemaContext(
            self.contract.schema, TEXT_SCHEMA if self.is_text else "/outputSchema"
        )
        # What clients are sent of the two.
        self.listed_output = SchemaContext(None, "/outputSchema") if self.is_text else self.output
        self.nodes = self.input.nodes + self.listed_output.nodes

    @cached_property
    def has_output(self) -> bool:
        """False for a wrapper that says nothing, such as a lone `result` of any shape."""
        found = self.output.fields
        if len(found) == 1 and found[0].key == "result":
            return bool(found[0].description)
        return bool(found or self.output.schema.get("description"))

    @cached_property
    def largest_response(self) -> LargestSize:
        return largest(self.contract.schema, self.is_text, self.prose.language == "en")

    @cached_property
    def missing_roles(self) -> list[str]:
        """The fields of the toolset's convention that its designed results lack."""
        names = self.contract.convention
        return (
            missing_roles(self.output.schema, self.hints, names)
            if names and self.has_output
            else []
        )

    @property
    def is_readable(self) -> bool:
        """Whether the phrase rules know the description's language."""
        return self.prose.language != "other"

    @property
    def is_listing(self) -> bool:
        return self.verb in _LISTING_VERBS

    @property
    def is_paged(self) -> bool:
        return any(map(_PAGING.fullmatch, self.input.keys))

    @cached_property
    def shape_faults(self) -> list[validity.Fault]:
        return validity.shape_faults(self.definition)

    @cached_property
    def texts(self) -> dict[str, str]:
        """Everything in the definition that a model reads as prose, by its pointer."""
        described = [node for node in self.nodes if "description" in node.schema]
        return {"/description": self.description} | {
            f"{node.pointer}/description": nfc(as_text(node.schema["description"]))
            for node in described
        }

    @cached_property
    def all_text(self) -> str:
        return "\n".join(self.texts.values())

    @cached_property
    def input_text(self) -> str:
        return "\n".join([self.description, *(field.description for field in self.input.fields)])

    @cached_property
    def outcome_sentences(self) -> list[str]:
        """Where a definition can say what comes back."""
        top = (field.description for field in self.output.fields if field.is_top_level)
        about = nfc(as_text(self.output.schema.get("description")))
        return self.prose.sentences + sentences("\n".join([about, *top]))

    @cached_property
    def failure_sentences(self) -> list[str]:
        """Each sentence that gives a cause of failure, and the one after, which may go on."""
        parts = self.outcome_sentences
        causes = [
            i for i, part in enumerate(parts) if phrases.FAILURE.evidence([part], self.name_terms)
        ]
        after = [parts[i + 1] for i in causes if i + 1 < len(parts)]
        return [parts[i] for i in causes] + [s for s in after if not phrases.WHEN.occurs_in(s)]
