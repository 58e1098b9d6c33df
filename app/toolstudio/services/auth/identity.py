"""Who the provider says that someone is, read from its claims."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from toolstudio.services.auth.oidc_settings import GOOGLE

# It leaves room for the number that sets a name apart from one that is taken.
_LONGEST_NAME = 28


@dataclass(frozen=True)
class Identity:
    # Only these two say who someone is. Names and addresses change hands.
    issuer: str
    subject: str
    # An address or a user name, only ever shown.
    label: str
    # For a new account.
    name: str
    # None unless the provider vouches that they belong to it.
    domain: str | None

    @classmethod
    def of(cls, issuer: str, claims: Mapping[str, object]) -> "Identity":
        name = _account_name(claims)
        label = _text(claims.get("email")) or _text(claims.get("preferred_username")) or name
        return cls(issuer, str(claims["sub"]), label, name, _verified_domain(issuer, claims))


def _text(claim: object) -> str:
    return claim if isinstance(claim, str) and claim.isprintable() and len(claim) <= 320 else ""


def is_subject(claim: object) -> bool:
    return bool(_text(claim))


def verification(claims: Mapping[str, object]) -> object:
    """What is claimed about the address being verified. Entra ID has its own claim for that."""
    return claims.get("email_verified", claims.get("xms_edov"))


def _verified_domain(issuer: str, claims: Mapping[str, object]) -> str | None:
    # Some providers send the value as text.
    if verification(claims) not in (True, "true", "1"):
        return None
    if issuer == GOOGLE:
        # A private Google account can have a verified work address, and keeps it after its owner
        # leaves. Only an account that the company manages has `hd`.
        domain = _text(claims.get("hd"))
    else:
        domain = _text(claims.get("email")).partition("@")[2]
    # Bytes lower only A to Z. Text would also turn the Kelvin sign into a k.
    return domain.encode().lower().decode() or None


def _account_name(claims: Mapping[str, object]) -> str:
    """`Ada Lovelace` becomes `Ada.Lovelace`, and `김 민수 (개발팀)` becomes `김민수`."""
    for claim in map(claims.get, ("name", "preferred_username", "email")):
        text = unicodedata.normalize("NFKC", claim) if isinstance(claim, str) else ""
        if words := re.findall(r"\w+(?:-\w+)*", re.split(r"[@(/]", text)[0]):
            is_korean = re.fullmatch("[가-힣]+", "".join(words))
            return ("" if is_korean else ".").join(words)[:_LONGEST_NAME].rstrip(".-")
    return "user"
