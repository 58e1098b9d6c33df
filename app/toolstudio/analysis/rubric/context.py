"""A tool as the rules see it: walked and read once."""

from copy import copy
from functools import cached_property

from toolstudio.analysis.response_size import LargestSize, largest
from toolstudio.analysis.rubric import computations
from toolstudio.analysis.rubric.description import Description
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text import names
from toolstudio.analysis.text.substance import Topic
from toolstudio.analysis.text.words import nfc
from toolstudio.design import validity
from toolstudio.design.tool import Tool
from toolstudio.schema.json_values import as_text

_FEW_ARGUMENTS = 2
_PLAIN = AnalysisOptions()


class ToolContext(ToolShape):
    def __init__(self, tool: Tool, options: AnalysisOptions = _PLAIN) -> None:
        super().__init__(tool, options)
        self._read_description(tool)

    def with_description_of(self, tool: Tool) -> "ToolContext":
        """`tool` has the same shape, which is therefore not read again."""
        edited = copy(self)
        # This forgets the cached properties that this class adds to the shape's.
        for name in vars(edited).keys() & vars(ToolContext):
            delattr(edited, name)
        edited._read_description(tool)
        return edited

    def _read_description(self, tool: Tool) -> None:
        self.tool, self.definition = tool, tool.definition
        self.description = nfc(tool.description).strip()
        self.lower_description = self.description.lower()
        errors = list(tool.notes.error_texts().values())
        self.prose = Description(
            self.description,
            nfc(self.name),
            frozenset([field.node.name for field in self.input.fields]),
            self.argument_text,
            [(self.output.keys, self.output_texts), ((), errors)],
            is_simple=len(self.input.fields) <= _FEW_ARGUMENTS
            and self.named_effect <= names.VerbEffect.READS,
        )
        # Whether the phrase rules know the description's language.
        self.is_readable = self.prose.language != "other"
        self.input_text = "\n".join([self.description, *[f.description for f in self.input.fields]])
        self.texts = self._texts()
        self.all_text = "\n".join(self.texts.values())

    @cached_property
    def largest_response(self) -> LargestSize:
        return largest(self.contract.schema, self.is_text, self.prose.language == "en")

    @cached_property
    def cannot_fail(self) -> bool:
        """Whether it needs nothing but its arguments, whose schema answers a bad one."""
        reaches_out = self.hints.get("readOnlyHint") is False or self.hints.get("openWorldHint")
        if reaches_out or not self.prose.has_purpose:
            return False
        return self.takes_operands or computations.is_self_contained(self.name_words, self.input)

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

    def explanation(self, field: Field) -> str:
        """Returns what the model reads of an argument, beside it or in the tool's description."""
        listed = self.prose.arguments.get(field.node.name)
        return f"{field.description} {listed}".strip() if listed else field.description
