"""Splits a tool by the values of one argument: into its jobs, or its reads from its writes."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import Field

from toolstudio.analysis.text.words import terms
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.redesign import jobs, memberships, references
from toolstudio.bulk.redesign.schemas import require_plain_arguments
from toolstudio.bulk.redesign.split_parts import SplitPart, part_tool
from toolstudio.design.bindings.pinning import own_arguments
from toolstudio.design.naming import new_id, unused_name
from toolstudio.design.notes import Effect
from toolstudio.design.profiles import Profile
from toolstudio.design.prompts import Prompt
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import unquoted


class SplitTool(BulkEdit):
    action: Literal["split"] = "split"
    tool: str
    argument: str
    # These are all by the argument's value. Values that get the same name stay in one tool.
    names: dict[str, str]
    # What is not given stays as the old tool has it.
    descriptions: dict[str, str] = Field(default_factory=dict)
    arguments: dict[str, list[str]] = Field(default_factory=dict)
    effects: dict[str, Effect | Literal[""]] = Field(default_factory=dict)

    @classmethod
    def suggested(cls, design: Design, tool: Tool, argument: str, by_effect: bool) -> Self:
        values = jobs.values_of(tool, argument)
        effects = {value: jobs.effect_for(tool, value) for value in values}
        taken, names = {each.name for each in design.tools if each.id != tool.id}, {}
        reader = unused_name(jobs.name_for(tool, "read"), taken | {tool.name})
        for value in values:
            if by_effect:
                names[value] = reader if effects[value] is Effect.READS else tool.name
            else:
                names[value] = unused_name(jobs.name_for(tool, value), taken | {*names.values()})
        return cls(
            tool=tool.id,
            argument=argument,
            names=names,
            descriptions={it: jobs.description_for(tool, argument, it) for it in values},
            arguments={value: jobs.arguments_for(tool, argument, value) for value in values},
            effects={value: effect or "" for value, effect in effects.items()},
        )

    def run(self, context: BulkContext) -> BulkResult:
        old, notices = context.tool(self.tool), Notices()
        parts = self._parts(context.design, old)
        tools = [part_tool(old, self.argument, part, notices) for part in parts]
        tools = [replace(it, id=new_id() if at else old.id) for at, it in enumerate(tools)]
        follows = [references.following(old, tool) for tool in tools]
        tools = [
            references.with_waivers_and_links(tool, [(old, follow)])
            for tool, follow in zip(tools, follows, strict=True)
        ]
        _note_what_is_left(old, tools, notices)
        design = references.with_tools_replaced(context.design, {old.id: tools})
        design = references.with_mentions_replaced(
            design, old.name, lambda text: _names_meant(text, old, parts), notices
        )
        design = memberships.with_members_replaced(
            design, [old], tools, lambda it: self._allowed(it, old, tools), notices
        )
        prompts = [self._followed(it, old, parts, notices) for it in design.settings.prompts]
        return BulkResult(
            Message("Split `{name}` into {count} tools", name=old.name, count=len(tools)),
            Design(design.settings.with_prompts(prompts), design.tools),
            notices.messages(),
            references.comments_following({old.id: list(zip(tools, follows, strict=True))}),
        )

    def _parts(self, design: Design, tool: Tool) -> list[SplitPart]:
        require_plain_arguments(tool)
        if {*self.names} != {*(values := jobs.values_of(tool, self.argument))}:
            message = Message("Name a tool for each allowed value of `{name}`, and for no other.")
            raise BadInput(message.with_values({"name": self.argument}))
        groups: dict[str, list[str]] = {}
        for value in values:
            name = references.free_name(design, self.names[value], [tool])
            groups.setdefault(name, []).append(value)
        if len(groups) < 2:
            raise BadInput(Message("All values have the same tool, so there is nothing to split."))
        return [self._part(tool, name, own) for name, own in groups.items()]

    def _part(self, tool: Tool, name: str, values: list[str]) -> SplitPart:
        all_names = list(own_arguments(tool))
        kept = {each for value in values for each in self.arguments.get(value, all_names)}
        texts = (self.descriptions.get(value, "").strip() or tool.description for value in values)
        chosen = [effect for value in values if (effect := self.effects.get(value))]
        effect = max(chosen, key=list(Effect).index, default=None)
        # A value without an effect keeps the old hints, which only a graver effect may replace.
        if len(chosen) < len(values) and effect is not Effect.HARD_TO_UNDO:
            effect = None
        return SplitPart(name, values, " ".join(dict.fromkeys(texts)), kept, effect)

    def _allowed(self, profile: Profile, old: Tool, tools: list[Tool]) -> list[Tool]:
        """A profile that pins the argument had only that value's job."""
        for argument, pin in profile.pinned.items():
            if pin.renamed.get(old.name, argument) == self.argument:
                name = self.names.get(unquoted(pin.value), "").strip()
                return [tool for tool in tools if tool.name == name]
        return tools

    def _followed(
        self, prompt: Prompt, old: Tool, parts: list[SplitPart], notices: Notices
    ) -> Prompt:
        if old.name not in prompt.acceptable:
            return prompt
        heirs = {old.name: [part.name for part in parts]}
        first = tuple(name for each in prompt.first for name in heirs.get(each, [each]))
        if prompt.expect != old.name:
            return Prompt.read(prompt.stored | {"first": list(first)})
        given = prompt.arguments or {}
        value = unquoted(given.get(self.argument))
        if (part := next((each for each in parts if value in each.values), None)) is None:
            part = max(parts, key=lambda each: _likeness(prompt.text, each))
            guessed = Message("The question “{text}” now expects `{tool}`, which is a guess.")
            notices.add(guessed.with_values({"text": prompt.text, "tool": part.name}))
        arguments = part.narrowed(given, self.argument) or None
        first = tuple(name for name in first if name != part.name)
        return replace(prompt, expect=part.name, arguments=arguments, first=first).written(prompt)


def _likeness(text: str, part: SplitPart) -> tuple[int, int]:
    asked = set(terms(text))
    return len(asked & {*terms(part.name)}), len(asked & {*terms(part.description)})


def _names_meant(text: str, old: Tool, parts: list[SplitPart]) -> str:
    """A text means the parts whose value it names. If it names none, it means them all."""
    named = [it.name for it in parts if any(jobs.mentions(text, value) for value in it.values)]
    all_names = [part.name for part in parts]
    return "/".join(named or ([old.name] if old.name in all_names else all_names))


def _note_what_is_left(old: Tool, tools: list[Tool], notices: Notices) -> None:
    if not old.notes.has_target:
        notices.add(Message("This tool has no binding, so each new tool needs a handler."))
    if not old.notes.draft_binding.switch:
        notices.add(
            Message("Check each new tool's arguments: which are required, and their texts.")
        )
    for tool in (tool for tool in tools if tool.description == old.description):
        notices.add(Message("The description is still that of all jobs. Rewrite it."), tool.name)
    kept = {example.name for tool in tools for example in tool.notes.examples}
    for example in (each for each in old.notes.examples if each.name not in kept):
        notices.add(Message("These examples name no job, and are left out."), example.name)
