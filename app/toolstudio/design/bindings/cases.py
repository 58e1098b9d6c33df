"""Builds and edits a binding that picks its target by the value of one argument."""

from collections.abc import Callable, Sequence

from toolstudio.design.tool import Tool
from toolstudio.runtime.binding import Binding
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object, same

# Each case states these, even if all agree, so that it can be read and edited by itself.
OF_EACH_CASE = tuple(
    member.key
    for member in (
        *(Binding.when, Binding.tool, Binding.method, Binding.path),
        *(Binding.omits, Binding.requires),
    )
)


def joined(targets: Sequence[Binding]) -> Binding:
    """The inverse of `Binding.targets`. What all cases share is written once, outside them."""
    shared: JsonObject = {}
    cases: list[JsonObject] = [{} for _ in targets]
    for key in dict.fromkeys([*OF_EACH_CASE, *(key for each in targets for key in each.stored)]):
        common, own = _factored(key, [each.stored.get(key, ABSENT) for each in targets])
        for holder, value in zip([shared, *cases], [common, *own], strict=True):
            if value not in (ABSENT, {}, []):
                holder[key] = value
    return Binding(shared).replace(cases=cases)


def _factored(key: str, values: list[Json]) -> tuple[Json, list[Json]]:
    """Returns the part that these values have in common, and the rest of each."""
    nothing: list[Json] = [ABSENT] * len(values)
    if key in OF_EACH_CASE:
        return ABSENT, values
    # A sample only shows the designers what the result was shaped from, so one is enough.
    if key == Binding.sample.key or all(same(each, values[0]) for each in values):
        return next((each for each in values if each is not ABSENT), ABSENT), nothing
    if key == Binding.pinned.key:
        lists = list(map(as_list, values))
        pins = [pin for pin in lists[0] if all(any(same(pin, p) for p in it) for it in lists)]
        return pins, [[p for p in it if not any(same(p, pin) for pin in pins)] for it in lists]
    if all(isinstance(each, dict) for each in values):
        first = values[0].items()
        common = {k: v for k, v in first if all(same(it.get(k, ABSENT), v) for it in values)}
        return common, [{k: v for k, v in it.items() if k not in common} for it in values]
    return ABSENT, values


def with_each_target(binding: Binding, change: Callable[[Binding], Binding]) -> Binding:
    """`change` gets each case as a whole binding. If it changes none, the layout stays too."""
    targets = binding.targets
    changed = list(map(change, targets))
    if not binding.cases:
        return changed[0]
    return binding if changed == targets else joined(changed)


def without_switch(target: Binding) -> Binding:
    of_a_switch = (Binding.switch, Binding.when, Binding.omits, Binding.requires)
    keys = {member.key for member in of_a_switch}
    return Binding({key: each for key, each in target.stored.items() if key not in keys})


def for_target(tool: Tool, target: Binding) -> Tool:
    """Returns the tool as one of its cases sees it: with only that case's arguments."""
    if not tool.notes.draft_binding.cases:
        return tool
    definition = as_object(tool.definition)
    schema, hidden = as_object(definition.get("inputSchema")), [target.switch, *target.omits]
    fields = {k: v for k, v in as_object(schema.get("properties")).items() if k not in hidden}
    required = [*as_list(schema.get("required")), *target.requires]
    own = {"properties": fields, "required": [name for name in fields if name in required]}
    notes = tool.notes.replace(binding=without_switch(target).stored)
    return Tool(definition | {"inputSchema": schema | own}, notes, tool.id)


def for_each_target(tool: Tool) -> list[Tool]:
    return [for_target(tool, target) for target in tool.notes.draft_binding.targets]
