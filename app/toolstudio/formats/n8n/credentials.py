"""Chooses the n8n credential that holds a binding's secrets. A node can have only one."""

import json
from typing import NamedTuple

from toolstudio.runtime.binding import Binding, Location, Pin, Place, Scheme, SchemeKind

_CREDENTIAL_KEYS = {Location.HEADER: "headers", Location.COOKIE: "headers", Location.QUERY: "qs"}
_OWN_TYPES = {
    SchemeKind.BEARER: ("httpBearerAuth", "Bearer Auth"),
    SchemeKind.BASIC: ("httpBasicAuth", "Basic Auth"),
}
_AUTHORIZATIONS = {
    SchemeKind.BEARER: "Bearer TOKEN",
    SchemeKind.BASIC: "Basic BASE64_OF_USER:PASSWORD",
}


class N8nCredential(NamedTuple):
    # n8n's name for its type.
    type: str
    # What to fill in, for the node's notes.
    advice: str


def secret_places(binding: Binding) -> list[Place]:
    """Returns the schemes of the first way to authenticate, and the values pinned to a variable."""
    schemes = next(filter(None, binding.security), {})
    return [*schemes.values(), *(pin for pin in binding.pinned if pin.variable)]


def fits_one_credential(binding: Binding) -> bool:
    secrets = secret_places(binding)
    if any(_kind(each) is SchemeKind.CLIENT_CREDENTIALS for each in secrets):
        return len(secrets) == 1
    locations = {_location(each) for each in secrets}
    # A credential would replace the whole `Cookie` header.
    others = [*binding.arguments.values(), *(pin for pin in binding.pinned if not pin.variable)]
    shares_cookies = Location.COOKIE in locations & {each.location for each in others}
    return locations <= _CREDENTIAL_KEYS.keys() and not shares_cookies


def credential_for(binding: Binding) -> N8nCredential | None:
    match secret_places(binding):
        case []:
            return None
        case [Scheme(kind=SchemeKind.CLIENT_CREDENTIALS) as scheme]:
            advice = f"Access Token URL: {scheme.token_url}\nScope: {' '.join(scheme.scopes)}"
            return N8nCredential(
                "oAuth2Api", f"OAuth2 API\nGrant Type: Client Credentials\n{advice}"
            )
        case [Scheme(kind=kind)] if kind in _OWN_TYPES:
            return N8nCredential(*_OWN_TYPES[kind])
        case [only] if only.location is Location.HEADER:
            return N8nCredential("httpHeaderAuth", f"Header Auth\nName: {only.name}")
        case [only] if only.location is Location.QUERY:
            return N8nCredential("httpQueryAuth", f"Query Auth\nName: {only.name}")
        case several:
            return N8nCredential("httpCustomAuth", f"Custom Auth\nJSON: {_custom_json(several)}")


def _custom_json(secrets: list[Place]) -> str:
    parts: dict[str, dict[str, str]] = {}
    for secret in secrets:
        part = parts.setdefault(_CREDENTIAL_KEYS[_location(secret) or Location.HEADER], {})
        value = secret.variable if isinstance(secret, Pin) else "API_KEY"
        if (kind := _kind(secret)) in _AUTHORIZATIONS:
            part["authorization"] = _AUTHORIZATIONS[kind]
        elif secret.location is Location.COOKIE:
            part["cookie"] = "; ".join(filter(None, [part.get("cookie"), f"{secret.name}={value}"]))
        else:
            part[secret.name] = value
    return json.dumps(parts, ensure_ascii=False)


def _kind(secret: Place) -> SchemeKind:
    return secret.kind if isinstance(secret, Scheme) else SchemeKind.API_KEY


def _location(secret: Place) -> Location | None:
    return secret.location if _kind(secret) is SchemeKind.API_KEY else Location.HEADER
