"""Each rule with all that the reference page says about it."""

from dataclasses import dataclass

from toolstudio.analysis.rubric import rule_docs
from toolstudio.analysis.rubric.rule import Rule
from toolstudio.clients.client import Limit
from toolstudio.i18n.message import Message


@dataclass(frozen=True)
class RuleCard:
    rule: Rule
    message: Message
    bad_example: str
    good_example: str
    limits: list[Limit]


def sections() -> list[tuple[Message, list[RuleCard]]]:
    return [(label, [_card(rule) for rule in rules]) for label, rules in rule_docs.sections()]


def _card(rule: Rule) -> RuleCard:
    return RuleCard(
        rule,
        rule_docs.typical_message(rule),
        rule_docs.example_text(rule.bad),
        rule_docs.example_text(rule.good),
        list(rule_docs.limits(rule)),
    )
