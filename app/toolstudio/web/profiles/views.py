"""What the pages of profiles show."""

from dataclasses import dataclass
from typing import NamedTuple

from toolstudio.analysis.profile_suggestions import suggest_profiles
from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis
from toolstudio.design.bindings.pinning import argument_counts, pin_text
from toolstudio.design.profile_design import profile_named
from toolstudio.design.profiles import Profile
from toolstudio.design.references.mentions import mentions_of_removed_tools
from toolstudio.i18n.message import Translate
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web.components.clients import ClientStatus, client_statuses

# A form can send only so many fields, and nobody looks further down for an argument to pin.
_MOST_ARGUMENTS = 300


class SuggestionRow(NamedTuple):
    name: str
    tools: list[str]
    tokens: int


def suggestions(toolset: ScoredToolset, vendor: str, translate: Translate) -> list[SuggestionRow]:
    analyses, taken = toolset.report.analyses, {it.slug for it in toolset.settings.profiles}
    rows = (
        SuggestionRow(
            translate(each.name),
            [analyses[position].summary.name for position in each.positions],
            sum(analyses[position].tokens[vendor] for position in each.positions),
        )
        for each in suggest_profiles(toolset.report)
    )
    return [row for row in rows if Profile(name=row.name).slug not in taken]


def client_verdicts(report: Report) -> dict[str, ClientStatus]:
    """Returns each client's worst verdict, on the whole or on any one tool."""
    statuses = [client_statuses(report, at) for at in (None, *range(len(report.analyses)))]
    return {
        client: min((each[client] for each in statuses), key=lambda status: status.rank)
        for client in report.settings.clients
    }


def mentioned_but_left_out(scored: ScoredToolset) -> list[str]:
    references = [tool.references for tool in scored.report.context.tools]
    return sorted({it.name for _, it in mentions_of_removed_tools(scored.settings, references)})


class PinField(NamedTuple):
    argument: str
    text: str
    # How many of the toolset's tools take it.
    tool_count: int


@dataclass(frozen=True)
class ProfileForm:
    # The ticked ones come first.
    tools: list[ToolAnalysis]
    name: str
    # Empty for a new profile.
    replaces: str
    ticked: frozenset[str]
    # Those that are pinned come first, and then those that most of the ticked tools take.
    pins: list[PinField]


def profile_form(
    toolset: ScoredToolset, name: str | None, suggested: str, translate: Translate
) -> ProfileForm:
    profile = Profile() if name is None else profile_named(toolset.settings, name)
    tools = [summary.references.tool for summary in toolset.report.context.tools]
    ticked = frozenset(profile.tools)
    for each in suggest_profiles(toolset.report) if suggested else ():
        if translate(each.name) == suggested:
            ticked = frozenset(tools[position].name for position in each.positions)
    everywhere, inside = (
        argument_counts(tools),
        argument_counts(t for t in tools if t.name in ticked),
    )
    usual = sorted(everywhere, key=lambda it: (-inside[it], -everywhere[it]))[:_MOST_ARGUMENTS]
    texts = {argument: pin_text(pin) for argument, pin in profile.pinned.items()}
    pins = [
        PinField(it, texts.get(it, ""), everywhere[it]) for it in dict.fromkeys([*texts, *usual])
    ]
    named = (each for each in toolset.report.analyses if each.summary.name)
    listed = sorted(named, key=lambda each: each.summary.name not in ticked)
    return ProfileForm(listed, profile.name or suggested, profile.name, ticked, pins)
