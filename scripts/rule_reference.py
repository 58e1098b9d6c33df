"""Writes `docs/reference/rules.md` from the rules themselves."""

from collections.abc import Iterator

from toolstudio.analysis.rubric import rule_docs
from toolstudio.analysis.rubric.rule import Kind, Rule
from toolstudio.clients.registry import CLIENTS
from toolstudio.paths import ROOT

PATH = ROOT / "docs" / "reference" / "rules.md"
_OPENING = """# Rules

This page is generated from the rules themselves. The studio shows the same at `/rules`, in
English and Korean. [Scoring](scoring.md) explains kinds, weights and severities."""


def _blocks(rule: Rule) -> Iterator[str]:
    facts = [rule.severity.value]
    if rule.weight:
        facts += [rule.kind.value, f"weight {rule.weight:.0%}"]
    elif rule.kind is Kind.GUESS:
        facts.append(rule.kind.value)
    if rule.fix:
        facts.append("has a fix" if rule.fix.caution else "has a safe fix")
    if not rule.waivable:
        facts.append("cannot be waived")
    yield f"### {rule.id}"
    yield f"*{', '.join(facts)}.* {rule.reason}"
    yield f"> {rule_docs.typical_message(rule)}"
    bad, good = rule_docs.example_text(rule.bad), rule_docs.example_text(rule.good)
    yield f"```jsonc\n// Bad\n{bad}\n// Good\n{good}\n```"
    if limits := rule_docs.limits(rule):
        yield "\n".join(
            f"- {CLIENTS[limit.client].label} ({limit.severity}): "
            f"{limit.url or limit.source}, {limit.date or 'undated'}"
            for limit in limits
        )


def markdown() -> str:
    blocks = [_OPENING]
    for label, rules in rule_docs.sections():
        blocks += [f"## {label}", *(block for rule in rules for block in _blocks(rule))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PATH.write_text(markdown(), encoding="utf-8")
