"""All of a tool but its description, which is what people type in most.

A rule that takes a `ToolShape` cannot read the description, so typing there does not run it again.
"""

import re
from functools import cached_property

from toolstudio.analysis.rubric import computations
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.schema_context import SchemaContext
from toolstudio.analysis.selection.search_index import parameter_text
from toolstudio.analysis.text import names
from toolstudio.analysis.text.words import nfc, terms, words
from toolstudio.design import apps
from toolstudio.design.responses.convention import missing_roles
from toolstudio.design.tool import TEXT_SCHEMA, Tool
from toolstudio.schema.json_values import Json, as_object, as_text, compact
from toolstudio.schema.walk import Node

_LISTING_VERBS = frozenset({"list", "search", "find", "browse", "recommend"})
_PAGING = re.compile(
    r"page(?:_(?:no|num|number|token))?|cursor|offset|after|skip|start(?:_at|_index)?|next_token"
)


class ToolShape:
    def __init__(self, tool: Tool, options: AnalysisOptions) -> None:
        members = _without_description(as_object(tool.definition))
        self.notes, self.is_for_model = tool.notes, apps.is_for_model(members)
        self.contract = options.contract(Tool(members, tool.notes, tool.id))
        self.name = as_text(members.get("name"))
        self.name_words = words(nfc(self.name))
        self.verb = names.verb_of(self.name_words)
        self.named_effect = names.effect_of(self.name_words)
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
        self.output_texts = [f"{field.key} {field.description}" for field in self.output.fields]
        self.is_listing = self.verb in _LISTING_VERBS
        self.has_output = self._has_output()
        self.takes_operands = computations.takes_operands(self.name_words, self.input)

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
    def missing_roles(self) -> list[str]:
        """The fields of the toolset's convention that its designed results lack."""
        names = self.contract.convention
        return (
            missing_roles(self.output.schema, self.hints, names)
            if names and self.has_output
            else []
        )

    @cached_property
    def is_paged(self) -> bool:
        return any(map(_PAGING.fullmatch, self.input.keys))

    @cached_property
    def has_limit(self) -> bool:
        """Whether the caller can ask for a part of a list."""
        return self.is_paged or bool(self.input.limits)

    def using(self, keyword: str) -> list[Node]:
        """Returns the schemas with this keyword, among all those that clients are sent."""
        return self.input.using(keyword) + self.listed_output.using(keyword)


def shape_text(tool: Tool) -> str:
    """Two tools have the same shape if this is the same for both."""
    return compact([_without_description(tool.definition), tool.notes.stored])


def _without_description(definition: Json) -> Json:
    if not isinstance(definition, dict):
        return definition
    return {key: value for key, value in definition.items() if key != "description"}
