"""Copies into a project those of the studio's modules that its design needs."""

import re
from collections.abc import Iterator

from toolstudio.codegen.files import GENERATED_FOLDER
from toolstudio.codegen.templating import render
from toolstudio.paths import PACKAGE
from toolstudio.runtime.contract import Contract
from toolstudio.schema.json_values import compact

_IMPORT = re.compile(r"^from toolstudio\.(\S+) import (\([^)]*\)|.*)\n", re.MULTILINE)
_SERVER, _UPSTREAM = "runtime.server", "runtime.upstream"
# The modules that only some keywords call for. A reference that leaves the schema may lead to one
# of JSON Schema's own, which have patterns.
_KEYWORD_MODULES = {
    "schema.regex_matcher": re.compile(r'"pattern(?:Properties)?":|"\$(?:ref|\w+Ref)":"[^#]'),
    "schema.resolver": re.compile(r'"(?:\$ref|allOf)":'),
    "schema.unevaluated": re.compile(r'"unevaluated(?:Properties|Items)":'),
}


def copy_runtime(tools: list[Contract], has_primitives: bool = False) -> dict[str, str]:
    """Returns the text of the server's module, and of all that it imports, by their paths."""
    needed = [_SERVER, _UPSTREAM] if any(tool.binding for tool in tools) else [_SERVER]
    needed += ["runtime.primitives"] if has_primitives else []
    unused = set(_unused_modules(tools))
    copies = {f"{GENERATED_FOLDER}/left_out.py": render("python", "left_out.py")}
    for module in needed:
        text = (PACKAGE / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")
        imports = list(_IMPORT.finditer(text))
        imported = (each for found in imports for each in _modules_in(found))
        needed += [each for each in dict.fromkeys(imported) if each not in {*needed, *unused}]
        # The project's linter expects its imports in order.
        rewritten = sorted(_rewrite_import(found, unused) for found in imports)
        text = text.replace("".join(found[0] for found in imports), "".join(rewritten))
        name = "runtime" if module == _SERVER else module.partition(".")[2]
        copies[f"{GENERATED_FOLDER}/{name}.py"] = text
    return copies


def _unused_modules(tools: list[Contract]) -> Iterator[str]:
    schemas = compact([[tool.input.schema, tool.schema] for tool in tools])
    is_used = {module: bool(sign.search(schemas)) for module, sign in _KEYWORD_MODULES.items()}
    is_used["schema.resolver"] |= any(tool.binding for tool in tools)
    is_used["schema.coercion"] = any(tool.coerces for tool in tools)
    is_used["runtime.tables"] = any(tool.is_text and tool.schema is not None for tool in tools)
    return (module for module in is_used if not is_used[module])


def _modules_in(statement: re.Match[str]) -> list[str]:
    """A statement imports either names from one module, or modules from one package."""
    source, names = statement.groups()
    return [source] if "." in source else [f"{source}.{n}" for n in re.findall(r"\w+", names)]


def _rewrite_import(statement: re.Match[str], unused: set[str]) -> str:
    """The others import just one function from a module that may be left out."""
    if statement[1] in unused:
        return f"from {GENERATED_FOLDER}.left_out import left_out as {statement[2]}\n"
    return re.sub(r"toolstudio\.\w+", GENERATED_FOLDER, statement[0])
