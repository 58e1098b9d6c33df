"""Suggests profiles, from what the tools' names are about and from their hints."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.rubric.summary import ToolSummary
from toolstudio.analysis.text.words import stem, words
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers

_FEWEST, _MOST_DOMAINS = 3, 8
# A word in more names than this is the server's own, as `shop` is in `shop_get_order`.
_WIDEST_SHARE = 0.6
# Of a domain's tools, at least this share must be in no larger one.
_OWN_SHARE = 0.5
_USUAL_SHARE = 0.7


class SuggestedProfile(NamedTuple):
    name: Message
    positions: list[int]


def suggest_profiles(report: Report) -> list[SuggestedProfile]:
    """Only a tool that is marked read-only counts as such, because a name promises nothing."""
    tools = {at: report.context.tools[at] for at in report.context.model_positions}
    reading = [at for at, tool in tools.items() if _is_read_only(tool)]
    found = []
    if _FEWEST <= len(reading) < len(tools):
        found.append(SuggestedProfile(Message("read-only"), reading))
    for domain, positions in _domains(tools).items():
        found.append(SuggestedProfile(Message("{domain}", domain=domain), positions))
        reads = [at for at in positions if _is_read_only(tools[at])]
        if _FEWEST <= len(reads) < len(positions):
            found.append(SuggestedProfile(Message("{domain}, read-only", domain=domain), reads))
    saved = [{*profile.tools} for profile in report.settings.profiles]
    return [it for it in found if {tools[at].name for at in it.positions} not in saved]


def _is_read_only(tool: ToolSummary) -> bool:
    return pointers.find(tool.references.tool.definition, "/annotations/readOnlyHint") is True


def _domains(tools: dict[int, ToolSummary]) -> dict[str, list[int]]:
    """Returns the largest groups of tools whose names share a subject, by that subject."""
    groups = defaultdict(list)
    for position, tool in tools.items():
        for subject in sorted(tool.topic):
            groups[subject].append(position)
    domains: dict[str, list[int]] = {}
    taken: set[int] = set()
    for subject, positions in sorted(groups.items(), key=lambda group: -len(group[1])):
        is_new = len({*positions} - taken) >= _OWN_SHARE * len(positions)
        if is_new and _FEWEST <= len(positions) <= _WIDEST_SHARE * len(tools):
            domains[_label(subject, [tools[at].name for at in positions])] = positions
            taken.update(positions)
        if len(domains) == _MOST_DOMAINS:
            break
    return domains


def _label(subject: str, names: list[str]) -> str:
    """Returns the subject's usual spelling, with a neighbour that it mostly has: `pull request`."""
    split = list(map(words, names))
    singles = Counter(word for name in split for word in name if stem(word) == subject)
    pairs = Counter(
        " ".join(pair) for name in split for pair in pairwise(name) if subject in map(stem, pair)
    )
    usual = [pair for pair, count in pairs.most_common(1) if count > _USUAL_SHARE * len(names)]
    return next(iter(usual or [word for word, _ in singles.most_common(1)]), subject)
