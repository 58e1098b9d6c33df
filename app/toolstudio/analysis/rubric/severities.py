"""A toolset may give a rule's findings another severity.

That changes how they are shown and whether they fail a check. It never changes the score, or
whether a client loads a tool, which the client's own limits decide.
"""

from collections.abc import Mapping
from dataclasses import replace

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.clients.client import Severity
from toolstudio.design.edits import Edit, put
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, as_object


def adjustable_rules() -> list[str]:
    """Invalid MCP is always an error."""
    return sorted(rule.id for rule in RULES.values() if rule.waivable)


def in_effect(settings: ToolsetSettings) -> dict[str, Severity]:
    chosen = settings.severities.items()
    return {rule: severity for rule, severity in chosen if rule in RULES and RULES[rule].waivable}


def applied(severities: Mapping[str, Severity], findings: list[Finding]) -> list[Finding]:
    """Changed findings are copies, because analyses are cached and shared between toolsets."""
    if not severities:
        return findings
    return [
        replace(each, severity=severities[each.rule.id]) if each.rule.id in severities else each
        for each in findings
    ]


def set_severity(settings: ToolsetSettings, rule: str, severity: Severity | None) -> Edit:
    """None gives the rule its own severity back."""
    if severity and rule not in RULES:
        raise BadInput(Message("No rule is named `{name}`.", name=rule))
    if severity and not RULES[rule].waivable:
        raise BadInput(Message("Invalid MCP is always an error."))
    member = ToolsetSettings.severities
    chosen = dict(as_object(settings.stored.get(member.key)))
    if severity:
        chosen[rule] = severity.value
    else:
        chosen.pop(rule, None)
    return [put(settings.stored, member.pointer, chosen or ABSENT)]
