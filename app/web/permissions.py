"""What a route may ask for in its signature. Naming one of these is what checks it."""

from typing import Annotated, Any

from fastapi import Depends, Request

from app.services import accounts
from app.services.access import Access, grant
from app.services.signin import Visitor
from app.spec.errors import Forbidden
from app.spec.message import Message
from app.store.tables.drafts import Role
from app.store.tables.people import CredentialRow, Kind, UserRow
from app.web.page import Db


async def _user(request: Request) -> UserRow:
    user: UserRow = request.state.credential.user
    return user


User = Annotated[UserRow, Depends(_user)]


async def _sign_in(request: Request) -> CredentialRow:
    """A token that leaks must not be able to make other ways in."""
    credential: CredentialRow = request.state.credential
    if credential.kind != Kind.SESSION:
        raise Forbidden(Message("An API token cannot do that. Sign in with a browser."))
    return credential


IN_PERSON = Depends(_sign_in)
SignIn = Annotated[CredentialRow, IN_PERSON]


async def _in_person(user: User, _: SignIn) -> UserRow:
    return user


InPerson = Annotated[UserRow, Depends(_in_person)]


async def _admin(user: InPerson) -> UserRow:
    accounts.require_admin(user)
    return user


Admin = Annotated[UserRow, Depends(_admin)]


async def _visitor(request: Request) -> Visitor:
    address = request.client.host if request.client else ""
    return Visitor(address, request.headers.get("user-agent", ""))


ThisVisitor = Annotated[Visitor, Depends(_visitor)]


def _as(role: Role, deleted: bool = False) -> Any:
    async def access(request: Request, db: Db, user: User, toolset_id: str) -> Access:
        request.state.access = granted = grant(db, user, toolset_id, role, deleted=deleted)
        return granted

    return Depends(access)


Reads = Annotated[Access, _as(Role.REVIEWER)]
Edits = Annotated[Access, _as(Role.EDITOR)]
Owns = Annotated[Access, _as(Role.OWNER)]
OwnsDeleted = Annotated[Access, _as(Role.OWNER, deleted=True)]
