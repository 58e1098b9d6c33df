"""What a rule that spans tools is given: every tool's summary, and what they have in common."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from toolstudio.analysis.rubric.summary import SharedSentence, ToolSummary
from toolstudio.design.links.strays import LinkIndex
from toolstudio.design.references.dangling import ToolReferences
from toolstudio.design.references.mentions import StaleMention, stale_mentions
from toolstudio.design.settings import ToolsetSettings

_PASTED_IN = 3


@dataclass(frozen=True)
class ToolsetContext:
    settings: ToolsetSettings
    tools: Sequence[ToolSummary]

    @cached_property
    def model_positions(self) -> list[int]:
        """The positions of the tools that the model sees."""
        return [position for position, tool in enumerate(self.tools) if tool.is_for_model]

    @property
    def for_model(self) -> "ToolsetContext":
        """The same toolset without the tools that only an app may call."""
        return self if len(self.model_positions) == len(self.tools) else self._without_app_tools

    @cached_property
    def _without_app_tools(self) -> "ToolsetContext":
        return ToolsetContext(self.settings, [self.tools[at] for at in self.model_positions])

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset([tool.name for tool in self.tools])

    @cached_property
    def by_name(self) -> dict[str, ToolSummary]:
        return {tool.name: tool for tool in self.tools}

    @cached_property
    def known_names(self) -> frozenset[str]:
        """With those of renamed and removed tools, whose mentions have rules of their own."""
        former = [name for tool in self.tools for name in tool.former_names]
        return self.names.union(former, self.settings.removed_tools)

    @cached_property
    def references(self) -> list[ToolReferences]:
        return [tool.references for tool in self.tools]

    @cached_property
    def link_index(self) -> LinkIndex:
        return LinkIndex(self.references if any(tool.has_links for tool in self.tools) else [])

    @cached_property
    def stale_mentions(self) -> list[StaleMention]:
        if not any(tool.has_name_changes for tool in self.tools):
            return []
        return list(stale_mentions(self.settings, self.references))

    @cached_property
    def sharing_a_job(self) -> list[list[int]]:
        """The positions of the tools whose names promise the same job, in groups."""
        return positions_sharing([tool.job for tool in self.tools])

    @cached_property
    def sentence_uses(self) -> Counter[str]:
        return Counter([text for tool in self.tools for text in tool.texts])

    @cached_property
    def pasted(self) -> dict[int, list[SharedSentence]]:
        """The sentences of each tool that several others have too, by the tool's position."""
        least = min(_PASTED_IN, max(len(self.tools), 2))
        uses, found = self.sentence_uses, defaultdict(list)
        for index, tool in enumerate(self.tools):
            for sentence in tool.sentences:
                if uses[sentence.text] >= least:
                    found[index].append(sentence)
        return found

    @cached_property
    def longest_name(self) -> int:
        return max(map(len, self.names), default=0)


def positions_sharing(keys: Sequence[Hashable]) -> list[list[int]]:
    """Groups the positions of each key that comes more than once, unless it is empty."""
    groups: dict[Hashable, list[int]] = {
        key: [] for key, n in Counter(keys).items() if n > 1 and key
    }
    for position, key in enumerate(keys if groups else ()):
        if key in groups:
            groups[key].append(position)
    return list(groups.values())
