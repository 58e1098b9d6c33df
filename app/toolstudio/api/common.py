"""What the API's routes share."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Header, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from pydantic import BaseModel, TypeAdapter, ValidationError

from toolstudio.api import models
from toolstudio.design import limits
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import decode, parse
from toolstudio.schema.json_values import compact

Shape = TypeVar("Shape")
TAKES_JSON = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}}


def new_router() -> APIRouter:
    return APIRouter(
        prefix="/api/toolsets",
        # This only declares the scheme. The middleware has checked the token by now.
        dependencies=[Depends(HTTPBearer(auto_error=False))],
        responses={"4XX": {"model": models.ErrorReply}},
    )


def about(summary: Message, description: Message) -> dict[str, Any]:
    """The OpenAPI document is in English. The reference page translates these texts."""
    return {"summary": summary.text, "description": description.text}


async def _body(request: Request) -> bytes:
    """The raw body. The studio's own parser refuses JSON that could not be stored unchanged."""
    return await request.body()


Body = Annotated[bytes, Depends(_body)]


def read_as(shape: type[Shape], body: bytes) -> Shape:
    limits.check_json(members := parse(decode(body)))
    try:
        return TypeAdapter(shape).validate_python(members)
    except ValidationError as error:
        faults = [each | {"loc": ("body", *each["loc"])} for each in error.errors()]
        raise RequestValidationError(faults) from error


async def _tags(if_match: Annotated[str, Header()] = "") -> Sequence[str]:
    if not if_match:
        raise HTTPException(428)
    # A proxy that compresses replies marks their tags as weak.
    return [tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")]


SeenTags = Annotated[Sequence[str], Depends(_tags)]


def as_json(document: object, status: int = 200, **headers: str) -> Response:
    text = (
        document.model_dump_json(by_alias=True)
        if isinstance(document, BaseModel)
        else compact(document)
    )
    return Response(text, status, media_type="application/json", headers=headers)
