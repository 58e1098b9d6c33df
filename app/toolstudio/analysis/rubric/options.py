"""What of a toolset's settings goes into the analysis of one tool."""

from dataclasses import dataclass

from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import as_object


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
