import os
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import (
    Field,
    HttpUrl,
    Json,
    PlainValidator,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from toolstudio.db.location import Location, parse_location
from toolstudio.errors import BadSetting
from toolstudio.i18n.message import Message
from toolstudio.providers.endpoint import ApiKey, ApiName, ModelEndpoint, RequestFields, Timeout
from toolstudio.services.auth.oidc_settings import OidcSettings, load_oidc_settings

DATA_FOLDER = user_data_path("toolstudio", appauthor=False)
_PREFIX = "TOOLSTUDIO_"
_FROM_ONE = Message("It must be a whole number from 1 to {most}.")
_ADVICE = {
    "secret": Message("It needs at least 32 characters, as from `openssl rand -hex 32`."),
    "port": _FROM_ONE.with_values({"most": 65535}),
    "workers": _FROM_ONE.with_values({"most": 64}),
    "url": Message("It must be an address with no path, such as `https://studio.example.com`."),
    "model_url": Message("The address must start with `http://` or `https://`."),
    "model_api": Message("It must be `chat`, `responses` or `messages`."),
    "model_request": Message("The request fields must be a JSON object."),
    "model_timeout": Message("The timeout must be a number of seconds, at most 3,600."),
}


def _as_location(given: str | Location) -> Location:
    return parse_location(given) if isinstance(given, str) else given


class ServerConfig(BaseSettings):
    """Each is read from an environment variable, such as `TOOLSTUDIO_DB`."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True)

    db: Annotated[Location, NoDecode, PlainValidator(_as_location)] = DATA_FOLDER / "studio.db"
    # Encrypts the keys that are stored in the database. See `encryption.py`.
    secret: SecretStr | None = Field(None, min_length=32)
    host: str = "127.0.0.1"
    port: int = Field(8750, ge=1, le=65535)
    workers: int = Field(1, ge=1, le=64)
    # Where people reach the studio, if that is not where it listens.
    url: HttpUrl | None = None
    # Comma-separated names that the studio may be reached by, beside loopback, `host` and `url`.
    allowed_hosts: str = ""
    # A model's endpoint, such as `http://localhost:11434/v1`. It wins over one set in the browser.
    model_url: HttpUrl | None = None
    model: str = ""
    model_key: ApiKey = SecretStr("")
    model_api: ApiName | None = None
    model_request: Annotated[Json[RequestFields] | None, NoDecode] = None
    model_timeout: Timeout = 60
    oidc: OidcSettings | None = Field(default_factory=load_oidc_settings)

    @field_validator("url")
    @classmethod
    def _has_no_path(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.path != "/" or url.query or url.fragment):
            raise ValueError("the studio needs a host name of its own, not a path")
        return url

    @property
    def model_endpoint(self) -> ModelEndpoint | None:
        if not (self.model_url and self.model):
            return None
        return ModelEndpoint(
            url=self.model_url,
            model=self.model,
            key=self.model_key,
            chosen_api=self.model_api,
            fields=self.model_request or {},
            timeout=self.model_timeout,
        )

    @property
    def address(self) -> str:
        """The start of the links that commands print."""
        if self.url:
            return str(self.url).rstrip("/")
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def load_config(**flags: Any) -> ServerConfig:
    """A flag that was given wins over the environment."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return ServerConfig(**given)
    except ValidationError as error:
        field, reason = str(error.errors()[0]["loc"][0]), error.errors()[0]["msg"]
        name = f"--{field}" if field in given else _PREFIX + field.upper()
        # Pydantic's own error quotes its input, which may be a secret.
        raise BadSetting(name, _ADVICE.get(field, reason)) from None


def unknown_variables() -> list[str]:
    """Those that look like settings and are none, so are probably misspelt."""
    fields = [*ServerConfig.model_fields, *(f"oidc_{it}" for it in OidcSettings.model_fields)]
    # Only commands read the last three.
    known = {_PREFIX + name.upper() for name in [*fields, "cache", "lang", "token"]}
    return sorted({name for name in os.environ if name.startswith(_PREFIX)} - known)
