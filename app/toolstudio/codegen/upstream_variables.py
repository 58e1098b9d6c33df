"""Lists the environment variables that a server's bindings read, for its README."""

from toolstudio.design.toolset import Design
from toolstudio.runtime.binding import Binding, SchemeKind, variable_for

_ALWAYS = {
    "UPSTREAM_URL": "The API's address, if it is not the one in the design",
    "UPSTREAM_TIMEOUT_SECONDS": "How long a call may take, if not 30 seconds",
}
_MEANINGS = {
    SchemeKind.BEARER: "A bearer token",
    SchemeKind.BASIC: "`user:password`",
    SchemeKind.API_KEY: "An API key",
    SchemeKind.CLIENT_CREDENTIALS: "`client_id:client_secret`, for OAuth",
}


def upstream_variables(design: Design) -> dict[str, str]:
    """Returns what each variable holds, by its name. There are none if no tool is bound."""
    variables: dict[str, str] = {}
    for binding in (Binding(tool.notes.binding) for tool in design.tools if tool.notes.binding):
        schemes = (pair for option in binding.security for pair in option.items())
        pinned = (pin.variable for pin in binding.pinned if pin.variable.isidentifier())
        variables |= _ALWAYS | dict.fromkeys(pinned, "A pinned value")
        variables |= {variable_for(name): _MEANINGS[scheme.kind] for name, scheme in schemes}
    return variables
