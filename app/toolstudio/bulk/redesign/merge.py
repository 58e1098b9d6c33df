"""Merges tools into one, with an argument whose value says which of them a call means."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Self

from toolstudio.analysis.text.words import words
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.redesign import memberships, merged_parts, references
from toolstudio.bulk.redesign.merged_parts import MergeSource
from toolstudio.bulk.redesign.schemas import require_plain_arguments
from toolstudio.design.bindings.pinning import own_arguments
from toolstudio.design.naming import unused_name
from toolstudio.design.profiles import Profile
from toolstudio.design.prompts import Prompt
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices


class MergeTools(BulkEdit):
    action: Literal["merge"] = "merge"
    # Their ids. The first lives on as the merged tool.
    tools: tuple[str, ...]
    name: str
    description: str = ""
    argument: str
    # The argument's value for each tool, by its id.
    values: dict[str, str]

    @classmethod
    def suggested(cls, design: Design, tools: Sequence[Tool]) -> Self:
        """The words that all names share are the name, and the others are the values."""
        names = [words(tool.name) for tool in tools]
        shared = [word for word in names[0] if all(word in each for each in names)]
        values: list[str] = []
        for each in names:
            own = "_".join(word for word in each if word not in shared)
            values.append(unused_name(own or "default", values))
        ids = tuple(tool.id for tool in tools)
        # One word names no job, and one tool's name would be wrong for the others.
        either = ["_or_".join(values[:3])]
        parts = shared + either if names[0][:1] == shared else either + shared
        wish = "_".join(shared if len(shared) > 1 else parts)
        name = unused_name(wish, {tool.name for tool in design.tools if tool.id not in ids})
        listed = f"{' '.join(words(wish)).capitalize()}: {', '.join(values)}."
        is_alike = len({tool.description for tool in tools}) == 1
        is_a_year = all(len(value) == 4 and value.isdecimal() for value in values)
        taken = {argument for tool in tools for argument in own_arguments(tool)}
        return cls(
            tools=ids,
            name=name,
            description=tools[0].description if is_alike else listed,
            argument=unused_name("year" if is_a_year else "kind", taken),
            values=dict(zip(ids, values, strict=True)),
        )

    def run(self, context: BulkContext) -> BulkResult:
        variants, argument, notices = self._variants(context), self.argument.strip(), Notices()
        old = [variant.tool for variant in variants]
        name = references.free_name(context.design, self.name, old)
        description = self.description.strip() or old[0].description
        merged, follows = merged_parts.merged_tool(
            variants, (name, description, argument), context.translate_for_tools, notices
        )
        design = references.with_tools_replaced(
            context.design, {tool.id: [merged] * (tool is old[0]) for tool in old}
        )
        for tool in (tool for tool in old if tool.name not in ("", name)):
            design = references.with_mentions_replaced(design, tool.name, lambda _: name, notices)
        design = memberships.with_members_replaced(
            design, old, [merged], lambda it: [merged] * _has_all_alike(it, old), notices
        )
        calls = {tool.name: {argument: value} for tool, value in variants}
        prompts = [_followed(prompt, name, calls) for prompt in design.settings.prompts]
        heirs = {tool.id: [(merged, follow)] for tool, follow in zip(old, follows, strict=True)}
        return BulkResult(
            Message("Merge {count} tools into `{name}`", count=len(old), name=name),
            Design(design.settings.with_prompts(prompts), design.tools),
            notices.messages(),
            references.comments_following(heirs),
        )

    def _variants(self, context: BulkContext) -> list[MergeSource]:
        variants = [
            MergeSource(context.tool(tool_id), self.values.get(tool_id, "").strip())
            for tool_id in dict.fromkeys(self.tools)
        ]
        if len(variants) < 2:
            raise BadInput(Message("Select at least two tools to merge."))
        if len({value for _, value in variants} - {""}) < len(variants):
            raise BadInput(Message("Give each tool a value of its own."))
        if not (argument := self.argument.strip()):
            raise BadInput(Message("`{field}` needs a value.", field="argument"))
        for tool, _ in variants:
            require_plain_arguments(tool)
            if argument in own_arguments(tool):
                message = Message("`{tool}` has an argument `{name}` already. Choose another name.")
                raise BadInput(message.with_values({"tool": tool.name, "name": argument}))
        return variants


def _has_all_alike(profile: Profile, tools: Sequence[Tool]) -> bool:
    """One pin cannot hold an argument that the tools know by different names."""
    return all(tool.name in profile.tools for tool in tools) and all(
        len({pin.renamed.get(tool.name) for tool in tools}) == 1 for pin in profile.pinned.values()
    )


def _followed(prompt: Prompt, name: str, calls: dict[str, dict[str, str]]) -> Prompt:
    """`calls` has the argument that stands for each old tool, by that tool's name."""
    if not prompt.acceptable & calls.keys():
        return prompt
    first = tuple(dict.fromkeys(name if each in calls else each for each in prompt.first))
    if prompt.expect not in calls:
        return Prompt.read(prompt.stored | {"first": list(first)})
    arguments = calls[prompt.expect] | (prompt.arguments or {})
    first = tuple(each for each in first if each != name)
    return replace(prompt, expect=name, arguments=arguments, first=first).written(prompt)
