"""Runs the rules. A tool's analysis depends only on it and its setting, so it can be kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from app.rubric import waivers
from app.rubric.client_limits import limits_for
from app.rubric.profile import Catalog, Profile, profile
from app.rubric.rule import Finding, Hit, Limit, Rule
from app.rubric.rules import RULES
from app.rubric.scoring import Penalties, penalties_of
from app.rubric.subject import Setting, Subject
from app.rubric.waivers import Waiver
from app.spec.design import Header, Tool
from app.tokens import responses
from app.tokens.vendors import tool_tokens


@dataclass(frozen=True, slots=True)
class ToolAnalysis:
    profile: Profile
    findings: list[Finding]
    # Of all its findings, waived or not.
    penalties: Penalties
    waivers: tuple[Waiver, ...]
    tokens: dict[str, int]
    has_result_schema: bool
    typical_response: int | None


def analyse_tool(tool: Tool, setting: Setting) -> ToolAnalysis:
    subject = Subject(tool.definition, tool.notes, setting)
    findings = [finding for _, finding in run_rules(subject, setting.clients)]
    return ToolAnalysis(
        profile=profile(subject),
        findings=findings,
        penalties=penalties_of(findings),
        waivers=waivers.read(tool.notes),
        tokens=tool_tokens(tool.definition),
        has_result_schema=subject.contract.schema is not None,
        typical_response=responses.of_examples(subject.contract),
    )


def run_rules(
    subject: Subject | Catalog, clients: tuple[str, ...]
) -> Iterator[tuple[int | None, Finding]]:
    """Each finding, after the position of its tool if the subject is a catalog."""
    scored, _ = _rules_for(isinstance(subject, Catalog), clients)
    for rule in scored:
        for hit in rule.check(subject):
            yield hit.tool, rule.finding(hit)
    yield from _run_client_rules(subject, clients)


def client_findings(tools: Sequence[Tool], client: str) -> Iterator[tuple[int | None, Finding]]:
    """Only what one client minds, which is far quicker than a report. Each after its position."""
    profiles, own = [], []
    for position, tool in enumerate(tools):
        subject = Subject(tool.definition, tool.notes)
        profiles.append(profile(subject))
        own += [(position, finding) for _, finding in _run_client_rules(subject, (client,))]
    return chain(_run_client_rules(Catalog(Header(), profiles), (client,)), own)


def _run_client_rules(
    subject: Subject | Catalog, clients: tuple[str, ...]
) -> Iterator[tuple[int | None, Finding]]:
    _, limited = _rules_for(isinstance(subject, Catalog), clients)
    for rule, limits in limited:
        for (tool, _), breaches in _breaches(rule, subject, limits).items():
            yield tool, rule.client_finding(list(breaches.values()))


@cache
def _rules_for(
    spans_tools: bool, clients: tuple[str, ...]
) -> tuple[list[Rule], list[tuple[Rule, list[Limit]]]]:
    rules = [rule for rule in RULES.values() if rule.spans_tools == spans_tools]
    limited = [(rule, limits_for(rule.id, clients)) for rule in rules if rule.axis is None]
    return [rule for rule in rules if rule.axis], [pair for pair in limited if pair[1]]


def _breaches(
    rule: Rule, subject: Subject | Catalog, limits: list[Limit]
) -> dict[tuple[int | None, str], dict[str, tuple[Limit, Hit]]]:
    """For each tool and pointer, the gravest limit of each client that it breaks."""
    hits: dict[object, list[Hit]] = {}
    places: dict[tuple[int | None, str], dict[str, tuple[Limit, Hit]]] = {}
    for limit in limits:
        if limit.value not in hits:
            hits[limit.value] = list(rule.check(subject, limit.value))
        for hit in hits[limit.value]:
            places.setdefault((hit.tool, hit.pointer), {}).setdefault(limit.client, (limit, hit))
    return places
