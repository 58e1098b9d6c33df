"""Picks the target of a call, for a binding that has one for each value of an argument."""

from collections.abc import Container

from toolstudio.runtime.binding import Binding
from toolstudio.runtime.replies import ToolError
from toolstudio.schema.json_values import JsonObject, unquoted

NOT_SENT = "Nothing was sent. Correct it and call again."


def pick_target(
    binding: Binding, names: Container[str], arguments: JsonObject
) -> tuple[Binding, JsonObject]:
    """Returns the target and its arguments. `names` are those of the tool's arguments."""
    if not (switch := binding.switch):
        return binding, arguments
    value = unquoted(arguments.get(switch))
    target = next((each for each in binding.targets if each.when == value), None)
    if target is None:
        raise ToolError(f"There is nothing to call when `{switch}` is {value}.", next_step=NOT_SENT)
    # To drop such an argument could do harm: it might be the one that asks for a dry run.
    for name in (name for name in target.omits if name in arguments):
        raise ToolError(f"`{name}` does not apply when `{switch}` is {value}.", next_step=NOT_SENT)
    for name in (name for name in target.requires if name in names and name not in arguments):
        raise ToolError(f"`{name}` is required when `{switch}` is {value}.", next_step=NOT_SENT)
    return target, {name: each for name, each in arguments.items() if name != switch}
