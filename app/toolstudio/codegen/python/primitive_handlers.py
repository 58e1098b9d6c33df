"""The handlers that resources, prompts and pages start with, for the project's owner to fill in."""

from collections.abc import Iterator

from toolstudio.codegen.files import File
from toolstudio.codegen.python import syntax
from toolstudio.codegen.served_primitives import ServedPrimitive, starter_page
from toolstudio.codegen.templating import render


def primitive_handlers(served: list[ServedPrimitive]) -> Iterator[File]:
    for folder in dict.fromkeys(each.module.rpartition("/")[0] for each in served):
        yield File(f"{folder}/__init__.py", "", is_yours=True)
    for each in served:
        text = render(
            "python",
            "primitive_handler.py",
            heading=syntax.docstring([f"{each.primitive.LABEL}: {each.primitive.identity}"], 0),
            docstring=syntax.docstring(each.documentation, 4),
            is_prompt=each.is_prompt,
            page=starter_page() if each.is_page else "",
        )
        yield File(f"{each.module}.py", text, is_yours=True)
