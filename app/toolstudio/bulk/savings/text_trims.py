"""Trims descriptions, each by itself."""

import re
from inspect import cleandoc

from toolstudio.analysis.text.names import verb_of
from toolstudio.analysis.text.words import words
from toolstudio.bulk.savings.saving import ToolCopy
from toolstudio.schema.json_values import ABSENT, as_list, as_object, unquoted
from toolstudio.schema.resolver import ref_target
from toolstudio.schema.shape import flatten
from toolstudio.schema.walk import Node

ARTICLES = frozenset({"the", "a", "an", "of", "for", "s"})
# A symbol, or a word in another language, says something that an English name does not.
PLAIN_TEXT = re.compile(r"[A-Za-z0-9_ ,.'-]*")
_PREFIX = re.compile(r"(?i)(?:\((optional|required)\)|(optional|required)[:.])\s+")
_ASIDE = re.compile(r" ?\(([^()\n]+)\)")
_DEFAULT = re.compile(r"(?i)defaults?(?: to| is|:| =)? ['\"`]?(.*?)['\"`]?")
_CHOICE_SEPARATOR = re.compile(r",? or |, ?| ?[|/] ?")
_FIRST_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)\s+(?=[A-Z가-힣])")


def explained_in(instructions: str, name: str) -> bool:
    """Whether the instructions describe this argument for the tools that do not."""
    return f"\n- `{name}`: " in instructions


def drop_restatements(tool: ToolCopy) -> None:
    """Removes a description such as “Category of the incident” from `create_incident.category`."""
    name = words(tool.original.name)
    subject = _singular(name) - _singular([verb_of(name)]) - ARTICLES
    for node in tool.described_fields():
        text = node.schema["description"]
        if not PLAIN_TEXT.fullmatch(text) or explained_in(tool.instructions, node.name):
            continue
        news = _singular(words(text)) - _singular(words(node.name)) - ARTICLES
        # With only a part of the subject, it tells which of two things the argument is about.
        if not news or (
            subject - _singular(words(node.name)) == news and _is_outermost(tool, node)
        ):
            del node.schema["description"]


def _singular(found: list[str]) -> set[str]:
    return {word if word in ARTICLES else word.removesuffix("s") for word in found}


def _is_outermost(tool: ToolCopy, node: Node) -> bool:
    """Whether it is an argument, or a field of the one object that wraps all the arguments."""
    holder = node.parent
    if holder is None or holder.parent is None:
        return True
    arguments = list(as_object(tool.schema.get("properties")).values())
    if len(arguments) != 1:
        return False
    return (
        arguments[0] is holder.schema
        or ref_target(tool.schema, as_object(arguments[0])) is holder.schema
    )


def drop_schema_echoes(tool: ToolCopy) -> None:
    """Removes only what every vendor shows from the schema. Some of them leave out its bounds."""
    for node in tool.described_fields():
        text = _without_echoes(tool, node)
        if text.strip(" .") and text != node.schema["description"]:
            node.schema["description"] = text.strip()


def _without_echoes(tool: ToolCopy, node: Node) -> str:
    text: str = node.schema["description"]
    need = "required" if node.is_required else "optional"
    if (prefix := _PREFIX.match(text)) and (prefix[1] or prefix[2]).lower() == need:
        text = text[prefix.end() :]

    def is_echo(aside: str) -> bool:
        default, said = node.schema.get("default", ABSENT), _DEFAULT.fullmatch(aside)
        if said:
            return default is not ABSENT and said[1].lower() == unquoted(default).lower()
        choices = {*map(unquoted, as_list(flatten(tool.schema, node.schema).get("enum")))}
        listed = {part.strip("'\"` ") for part in _CHOICE_SEPARATOR.split(aside)}
        return aside.lower() == need or listed == choices

    return _ASIDE.sub(lambda aside: "" if is_echo(aside[1]) else aside[0], text)


def drop_indentation(tool: ToolCopy) -> None:
    """A docstring keeps the indentation that it had in the code."""
    tool.description = _dedented(tool.description)
    for node in tool.described_fields():
        node.schema["description"] = _dedented(node.schema["description"])


def _dedented(text: str) -> str:
    if "\n" not in text:
        return text.strip() or text
    lines = (line.rstrip() for line in cleandoc(text).split("\n"))
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip() or text


def keep_first_sentences(tool: ToolCopy) -> None:
    """A switch keeps its whole description, which is often all that explains the tool's jobs."""
    for node in (node for node in tool.described_fields() if not tool.is_switch(node)):
        first = _FIRST_SENTENCE_END.split(node.schema["description"], maxsplit=1)[0]
        # A list or a parenthesis that is cut in half would pass for a whole one.
        if "\n" not in first and first.count("(") == first.count(")"):
            node.schema["description"] = first
