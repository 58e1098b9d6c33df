"""What the API answers with."""

from dataclasses import asdict
from datetime import datetime

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from toolstudio.analysis.rubric.report_json import FindingJson
from toolstudio.db.enums import Role
from toolstudio.services.review.records import Release


class ApiModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, from_attributes=True)


class ErrorReply(ApiModel):
    error: str
    details: list[str]


class CreatedReply(ApiModel):
    id: str
    notices: list[str]


class ToolsetReply(ApiModel):
    id: str
    name: str
    role: Role
    tool_count: int
    updated_at: datetime


class RescoredReply(ApiModel):
    score: float
    tool_score: float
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
