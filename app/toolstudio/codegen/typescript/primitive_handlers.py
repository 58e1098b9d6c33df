"""The handlers that resources, prompts and pages start with, for the project's owner to fill in."""

from toolstudio.codegen.files import File
from toolstudio.codegen.served_primitives import ServedPrimitive, starter_page
from toolstudio.codegen.typescript import syntax

_HANDLER = """\
import type {{ {types} }} from "../../generated/primitives.js";
{before}
{comment}
export async function handle(args: Record<string, string>, request: Request): Promise<{returned}> {{
  {body};
}}
"""
_IMPORT = 'import { NotImplemented } from "../../generated/replies.js";\n'


def primitive_handler(served: ServedPrimitive) -> File:
    primitive, returned = served.primitive, "Messages" if served.is_prompt else "Content"
    text = _HANDLER.format(
        types=f"{returned}, Request",
        before=f"\nconst PAGE = `{starter_page()}`;\n" if served.is_page else _IMPORT,
        comment=syntax.comment([f"{primitive.LABEL}: {primitive.identity}", *served.documentation]),
        returned=returned,
        body="return PAGE" if served.is_page else "throw new NotImplemented()",
    )
    return File(f"{served.module}.ts", text, is_yours=True)
