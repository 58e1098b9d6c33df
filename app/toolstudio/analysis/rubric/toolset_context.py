"""What a rule that spans tools is given: every tool's summary, and what they have in common."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, wraps
from itertools import compress
from operator import is_not
from typing import Any, TypeAlias, TypeVar

from toolstudio.analysis.rubric.summary import SharedSentence, ToolSummary
from toolstudio.design.links.strays import LinkIndex
from toolstudio.design.references.dangling import ToolReferences
from toolstudio.design.references.mentions import StaleMention, stale_mentions
from toolstudio.design.settings import ToolsetSettings

_PASTED_IN = 3


Result = TypeVar("Result")
Derivation: TypeAlias = Callable[["ToolsetContext"], Result]


def depends_on(*fields: str) -> Callable[[Derivation[Result]], Derivation[Result]]:
    """Keeps a function's result until an edit changes one of these fields of a `ToolSummary`."""

    def keep(derive: Derivation[Result]) -> Derivation[Result]:
        return wraps(derive)(lambda catalog: catalog.kept(derive, fields, derive))

    return keep


class ToolsetContext:
    def __init__(
        self,
        settings: ToolsetSettings,
        tools: Sequence[ToolSummary],
        earlier: "ToolsetContext | None" = None,
    ) -> None:
        """`earlier` has the same settings. Results that no edit since can reach are taken over."""
        self.settings, self.tools = settings, tools
        # The positions of the tools that differ from the earlier ones.
        self.edited: Sequence[int] = range(len(tools))
        self._kept: dict[Hashable, tuple[tuple[str, ...], Any]] = {}
        if earlier and len(earlier.tools) == len(tools):
            self.edited = list(compress(self.edited, map(is_not, earlier.tools, tools)))
            self._take_over(earlier)
        self._without_app_tools: ToolsetContext | None = None
        if len(self.model_positions) < len(tools):
            seen = [tools[at] for at in self.model_positions]
            self._without_app_tools = ToolsetContext(settings, seen, earlier and earlier.for_model)

    def _take_over(self, earlier: "ToolsetContext") -> None:
        # Another thread may be adding to them.
        kept = earlier._kept.copy()
        changed = {
            field
            for field in {field for fields, _ in kept.values() for field in fields}
            for at in self.edited
            if getattr(self.tools[at], field) != getattr(earlier.tools[at], field)
        }
        self._kept = {key: each for key, each in kept.items() if changed.isdisjoint(each[0])}

    def kept(self, key: Hashable, fields: tuple[str, ...], derive: Derivation[Result]) -> Result:
        """`derive` may read the settings, and these fields of each tool."""
        if key not in self._kept:
            self._kept[key] = fields, derive(self)
        result: Result = self._kept[key][1]
        return result

    @property
    @depends_on("is_for_model")
    def model_positions(self) -> list[int]:
        """The positions of the tools that the model sees."""
        return [position for position, tool in enumerate(self.tools) if tool.is_for_model]

    @property
    def for_model(self) -> "ToolsetContext":
        """The same toolset without the tools that only an app may call."""
        return self._without_app_tools or self

    @property
    @depends_on("name")
    def names(self) -> frozenset[str]:
        return frozenset([tool.name for tool in self.tools])

    @cached_property
    def by_name(self) -> dict[str, ToolSummary]:
        return {tool.name: tool for tool in self.tools}

    @property
    @depends_on("name", "former_names")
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

    @property
    @depends_on("job")
    def sharing_a_job(self) -> list[list[int]]:
        """The positions of the tools whose names promise the same job, in groups."""
        return positions_sharing([tool.job for tool in self.tools])

    @property
    @depends_on("texts")
    def sentence_uses(self) -> Counter[str]:
        return Counter([text for tool in self.tools for text in tool.texts])

    @property
    @depends_on("texts", "sentences")
    def pasted(self) -> dict[int, list[SharedSentence]]:
        """The sentences of each tool that several others have too, by the tool's position."""
        least = min(_PASTED_IN, max(len(self.tools), 2))
        uses, found = self.sentence_uses, defaultdict(list)
        for index, tool in enumerate(self.tools):
            for sentence in tool.sentences:
                if uses[sentence.text] >= least:
                    found[index].append(sentence)
        return found

    @property
    @depends_on("name")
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
