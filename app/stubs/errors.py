"""A tool's listed errors, as the exceptions that its handler raises."""

from app.contract.notes import ErrorCase
from app.spec.design import unused_name
from app.stubs import source


def class_names(cases: dict[str, ErrorCase]) -> dict[str, str]:
    """By their codes."""
    names: dict[str, str] = {}
    for code in cases:
        wish = source.class_name(code).removesuffix("Error") + "Error"
        names[code] = unused_name(wish, {"DesignedError", *names.values()})
    return names


def errors_module(cases: dict[str, ErrorCase]) -> str:
    classes = [
        f"class {name}(DesignedError):\n"
        f"{source.docstring([cases[code].wrong or name], 4)}\n\n"
        f"    code = {source.literal(code)}\n"
        for code, name in class_names(cases).items()
    ]
    return "\n\n".join(["from generated.replies import DesignedError\n", *classes])
