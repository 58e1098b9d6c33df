"""What the API takes and answers with."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from toolstudio.analysis.rubric.report_json import FindingJson
from toolstudio.db.enums import Role
from toolstudio.design.merge.conflicts import Decisions, FieldConflict, Side
from toolstudio.design.toolset import select_by_name
from toolstudio.formats.conversion import Imported
from toolstudio.i18n.message import Translate
from toolstudio.schema.json_values import ABSENT
from toolstudio.services.review.records import Release
from toolstudio.services.review.submissions import EditOutcome
from toolstudio.services.toolsets.importing import ImportRequest, UnsettledConflicts


class ApiModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, from_attributes=True)


class ErrorReply(ApiModel):
    error: str
    details: list[str]


class CreatedReply(ApiModel):
    id: str
    notices: list[str]


class MergeQuery(ApiModel):
    # The ids of the conflicts in which the file wins, and of those in which the studio does.
    take: list[str] = []
    keep: list[str] = []
    # Who wins any other conflict.
    prefer: Side | None = None
    # The names of tools to bring in although they were left out or deleted before.
    add: list[str] = []
    # Guessed renames that are in truth a removal and an addition, each as `old → new`.
    overrule: list[str] = []
    # Whether to delete the tools that the source no longer lists.
    delete: bool = False
    dry_run: bool = False

    def request_for(self, imported: Imported) -> ImportRequest:
        added = {tool.id for tool in select_by_name(imported.design, self.add).tools if self.add}
        wanted = {at: True for at, tool in enumerate(imported.design.tools) if tool.id in added}
        winners = dict.fromkeys(self.take, Side.FILE) | dict.fromkeys(self.keep, Side.STUDIO)
        decisions = Decisions(winners, self.prefer, frozenset(self.overrule))
        return ImportRequest(imported, wanted, self.delete, decisions)


class MergedReply(ApiModel):
    added: list[str]
    changed: list[str]
    deleted: list[str]
    missing: list[str]
    left_out: list[str]
    changed_settings: bool
    notices: list[str]


class ConflictJson(ApiModel):
    """A side that has no such field has no value here."""

    id: str
    tool: str
    pointer: str
    base: Any = None
    studio: Any = None
    file: Any = None

    @classmethod
    def of(cls, conflict: FieldConflict) -> "ConflictJson":
        sides = zip(("base", "studio", "file"), conflict.versions, strict=True)
        values = {side: value for side, value in sides if value is not ABSENT}
        return cls(id=conflict.id, tool=conflict.tool, pointer=conflict.pointer, **values)


class ConflictsReply(ErrorReply):
    conflicts: list[ConflictJson]

    @classmethod
    def of(cls, refusal: UnsettledConflicts, translate: Translate) -> "ConflictsReply":
        conflicts = list(map(ConflictJson.of, refusal.conflicts))
        return cls(error=translate(refusal.message), details=[], conflicts=conflicts)


class EditQuery(ApiModel):
    dry_run: bool = False
    # Whether to leave it for a person to accept. A token that may only suggest always does.
    suggest: bool = False
    # What to tell that person.
    reason: str = ""


class EditedReply(ApiModel):
    revision: int
    suggestion: str
    tools: list[str]
    cautions: list[str]
    breaking: bool
    breaks: list[str]
    score: dict[str, float]
    tokens: dict[str, dict[str, int]]
    tool_scores: dict[str, float]
    questions_won: list[str]
    questions_lost: list[str]
    findings: list[FindingJson]

    @classmethod
    def of(cls, outcome: EditOutcome) -> "EditedReply":
        return cls.model_validate(asdict(outcome) | {"breaking": bool(outcome.breaks)})


class ToolsetReply(ApiModel):
    id: str
    name: str
    role: Role
    tool_count: int
    updated_at: datetime


class RescoredReply(ApiModel):
    score: float
    tool_score: float | None
    tokens: dict[str, int]
    findings: list[FindingJson]
    etag: str


class ReleaseReply(ApiModel):
    version: str
    revision: int
    author: str
    created_at: datetime
    score: float
    notes: str

    @classmethod
    def of(cls, release: Release) -> "ReleaseReply":
        return cls.model_validate(asdict(release) | {"author": release.author.name})
