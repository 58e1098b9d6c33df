"""Checks one tool's calls and results against its design."""

import json
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Self

from toolstudio.runtime.notes import Convention, ErrorCase, ErrorKind
from toolstudio.runtime.replies import (
    Reply,
    Rows,
    error_reply,
    fill_placeholders,
    format_json,
    text_for_left_out,
    with_values,
)
from toolstudio.runtime.tables import format_text
from toolstudio.schema.coercion import coerce
from toolstudio.schema.json_values import as_object
from toolstudio.schema.validation import Schema, UncheckableSchema, Validator


class ArgumentsRefused(Exception):
    def __init__(self, case: ErrorCase) -> None:
        super().__init__(case.wrong)
        self.case = case


class InvalidResult(ValueError):
    """A result does not fit the schema that was designed for it."""


@dataclass(eq=False)
class ServedTool:
    definition: Schema
    # Plain JSON, because a generated project's `authorisation.py` reads it by key.
    notes: Schema
    convention: Convention | None
    coerces: bool
    errors: dict[str, ErrorCase]
    is_restricted: bool
    binding: Schema
    argument_names: list[str]
    # The schema of a result, and whether results are sent as text only.
    schema: Schema | None
    is_text: bool
    # The schema of each field of the result, with `$ref` and "or null" unwrapped.
    fields: dict[str, Schema]
    # The result's main list.
    list_field: str | None
    # The same field, unless it is part of a record whose total does not count it.
    rows_field: str | None
    # The constants that a handler gets beside the model's arguments.
    pinned: Schema = field(default_factory=dict)
    # The replies that an export prepared for `--examples`.
    prepared: Schema = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.definition.get("name"))

    def for_one_call(self) -> Self:
        """Returns a copy with its own work limits, so that no call can use up another's."""
        fresh = copy(self)
        fresh.input, fresh.output = Validator(self.input.schema), Validator(self.output.schema)
        return fresh

    @cached_property
    def input(self) -> Validator:
        return Validator(as_object(self.definition.get("inputSchema")))

    @cached_property
    def output(self) -> Validator:
        return Validator(self.schema or {})

    def accept(self, arguments: Any, as_given: bool = False) -> Any:
        """Returns the arguments as a handler gets them, or raises `ArgumentsRefused`."""
        try:
            arguments = coerce(self.input, arguments) if self.coerces else arguments
            problems = [str(problem) for problem in self.input.problems(arguments)]
            if not problems:
                # An API has its own defaults, and ours in a PATCH would overwrite stored data.
                is_kept = as_given or self.binding
                return arguments if is_kept else self.input.fill_defaults(arguments)
        except UncheckableSchema as error:
            problems = [str(error) or "They are too complex to check."]
        lines = [f"The arguments for {self.name} were refused.", *(f"- {p}" for p in problems)]
        advice = "Nothing was done. Correct them and call again."
        raise ArgumentsRefused(ErrorCase("invalid_arguments", "\n".join(lines), next_step=advice))

    def succeed(self, result: Any) -> Reply:
        """Returns the reply for a result. Raises `InvalidResult` if it does not fit the schema."""
        text = format_json(self.wrap_rows(result) if isinstance(result, Rows) else result)
        value = json.loads(text)
        try:
            if problems := self.output.problems(value):
                raise InvalidResult(" ".join(map(str, problems)))
        except UncheckableSchema as error:
            raise InvalidResult(str(error) or "It is too complex to check.") from error
        if self.schema is None:
            return Reply(value if isinstance(value, str) else text)
        return Reply(format_text(value)) if self.is_text else Reply(text, is_structured=True)

    def fail(self, case: ErrorCase, values: Mapping[str, object] | None = None) -> Reply:
        """Returns the reply for an error. With `values`, its `{names}` are filled in."""
        if values is not None:
            left_out = dict.fromkeys(self.argument_names, text_for_left_out(case))
            case = with_values(case, {**left_out, **values})
        return error_reply(case, self.convention)

    def not_permitted(self, arguments: Schema) -> Reply:
        listed = (case for case in self.errors.values() if case.kind is ErrorKind.NOT_PERMITTED)
        usual = ErrorCase(
            "not_permitted",
            f"This caller may not use {self.name}. The arguments were valid, and nothing was done.",
            next_step="Tell the user.",
            retryable=False,
        )
        return self.fail(next(listed, usual), arguments)

    def wrap_rows(self, answer: Rows) -> Any:
        """Cuts the rows to their cap, and adds the convention's fields that the schema declares."""
        names = self.convention or Convention()
        is_bare = (self.schema or {}).get("type") == "array"
        listing = (self.schema or {}) if is_bare else self.fields.get(self.list_field or "", {})
        caps = [cap for cap in (listing.get("maxItems"), answer.limit) if isinstance(cap, int)]
        rows = list(answer.rows[: min(caps, default=None)])
        if is_bare:
            return rows
        total = max(answer.total or 0, len(answer.rows))
        guidance = names.when_cut if len(rows) < total else "" if rows else names.when_empty
        moment = datetime.now(UTC).isoformat(timespec="seconds")
        is_a_day = self.fields.get(names.as_of, {}).get("format") == "date"
        usual = {
            names.total: total,
            names.has_more: len(rows) < total,
            names.guidance: fill_placeholders(guidance, {"shown": len(rows), "total": total}),
            names.source: answer.source,
            names.as_of: answer.as_of or (moment[:10] if is_a_day else moment),
        }
        kept = {
            name: value for name, value in usual.items() if name in self.fields or not self.schema
        }
        return {self.list_field or names.results: rows} | kept | dict(answer.extra)
