"""Keeps the convention's guidance up to date where examples have stored a copy of it."""

from copy import deepcopy
from dataclasses import replace

from toolstudio.design.tool import Tool
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.replies import PLACEHOLDER, fill_placeholders
from toolstudio.schema.json_values import Json, as_list


def changed_phrases(old: Convention, new: Convention) -> list[str]:
    """For each guidance that changed, a text that every stored copy of it contains."""
    pairs = (old.when_empty, new.when_empty), (old.when_cut, new.when_cut)
    return [max(PLACEHOLDER.split(was)[::2], key=len) for was, now in pairs if was != now]


def follow_guidance(tool: Tool, old: Convention, new: Convention) -> Tool:
    """Guidance that someone wrote for one example stays as it is."""
    followed = replace(tool, notes=deepcopy(tool.notes))
    for example in followed.notes.examples:
        if example.result is not None:
            example.update(result=_followed(example.result, old, new))
    return followed


def _followed(result: Json, old: Convention, new: Convention) -> Json:
    if not isinstance(result, dict):
        return new.when_empty if result == old.when_empty else result
    counts = {"shown": len(as_list(result.get(old.results))), "total": result.get(old.total, 0)}
    was, now = (each.when_cut if counts["shown"] else each.when_empty for each in (old, new))
    if result.get(old.guidance) != fill_placeholders(was, counts):
        return result
    return result | {old.guidance: fill_placeholders(now, counts)}
