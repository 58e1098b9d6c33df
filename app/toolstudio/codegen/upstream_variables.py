"""Lists the environment variables that a server's bindings read, for its README and listings."""

from collections.abc import Iterator
from typing import NamedTuple

from toolstudio.design.bindings.gaps import lacks_address
from toolstudio.design.toolset import Design
from toolstudio.runtime.binding import Binding, SchemeKind, variable_for

_MEANINGS = {
    SchemeKind.BEARER: "A bearer token",
    SchemeKind.BASIC: "`user:password`",
    SchemeKind.API_KEY: "An API key",
    SchemeKind.CLIENT_CREDENTIALS: "`client_id:client_secret`, for OAuth",
}


class EnvironmentVariable(NamedTuple):
    meaning: str
    # Whether some tool cannot work without it.
    is_required: bool = False
    is_secret: bool = False


def upstream_variables(design: Design) -> dict[str, EnvironmentVariable]:
    """Returns each variable by its name. There are none if no tool is bound."""
    bindings = [
        it
        for tool in design.tools
        if tool.notes.binding
        for it in Binding(tool.notes.binding).targets
    ]
    if not bindings:
        return {}
    needs_address = any(map(lacks_address, bindings))
    address = "The API's address" + ("" if needs_address else ", if not the one in the design")
    variables = {
        "UPSTREAM_URL": EnvironmentVariable(address, needs_address),
        "UPSTREAM_TIMEOUT_SECONDS": EnvironmentVariable(
            "How long a call may take, if not 30 seconds"
        ),
    }
    for name, meaning, is_required in (each for binding in bindings for each in _secrets(binding)):
        was_required = name in variables and variables[name].is_required
        variables[name] = EnvironmentVariable(meaning, is_required or was_required, is_secret=True)
    return variables


def _secrets(binding: Binding) -> Iterator[tuple[str, str, bool]]:
    for pin in (pin for pin in binding.pinned if pin.variable.isidentifier()):
        yield pin.variable, "A pinned value", True
    for name, scheme in (pair for option in binding.security for pair in option.items()):
        has_no_alternative = all(name in option for option in binding.security)
        yield variable_for(name), _MEANINGS[scheme.kind], has_no_alternative
