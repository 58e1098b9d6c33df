"""Limits the work of checking values against a schema.

A few lines of schema can describe billions of checks. So work is counted in steps, and the
allowance grows in proportion to the schema and the values. Steps are counted rather than timed,
so that the same input gets the same answer on any machine.
"""

# One step is about what it takes to apply one small schema to one value.
_STEPS_PER_CHARACTER = 20
_LEAST_CHARACTERS = 25
# No more than this is saved up, beyond one step for each character of the value at hand.
_MOST_STEPS = 500_000


class UncheckableSchema(Exception):
    """The schema cannot be applied, as when its references loop or multiply without end."""


class WorkLimit:
    def __init__(self) -> None:
        self._steps_left = 0.0

    def allow_for(self, characters: int) -> None:
        """Adds the allowance for a schema or a value of this length."""
        earned = _STEPS_PER_CHARACTER * max(characters, _LEAST_CHARACTERS)
        self._steps_left = min(self._steps_left + earned, _MOST_STEPS + characters)

    def spend(self, steps: float) -> None:
        if steps > self._steps_left:
            self._steps_left = 0
            raise UncheckableSchema
        self._steps_left -= steps
