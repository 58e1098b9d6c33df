"""What `route` prints, as text or as JSON. Each function returns its exit status."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from app.cli.console import notify, print_document, printable, say
from app.routing.check import VERDICTS, Routed, WordingCheck
from app.routing.reading import Reading
from app.spec.design import Design
from app.spec.jsontext import JsonObject, compact
from app.spec.message import Message
from app.spec.prompts import Prompt, prompts_of

if TYPE_CHECKING:
    from app.services.model import Answer


def check_wording(path: str, design: Design, style: str) -> int:
    check = WordingCheck(list(map(Reading.of, design.tools)), prompts_of(design.header))
    if style == "json":
        summary = {"file": path, "right": check.right, "judged": check.judged}
        _print_json(summary | {"prompts": list(map(_routed_json, check.routed))})
    else:
        click.secho(printable(path), bold=True)
        for each in check.routed:
            _print_line(each.prompt, None if each.is_foreign else each.is_right, _outcome(each))
        counts = {"right": check.right, "judged": check.judged}
        click.echo(
            say(Message("{right:,} of {judged:,} prompts lead where they should.", **counts))
        )
    return int(check.right < check.judged)


def _routed_json(it: Routed) -> JsonObject:
    return {
        "text": it.prompt.text,
        "expect": it.prompt.expect,
        "verdict": it.ranking.verdict,
        "ranking": [tool.name for tool, _ in it.ranking.places],
        "right": None if it.is_foreign else it.is_right,
        "matched": it.ranking.matched,
        "lacking": it.lacking,
    }


def _outcome(it: Routed) -> str:
    if it.is_foreign:
        return say(Message("other language"))
    parts = [say(VERDICTS[it.ranking.verdict]), ", ".join(it.ranking.contenders[:3])]
    if it.lacks_its_tool:
        parts.append(say(Message("No tool is named `{name}`.", name=it.prompt.expect)))
    elif it.is_wrong and it.lacking:
        lacking = ", ".join(it.lacking)
        parts.append(say(Message("`{name}` lacks: {words}", name=it.prompt.expect, words=lacking)))
    return " · ".join(filter(None, parts))


def ask_model(path: str, design: Design, style: str, is_agreed: bool) -> int:
    from app.services import model
    from app.services.settings import load_settings

    trial = model.Trial(load_settings(), design)
    notify(trial.cost)
    if not is_agreed:
        click.confirm(say(Message("Start the run")), abort=True, err=True)
    answers = []
    for prompt, answer in zip(trial.prompts, trial.answers(), strict=False):
        answers.append(answer)
        if style == "text":
            _print_line(prompt, None if answer.failure else answer.judgement.passes, _said(answer))
    totals = model.totals(answers)
    if style == "json":
        prompts = list(map(_answer_json, trial.prompts, answers))
        _print_json({"file": path, "model": trial.settings.model, "prompts": prompts})
    else:
        lines = (f"{say(model.QUESTIONS[key])} {n}/{of}" for key, (n, of) in totals.items())
        click.echo(" · ".join(lines))
    if any(answer.failure for answer in answers):
        return 2
    return int(not all(answer.judgement.passes for answer in answers))


def _answer_json(prompt: Prompt, answer: "Answer") -> JsonObject:
    return {
        "text": prompt.text,
        "expect": prompt.expect,
        "calls": list(map(asdict, answer.calls)),
        "said": answer.said,
        "failure": answer.failure or None,
        "rightTool": answer.judgement.right_tool,
        "validArguments": answer.judgement.valid_arguments,
        "expectedArguments": answer.judgement.expected_arguments,
    }


def _said(answer: "Answer") -> str:
    from app.services.model import FAILURES

    if answer.failure:
        return f"{say(FAILURES[answer.failure])} {answer.said[:200]}".strip()
    calls = ", ".join(f"{call.name} {call.arguments[:200]}" for call in answer.calls)
    return calls or say(Message("no tool"))


def _print_line(prompt: Prompt, is_right: bool | None, outcome: str) -> None:
    mark, colour = {True: ("✓", "green"), False: ("✕", "red"), None: ("?", "yellow")}[is_right]
    click.echo(f"  {click.style(mark, fg=colour)} {printable(prompt.text)}")
    click.echo(f"      {printable(outcome)}")


def _print_json(document: JsonObject) -> None:
    print_document(compact(document) + "\n")
