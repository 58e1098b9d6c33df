"""Who is calling, which every handler is given."""

from dataclasses import dataclass

from toolstudio.db.database import Database
from toolstudio.db.enums import Role
from toolstudio.i18n.message import Message
from toolstudio.i18n.translator import Translator
from toolstudio.services.auth.access import Access, grant
from toolstudio.services.auth.records import User


@dataclass(frozen=True)
class Caller:
    database: Database
    user: User
    translator: Translator
    # The studio's address, for links that the agent passes on.
    origin: str

    def translate(self, message: Message) -> str:
        return self.translator.translate(message)

    def open(self, toolset_id: str) -> Access:
        return grant(self.database, self.user, toolset_id, Role.REVIEWER)

    def edits_directly(self, role: Role) -> bool:
        return self.user.limits.lets_agents_edit and role != Role.REVIEWER
