"""Reads from a tool's own texts what each value of its switch does, to suggest how to split it."""

import re

from toolstudio.analysis.rubric.rules.count import SWITCHES
from toolstudio.analysis.text import names
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.analysis.text.words import sentences, words
from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.notes import Effect
from toolstudio.design.responses.effects import effect_of
from toolstudio.design.tool import Tool
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text, unquoted
from toolstudio.schema.shape import flatten
from toolstudio.schema.walk import required_names

_EFFECTS = {
    VerbEffect.READS: Effect.READS,
    VerbEffect.WRITES: Effect.REVERSIBLE,
    VerbEffect.HARD_TO_UNDO: Effect.HARD_TO_UNDO,
}
_GENERAL_VERBS = ("manage", "handle", "write", "read", "tool", "action", "actions", "operation")
# As in "2. get_diff - Get the diff" or "- 'create': creates one".
_LISTED = re.compile(
    r"[\s*•-]*+(?:\d+[.)]\s*)?[`'\"*]*([\w.-]+(?:, [\w.-]+)*)[`'\"*]*(?:\s+[-\u2013—]|:)\s+(.+)"
)
_RESTRICTING = re.compile(r"(?i)\b(?:only|required|used)\b|에만|때만|필수")


def field_of(tool: Tool, argument: str) -> JsonObject:
    return flatten(input_schema(tool), as_object(own_arguments(tool).get(argument)))


def values_of(tool: Tool, argument: str) -> list[str]:
    choices = as_list(field_of(tool, argument).get("enum"))
    return list(dict.fromkeys(unquoted(each) for each in choices if each is not None))


def switches(tool: Tool) -> list[str]:
    """Returns the arguments that it could be split by, the likeliest first."""
    own = tool.notes.draft_binding.switch
    found = [name for name in own_arguments(tool) if len(values_of(tool, name)) > 1]
    required = required_names(input_schema(tool))
    return sorted(found, key=lambda it: (it != own, it.lower() not in SWITCHES, it not in required))


def listed_values(line: str) -> set[str]:
    """Returns the values that a line of a list explains, if it is such a line."""
    return {*found[1].split(", ")} if (found := _LISTED.fullmatch(line)) else set()


def mentions(text: str, value: str) -> bool:
    return bool(re.search(rf"(?<![A-Za-z0-9_]){re.escape(value)}(?![A-Za-z0-9_])", text))


def name_for(tool: Tool, value: str) -> str:
    """A value with a verb leads, as in `create_issue`. Any other follows: `get_sales_2026`."""
    own, job = words(tool.name), words(value)
    if not (verb := names.verb_of(job)):
        return "_".join(own + job)
    old_verbs = (names.verb_of(own), *_GENERAL_VERBS)
    topic = [word for word in own if word not in old_verbs and word not in job]
    return "_".join([verb, *topic, *(word for word in job if word != verb)])


def description_for(tool: Tool, argument: str, value: str) -> str:
    texts = as_text(field_of(tool, argument).get("description")), tool.description
    lines = (_LISTED.fullmatch(line) for text in texts for line in text.splitlines())
    own = " ".join(it[2].strip() for it in lines if it and value in listed_values(it[0]))
    if not own:
        return tool.description
    # The opening sentence covers all jobs. The later ones hold for each, unless they name one.
    values = values_of(tool, argument)
    prose = "\n".join(
        it for it in tool.description.splitlines() if listed_values(it).isdisjoint(values)
    )
    later = [it for it in sentences(prose)[1:] if _is_for(it, value, values) and it[-1] != ":"]
    return " ".join([own[0].upper() + own[1:], *later])


def _is_for(text: str, value: str, values: list[str]) -> bool:
    return mentions(text, value) or not any(mentions(text, other) for other in values)


def arguments_for(tool: Tool, argument: str, value: str) -> list[str]:
    """An argument stays, unless the binding or its own description gives it to other jobs."""
    others = [name for name in own_arguments(tool) if name != argument]
    binding, values = tool.notes.draft_binding, values_of(tool, argument)
    if binding.switch == argument:
        omitted = {name for each in binding.targets if each.when == value for name in each.omits}
        return [name for name in others if name not in omitted]
    calls = (as_object(example.arguments) for example in tool.notes.examples)
    needed = {name for call in calls if unquoted(call.get(argument)) == value for name in call}
    needed |= required_names(input_schema(tool))

    def is_for_it(name: str) -> bool:
        text = as_text(field_of(tool, name).get("description"))
        return name in needed or not _RESTRICTING.search(text) or _is_for(text, value, values)

    return list(filter(is_for_it, others))


def effect_for(tool: Tool, value: str) -> Effect | None:
    """None leaves the hints as they are. A job is never taken for less harmful than a write."""
    stated = effect_of(as_object(as_object(tool.definition).get("annotations")), tool.notes)
    guessed = _EFFECTS.get(names.effect_of(words(value)))
    if stated is Effect.READS or guessed in (stated, Effect.REVERSIBLE):
        return None
    return guessed
