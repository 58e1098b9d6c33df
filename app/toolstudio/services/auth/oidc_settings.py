"""The OpenID Connect provider that the environment names, if any."""

import os
import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from toolstudio.errors import BadInput, BadSetting
from toolstudio.i18n.message import Message

GOOGLE = "https://accounts.google.com"
_PREFIX = "TOOLSTUDIO_OIDC_"
_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)+")
_ANY_ENTRA_TENANT = re.compile(r"//login\.microsoftonline\.com/(common|organizations|consumers)\b")


def is_secure(url: str) -> bool:
    """Plain HTTP is safe only if it never leaves the machine."""
    parts = urlsplit(url)
    if parts.scheme == "http":
        return parts.hostname in ("127.0.0.1", "localhost", "::1")
    return parts.scheme == "https" and bool(parts.hostname)


class OidcSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_ignore_empty=True, str_strip_whitespace=True, str_min_length=1
    )

    # Kept as it was written, since tokens must name it letter for letter.
    issuer: str
    client_id: str
    client_secret: SecretStr
    # People of these domains need no invite.
    allowed_domains: Annotated[frozenset[str], NoDecode] = frozenset()
    # What the provider is called on buttons.
    label: str = "SSO"

    @field_validator("issuer")
    @classmethod
    def _names_one_provider(cls, issuer: str) -> str:
        if not is_secure(issuer):
            advice = Message(
                "It must start with `https://`, unless the provider is on this machine."
            )
            raise BadSetting(f"{_PREFIX}ISSUER", advice)
        if extra := re.search(r"/\.well-known/.*|[?#].*", issuer):
            raise BadSetting(f"{_PREFIX}ISSUER", Message("Leave out `{part}`.", part=extra[0]))
        if _ANY_ENTRA_TENANT.search(issuer):
            advice = Message(
                "Name your own tenant: `https://login.microsoftonline.com/TENANT/v2.0`"
            )
            raise BadSetting(f"{_PREFIX}ISSUER", advice)
        return issuer

    @field_validator("allowed_domains", mode="before")
    @classmethod
    def _lists_domains(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        domains = given.lower().replace(",", " ").split()
        for domain in domains:
            if not _DOMAIN.fullmatch(domain):
                advice = Message("`{text}` is not a domain such as `example.com`.", text=domain)
                raise BadSetting(f"{_PREFIX}ALLOWED_DOMAINS", advice)
        return domains


def load_oidc_settings() -> OidcSettings | None:
    """One variable turns single sign-on on, so that a missing or misspelt one is never ignored."""
    given = {name for name, value in os.environ.items() if name.startswith(_PREFIX) and value}
    if not given:
        return None
    known = [_PREFIX + field.upper() for field in OidcSettings.model_fields]
    if unknown := given.difference(known):
        message = Message("There is no setting `{name}`. These exist: {known}")
        raise BadInput(message.with_values({"name": min(unknown), "known": ", ".join(known)}))
    try:
        return OidcSettings()  # type: ignore[call-arg]
    except ValidationError as error:
        name = f"{_PREFIX}{error.errors()[0]['loc'][0]}".upper()
        message = Message("Single sign-on also needs the setting `{name}`.", name=name)
        # Pydantic's own error quotes its input, which includes the secret.
        raise BadInput(message) from None
