"""The editor's actions on what comes back: formats, errors, examples and side effects."""

from enum import StrEnum
from typing import TypeVar

from app.contract.notes import Convention, Kind, Outcome
from app.contract.tool import Contract
from app.responses import cases, convention, effects, formats
from app.responses.boundaries import boundaries
from app.rubric.subject import Setting
from app.services.responses import applying_convention
from app.spec.edits import NOT_AN_EDIT, Edit
from app.spec.errors import BadInput
from app.spec.jsontext import JsonObject, parse
from app.spec.message import Say
from app.web.actions import Action, Interpreter

Choice = TypeVar("Choice", bound=StrEnum)


def _one_of(choices: type[Choice], text: str) -> Choice:
    try:
        return choices(text)
    except ValueError as error:
        raise BadInput(NOT_AN_EDIT) from error


def on_a_tool(setting: Setting, say: Say) -> dict[str, Interpreter]:
    def contract(document: JsonObject) -> Contract:
        return setting.contract(document["definition"], document["notes"])

    def save_try(document: JsonObject, action: Action) -> Edit:
        """`choice` is an outcome, and for a failing one, a space and its error's code."""
        chosen, _, code = action.choice.partition(" ")
        outcome = _one_of(Outcome, chosen)
        name = action.text.strip() or say(cases.OUTCOMES[outcome])
        return cases.saving_try(
            document, contract(document), name, parse(action.base), outcome, code
        )

    def save_refusals(document: JsonObject, _: Action) -> Edit:
        named = (
            (say(each.label).replace("`", ""), cases.example(each.arguments, Outcome.REFUSED))
            for each in boundaries(contract(document))
            if each.is_refused
        )
        return cases.adding_examples(document, named)

    return {
        "convention": lambda tool, _: applying_convention(tool, setting, say),
        "format": lambda tool, it: formats.choosing(tool, as_text=it.text == "text"),
        "add-error": lambda tool, it: cases.adding_error(tool, _one_of(Kind, it.pointer)),
        "save-try": save_try,
        "save-refusals": save_refusals,
        "effect": lambda tool, it: effects.choosing(tool, _one_of(effects.Effect, it.text)),
        "request-key": lambda tool, _: effects.adding_request_key(tool, say),
        "dry-run": lambda tool, _: effects.adding_dry_run(tool, say),
    }


def on_a_toolset(say: Say) -> dict[str, Interpreter]:
    def explain(fields: JsonObject, _: Action) -> Edit:
        names = Convention.of(fields)
        return convention.explaining(fields, names, say) if names else []

    return {
        "adopt": lambda fields, it: convention.adopting(fields, it.pointer == "ko", say),
        "explain": explain,
    }
