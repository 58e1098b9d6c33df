"""Accepts numbers and booleans that a model has sent as text."""

import json
import re
from collections.abc import Iterable
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

from jsonschema import ValidationError

from toolstudio.schema.keywords import Errors
from toolstudio.schema.validation import Validator

_MOST_COERCED = 1_000
_SCALAR = re.compile(r"true|false|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,17})?")


def coerce(validator: Validator, value: Any) -> Any:
    """Converts `"3"` to `3` and `"true"` to `true`, but only where the schema refuses text."""
    coerced = deepcopy(value)
    for error in _mistyped_texts(validator.errors(value, _MOST_COERCED)):
        text = str(error.instance).strip()
        if error.absolute_path and _SCALAR.fullmatch(text):
            scalar, (*steps, key) = json.loads(text), error.absolute_path
            if validator.accepts(scalar, {"type": error.validator_value}):
                reduce(getitem, steps, coerced)[key] = scalar
    return coerced


def _mistyped_texts(errors: Iterable[ValidationError]) -> Errors:
    for error in errors:
        if error.validator == "type" and isinstance(error.instance, str):
            yield error
        yield from _mistyped_texts(error.context)
