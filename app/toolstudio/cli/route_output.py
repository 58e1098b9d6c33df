"""What `route` prints, as text or as JSON. Each function returns its exit status."""

from typing import TYPE_CHECKING

import click

from toolstudio.analysis.selection.judging import ModelCall
from toolstudio.analysis.selection.meaning import Similarities
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.selection.wording_check import VERDICTS, RoutedPrompt, WordingCheck
from toolstudio.cli.console import notify, print_document, printable, translate
from toolstudio.design.prompts import Prompt
from toolstudio.design.toolset import Design, for_model
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.providers.failures import FAILURES
from toolstudio.schema.json_values import JsonObject, compact

if TYPE_CHECKING:
    from toolstudio.services.evaluation.model_run import ModelAnswer


def check_wording(path: str, design: Design, style: str, similarities: Similarities | None) -> int:
    check = WordingCheck(
        list(map(IndexedTool.of, for_model(design).tools)), design.settings.prompts, similarities
    )
    if style == "json":
        summary = {"file": path, "right": check.right, "judged": check.judged}
        _print_json(summary | {"prompts": list(map(_routed_json, check.routed))})
    else:
        click.secho(printable(path), bold=True)
        for each in check.routed:
            _print_line(
                each.prompt, each.is_right if each.is_judged else None, _describe_routing(each)
            )
        counts = {"right": check.right, "judged": check.judged}
        click.echo(
            translate(
                Message("{right:,} of {judged:,} questions lead where they should.", **counts)
            )
        )
        if check.unassigned:
            left = Message("Unassigned, and not counted: {count:,}", count=check.unassigned)
            click.echo(translate(left))
    return int(check.right < check.judged)


def _routed_json(it: RoutedPrompt) -> JsonObject:
    return {
        "text": it.prompt.text,
        "expect": it.prompt.expect,
        "kind": it.prompt.kind,
        "verdict": it.ranking.verdict,
        "ranking": [tool.name for tool, _ in it.ranking.places],
        "right": it.is_right if it.is_judged else None,
        "matched": it.ranking.matched,
        "lacking": it.lacking,
    }


def _describe_routing(it: RoutedPrompt) -> str:
    if it.prompt.is_unassigned:
        return translate(Message("Unassigned"))
    if it.is_foreign:
        return translate(Message("other language"))
    parts = [translate(VERDICTS[it.ranking.verdict]), ", ".join(it.ranking.contenders[:3])]
    if it.lacks_its_tool:
        parts.append(translate(Message("No tool is named `{name}`.", name=it.prompt.expect)))
    elif it.is_wrong and it.lacking:
        lacking = ", ".join(it.lacking)
        parts.append(
            translate(Message("`{name}` lacks: {words}", name=it.prompt.expect, words=lacking))
        )
    return " · ".join(filter(None, parts))


def ask_model(path: str, design: Design, style: str, is_agreed: bool, follows_up: bool) -> int:
    from toolstudio.services.config import load_config
    from toolstudio.services.evaluation import model_run

    if (endpoint := load_config().model_endpoint) is None:
        raise BadInput(Message("Set `TOOLSTUDIO_MODEL_URL` and `TOOLSTUDIO_MODEL` first."))
    run = model_run.ModelRun(endpoint, design, follows_up)
    notify(run.cost)
    if follows_up:
        notify(model_run.FOLLOW_UP_COST)
    if not is_agreed:
        click.confirm(translate(Message("Start the run")), abort=True, err=True)
    answers = []
    for prompt, answer in zip(run.prompts, run.answers(), strict=False):
        answers.append(answer)
        if style == "text":
            _print_line(
                prompt,
                None if answer.failure else answer.judgement.passes,
                _describe_answer(answer),
            )
    totals = model_run.totals(answers)
    if style == "json":
        prompts = list(map(_answer_json, run.prompts, answers))
        _print_json({"file": path, "model": endpoint.model, "prompts": prompts})
    else:
        lines = (
            f"{translate(label)} {totals[key][0]}/{totals[key][1]}"
            for key, label in model_run.questions_for(answers).items()
        )
        click.echo(" · ".join(lines))
    if any(answer.failure for answer in answers):
        return 2
    return int(not all(answer.judgement.passes for answer in answers))


def _answer_json(prompt: Prompt, answer: "ModelAnswer") -> JsonObject:
    return {
        "text": prompt.text,
        "expect": prompt.expect,
        "calls": list(map(_call_json, answer.calls)),
        "said": answer.said,
        "failure": answer.failure or None,
        "rightTool": answer.judgement.right_tool,
        "validArguments": answer.judgement.valid_arguments,
        "expectedArguments": answer.judgement.expected_arguments,
        "reachedTool": answer.judgement.reached_tool,
        "recovered": answer.judgement.recovered,
    }


def _call_json(call: ModelCall) -> JsonObject:
    replied = {"turn": call.turn, "reply": call.reply, "isError": call.is_error}
    return {"name": call.name, "arguments": call.arguments} | (replied if call.reply else {})


def _describe_answer(answer: "ModelAnswer") -> str:
    if answer.failure:
        return f"{translate(FAILURES[answer.failure])} {answer.said[:200]}".strip()
    calls = ", ".join(f"{call.name} {call.arguments[:200]}" for call in answer.calls)
    return calls or translate(Message("no tool"))


def _print_line(prompt: Prompt, is_right: bool | None, outcome: str) -> None:
    mark, colour = {True: ("✓", "green"), False: ("✕", "red"), None: ("?", "yellow")}[is_right]
    click.echo(f"  {click.style(mark, fg=colour)} {printable(prompt.text)}")
    click.echo(f"      {printable(outcome)}")


def _print_json(document: JsonObject) -> None:
    print_document(compact(document) + "\n")
