"""What ties the provider's answer to the one sign-in that asked for it."""

from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_hex


@dataclass(frozen=True)
class Attempt:
    """The browser keeps the seed. Someone who sees the values made from it cannot work it out."""

    seed: str = field(default_factory=token_hex)

    @property
    def state(self) -> str:
        """Comes back in the address, and shows that this browser asked."""
        return self._derive("state")[:32]

    @property
    def nonce(self) -> str:
        """Comes back in the ID token, and shows that the token was made for this attempt."""
        return self._derive("nonce")

    @property
    def verifier(self) -> str:
        """For PKCE: the provider gives nothing for a code without it."""
        return self._derive("verifier")

    def _derive(self, purpose: str) -> str:
        return sha256(f"{purpose} {self.seed}".encode()).hexdigest()
