"""Which rules to run for a choice of clients, and how their limits become findings."""

from collections import defaultdict
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from toolstudio.analysis.rubric.rule import Finding, Hit, Rule
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.clients.client import Limit
from toolstudio.clients.registry import limits_for

# A finding after the position of its tool, which is None for the toolset itself.
Placed: TypeAlias = tuple[int | None, Finding]
# The clients' limits are checked after the rules that score.
_RANKS = {rule: (not rule.axis, position) for position, rule in enumerate(RULES.values())}


class LimitCheck(NamedTuple):
    """One run of a client's rule, for all the limits that have the same value."""

    rule: Rule
    value: Any
    is_only_for_model: bool
    # Each after its rank, which puts the limits of one rule together and the gravest first.
    limits: list[tuple[int, Limit]]


class Checks(NamedTuple):
    scored: list[Rule]
    limited: list[LimitCheck]


@cache
def checks_for(spans_tools: bool, clients: tuple[str, ...]) -> Checks:
    rules = [rule for rule in RULES.values() if rule.spans_tools == spans_tools]
    limits = ((rule, it) for rule in rules if not rule.axis for it in limits_for(rule.id, clients))
    limited: dict[tuple[Rule, Any, bool], list[tuple[int, Limit]]] = defaultdict(list)
    for rank, (rule, limit) in enumerate(limits):
        # The protocol's own limits hold for every tool. Other clients' are those of their models.
        is_only_for_model = rule.is_only_for_model and limit.client != "mcp"
        limited[rule, limit.value, is_only_for_model].append((rank, limit))
    return Checks(
        [rule for rule in rules if rule.axis],
        [LimitCheck(*key, ranked) for key, ranked in limited.items()],
    )


@cache
def description_checks(clients: tuple[str, ...]) -> Checks:
    """Those on one tool that an edit of its description can reach."""
    scored, limited = checks_for(False, clients)
    return Checks(
        [rule for rule in scored if not rule.reads_only_the_shape],
        [each for each in limited if not each.rule.reads_only_the_shape],
    )


def in_rule_order(findings: list[Finding]) -> list[Finding]:
    """The order in which running all the checks finds them."""
    return sorted(findings, key=lambda finding: _RANKS[finding.rule])


def merge_by_place(hits: list[tuple[LimitCheck, Hit]]) -> list[Placed]:
    """Makes one finding for each rule and place, with the gravest limit of each client."""
    if not hits:
        return []
    breaches = [(rank, each.rule, limit, hit) for each, hit in hits for rank, limit in each.limits]
    places: dict[tuple[Rule, int | None, str], dict[str, tuple[Limit, Hit]]] = defaultdict(dict)
    for _, rule, limit, hit in sorted(breaches, key=itemgetter(0)):
        places[rule, hit.tool, hit.pointer].setdefault(limit.client, (limit, hit))
    return [
        (tool, rule.client_finding(list(by_client.values())))
        for (rule, tool, _), by_client in places.items()
    ]
