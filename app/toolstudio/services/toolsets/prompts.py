"""Adding, changing and removing a toolset's golden prompts."""

import re
from collections.abc import Callable

from toolstudio.analysis.text.name_suggestions import is_title
from toolstudio.analysis.text.words import nfc
from toolstudio.bulk.questions import MakeTools, ToolSketch, tool_names
from toolstudio.design import limits
from toolstudio.design.anchors import title_of
from toolstudio.design.edits import TOOLSET, Edit, put
from toolstudio.design.prompts import Prompt, with_added, with_replaced
from toolstudio.design.serialized import SerializedDesign
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.formats.documents.prompt_table import PromptReader
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.toolsets import editing, toolsets

# People paste their questions from a document, with its bullets or numbers.
_LIST_MARK = re.compile(r"^(?:[-*•·]|\d{1,3}[.)])\s+")


def reader(access: Access) -> PromptReader:
    """It keeps the name of a tool that does not exist, so that the tool can be offered."""
    tools = toolsets.load(access).tools
    titles = {title_of(tool.document): tool.name for tool in tools}
    return PromptReader((tool.name for tool in tools), titles, keeps_unknown=True)


def offer_tools(access: Access, prompts: list[Prompt], seen: Json = None) -> MakeTools | None:
    """Returns the edit that stores these prompts and makes their tools, if any are missing."""
    names = {entry.name for entry in toolsets.entries(access)}
    missing = list(
        dict.fromkeys(it.expect for it in prompts if it.expect and it.expect not in names)
    )
    if not missing:
        return None
    sketches = [ToolSketch(title=it) if is_title(it) else ToolSketch(name=it) for it in missing]
    new_names = tool_names(sketches, names)
    renamed = dict(zip(missing, new_names, strict=True))
    # The stored form cannot say that a tool was left blank, so blanks are filled in now.
    old = {prompt.text: prompt for prompt in access.settings.prompts}
    filled = [
        it.merged_with(old[it.text]) if it.is_tool_blank and it.text in old else it
        for it in prompts
    ]
    return MakeTools(
        tools=tuple(
            it.model_copy(update={"name": name})
            for it, name in zip(sketches, new_names, strict=True)
        ),
        questions=tuple(it.written().with_tools_renamed(renamed).stored for it in filled),
        replaces=seen,
    )


def add(access: Access, prompts: list[Prompt]) -> None:
    _rewrite(access, lambda stored: with_added(stored, prompts))


@idempotent
def replace(access: Access, seen: Json, prompt: Prompt) -> None:
    _rewrite(access, lambda stored: with_replaced(stored, seen, prompt))


def first_design(lines: str) -> SerializedDesign:
    """A toolset with no tools, and with each line as an unassigned question."""
    texts = filter(None, (_LIST_MARK.sub("", nfc(line).strip()) for line in lines.splitlines()))
    prompts = with_added([], [Prompt(text, is_unassigned=True) for text in texts])
    if not prompts:
        raise BadInput(Message("There are no questions in it."))
    limits.check_prompt_count(len(prompts))
    settings = ToolsetSettings().with_prompts(prompts)
    limits.check_json(settings.stored)
    return SerializedDesign(settings, [])


def _rewrite(access: Access, change: Callable[[list[Prompt]], list[Prompt]]) -> None:
    def intent(fields: JsonObject) -> Edit:
        changed = [prompt.stored for prompt in change(ToolsetSettings(fields).prompts)]
        return [put(fields, ToolsetSettings.prompts.pointer, changed)]

    editing.edit(access, TOOLSET, intent)
