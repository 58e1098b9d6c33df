"""Makes tools from what a person says of them in plain words, and gives them their questions."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias

from pydantic import BaseModel

from toolstudio.analysis.text.name_suggestions import suggest_field_name, suggest_tool_name
from toolstudio.analysis.text.words import excerpt
from toolstudio.bulk.edit import BulkContext, BulkResult
from toolstudio.bulk.tools import ContentEdit
from toolstudio.design import limits
from toolstudio.design.edits import without_blanks
from toolstudio.design.notes import Effect, ToolNotes
from toolstudio.design.prompts import KINDS, Prompt, with_added, with_replaced
from toolstudio.design.responses.convention import MEANINGS
from toolstudio.design.responses.effects import HINTS_OF
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput, Conflict
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema.json_values import Json, JsonObject

FieldKind: TypeAlias = Literal["string", "integer", "number", "boolean"]

_LEGAL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
# A number may have a unit, as 3일 has. But in 3만 원 or 5k, the letters are part of the number.
_NUMBER = re.compile(r"(-?[0-9]{1,15})(\.[0-9]{1,15})?\s*(?![십백천만억]|[kK]$)[^\W\d]*")
_TRUTHS = {"true": True, "yes": True, "예": True, "false": False, "no": False, "아니요": False}
_MOST_EXAMPLES, _MOST_LISTED, _MOST_QUOTED = 3, 20, 2
_WHEN = Message("Use this when the user says something like {items}.")
_QUOTES = Message("Descriptions quote the first questions. Mark any person's name, to keep it out.")
_TAKES = Message("It takes: {items}.")
_RETURNS = Message("Returns: {items}.")
_RETURNS_ROWS = Message("Returns a list, each with: {items}.")


class Titled(BaseModel):
    title: str = ""
    # If it is empty or not legal, one is suggested.
    name: str = ""


class FieldSketch(Titled):
    kind: FieldKind = "string"


class QuestionSketch(BaseModel):
    text: str
    # The words that it gives for each argument, by the argument's title.
    values: dict[str, str] = {}

    @property
    def in_general(self) -> str:
        """Its text with each value's title in place of the value, which may be someone's name."""
        titles = {words: f"[{title}]" for title, words in self.values.items() if words}
        longest_first = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
        text = self.text
        if titles:
            text = re.sub(rf"(?<!\w)(?:{longest_first})", lambda it: titles[it[0]], text)
        return excerpt(" ".join(text.split()))


class ToolSketch(Titled):
    description: str = ""
    effect: Effect | None = None
    questions: tuple[QuestionSketch, ...] = ()
    arguments: tuple[FieldSketch, ...] = ()
    # What an answer must hold, or each row of it if it is a list.
    answer: tuple[FieldSketch, ...] = ()
    is_list: bool = False

    def is_required(self, argument: FieldSketch) -> bool:
        """A user can leave an argument out if one of the questions does."""
        return all(argument.title in question.values for question in self.questions)

    def first_description(self, translate: Translate) -> str:
        """Says what the person has said so far. Quoted questions test nothing, so it quotes few."""
        title = self.title.rstrip(".")
        asked = dict.fromkeys(f"“{it.in_general}”" for it in self.questions)
        lists = [
            (_WHEN, [*asked][:_MOST_QUOTED]),
            (_TAKES, [field.title for field in self.arguments]),
            (_RETURNS_ROWS if self.is_list else _RETURNS, [field.title for field in self.answer]),
        ]
        said = [wording.with_values({"items": ", ".join(it)}) for wording, it in lists if it]
        if not (said and title):
            return self.title
        return " ".join(map(translate, [Message("{title}.", title=title), *said]))


def tool_names(sketches: Sequence[Titled], taken: set[str]) -> list[str]:
    return _names(sketches, suggest_tool_name, taken)


def field_names(sketches: Sequence[Titled]) -> list[str]:
    return _names(sketches, suggest_field_name, set())


def _names(
    sketches: Sequence[Titled], suggest: Callable[[str, set[str]], str], taken: set[str]
) -> list[str]:
    """A name that was chosen stays even if it is taken, so that it can be refused."""
    names = [it.name if _LEGAL_NAME.fullmatch(it.name) else "" for it in sketches]
    used = taken | {*names}
    for position, sketch in enumerate(sketches):
        names[position] = names[position] or suggest(sketch.name or sketch.title, used)
        used.add(names[position])
    return names


class MakeTools(ContentEdit):
    """A question whose text the toolset has already is updated, and any other is added."""

    action: Literal["make-tools"] = "make-tools"
    tools: tuple[ToolSketch, ...] = ()
    # Further questions, as a design file lists them.
    questions: tuple[JsonObject, ...] = ()
    # A stored question whose place the first of those takes.
    replaces: Json = None

    def run(self, context: BulkContext) -> BulkResult:
        old, taken = context.design, {tool.name for tool in context.design.tools}
        limits.check_tool_count(len(old.tools) + len(self.tools))
        if not all((sketch.title + sketch.name).strip() for sketch in self.tools):
            raise BadInput(
                Message("Every new tool needs a title. Say what it does in a few words.")
            )
        names = tool_names(self.tools, taken)
        _require_unique(names, taken)
        made = [_Maker(*pair, context.translate) for pair in zip(self.tools, names, strict=True)]
        others = list(map(Prompt.read, self.questions))
        given = [*others, *(prompt for each in made for prompt in each.prompts())]
        _check_questions(given, taken | {*names})
        prompts = old.settings.prompts
        if self.replaces is not None and others:
            prompts = with_replaced(prompts, self.replaces, given.pop(0))
        prompts = with_added(prompts, given)
        limits.check_prompt_count(len(prompts))
        summary = [*(each.summary() for each in made), *map(_assignment, others[:_MOST_LISTED])]
        if unlisted := others[_MOST_LISTED:]:
            summary.append(Message("And {count} more.", count=len(unlisted)))
        return BulkResult(
            Message("Make these tools") if made else Message("Assign these questions"),
            Design(old.settings.with_prompts(prompts), [*old.tools, *(it.tool() for it in made)]),
            [_QUOTES] if any(it.questions and not it.description for it in self.tools) else [],
            summary=summary,
        )


def _assignment(prompt: Prompt) -> Message:
    without = KINDS[prompt.kind] if prompt.is_unassigned else Message("no tool")
    return Message("“{text}” → {tool}", text=excerpt(prompt.text), tool=prompt.expect or without)


def _require_unique(names: list[str], taken: set[str]) -> None:
    seen = {*taken}
    for name in names:
        if name in seen:
            raise Conflict(Message("The name `{name}` is already in use here.", name=name))
        seen.add(name)


def _check_questions(prompts: list[Prompt], names: set[str]) -> None:
    for prompt in prompts:
        if not prompt.text.strip():
            raise BadInput(Message("The question is empty."))
        for name in sorted(prompt.acceptable - names):
            raise Conflict(Message("No tool is named `{name}`.", name=name))


class _Maker:
    def __init__(self, sketch: ToolSketch, name: str, translate: Translate) -> None:
        self.sketch, self.name, self.translate = sketch, name, translate
        self.arguments, self.answer = map(_by_name, (sketch.arguments, sketch.answer))

    def prompts(self) -> Iterator[Prompt]:
        for question in self.sketch.questions:
            yield Prompt(question.text, self.name, arguments=self._call(question) or None)

    def tool(self) -> Tool:
        sketch = self.sketch
        required = [name for name, field in self.arguments.items() if sketch.is_required(field)]
        definition = {
            "name": self.name,
            "title": sketch.title,
            "description": sketch.description or sketch.first_description(self.translate),
            "inputSchema": _object(self._argument_schemas(), required),
            "outputSchema": self._output_schema(),
            "annotations": sketch.effect and dict(HINTS_OF[sketch.effect]),
        }
        notes = {
            ToolNotes.effect.key: sketch.effect and sketch.effect.value,
            ToolNotes.questions.key: [question.text for question in sketch.questions],
        }
        return Tool(without_blanks(definition), ToolNotes(without_blanks(notes)))

    def summary(self) -> Message:
        title, arguments, answer = self.sketch.title, self.sketch.arguments, self.sketch.answer
        if not (arguments or answer):
            return Message("New tool: {title} `{name}`", title=title, name=self.name)
        takes, gives = (", ".join(it.title for it in each) or "–" for each in (arguments, answer))
        wording = Message("New tool: {title} `{name}` · Takes: {takes} · Answers with: {gives}")
        return wording.with_values(
            {"title": title, "name": self.name, "takes": takes, "gives": gives}
        )

    def _call(self, question: QuestionSketch) -> JsonObject:
        return {
            name: _value(question.values[field.title], field)
            for name, field in self.arguments.items()
            if field.title in question.values
        }

    def _argument_schemas(self) -> JsonObject:
        calls = list(map(self._call, self.sketch.questions))
        schemas = {}
        for name, field in self.arguments.items():
            examples = list(dict.fromkeys(call[name] for call in calls if name in call))
            schemas[name] = without_blanks(_schema(field) | {"examples": examples[:_MOST_EXAMPLES]})
        return schemas

    def _output_schema(self) -> JsonObject | None:
        if not self.answer:
            return None
        row = _object({name: _schema(it) for name, it in self.answer.items()}, [*self.answer])
        if not self.sketch.is_list:
            return row
        listing: JsonObject = {
            "results": {"type": "array", "items": row},
            "total": {"type": "integer"},
        }
        for role, schema in listing.items():
            schema["description"] = self.translate(MEANINGS[role])
        return _object(listing, [*listing])


def _by_name(fields: Sequence[FieldSketch]) -> dict[str, FieldSketch]:
    names = field_names(fields)
    _require_unique(names, set())
    return dict(zip(names, fields, strict=True))


def _schema(field: FieldSketch) -> JsonObject:
    """The title starts the description too, because some clients show a model no titles."""
    return without_blanks({"type": field.kind, "title": field.title, "description": field.title})


def _object(properties: JsonObject, required: list[str]) -> JsonObject:
    schema = {"type": "object", "properties": properties} | without_blanks({"required": required})
    return schema | {"additionalProperties": False}


def _value(words: str, field: FieldSketch) -> Json:
    number = _NUMBER.fullmatch(words.replace(",", ""))
    if field.kind == "string":
        return words
    if field.kind == "boolean" and words.lower() in _TRUTHS:
        return _TRUTHS[words.lower()]
    if field.kind in ("integer", "number") and number and not number[2]:
        return int(number[1])
    if field.kind == "number" and number:
        return float(number[1] + number[2])
    wording = Message("“{words}” does not fit the type of {field}. Change the one or the other.")
    raise BadInput(wording.with_values({"words": words, "field": field.title}))
