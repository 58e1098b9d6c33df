"""Writes `docs/rules.md` from the rules themselves."""

from collections.abc import Iterator

from app import ROOT
from app.rubric import reference
from app.rubric.rule import Rule
from app.spec.design import CLIENTS

PATH = ROOT / "docs" / "rules.md"
_OPENING = """# Rules

Generated from `app/rubric/rules` by `make generated`. The studio shows the same at `/rules`, in
English and Korean. [Scoring](scoring.md) explains weights and severities."""


def _blocks(rule: Rule) -> Iterator[str]:
    facts = [rule.severity.value, *([f"weight {rule.weight:.0%}"] if rule.weight else [])]
    if rule.fix:
        facts.append("has a fix" if rule.fix.caution else "has a safe fix")
    if not rule.waivable:
        facts.append("cannot be waived")
    yield f"### {rule.id}"
    yield f"*{', '.join(facts)}.* {rule.reason}"
    yield f"> {reference.typical_message(rule)}"
    bad, good = reference.example_text(rule.bad), reference.example_text(rule.good)
    yield f"```jsonc\n// Bad\n{bad}\n// Good\n{good}\n```"
    if limits := reference.limits(rule):
        yield "\n".join(
            f"- {CLIENTS[limit.client]} ({limit.severity}): "
            f"{limit.url or limit.source}, {limit.date or 'undated'}"
            for limit in limits
        )


def markdown() -> str:
    blocks = [_OPENING]
    for label, rules in reference.sections():
        blocks += [f"## {label}", *(block for rule in rules for block in _blocks(rule))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PATH.write_text(markdown(), encoding="utf-8")
