"""A tool's listed errors, as the exceptions that its handler raises."""

from toolstudio.codegen.python import syntax
from toolstudio.design.naming import unused_name
from toolstudio.runtime.notes import ErrorCase


def class_names(cases: dict[str, ErrorCase]) -> dict[str, str]:
    """Returns the name of each error's exception class, by the error's code."""
    names: dict[str, str] = {}
    for code in cases:
        preferred = syntax.class_name(code).removesuffix("Error") + "Error"
        names[code] = unused_name(preferred, {"DesignedError", *names.values()})
    return names


def errors_module(cases: dict[str, ErrorCase]) -> str:
    classes = [
        f"class {name}(DesignedError):\n"
        f"{syntax.docstring([cases[code].wrong or name], 4)}\n\n"
        f"    code = {syntax.literal(code)}\n"
        for code, name in class_names(cases).items()
    ]
    return "\n\n".join(["from generated.replies import DesignedError\n", *classes])
