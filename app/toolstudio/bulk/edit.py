"""What every bulk edit has in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.report import Analyse, Report, report_on
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis, analyse_tools
from toolstudio.bulk.language import in_language_of
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message, Translate

# A tool's id, or `TOOLSET`, and a pointer into its document.
CommentPlace: TypeAlias = tuple[str, str]


@dataclass(frozen=True)
class BulkContext:
    design: Design
    # Into the language of whoever asks for the edit.
    translate: Translate
    # The studio passes one that remembers its answers.
    analyser: Analyse = analyse_tools

    @cached_property
    def options(self) -> AnalysisOptions:
        return AnalysisOptions.of(self.design.settings)

    @cached_property
    def translate_for_tools(self) -> Translate:
        """For the texts that an edit adds to existing tools, or makes out of them."""
        return in_language_of(self.design.tools) or self.translate

    def analyse(self, *tools: Tool) -> list[ToolAnalysis]:
        return self.analyser(tools, self.options)

    @cached_property
    def report(self) -> Report:
        return report_on(self.design, self.analyser)

    def tool(self, tool_id: str) -> Tool:
        if (found := self._by_id.get(tool_id)) is None:
            raise Conflict(Message("One of the selected tools has been moved or deleted."))
        return found

    @cached_property
    def _by_id(self) -> dict[str, Tool]:
        return {tool.id: tool for tool in self.design.tools}


@dataclass(frozen=True)
class BulkResult:
    title: Message
    # Tools are known by their ids, so one that is not here is deleted.
    design: Design
    # What to know before applying it: what was guessed, skipped, or costs meaning.
    cautions: Sequence[Message] = ()
    # Where a comment belongs now. Given None, it follows its field within its own tool.
    follow_comment: Callable[[CommentPlace], CommentPlace | None] = lambda _: None
    # What it does in plain words. With these, the preview folds the JSON away.
    summary: Sequence[Message] = ()


class BulkEdit(BaseModel):
    """One change that a person or a program asks for. Its `action` says which kind it is."""

    model_config = ConfigDict(frozen=True)

    def run(self, context: BulkContext) -> BulkResult:
        """Must give the same content each time, since it is checked against its preview."""
        raise NotImplementedError
