"""What a token may do, however much its user may. Every rule on that is here.

A user who came with a token carries its limits. So they reach each use case, whichever route led
there, and `admit` applies them to every toolset.
"""

from dataclasses import dataclass

from toolstudio.db.enums import TokenScope
from toolstudio.errors import Forbidden
from toolstudio.i18n.message import Message

_REFUSALS = {
    TokenScope.READ: Message("This token may only read."),
    TokenScope.SUGGEST: Message("This token may only read, comment and suggest."),
}


@dataclass(frozen=True)
class TokenLimits:
    # None sets no limit, but also gives an agent no leave to edit without asking.
    scope: TokenScope | None = None
    # The only toolset that it opens, if it is limited to one.
    toolset_id: str | None = None

    @property
    def opens_pages(self) -> bool:
        """Pages show a person's other work too, such as their inbox, so no limit would hold."""
        return self == TokenLimits()

    @property
    def lets_agents_edit(self) -> bool:
        return self.scope == TokenScope.EDIT

    def opens(self, toolset_id: str) -> bool:
        return self.toolset_id in (None, toolset_id)

    def allows(self, needed: TokenScope) -> bool:
        scopes = list(TokenScope)
        return self.scope is None or scopes.index(self.scope) >= scopes.index(needed)

    def require(self, needed: TokenScope) -> None:
        if self.scope and not self.allows(needed):
            raise Forbidden(_REFUSALS[self.scope])

    def require_new_toolsets(self) -> None:
        self.require(TokenScope.EDIT)
        if self.toolset_id:
            raise Forbidden(Message("This token is limited to one toolset."))
