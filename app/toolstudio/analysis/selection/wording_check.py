"""The wording check: where each golden prompt leads, and what that says about the tools."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from toolstudio.analysis.selection.meaning import Similarities, rank_by_meaning
from toolstudio.analysis.selection.ranking import Ranking, Verdict, rank
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.design.prompts import Prompt
from toolstudio.i18n.message import Message

VERDICTS = {
    Verdict.CLEAR: Message("clear"),
    Verdict.CLOSE: Message("too close"),
    Verdict.NONE: Message("no tool"),
}


@dataclass(frozen=True)
class RoutedPrompt:
    prompt: Prompt
    ranking: Ranking
    # None if the prompt expects no tool, or one that does not exist.
    expected: IndexedTool | None
    # Whether the prompt is in another language than its tool, so that words cannot be compared.
    is_foreign: bool

    @property
    def is_judged(self) -> bool:
        return not (self.is_foreign or self.prompt.is_unassigned)

    @property
    def lacks_its_tool(self) -> bool:
        return self.prompt.expect is not None and self.expected is None

    @property
    def picked(self) -> str | None:
        """Returns the tool that the prompt leads to.

        If a wrong tool is too close to call, it counts as the pick, because a model may well choose
        it.
        """
        contenders = self.ranking.contenders
        wrong = (name for name in contenders if name not in self.prompt.acceptable)
        return next(wrong, self.prompt.expect if contenders else None)

    @property
    def is_right(self) -> bool:
        return self.is_judged and self.picked == self.prompt.expect and not self.lacks_its_tool

    @property
    def is_wrong(self) -> bool:
        return self.is_judged and not self.is_right

    @property
    def lacking(self) -> list[str]:
        telling = self.ranking.query.telling
        return [word for word in telling if self.expected and not self.expected.has(word)]


@dataclass(frozen=True)
class ToolAccuracy:
    name: str
    expected: int
    picked: int
    right: int

    @property
    def precision(self) -> float | None:
        return self.right / self.picked if self.picked else None

    @property
    def recall(self) -> float | None:
        return self.right / self.expected if self.expected else None


class WordingCheck:
    def __init__(
        self,
        tools: Sequence[IndexedTool],
        prompts: Sequence[Prompt],
        similarities: Similarities | None = None,
    ) -> None:
        """With `similarities`, meaning counts too, and so it can judge across languages."""
        self.tools, self.reads_meaning = tools, similarities is not None
        self._by_name = {tool.name: tool for tool in tools}
        texts = [prompt.text for prompt in prompts]
        rankings = (
            rank_by_meaning(tools, texts, similarities) if similarities else rank(tools, texts)
        )
        self.routed = list(map(self._route, prompts, rankings))
        self.right = sum(each.is_right for each in self.routed)
        self.judged = sum(each.is_judged for each in self.routed)
        self.unassigned = sum(prompt.is_unassigned for prompt in prompts)

    @cached_property
    def _languages(self) -> set[str]:
        return {tool.language for tool in self.tools if tool.description.strip()}

    def _route(self, prompt: Prompt, ranking: Ranking) -> RoutedPrompt:
        expected = self._by_name.get(prompt.expect or "")
        # A tool with no description is in no language, so its prompts are judged like any other.
        languages = {expected.language} if expected and expected.description.strip() else set()
        compared = self._languages if prompt.expect is None else languages
        is_foreign = bool(compared) and ranking.query.language not in compared
        return RoutedPrompt(prompt, ranking, expected, is_foreign and not self.reads_meaning)

    @cached_property
    def confusion(self) -> Counter[tuple[str | None, str | None]]:
        """Counts the prompts for each pair of expected tool and picked tool."""
        return Counter((r.prompt.expect, r.picked) for r in self.routed if r.is_judged)

    @property
    def tallies(self) -> list[ToolAccuracy]:
        """Returns the accuracy of each tool that some prompt expects or leads to."""
        expected = Counter(name for name, _ in self.confusion.elements())
        picked = Counter(name for _, name in self.confusion.elements())
        return [
            ToolAccuracy(name, expected[name], picked[name], self.confusion[name, name])
            for name in self._by_name
            if expected[name] or picked[name]
        ]

    @property
    def uncovered(self) -> list[str]:
        expected = {each.prompt.expect for each in self.routed}
        return [name for name in self._by_name if name not in expected]


def won_and_lost(
    old: Sequence[IndexedTool],
    new: WordingCheck,
    formerly: dict[str, str],
    asked: Sequence[Prompt] = (),
) -> tuple[list[RoutedPrompt], list[RoutedPrompt]]:
    """Returns the prompts that became right, and those that no longer are, since the `old` tools.

    `formerly` maps the name of each renamed tool to its old name. `asked` has the prompts as they
    were. One that moved from a tool that is gone, or to a new one, was right with either tool.
    """

    def with_old_names(prompt: Prompt) -> Prompt:
        first = tuple(formerly.get(name, name) for name in prompt.first)
        return replace(prompt, expect=formerly.get(prompt.expect or "", prompt.expect), first=first)

    prompts = [with_old_names(each.prompt) for each in new.routed]
    kept = {tool.name for tool in old} & {formerly.get(it.name, it.name) for it in new.tools}
    expected = {prompt.text: prompt.expect for prompt in prompts}
    moved = [
        prompt
        for prompt in asked
        if prompt.expect and expected.get(prompt.text) not in (None, prompt.expect)
        if not {prompt.expect, expected[prompt.text]} <= kept
    ]
    before = WordingCheck(old, prompts + moved).routed
    right_elsewhere = {each.prompt.text for each in before[len(prompts) :] if each.is_right}
    pairs = [
        (was.is_right or was.prompt.text in right_elsewhere, now)
        for was, now in zip(before, new.routed, strict=False)
    ]
    return (
        [now for was_right, now in pairs if now.is_right and not was_right],
        [now for was_right, now in pairs if was_right and not now.is_right],
    )
