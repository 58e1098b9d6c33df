"""Which redesign each finding advises."""

from typing import NamedTuple

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.i18n.message import Message
from toolstudio.web import urls


class Redesign(NamedTuple):
    label: Message
    form: urls.Url


_MERGE = Redesign(Message("Merge with other tools"), urls.merge_form)
_SPLIT = Redesign(Message("Split by job"), urls.split_form)
_SPLIT_LIST = Redesign(Message("Split into search and detail"), urls.split_list_form)
_LOOKUP = Redesign(Message("Add a lookup tool"), urls.lookup_form)
_BOUND = Redesign(Message("Add paging or a summary"), urls.bound_list_form)
REDESIGNS = (_MERGE, _SPLIT, _SPLIT_LIST, _LOOKUP, _BOUND)
BY_RULE = {
    "tool-per-value": _MERGE,
    "overlapping-tools": _MERGE,
    "god-tool": _SPLIT,
    "rows-too-wide": _SPLIT_LIST,
    "id-without-source": _LOOKUP,
    "output-list-unbounded": _BOUND,
    "listing-unlimited": _BOUND,
    "cut-list-unmarked": _BOUND,
}


def redesign_for(toolset_id: str, tool_id: str, finding: Finding) -> tuple[Message, str] | None:
    """Returns the label and the address of the form, which opens on what the finding is about."""
    if (redesign := BY_RULE.get(finding.rule.id)) is None:
        return None
    field, other = finding.values.get("field"), finding.values.get("other")
    return redesign.label, redesign.form(toolset_id, tool=tool_id, field=field, other=other)
