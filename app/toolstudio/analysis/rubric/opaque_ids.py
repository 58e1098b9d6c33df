"""Finds the ids and codes that a model will invent unless it is told where they come from."""

import re
from dataclasses import dataclass

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.words import terms

_OPAQUE = re.compile(r"(?:^|_)(?:id|ids|uuid|guid|code|codes|cd|sku|sys_id)$")
_WELL_KNOWN = re.compile(
    r"country|lang|currency|locale|zip|postal|iso|request|idempotency|source_code|status|exit|error"
    r"|cve|doi|isbn|arxiv"
)
_PROGRAM = re.compile(r"(?i)source|script|program|snippet|python|code to |execut|코드를 실행")
# The model can write an id that is a plain word, or that it makes up to name its own work.
_WRITABLE_ID = re.compile(
    r"(?:e\.g\.|such as|for example),? ['\"`]?[a-z]{3,}['\"`]?[,)]|(?:identifier|\bid) for this\b"
)
# Its description says that it is a name, or an id that is public.
_KNOWN_ID = re.compile(r"^(?:(?!id\b)\w+ ){0,4}name\b|\b(?:doi|isbn|arxiv)\b")


@dataclass(frozen=True, slots=True)
class OpaqueId:
    """A required value that no user would know by heart."""

    pointer: str
    label: str
    share: float


def is_opaque(field: Field) -> bool:
    if not (field.is_top_level and field.node.is_required and _OPAQUE.search(field.key)):
        return False
    is_program = field.key == "code" and _PROGRAM.search(field.description)
    return not (field.has_choices or is_program or _WELL_KNOWN.search(field.key))


def _lacks_a_source(tool: ToolContext, field: Field) -> bool:
    """Whether it is an id whose own text does not tell a model how to come by one."""
    if not is_opaque(field) or _is_chosen_by_the_caller(tool, field):
        return False
    said = tool.explanation(field).lower()
    # A code whose form is shown, such as a stock's, is one that people know.
    is_known = field.key.endswith("code") and phrases.EXAMPLE.search(said)
    is_known = is_known or _KNOWN_ID.search(said)
    return not (is_known or phrases.SOURCE.search(said) or _WRITABLE_ID.search(said))


def unsourced_ids(tool: ToolContext) -> tuple[OpaqueId, ...]:
    unsourced = (field for field in tool.input.top_fields if _lacks_a_source(tool, field))
    return tuple(OpaqueId(field.pointer, field.node.label, tool.input.share) for field in unsourced)


def _is_chosen_by_the_caller(tool: ToolContext, field: Field) -> bool:
    """In `create_route`, the `id` or the `route_id` is of the thing that is being made."""
    owner = set(terms(field.key)) - {"id"}
    made = set(terms(" ".join(tool.name_words[-1:])))
    return tool.verb == "create" and owner <= made
