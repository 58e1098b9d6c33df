"""Reads where an operation is served, and how a caller authenticates to it."""

import re

from toolstudio.formats.conversion import LEFT_OUT
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import PATH_PARAMETER, Scheme, SchemeKind
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text, unquoted
from toolstudio.schema.resolver import follow_refs


def server_url(document: JsonObject, operation: JsonObject) -> str:
    servers = as_list(operation.get("servers")) or as_list(document.get("servers"))
    first = as_object(next(iter(servers), None))
    variables = as_object(first.get("variables"))
    url = PATH_PARAMETER.sub(
        lambda name: unquoted(as_object(variables.get(name[1])).get("default", name[0])),
        as_text(first.get("url")),
    )
    # A design is shared and exported, so a password in the address must not get into it.
    return re.sub(r"^(\w+://)[^/]*@", r"\1", url)


def security(document: JsonObject, operation: JsonObject, notices: Notices) -> list[JsonObject]:
    """Returns each option with its schemes written out, so that a tool can be moved alone."""
    declared = as_object(pointers.find(document, "/components/securitySchemes"))
    options = []
    for option in as_list(operation.get("security", document.get("security"))):
        schemes = {
            name: _scheme(follow_refs(document, as_object(declared.get(name))), scopes)
            for name, scopes in as_object(option).items()
        }
        if unknown := [name for name, scheme in schemes.items() if scheme is None]:
            notices.add(LEFT_OUT.with_values({"key": "security"}), unknown[0])
        else:
            options.append({name: scheme.stored for name, scheme in schemes.items() if scheme})
    return options


def _scheme(declared: JsonObject, scopes: Json) -> Scheme | None:
    kind, http_scheme = declared.get("type"), as_text(declared.get("scheme")).lower()
    if kind == "apiKey":
        return Scheme().replace(kind=kind, location=declared.get("in"), name=declared.get("name"))
    if kind == "http" and http_scheme in ("basic", "bearer"):
        return Scheme().replace(kind=http_scheme)
    if url := as_text(pointers.find(declared, "/flows/clientCredentials/tokenUrl")):
        flow = SchemeKind.CLIENT_CREDENTIALS.value
        return Scheme().replace(kind=flow, token_url=url, scopes=as_list(scopes))
    # The other flows need a person to sign in, so the server is given the token that results.
    is_token = kind in ("oauth2", "openIdConnect")
    return Scheme().replace(kind=SchemeKind.BEARER.value) if is_token else None
