"""OpenID Connect's code flow, through Authlib. Import it only when someone uses the provider.

No reply is cached. Sign-ins are rare, and reading the provider's metadata and keys for each means
that a new or withdrawn key counts at once, and that nobody is sent to a provider that is down.
"""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import (
    BaseApp,
    FrameworkIntegration,
    OAuth2Mixin,
    OpenIDMixin,
)
from authlib.integrations.httpx_client import OAuth2Client
from joserfc.errors import JoseError

from toolstudio.errors import Forbidden, Unavailable
from toolstudio.i18n.message import Message
from toolstudio.services.auth.attempt import Attempt
from toolstudio.services.auth.identity import Identity, is_subject, verification
from toolstudio.services.auth.oidc_settings import GOOGLE, OidcSettings, is_secure

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 8.0
# Whoever waits for the provider holds one of the threads that serve every page.
MOST_WAITING = 10
_waiting = BoundedSemaphore(MOST_WAITING)
# Authlib makes a client for each request, and loading the certificates takes some 20 ms.
_TLS = httpx2.create_ssl_context()
# Authlib lets the last four through when a reply does not have the shape that the standard gives.
_BAD_REPLY = (AuthlibBaseError, JoseError, ValueError, TypeError, KeyError, AttributeError)


class _Client(OAuth2Mixin[httpx2.Response], OpenIDMixin, BaseApp[httpx2.Response]):
    """Authlib's client for Starlette is asynchronous, and needs a session. This one is neither."""

    client_cls = OAuth2Client


def authorization_url(
    settings: OidcSettings, attempt: Attempt, callback: str, asks_who: bool
) -> str:
    """With `asks_who`, the provider does not just go on as whoever is signed in there."""
    prompt = "select_account" if settings.issuer == GOOGLE else "login"
    with _connect(settings) as client:
        request = client.create_authorization_url(
            callback,
            state=attempt.state,
            nonce=attempt.nonce,
            code_verifier=attempt.verifier,
            prompt=prompt if asks_who else None,
        )
        return str(request["url"])


def identify(settings: OidcSettings, attempt: Attempt, callback: str, code: str) -> Identity:
    """Trades the code that the browser brought back for an ID token, and validates that."""
    # Google documents two spellings of its name.
    issuers = [GOOGLE, "accounts.google.com"] if settings.issuer == GOOGLE else [settings.issuer]
    with _connect(settings) as client:
        token = client.fetch_access_token(callback, code=code, code_verifier=attempt.verifier)
        claims = client.parse_id_token(token, attempt.nonce, {"iss": {"values": issuers}})
        if claims is None or not is_subject(claims["sub"]):
            raise ValueError("it has no ID token with a subject")
        return Identity.of(settings.issuer, _with_profile(client, token, claims))


def _with_profile(
    client: _Client, token: Mapping[str, Any], claims: dict[str, Any]
) -> dict[str, Any]:
    """Some providers, such as Okta, say only at their UserInfo endpoint what is verified."""
    if verification(claims) is not None or "userinfo_endpoint" not in client.server_metadata:
        return claims
    try:
        # Given the ID token's claims, Authlib checks that the reply is about the same subject.
        profile = client.userinfo(token={**token, "userinfo": claims})
    except (httpx2.HTTPError, *_BAD_REPLY) as error:
        # The ID token is enough for anyone who has an account or an invite.
        logger.warning("The UserInfo of %s cannot be read: %r", client.name, error)
        return claims
    # The address must come from the same reply as the claim that it is verified.
    return claims | {"email": None} | profile


@contextmanager
def _connect(settings: OidcSettings) -> Iterator[_Client]:
    """Turns whatever goes wrong with the provider, inside the block too, into a refusal."""
    unreachable = Message(
        "{provider} is not answering. Try again in a moment.", provider=settings.label
    )
    if not _waiting.acquire(blocking=False):
        raise Unavailable(unreachable)
    try:
        yield _discover(settings)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        logger.warning("%s cannot be reached: %r", settings.issuer, error)
        raise Unavailable(unreachable, [_reason(error)]) from error
    except _BAD_REPLY as error:
        logger.warning("A reply from %s was refused: %r", settings.issuer, error)
        refused = Message(
            "The reply from {provider} cannot be used. If that happens again, tell an admin.",
            provider=settings.label,
        )
        raise Forbidden(refused, [_reason(error)]) from error
    finally:
        _waiting.release()


def _reason(error: Exception) -> Message:
    reason = str(error).partition("\n")[0][:300] or type(error).__name__
    return Message("The reason: {reason}", reason=reason)


def _discover(settings: OidcSettings) -> _Client:
    client = _Client(
        FrameworkIntegration(settings.issuer),
        settings.issuer,
        client_id=settings.client_id,
        client_secret=settings.client_secret.get_secret_value(),
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "timeout": TIMEOUT_SECONDS,
            "verify": _TLS,
        },
        server_metadata_url=f"{settings.issuer.rstrip('/')}/.well-known/openid-configuration",
        issuer=settings.issuer,
    )
    metadata = client.load_server_metadata()
    for name in ("authorization_endpoint", "token_endpoint", "jwks_uri"):
        if not is_secure(metadata.get(name, "")):
            raise ValueError(f"its metadata has no {name} that uses HTTPS")
    if not is_secure(metadata.get("userinfo_endpoint", "")):
        metadata.pop("userinfo_endpoint", None)
    methods = metadata.get("token_endpoint_auth_methods_supported", [])
    if "client_secret_post" in methods and "client_secret_basic" not in methods:
        client.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
    return client
