"""A tool's listed errors, as the exceptions that its handler raises."""

from toolstudio.codegen.names import class_names
from toolstudio.codegen.python import syntax
from toolstudio.runtime.notes import ErrorCase


def errors_module(cases: dict[str, ErrorCase]) -> str:
    classes = [
        f"class {name}(DesignedError):\n"
        f"{syntax.docstring([cases[code].wrong or name], 4)}\n\n"
        f"    code = {syntax.literal(code)}\n"
        for code, name in class_names(cases).items()
    ]
    return "\n\n".join(["from generated.replies import DesignedError\n", *classes])
