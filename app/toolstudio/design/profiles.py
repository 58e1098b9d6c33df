"""A profile: some of a toolset's tools under a name, with values of its own pinned."""

from collections.abc import Container
from dataclasses import dataclass

from toolstudio.design.naming import slug
from toolstudio.runtime.binding import Pin
from toolstudio.schema.json_values import Json, as_object
from toolstudio.schema.model import JsonModel, Member, as_texts, as_texts_by_key


class ProfilePin(JsonModel):
    """The value of one argument, in every tool of the profile that takes it."""

    # These two are read as a binding's are.
    value = Member[Json](Pin.value.key, Pin.value.read)
    variable = Member(Pin.variable.key, Pin.variable.read)
    # The argument's name in each tool that has renamed it since, by the tool's name.
    renamed = Member("renamed", as_texts_by_key)

    def with_renamed(self, renamed: dict[str, str]) -> "ProfilePin":
        """Without any, the key is left out, so that most design files never show it."""
        pin = self.replace(renamed=renamed)
        if not renamed:
            del pin.stored[ProfilePin.renamed.key]
        return pin


def _read_pins(stored: Json) -> dict[str, ProfilePin]:
    return {name: ProfilePin(as_object(pin)) for name, pin in as_object(stored).items()}


@dataclass(frozen=True)
class Profile(JsonModel):
    name: str = ""

    # A deleted tool's name stays here and is passed over, so that restoring it brings it back.
    tools = Member("tools", as_texts)
    # By the argument's name.
    pinned = Member("pinned", _read_pins)

    @property
    def slug(self) -> str:
        """What stands for it in an address."""
        return slug(self.name, "profile")

    def with_pins(self, pins: dict[str, ProfilePin]) -> "Profile":
        return self.replace(pinned={argument: pin.stored for argument, pin in pins.items()})

    def without_tools(self, names: Container[str]) -> "Profile":
        kept = [name for name in self.tools if name not in names]
        return self if kept == self.tools else self.replace(tools=kept)


def read_profiles(stored: Json) -> list[Profile]:
    return [Profile(as_object(profile), name) for name, profile in as_object(stored).items()]
