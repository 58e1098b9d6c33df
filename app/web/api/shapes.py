"""What the API answers with."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from app.services.reports import FindingJson
from app.store.tables.drafts import Role
from app.store.tables.reviews import ReleaseRow


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, from_attributes=True)


class Refusal(Shape):
    error: str
    details: list[str]


class Created(Shape):
    id: str
    notices: list[str]


class Toolset(Shape):
    id: str
    name: str
    role: Role
    tool_count: int
    updated_at: datetime


class Rescored(Shape):
    score: float
    tool_score: float
    tokens: dict[str, int]
    findings: list[FindingJson]
    etag: str


class Release(Shape):
    version: str
    revision: int
    author: str
    created_at: datetime
    score: float
    notes: str

    @classmethod
    def of(cls, row: ReleaseRow) -> "Release":
        return cls.model_validate(row.model_dump() | {"author": row.author.name})
