"""The editor's actions on what comes back: formats, errors, examples and side effects."""

from enum import StrEnum
from typing import TypeVar

from toolstudio.analysis.rubric.context import AnalysisOptions
from toolstudio.design.edits import NOT_AN_EDIT, Edit
from toolstudio.design.notes import Effect
from toolstudio.design.responses import cases, convention, effects, result_format
from toolstudio.design.responses.boundary_calls import boundary_calls
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Translate
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import ErrorKind, Outcome
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.toolsets.responses import apply_convention
from toolstudio.web.editor.actions import Action, Interpreter

Choice = TypeVar("Choice", bound=StrEnum)


def _one_of(choices: type[Choice], text: str) -> Choice:
    try:
        return choices(text)
    except ValueError as error:
        raise BadInput(NOT_AN_EDIT) from error


def on_a_tool(options: AnalysisOptions, translate: Translate) -> dict[str, Interpreter]:
    def contract(document: JsonObject) -> Contract:
        return options.contract(Tool.from_document(document))

    def save_try(document: JsonObject, action: Action) -> Edit:
        """`choice` is an outcome, and for a failing one, a space and its error's code."""
        chosen, _, code = action.choice.partition(" ")
        outcome = _one_of(Outcome, chosen)
        name = action.text.strip() or translate(cases.OUTCOMES[outcome])
        return cases.add_tried_call(
            document, contract(document), name, parse(action.base), outcome, code
        )

    def save_refusals(document: JsonObject, _: Action) -> Edit:
        named = (
            (translate(each.label).replace("`", ""), cases.example(each.arguments, Outcome.REFUSED))
            for each in boundary_calls(contract(document))
            if each.is_refused
        )
        return cases.add_examples(document, named)

    return {
        "convention": lambda tool, _: apply_convention(tool, options, translate),
        "format": lambda tool, it: result_format.set_format(tool, as_text=it.text == "text"),
        "add-error": lambda tool, it: cases.add_error(tool, _one_of(ErrorKind, it.pointer)),
        "save-try": save_try,
        "save-refusals": save_refusals,
        "effect": lambda tool, it: effects.set_effect(tool, _one_of(Effect, it.text)),
        "request-key": lambda tool, _: effects.add_request_key(tool, translate),
        "dry-run": lambda tool, _: effects.add_dry_run(tool, translate),
    }


def on_a_toolset(translate: Translate) -> dict[str, Interpreter]:
    def explain(fields: JsonObject, _: Action) -> Edit:
        settings = ToolsetSettings(fields)
        names = settings.convention
        return convention.explain(settings, names, translate) if names else []

    return {
        "adopt": lambda fields, it: convention.adopt(
            ToolsetSettings(fields), it.pointer == "ko", translate
        ),
        "explain": explain,
    }
