"""Checks a value against a JSON Schema, within a limit on work. A `$ref` is never fetched.

Every generated server gets a copy of this module.
"""

import json
from collections.abc import Iterator
from copy import deepcopy
from functools import cache, cached_property, partial
from itertools import islice
from typing import Any

import attrs
from jsonschema import ValidationError, validators
from referencing import Registry

from toolstudio.schema.keywords import (
    CHARACTERS_PER_STEP,
    MEMBERS_PER_STEP,
    REPLACED_KEYWORDS,
    CheckState,
    Errors,
    current_check,
)
from toolstudio.schema.problems import Problem, explain
from toolstudio.schema.resolver import all_parts
from toolstudio.schema.unevaluated import check_unevaluated
from toolstudio.schema.work_limit import UncheckableSchema as UncheckableSchema

Schema = dict[str, Any]

MOST_PROBLEMS = 10
_DIALECTS = {
    "draft-04": validators.Draft4Validator,
    "draft-06": validators.Draft6Validator,
    "draft-07": validators.Draft7Validator,
    "2019-09": validators.Draft201909Validator,
}


class Validator:
    """All the checks of one validator share a work limit, so a server makes one for each call."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._state = CheckState()
        self._allow_for(schema)

    @cached_property
    def _validator(self) -> Any:
        """Builds the validator on first use, where a bad schema raises `UncheckableSchema`."""
        named = (d for name, d in _DIALECTS.items() if name in str(self.schema.get("$schema")))
        dialect = next(named, validators.Draft202012Validator)
        return _validator_class(dialect)(self.schema, registry=Registry())

    def problems(self, value: Any) -> list[Problem]:
        errors = self.errors(value, MOST_PROBLEMS)
        try:
            return list(dict.fromkeys(problem for error in errors for problem in explain(error)))
        except (AttributeError, TypeError) as error:
            raise UncheckableSchema from error

    def errors(self, value: Any, most: int) -> list[ValidationError]:
        self._allow_for(value)
        return self._errors(value, self.schema, most)

    def accepts(self, value: Any, part: Schema) -> bool:
        """Whether `value` passes one `part` of the schema, whose `$ref`s lead into the whole."""
        self._allow_for(value)
        return self._fits(value, part)

    def _allow_for(self, value: Any) -> None:
        self._state.limit.allow_for(len(json.dumps(value, ensure_ascii=False)))

    def _fits(self, value: Any, part: Schema) -> bool:
        return not self._errors(value, part, 1)

    def _errors(self, value: Any, part: Schema, most: int) -> list[ValidationError]:
        token = current_check.set(self._state)
        try:
            return list(islice(self._validator.evolve(schema=part).iter_errors(value), most))
        except UncheckableSchema:
            raise
        except Exception as error:
            # jsonschema trusts its schema, and raises whatever an odd one happens to cause.
            raise UncheckableSchema from error
        finally:
            current_check.reset(token)

    def fill_defaults(self, value: Any) -> Any:
        """Returns a valid value with its defaults filled in, and `3.0` as `3` for an integer."""
        self._allow_for(value)
        completed = self._complete(value, self.schema)
        # Under `oneOf`, a default can make a second variant fit.
        return completed if self.accepts(completed, self.schema) else value

    def _complete(self, value: Any, schema: Any) -> Any:
        parts = list(self._parts_for(value, schema, set()))
        if isinstance(value, float) and value.is_integer():
            return int(value) if any("integer" in part.get("type", ()) for part in parts) else value
        for part in parts:
            if isinstance(value, dict):
                value = self._complete_fields(value, part.get("properties", {}))
            elif isinstance(value, list) and "prefixItems" not in part:
                value = [self._complete(item, part.get("items")) for item in value]
        return value

    def _complete_fields(self, value: Schema, fields: Schema) -> Schema:
        self._state.limit.spend((len(value) + len(fields)) / MEMBERS_PER_STEP)
        completed = {key: self._complete(member, fields.get(key)) for key, member in value.items()}
        for name, field in fields.items():
            has_default = name not in value and isinstance(field, dict) and "default" in field
            # Real schemas often give `null` as the default of a field that cannot be null.
            if has_default and self._fits(field["default"], field):
                self._state.limit.spend(len(repr(field["default"])) / 10)
                completed[name] = deepcopy(field["default"])
        return completed

    def _parts_for(self, value: Any, schema: Any, seen: set[int]) -> Iterator[Schema]:
        """Yields every schema that `value` meets here. Of a union, that is the first that fits."""
        if not isinstance(schema, dict):
            return
        has_parts = "$ref" in schema or "allOf" in schema
        for part in all_parts(self.schema, schema) if has_parts else [schema]:
            self._state.limit.spend(0.5)
            if id(part) in seen:
                continue
            seen.add(id(part))
            yield part
            variants = [v for key in ("anyOf", "oneOf") for v in part.get(key, ())]
            fitting = (v for v in variants if isinstance(v, dict) and self._fits(value, v))
            yield from self._parts_for(value, next(fitting, None), seen)


@cache
def _validator_class(dialect: Any) -> Any:
    replaced = REPLACED_KEYWORDS | {
        "unevaluatedProperties": partial(check_unevaluated, dict),
        "unevaluatedItems": partial(check_unevaluated, list),
    }
    keywords = {key: check for key, check in replaced.items() if key in dialect.VALIDATORS}
    extended: Any = validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]
    # The stock `evolve` drops these keywords on entering any schema that has a `$schema`.
    extended.evolve = attrs.evolve
    # Every schema is applied through one of these two.
    descend, iter_errors = extended.descend, extended.iter_errors
    extended.descend = lambda self, instance, schema, **place: _count_work(
        descend(self, instance, schema, **place), instance, schema
    )
    extended.iter_errors = lambda self, instance: _count_work(
        iter_errors(self, instance), instance, self.schema
    )
    return extended


def _count_work(errors: Errors, value: Any, schema: Any) -> Errors:
    limit = current_check.get().limit
    limit.spend(1 + _count_members(value, schema) / MEMBERS_PER_STEP)
    for error in errors:
        # The library's messages quote the whole value.
        limit.spend(0.5 + len(error.message) / CHARACTERS_PER_STEP)
        yield error


def _count_members(value: Any, schema: Any) -> int:
    """Returns how many members the keywords of one schema may loop over."""
    if not isinstance(schema, dict):
        return 0
    if not isinstance(value, dict):
        return len(schema)
    looped = ("properties", "required", "dependentRequired", "dependentSchemas", "dependencies")
    rules = [value, *map(schema.get, looped)]
    return len(schema) + sum(len(rule) for rule in rules if isinstance(rule, dict | list))
