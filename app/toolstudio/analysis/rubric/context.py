"""A tool as the rules see it: walked and read once."""

import re
from dataclasses import dataclass
from functools import cached_property

from toolstudio.analysis.response_size import LargestSize, largest
from toolstudio.analysis.rubric import computations
from toolstudio.analysis.rubric.description import Description
from toolstudio.analysis.rubric.schema_context import Field, SchemaContext
from toolstudio.analysis.selection.search_index import parameter_text
from toolstudio.analysis.text import names
from toolstudio.analysis.text.substance import Topic
from toolstudio.analysis.text.words import nfc, terms, words
from toolstudio.design import apps, validity
from toolstudio.design.responses.convention import missing_roles
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import TEXT_SCHEMA, Tool
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import as_object, as_text
from toolstudio.schema.walk import Node

_FEW_ARGUMENTS = 2
_LISTING_VERBS = frozenset({"list", "search", "find", "browse", "recommend"})
_PAGING = re.compile(
    r"page(?:_(?:no|num|number|token))?|cursor|offset|after|skip|start(?:_at|_index)?|next_token"
)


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
        self.tool, self.definition, self.notes = tool, tool.definition, tool.notes
        self.is_for_model = apps.is_for_model(tool.definition)
        self.contract = options.contract(tool)
        self.name = as_text(members.get("name"))
        self.name_words = words(nfc(self.name))
        self.verb = names.verb_of(self.name_words)
        self.named_effect = names.effect_of(self.name_words)
        self.description = nfc(as_text(members.get("description"))).strip()
        self.hints = as_object(members.get("annotations"))
        self.input = SchemaContext(members.get("inputSchema"), "/inputSchema")
        self.is_text = self.contract.is_text and self.contract.schema is not None
        self.output = SchemaContext(
            self.contract.schema, TEXT_SCHEMA if self.is_text else "/outputSchema"
        )
        # What clients are sent of the two.
        self.listed_output = SchemaContext(None, "/outputSchema") if self.is_text else self.output
        self.nodes = self.input.nodes + self.listed_output.nodes
        self.argument_text = parameter_text(self.input.nodes)
        argument_names = frozenset([field.node.name for field in self.input.fields])
        self.lower_description = self.description.lower()
        self.output_texts = [f"{field.key} {field.description}" for field in self.output.fields]
        errors = list(tool.notes.error_texts().values())
        self.prose = Description(
            self.description,
            nfc(self.name),
            argument_names,
            self.argument_text,
            [(self.output.keys, self.output_texts), ((), errors)],
            is_simple=len(self.input.fields) <= _FEW_ARGUMENTS
            and self.named_effect <= names.VerbEffect.READS,
        )
        # Whether the phrase rules know the description's language.
        self.is_readable = self.prose.language != "other"
        self.is_listing = self.verb in _LISTING_VERBS
        self.has_output = self._has_output()
        self.takes_operands = computations.takes_operands(self.name_words, self.input)
        self.input_text = "\n".join([self.description, *[f.description for f in self.input.fields]])
        self.texts = self._texts()
        self.all_text = "\n".join(self.texts.values())

    def _has_output(self) -> bool:
        """False for a wrapper that says nothing, such as a lone `result` of any shape."""
        found = self.output.fields
        if len(found) == 1 and (found[0].key == "result" or found[0].kind == "any"):
            return bool(found[0].description)
        return bool(found or self.output.schema.get("description"))

    @cached_property
    def name_terms(self) -> frozenset[str]:
        return frozenset(terms(nfc(self.name)))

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

    @cached_property
    def cannot_fail(self) -> bool:
        """Whether it needs nothing but its arguments, whose schema answers a bad one."""
        reaches_out = self.hints.get("readOnlyHint") is False or self.hints.get("openWorldHint")
        if reaches_out or not self.prose.has_purpose:
            return False
        return self.takes_operands or computations.is_self_contained(self.name_words, self.input)

    @cached_property
    def is_paged(self) -> bool:
        return any(map(_PAGING.fullmatch, self.input.keys))

    @cached_property
    def has_limit(self) -> bool:
        """Whether the caller can ask for a part of a list."""
        return self.is_paged or bool(self.input.limits)

    @property
    def shape_faults(self) -> list[validity.Fault]:
        return validity.shape_faults(self.definition)

    def _texts(self) -> dict[str, str]:
        """Returns everything in the definition that a model reads as prose, by its pointer."""
        return {"/description": self.description} | {
            f"{node.pointer}/description": nfc(as_text(node.schema["description"]))
            for node in self.nodes
            if "description" in node.schema
        }

    @cached_property
    def tied_sentences(self) -> list[str]:
        """The sentences that are about the tool, in lower case."""
        return [each.text.lower() for each in self.prose.sentences if each.is_tied]

    @cached_property
    def result_topic(self) -> Topic:
        """The words that tie a result, an error or a note to the tool."""
        topic = self.prose.topic.copy()
        topic.add_details(" ".join(each.text for each in self.prose.sentences if each.is_tied))
        return topic

    def using(self, keyword: str) -> list[Node]:
        """Returns the schemas with this keyword, among all those that clients are sent."""
        return self.input.using(keyword) + self.listed_output.using(keyword)

    def explanation(self, field: Field) -> str:
        """Returns what the model reads of an argument, beside it or in the tool's description."""
        listed = self.prose.arguments.get(field.node.name)
        return f"{field.description} {listed}".strip() if listed else field.description
