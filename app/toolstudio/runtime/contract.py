"""Checks one tool's calls and results against its design."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from toolstudio.runtime.listings import has_total_amount, is_beside_the_result
from toolstudio.runtime.notes import (
    Convention,
    ErrorCase,
    ErrorKind,
    ServedNotes,
    result_schema,
)
from toolstudio.runtime.replies import (
    Reply,
    Rows,
    error_reply,
    fill_placeholders,
    format_json,
    format_text,
    text_for_left_out,
    with_values,
)
from toolstudio.schema.json_values import as_list, as_object
from toolstudio.schema.resolver import all_parts, follow_refs
from toolstudio.schema.validation import Schema, UncheckableSchema, Validator


class ArgumentsRefused(Exception):
    def __init__(self, case: ErrorCase) -> None:
        super().__init__(case.wrong)
        self.case = case


class InvalidResult(ValueError):
    """A result does not fit the schema that was designed for it."""


class Contract:
    def __init__(
        self, definition: Schema, notes: ServedNotes, convention: Convention | None, coerces: bool
    ) -> None:
        self.name = str(definition.get("name"))
        self.definition = definition
        # Plain JSON, because a generated project's `authorisation.py` reads it by key.
        self.notes = notes.stored
        self.is_restricted, self.binding = bool(notes.callers), notes.binding
        self.convention, self.coerces = convention, coerces
        self.schema, self.is_text = result_schema(definition, notes)
        self.errors, self.examples = notes.errors, notes.examples

    def for_one_call(self) -> "Contract":
        """Returns a copy with its own work limits, so that no call can use up another's."""
        return Contract(self.definition, ServedNotes(self.notes), self.convention, self.coerces)

    @cached_property
    def input(self) -> Validator:
        return Validator(as_object(self.definition.get("inputSchema")))

    @cached_property
    def output(self) -> Validator:
        return Validator(self.schema or {})

    def accept(self, arguments: Any) -> Any:
        """Returns the arguments as a handler gets them, or raises `ArgumentsRefused`."""
        try:
            arguments = self.input.coerce(arguments) if self.coerces else arguments
            problems = [str(problem) for problem in self.input.problems(arguments)]
            if not problems:
                # An API has its own defaults, and ours in a PATCH would overwrite stored data.
                return arguments if self.binding else self.input.fill_defaults(arguments)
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
            left_out = dict.fromkeys(self._argument_names, text_for_left_out(case))
            case = with_values(case, {**left_out, **values})
        return error_reply(case, self.convention)

    @cached_property
    def _argument_names(self) -> set[str]:
        root = self.input.schema
        parts = list(all_parts(root, root))
        unions = (as_list(part.get(key)) for part in parts for key in ("anyOf", "oneOf"))
        variants = [variant for union in unions for variant in union]
        return {
            name
            for part in all_parts(root, {"allOf": parts + variants})
            for name in as_object(part.get("properties"))
        }

    def not_permitted(self, arguments: Schema) -> Reply:
        listed = (case for case in self.errors.values() if case.kind is ErrorKind.NOT_PERMITTED)
        usual = ErrorCase(
            "not_permitted",
            f"This caller may not use {self.name}. The arguments were valid, and nothing was done.",
            next_step="Tell the user.",
            retryable=False,
        )
        return self.fail(next(listed, usual), arguments)

    @cached_property
    def fields(self) -> dict[str, Schema]:
        """Returns the schema of each field of the result, with `$ref` and "or null" unwrapped."""
        declared = as_object(self._unwrap(self.schema or {}).get("properties"))
        return {name: self._unwrap(as_object(field)) for name, field in declared.items()}

    def _unwrap(self, schema: Schema) -> Schema:
        options = schema.get("anyOf") if isinstance(schema.get("anyOf"), list) else None
        first = as_object(next(iter(options or ()), None))
        return follow_refs(self.output.schema, first | schema)

    @cached_property
    def list_field(self) -> str | None:
        """Returns the result's main list: the convention's, or else the only one."""
        lists = [name for name, field in self.fields.items() if "array" in str(field.get("type"))]
        results = (self.convention or Convention()).results
        if results in self.fields:
            return results if results in lists else None
        return lists[0] if len(lists) == 1 and not is_beside_the_result(lists[0]) else None

    @cached_property
    def rows_field(self) -> str | None:
        """Returns the main list, unless it is part of a record whose total does not count it."""
        return None if has_total_amount(self.name, self.fields) else self.list_field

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
