"""Finds the tools that compete for the same request, for the rule and for the Overlap page."""

from collections import defaultdict
from enum import Enum
from itertools import pairwise
from typing import TypeAlias

from toolstudio.analysis.rubric.summary import ToolSummary, cache_by_summary
from toolstudio.analysis.rubric.toolset_context import ToolsetContext, depends_on, positions_sharing
from toolstudio.analysis.selection.overlap import TOO_ALIKE, near_pairs, similarity
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.words import stem, with_translations
from toolstudio.i18n.message import Message

_UPDATES = frozenset({"update", "edit", "modify", "set", "change"})
_GENERAL_WRITES = _UPDATES | {"write", "manage", "save"}
# This keeps the work linear when very many tools write to the same thing.
_MOST_COMPARED = 12


class Rivalry(Enum):
    """Why two tools compete."""

    READS_ALIKE = Message("the descriptions read the same")
    SAME_CHANGE = Message("both can make the same change")


# The positions of two tools, and why they compete.
RivalPair: TypeAlias = tuple[int, int, Rivalry]


def rival_pairs(catalog: ToolsetContext) -> tuple[RivalPair, ...]:
    tools, alike, same = catalog.tools, Rivalry.READS_ALIKE, Rivalry.SAME_CHANGE
    sharing = near_pairs(_sharing_an_opening(catalog) + _sharing_a_when(catalog))
    nested = _special_and_general(catalog)
    return (
        *[(a, b, alike) for a, b in sharing if _are_confusable(tools[a], tools[b])],
        *[(a, b, same) for a, b in nested if not _one_names_the_other(tools[a], tools[b])],
    )


def namesakes(catalog: ToolsetContext) -> dict[int, str]:
    """Pairs such as `list_issues` and `search_issues`, of which neither mentions the other.

    Returns the other's name by each tool's position. Tools that read alike are rivals instead.
    """
    tools, found = catalog.tools, {}
    for group in catalog.sharing_a_job:
        for first, second in pairwise(group):
            if _are_namesakes(tools[first], tools[second]):
                found[first], found[second] = tools[second].name, tools[first].name
    return found


def _are_namesakes(first: ToolSummary, second: ToolSummary) -> bool:
    differ = first.verb != second.verb and first.opening != second.opening
    return differ and not _one_names_the_other(first, second)


@depends_on("opening")
def _sharing_an_opening(catalog: ToolsetContext) -> list[list[int]]:
    return positions_sharing([tool.opening for tool in catalog.tools])


@depends_on("texts", "unmet_roles")
def _sharing_a_when(catalog: ToolsetContext) -> list[list[int]]:
    """Tools with the same later sentences, if those say when to use them."""
    when = SentenceRole.WHEN
    return positions_sharing([when not in it.unmet_roles and it.texts for it in catalog.tools])


def _differ_in_a_word(first: str, second: str) -> bool:
    return first == second or len(set(first.split()) ^ set(second.split())) <= 2


@depends_on("verb", "topic", "name_stems", "argument_keys")
def _special_and_general(catalog: ToolsetContext) -> list[tuple[int, int]]:
    """Pairs such as `update_issue_title` and `update_issue`, which takes a `title`."""
    tools, found = catalog.tools, []
    writers = [index for index, tool in enumerate(tools) if tool.verb in _GENERAL_WRITES]
    by_topic = defaultdict(list)
    for index in writers:
        by_topic[tools[index].topic].append(index)
    for index in writers:
        special = tools[index]
        for detail in sorted(special.topic) if special.verb in _UPDATES else ():
            for general in by_topic.get(special.topic - {detail}, [])[:_MOST_COMPARED]:
                if _does_the_same(tools[general], special, detail):
                    found.append((index, general))
    return found


def _does_the_same(general: ToolSummary, special: ToolSummary, detail: str) -> bool:
    has_it = detail in general.argument_terms and detail in special.argument_terms
    same_thing = general.topic and general.name_stems - {stem(general.verb)} <= special.name_stems
    return has_it and bool(same_thing)


def _one_names_the_other(first: ToolSummary, second: ToolSummary) -> bool:
    return second.name in first.mentioned or first.name in second.mentioned


@cache_by_summary
def _are_confusable(first: ToolSummary, second: ToolSummary) -> bool:
    # Tools that open differently share only boilerplate.
    if not _differ_in_a_word(first.opening, second.opening):
        return False
    # The rules `duplicate-name` and `tool-per-value` report variants of one tool.
    if (first.family, first.argument_keys) == (second.family, second.argument_keys):
        return False
    if similarity(first.term_set, second.term_set) < TOO_ALIKE or _one_names_the_other(
        first, second
    ):
        return False
    if first.language == "other":
        return first.term_set.terms == second.term_set.terms
    return not (_says_its_own(first, second) or _says_its_own(second, first))


def _says_its_own(tool: ToolSummary, other: ToolSummary) -> bool:
    """Whether its description says a word that sets its name apart from the other tool."""
    theirs = with_translations(list(other.term_set.terms))
    return bool(tool.echoed - other.name_stems - theirs)
