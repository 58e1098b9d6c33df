"""The bulk edits that take savings. To pin an argument is `profiles.PinEverywhere`."""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal

from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult, CommentPlace
from toolstudio.bulk.savings.catalog import COVERED_CAUTION, SAVINGS
from toolstudio.bulk.savings.covered import find_covered, without_covered
from toolstudio.bulk.savings.saving import Trimmed, relocated
from toolstudio.clients import tokenizer
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput, Conflict, NotFound
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices


def take_savings(design: Design, keys: Collection[str]) -> Trimmed:
    relocations: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for saving in (saving for key, saving in SAVINGS.items() if key in keys):
        design, moved = saving.run(design)
        for tool_id, each in moved.items():
            relocations[tool_id] += each
    return Trimmed(design, relocations)


class SaveTokens(BulkEdit):
    action: Literal["save-tokens"] = "save-tokens"
    savings: tuple[str, ...]

    def run(self, context: BulkContext) -> BulkResult:
        for key in (key for key in self.savings if key not in SAVINGS):
            message = Message("`{name}` is not a saving. Use {known}.")
            raise NotFound(message.with_values({"name": key, "known": ", ".join(SAVINGS)}))
        design, relocations = take_savings(context.design, self.savings)
        chosen, notices = [SAVINGS[key] for key in self.savings], Notices()
        for caution in filter(None, (saving.caution for saving in chosen)):
            notices.add(caution)
        old, new = (tokenizer.count(it.settings.instructions) for it in (context.design, design))
        if new > old:
            message = Message(
                "The instructions grow by {count:,} OpenAI tokens, on top of the tools' own."
            )
            notices.add(message.with_values({"count": new - old}))

        def follow_comment(place: CommentPlace) -> CommentPlace:
            owner, pointer = place
            return owner, relocated(pointer, relocations.get(owner, ()))

        title = chosen[0].title if len(chosen) == 1 else Message("Save tokens")
        return BulkResult(title, design, notices.messages(), follow_comment)


class RemoveCovered(BulkEdit):
    action: Literal["remove-covered"] = "remove-covered"
    # The names of the tools to remove.
    tools: tuple[str, ...]

    def run(self, context: BulkContext) -> BulkResult:
        if not self.tools:
            raise BadInput(Message("Select at least one tool first."))
        found = {each.tool.name: each for each in find_covered(context.design)}
        for name in (name for name in self.tools if name not in found):
            raise Conflict(Message("No other tool covers `{name}`.", name=name))
        covered, notices = [found[name] for name in dict.fromkeys(self.tools)], Notices()
        notices.add(COVERED_CAUTION)
        for each in covered:
            notices.add(Message("`{name}` takes over.", name=each.by.name), each.tool.name)
        design = without_covered(context.design, covered)
        return BulkResult(Message("Remove tools that another covers"), design, notices.messages())
