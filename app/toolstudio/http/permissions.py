"""Dependencies that check permissions. A route applies one by naming it in its signature."""

from typing import Annotated, Any

from fastapi import Depends, Request

from toolstudio.db.enums import Role
from toolstudio.services.auth import accounts
from toolstudio.services.auth.access import Access, admit
from toolstudio.services.auth.records import Credential, User
from toolstudio.services.auth.signin import Visitor


async def _user(request: Request) -> User:
    user: User = request.state.credential.user
    return user


CurrentUser = Annotated[User, Depends(_user)]


async def _sign_in(request: Request, user: CurrentUser) -> Credential:
    """Refuses API tokens, so that a leaked token cannot be used to create other credentials."""
    credential: Credential = request.state.credential
    user.require_in_person()
    return credential


NEEDS_BROWSER_SESSION = Depends(_sign_in)
SignIn = Annotated[Credential, NEEDS_BROWSER_SESSION]


async def _browser_user(user: CurrentUser, _: SignIn) -> User:
    return user


BrowserUser = Annotated[User, Depends(_browser_user)]


async def _admin(user: BrowserUser) -> User:
    accounts.require_admin(user)
    return user


Admin = Annotated[User, Depends(_admin)]


async def _visitor(request: Request) -> Visitor:
    address = request.client.host if request.client else ""
    return Visitor(address, request.headers.get("user-agent", ""))


ThisVisitor = Annotated[Visitor, Depends(_visitor)]


def _requires_role(role: Role, deleted: bool = False) -> Any:
    async def access(request: Request, toolset_id: str) -> Access:
        database, state = request.app.state.database, request.state
        granted = admit(database, state.credential.user, state.membership, role, deleted=deleted)
        assert granted.id == toolset_id, "The middleware read the role in another toolset."
        state.access = granted
        return granted

    return Depends(access)


CanRead = Annotated[Access, _requires_role(Role.REVIEWER)]
CanEdit = Annotated[Access, _requires_role(Role.EDITOR)]
IsOwner = Annotated[Access, _requires_role(Role.OWNER)]
IsOwnerOfDeleted = Annotated[Access, _requires_role(Role.OWNER, deleted=True)]
