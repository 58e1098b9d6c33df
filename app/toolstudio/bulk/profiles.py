"""Bulk edits that save and delete profiles, and that pin an argument in the toolset itself."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.text.words import nfc
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.design.bindings.pinning import pin_text, read_pin, with_pin
from toolstudio.design.profile_design import for_profile, profile_named
from toolstudio.design.profiles import Profile, ProfilePin
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design, select_by_name
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json

_VISIBLE = Message(
    "A constant is stored in the design, where all its readers see it. For a secret, write `$NAME`."
)


class SaveProfile(BulkEdit):
    action: Literal["save-profile"] = "save-profile"
    name: str
    # The name of the profile that this one replaces. Without it, the profile is a new one.
    replaces: str = ""
    tools: tuple[str, ...]
    # Each argument's value, as `read_pin` takes it. An empty text pins nothing.
    pinned: dict[str, Json] = Field(default_factory=dict)

    def run(self, context: BulkContext) -> BulkResult:
        design, profiles = context.design, context.design.settings.profiles
        old = profile_named(design.settings, self.replaces) if self.replaces else Profile()
        if not self.tools:
            raise BadInput(Message("Select at least one tool first."))
        tools = select_by_name(design, self.tools).tools
        new = Profile(old.stored, self._checked_name([it for it in profiles if it != old]))
        new = new.replace(tools=[tool.name for tool in tools]).with_pins(self._pins(old, tools))
        listed = [new if it == old else it for it in profiles] + [new] * (not self.replaces)
        saved = Design(design.settings.with_profiles(listed), design.tools)
        # Making its design also refuses a pin that could not be sent.
        cautions = [_figures(replace(context, design=for_profile(saved, new.name)).report)]
        cautions += [_VISIBLE] * any(not pin.variable for pin in new.pinned.values())
        if self.replaces and new.slug != old.slug:
            cautions.append(Message("Its mock gets a new address, and commands need its new name."))
        return BulkResult(Message("Save the profile `{name}`", name=new.name), saved, cautions)

    def _checked_name(self, others: list[Profile]) -> str:
        if not (name := nfc(self.name.strip())):
            raise BadInput(Message("A name cannot be empty."))
        for other in (each for each in others if each.slug == Profile(name=name).slug):
            message = Message("The profile `{name}` has that name, or one too like it.")
            raise BadInput(message.with_values({"name": other.name}))
        return name

    def _pins(self, old: Profile, tools: list[Tool]) -> dict[str, ProfilePin]:
        names, earlier, pins = {tool.name for tool in tools}, old.pinned, {}
        for argument, given in self.pinned.items():
            if (value := given.strip() if isinstance(given, str) else given) == "":
                continue
            was = earlier.get(argument, ProfilePin())
            pin = was if value == pin_text(was) else read_pin(value, tools, argument)
            pins[argument] = pin.with_renamed({k: v for k, v in was.renamed.items() if k in names})
        return pins


def _figures(report: Report) -> Message:
    """The preview's own figures are the whole toolset's, which a profile does not change."""
    return Message(
        "The profile scores {score:.1f}, and costs {tokens:,} OpenAI tokens a turn.",
        score=report.score,
        tokens=report.tokens["openai"],
    )


class DeleteProfile(BulkEdit):
    action: Literal["delete-profile"] = "delete-profile"
    name: str

    def run(self, context: BulkContext) -> BulkResult:
        settings = context.design.settings
        gone = profile_named(settings, self.name)
        kept = settings.with_profiles([each for each in settings.profiles if each != gone])
        return BulkResult(
            Message("Delete the profile `{name}`", name=gone.name),
            Design(kept, context.design.tools),
            [Message("Its tools stay. Its mock stops answering.")],
        )


class PinEverywhere(BulkEdit):
    action: Literal["pin"] = "pin"
    argument: str
    # As `read_pin` takes it.
    value: Json

    def run(self, context: BulkContext) -> BulkResult:
        design = context.design
        given = (self.value.strip() or None) if isinstance(self.value, str) else self.value
        pin = read_pin(given, design.tools, self.argument)
        pinned = with_pin(design, self.argument, pin)
        for profile in (each for each in design.settings.profiles if self.argument in each.pinned):
            message = Message(
                "The profile `{profile}` pins `{name}` itself. Remove that pin first."
            )
            raise BadInput(message.with_values({"profile": profile.name, "name": self.argument}))
        cautions = [
            Message("The model can no longer choose another `{name}`.", name=self.argument),
            Message("The proxy or a generated server sends the value. Nothing else does."),
            *[_VISIBLE] * (not pin.variable),
        ]
        if lost := len(design.settings.prompts) - len(pinned.settings.prompts):
            dropped = Message("Questions that need another value are deleted: {count}.", count=lost)
            cautions.append(dropped)
        return BulkResult(Message("Pin `{name}`", name=self.argument), pinned, cautions)
