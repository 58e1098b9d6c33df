"""A toolset's members, and what a release of it needs. Its owners decide both."""

from dataclasses import dataclass

from toolstudio.db import members, toolsets, users
from toolstudio.db.enums import Role
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access, most_approvals
from toolstudio.services.auth.records import User


@dataclass(frozen=True)
class TeamMember:
    user: User
    role: Role


@dataclass(frozen=True)
class Team:
    members: list[TeamMember]
    non_members: list[User]


def team(access: Access) -> Team:
    with access.database.reading() as session:
        rows, everyone = members.of_toolset(session, access.id), users.everyone(session)
    member_ids = {row.user_id for row in rows}
    return Team(
        [TeamMember(User.of(row.user), row.role) for row in rows],
        [User.of(user) for user in everyone if user.id not in member_ids],
    )


def audience(access: Access) -> list[User]:
    """Everyone who can see the toolset."""
    with access.database.reading() as session:
        return [
            *map(
                User.of,
                members.audience(session, access.toolset.id, access.toolset.is_open_to_team),
            )
        ]


def set_role(access: Access, user_id: str, role: Role | None) -> None:
    """Without a role, the person is no longer a member. Anyone may leave."""
    is_leaving = not role and user_id == access.user.id
    with access.writing(Role.REVIEWER if is_leaving else Role.OWNER) as session:
        members.put(session, access.id, users.get(session, user_id).id, role)
        if all(member.role != Role.OWNER for member in members.of_toolset(session, access.id)):
            raise BadInput(Message("A toolset needs an owner. Make someone else one first."))


def open_to_team(access: Access, is_open: bool) -> None:
    with access.writing(Role.OWNER) as session:
        toolsets.change(session, access.id, is_open_to_team=is_open)


def set_policy(access: Access, approvals: int | None, min_score: float) -> None:
    with access.writing(Role.OWNER) as session:
        row = toolsets.get(session, access.id)
        most = most_approvals(members.audience(session, row.id, row.is_open_to_team))
        # A number that was set before people left may stay, for when others join.
        if approvals and approvals > most and approvals != row.approvals_needed:
            message = Message(
                "This toolset can get at most {most} approvals, as nobody approves their own "
                "proposal. Add members first."
            )
            raise BadInput(message.with_values({"most": most}))
        toolsets.change(session, access.id, approvals_needed=approvals, min_score=min_score)
