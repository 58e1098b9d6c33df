"""Converts resources, prompts and pages to the JSON that `runtime/primitives.py` serves."""

from dataclasses import dataclass
from inspect import cleandoc
from pathlib import Path

from toolstudio.codegen.files import HANDLERS_FOLDER
from toolstudio.codegen.names import module_name
from toolstudio.design import apps
from toolstudio.design.primitives import (
    PRIMITIVES,
    McpPrompt,
    Primitive,
    Resource,
    ResourceTemplate,
)
from toolstudio.design.toolset import Design
from toolstudio.schema.json_values import JsonObject

# No tool's module starts with an underscore, so no tool can clash with these folders.
RESOURCES_FOLDER, PROMPTS_FOLDER = f"{HANDLERS_FOLDER}/_resources", f"{HANDLERS_FOLDER}/_prompts"
STARTER_PAGE = Path(__file__).with_name("starter_page.html")


@dataclass(frozen=True)
class ServedPrimitive:
    primitive: Primitive

    @property
    def module(self) -> str:
        """The path of its handler, without an ending. It changes only if its address does."""
        folder = PROMPTS_FOLDER if self.is_prompt else RESOURCES_FOLDER
        # A template without variables may read the same as a resource.
        prefix = "template " * isinstance(self.primitive, ResourceTemplate)
        return f"{folder}/{module_name(prefix + self.primitive.identity)}"

    @property
    def is_prompt(self) -> bool:
        return isinstance(self.primitive, McpPrompt)

    @property
    def is_page(self) -> bool:
        return not self.is_prompt and self.primitive.identity.startswith(apps.SCHEME)

    @property
    def documentation(self) -> list[str]:
        """The paragraphs of its handler's docstring."""
        primitive = self.primitive
        paragraphs = [cleandoc(primitive.description) or primitive.name]
        if isinstance(primitive, McpPrompt) and primitive.arguments:
            lines = [
                f"    {each.name}{'' if each.is_required else ' (optional)'}: "
                f"{' '.join(each.description.split())}".rstrip(": ")
                for each in primitive.arguments
            ]
            paragraphs.append("\n".join(["Arguments:", *lines]))
        if isinstance(primitive, ResourceTemplate):
            paragraphs.append(
                "The arguments are the template's variables, decoded. They are the caller's text, "
                "so check one before you put it into a path or a query."
            )
        if not self.is_page:
            paragraphs.append(
                "Any client may ask for this. The project's authorisation is for tools."
            )
        return paragraphs

    @property
    def json(self) -> JsonObject:
        primitive = self.primitive
        entry: JsonObject = {primitive.ID_KEY: primitive.identity, "module": self.module}
        if isinstance(primitive, McpPrompt):
            return entry | {
                "arguments": [each.name for each in primitive.arguments],
                "required": [each.name for each in primitive.arguments if each.is_required],
            }
        # A client looks for a page's security policy in the `_meta` of its content.
        content = {k: primitive.stored[k] for k in ("mimeType", "_meta") if k in primitive.stored}
        by_default = {"mimeType": apps.MIME_TYPE} if self.is_page else {}
        return entry | {"isPage": self.is_page, "content": by_default | content}


def served_primitives(design: Design) -> list[ServedPrimitive]:
    """A page that a tool names is served even if it is not listed, as MCP Apps allows."""
    listed = [each for kind in PRIMITIVES.values() for each in design.settings.primitives(kind)]
    named = dict.fromkeys(apps.ui_address(tool.definition) for tool in design.tools)
    unlisted = design.settings.unlisted(each for each in named if each.startswith(apps.SCHEME))
    pages = [Resource({"uri": address, "name": address}) for address in unlisted]
    return list(map(ServedPrimitive, listed + pages))


def primitives_json(design: Design) -> JsonObject:
    """Returns the member that a served design gains, or nothing if it has only tools."""
    if not (served := served_primitives(design)):
        return {}
    has_page = any(each.is_page for each in served)
    lists = {
        key: [each.stored for each in design.settings.primitives(kind)]
        for key, kind in PRIMITIVES.items()
    }
    return {
        "primitives": lists
        | {
            "readable": [each.json for each in served if not each.is_prompt],
            "gettable": [each.json for each in served if each.is_prompt],
            "starterPage": starter_page() if has_page else "",
        }
    }


def starter_page() -> str:
    return STARTER_PAGE.read_text(encoding="utf-8")
