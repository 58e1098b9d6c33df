"""Pairs the design's tools or arguments with the code's, whether or not it has their new names."""

from collections import Counter
from collections.abc import Collection, Mapping

from toolstudio.design.bindings.server_tool import renamed_at_server
from toolstudio.i18n.message import Message
from toolstudio.source.files import Code
from toolstudio.source.plan import EditPlan

CHANGES_CALLS = Message("`{key}` differs, and the code may depend on it. Change it by hand.")
_NEW = Message("The design has this argument and the code does not. Add it by hand.")
_GONE = Message("The code has this argument and the design does not.")
_RENAMED = Message("The code calls this argument `{old}`. Rename it by hand.")


def match_names(old_names: Mapping[str, str], in_code: Collection[str]) -> dict[str, str]:
    """Returns the code's name for each of the design's names that it can be sure of.

    `old_names` has the name that each had in the code when it was pulled.
    """
    heirs = {old: new for new, old in old_names.items() if old_names.get(old) != old}
    unchanged = {name for name, old in old_names.items() if name == old and name in in_code}
    matched = {name: name for name in unchanged | renamed_at_server(old_names, in_code)}
    # Names that were swapped look the same before and after.
    circular = {name for name in old_names if _leads_back(name, heirs)}
    decided = {*matched, *circular}
    waiting = {new: old for new, old in old_names.items() if new not in decided}
    claims = Counter([*matched, *waiting.values()])
    return matched | {
        new: old for new, old in waiting.items() if old in in_code and claims[old] == 1
    }


def _leads_back(name: str, heirs: Mapping[str, str]) -> bool:
    seen = {name}
    while name in heirs and heirs[name] not in seen:
        seen.add(name := heirs[name])
    return name in heirs


def match_arguments(
    plan: EditPlan,
    subject: str,
    owner: Code,
    designed: Collection[str],
    old_names: Mapping[str, str],
    found: Mapping[str, Code],
) -> dict[str, str]:
    """Returns the code's name for each designed argument, and lists those that do not pair up."""
    matched = match_names({name: old_names.get(name, name) for name in designed}, found)
    for name in designed:
        if name not in matched:
            plan.leave(owner, f"{subject}.{name}", _NEW)
        elif (old := matched[name]) != name:
            plan.leave(found[old], f"{subject}.{name}", _RENAMED.with_values({"old": old}))
    paired = set(matched.values())
    for name in (name for name in found if name not in paired):
        plan.leave(found[name], f"{subject}.{name}", _GONE)
    return {name: matched[name] for name in designed if name in matched}
