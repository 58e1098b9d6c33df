"""Reads credentials and pinned values from the environment, and keeps them out of replies."""

import json
import os
import time
from base64 import b64encode
from contextlib import suppress
from urllib.parse import quote_plus, urljoin

import httpx2

from toolstudio.runtime.binding import (
    Binding,
    Location,
    Pin,
    Place,
    Scheme,
    SchemeKind,
    variable_for,
)
from toolstudio.runtime.replies import ToolError
from toolstudio.runtime.upstream_http import send
from toolstudio.runtime.upstream_request import Placed, not_set_up
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text

_AUTHORIZATION = Place().replace(location=Location.HEADER, name="Authorization")
# A shorter value, such as a tenant's number, would be found in ordinary data.
_SHORTEST_SECRET = 8
_USUAL_LIFETIME, _MARGIN_SECONDS = 300, 30
# Each OAuth token and when it expires, by its address, its client and its scopes.
_tokens: dict[tuple[str, str, str], tuple[str, float]] = {}


class Credentials:
    """What one call takes from the environment."""

    def __init__(self, binding: Binding, server: str) -> None:
        self._binding, self._server = binding, server
        self._secrets: set[str] = set()

    async def fixed_values(self) -> list[Placed]:
        values = [Placed(pin, self._pinned(pin), is_fixed=True) for pin in self._binding.pinned]
        for name, scheme in self._chosen_schemes().items():
            secret = self._read(variable_for(name))
            if scheme.kind is SchemeKind.API_KEY:
                values.append(Placed(scheme, secret, is_fixed=True))
            else:
                header = await self._authorization(scheme, secret)
                self._secrets |= {header.partition(" ")[2], secret.partition(":")[2]}
                values.append(Placed(_AUTHORIZATION, header, is_fixed=True))
        return values

    def forget_tokens(self) -> None:
        """After the API has refused a token, the next call asks for a new one."""
        for key in [key for key, (token, _) in _tokens.items() if token in self._secrets]:
            del _tokens[key]

    def hidden_in(self, value: Json) -> Json:
        """Returns the value without the secrets, which an API may well quote in its answer."""
        if isinstance(value, dict):
            return {self.hidden_in(key): self.hidden_in(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self.hidden_in, value))
        for secret in self._secrets if isinstance(value, str) else ():
            if len(secret) >= _SHORTEST_SECRET:
                value = value.replace(secret, "[hidden]").replace(quote_plus(secret), "[hidden]")
        return value

    def _pinned(self, pin: Pin) -> Json:
        # Without its tenant's header, for example, a call might return everyone's data.
        if pin.value is None and not pin.variable:
            raise not_set_up(f"The pinned `{pin.name}` has no value.")
        return self._read(pin.variable) if pin.variable else pin.value

    def _read(self, variable: str) -> str:
        if not (value := os.environ.get(variable, "").strip()):
            raise not_set_up(f"The environment variable {variable} is not set.")
        self._secrets.add(value)
        return value

    def _chosen_schemes(self) -> dict[str, Scheme]:
        """With no option set up, the first is returned, so that its variable is named."""
        options = sorted(self._binding.security or [{}], key=lambda schemes: not schemes)
        ready = (each for each in options if all(os.environ.get(variable_for(n)) for n in each))
        return next(ready, options[0])

    async def _authorization(self, scheme: Scheme, secret: str) -> str:
        if scheme.kind is SchemeKind.BASIC:
            return _basic(secret)
        if scheme.kind is SchemeKind.CLIENT_CREDENTIALS:
            url = urljoin(self._server.rstrip("/") + "/", scheme.token_url)
            return f"Bearer {await _access_token(url, secret, ' '.join(scheme.scopes))}"
        return f"Bearer {secret}"


def _basic(pair: str) -> str:
    return f"Basic {b64encode(pair.encode()).decode()}"


async def _access_token(url: str, client: str, scope: str) -> str:
    token, expiry = _tokens.get((url, client, scope), ("", 0))
    if time.monotonic() >= expiry:
        granted = await _request_token(url, client, scope)
        seconds = given if isinstance(given := granted.get("expires_in"), int) else _USUAL_LIFETIME
        token = granted["access_token"]
        _tokens[url, client, scope] = token, time.monotonic() + seconds - _MARGIN_SECONDS
    return token


async def _request_token(url: str, client: str, scope: str) -> JsonObject:
    """RFC 6749 has the client's id and secret form-encoded before they are joined."""
    headers = {"authorization": _basic(":".join(map(quote_plus, client.split(":", 1))))}
    form = {"grant_type": "client_credentials"} | ({"scope": scope} if scope else {})
    answer = await send(httpx2.Request("POST", url, headers=headers, data=form))
    with suppress(ValueError):
        if as_text((granted := as_object(json.loads(answer.text))).get("access_token")):
            return granted
    wrong = f"The API gave the server no access token (HTTP {answer.status})."
    raise ToolError(wrong, next_step="Nothing was done. Tell the user.", retryable=False)
