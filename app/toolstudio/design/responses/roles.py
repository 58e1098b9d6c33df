"""Works out which of a result's own fields play the convention's roles."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from toolstudio.design.responses import result_format
from toolstudio.design.tool import Tool
from toolstudio.runtime.listings import has_total_amount, is_beside_the_result
from toolstudio.runtime.notes import Convention
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.shape import flatten, shape_of
from toolstudio.schema.walk import walk

# The schema that each role gets in a tool that has no field for it.
SCHEMAS: dict[str, JsonObject] = {
    "total": {"type": "integer"},
    "has_more": {"type": "boolean"},
    "guidance": {"type": "string", "maxLength": 300},
    "source": {"type": "string", "maxLength": 100},
    "as_of": {"type": "string", "format": "date-time"},
}
# Names that real servers give these fields.
SYNONYMS = {
    "total": re.compile(r"total(_?(count|results|items|hits))?|전체_?건수", re.I),
    "has_more": re.compile(r"has_?(more|next(_?page)?)|(is_?)?truncated|더_?있음", re.I),
    "guidance": re.compile(r"guidance|hint|안내", re.I),
    "source": re.compile(r"출처|source"),
    "as_of": re.compile(r"as_?of|(fetched|retrieved)_?at|기준_?시각", re.I),
}
_ROWS = re.compile(r"items|data|rows|records|hits|entries|matches|list|목록", re.I)


@dataclass(frozen=True)
class RoleMapping:
    # The field that plays each role. Without one for `results`, the whole answer moves under it.
    chosen: dict[str, str] = field(default_factory=dict)
    # The fields that could play each role that is open to choice.
    options: dict[str, list[str]] = field(default_factory=dict)


def map_roles(
    document: JsonObject, names: Convention, is_listing: bool, corrections: Mapping[str, str]
) -> RoleMapping:
    """A correction names the field for a role, or is empty for none. The rest are guessed."""
    schema = as_object(pointers.find(document, result_format.schema_pointer(document)))
    declared = as_object(schema.get("properties"))
    fields = {name: flatten(schema, as_object(each)) for name, each in declared.items()}
    # In a type that holds itself, a field that was added would be demanded at every level.
    if not fields or any(ref_pointer(node.schema) == "" for node in walk(schema)):
        return RoleMapping()
    kinds = {name: shape_of(each).kind for name, each in fields.items()}
    is_cart = has_total_amount(Tool.from_document(document).name, fields)
    mapping = RoleMapping()

    def choose(role: str, options: list[str], guess: str) -> None:
        mapping.options[role] = options
        correction = corrections.get(role)
        if choice := correction if correction in ("", *options) else guess:
            mapping.chosen[role] = choice

    if names.results in kinds:
        mapping.chosen["results"] = names.results
    else:
        holders = [name for name, kind in kinds.items() if kind in ("array", "object")]
        choose("results", holders, "" if is_cart else _likeliest_list(kinds, is_listing))
    if "results" not in mapping.chosen:
        # These are the fields of the thing itself, so only its guidance stays outside.
        if guidance := next((name for name in ("guidance", "안내") if name in kinds), None):
            mapping.chosen["guidance"] = guidance
        return mapping
    for role, synonym in SYNONYMS.items():
        taken = mapping.chosen.values()
        options = [n for n in kinds if kinds[n] == SCHEMAS[role]["type"] and n not in taken]
        likely = [n for n in options if n == getattr(names, role)]
        likely += filter(synonym.fullmatch, options)
        if options:
            choose(role, options, next((n for n in likely if not (is_cart and n == "total")), ""))
    return mapping


def _likeliest_list(kinds: Mapping[str, str], is_listing: bool) -> str:
    lists = [n for n, kind in kinds.items() if kind == "array" and not is_beside_the_result(n)]
    lists = [name for name in lists if _ROWS.fullmatch(name)][:1] or lists
    return lists[0] if len(lists) == 1 and (is_listing or len(kinds) == 1) else ""
