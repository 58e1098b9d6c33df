"""Finds what a name stands for, across the user's modules."""

from collections.abc import Iterator
from dataclasses import replace

import libcst as cst
from libcst.helpers import get_full_name_for_node
from libcst.metadata import Assignment

from toolstudio.source.files import Code, NameUse, SourceFile
from toolstudio.source.strings import text_in

# Code of the user's, or the dotted name of something from elsewhere, or None if it is not known.
Meaning = Code | str | None
# Names can refer to each other in a circle.
_MOST_STEPS = 24


def follow(code: Code) -> Code:
    """Returns the value, function or class that a name stands for, or else `code` itself."""
    meaning = _meaning(code, _MOST_STEPS)
    return meaning if isinstance(meaning, Code) else code


def library_name(code: Code) -> str:
    """Returns a name such as `pydantic.Field` for what is not the user's own, however imported."""
    meaning = _meaning(code, _MOST_STEPS)
    if not isinstance(meaning, str):
        return ""
    return meaning.replace("typing_extensions.", "typing.").replace("pydantic.fields.", "pydantic.")


def called_name(code: Code) -> str:
    return library_name(code.at(code.node.func)) if isinstance(code.node, cst.Call) else ""


def lineage(code: Code) -> list[Code]:
    """Returns a class and its bases, the nearest first. Those of libraries stay expressions."""
    found, seen = [code], {code.node}
    for each in found:
        for base in each.node.bases if isinstance(each.node, cst.ClassDef) else ():
            node = base.value.value if isinstance(base.value, cst.Subscript) else base.value
            if (parent := follow(each.at(node))).node not in seen:
                seen.add(parent.node)
                found.append(parent)
    return found


def library_bases(code: Code) -> list[str]:
    return [name for each in lineage(code) if (name := library_name(each))]


def statements(code: Code) -> Iterator[cst.CSTNode]:
    """Yields the statements of a class or a function, without those nested in them."""
    for line in code.node.body.body:
        yield from line.body if isinstance(line, cst.SimpleStatementLine) else [line]


def uses_of(use: NameUse, file: SourceFile) -> Iterator[cst.Name]:
    """Yields every name in the project that stands for the same value, or that may."""
    for each in file.project.containing(use.name.value):
        if isinstance(use.value, cst.Param) and use.value not in each.parents:
            continue
        for node in [node for node in each.parents if isinstance(node, cst.Annotation)]:
            each.unquoted(node.annotation)
        for name in [node for node in each.parents if isinstance(node, cst.Name)]:
            if name.value == use.name.value and _may_stand_for(Code(each, name), use.value):
                yield name


def _may_stand_for(name: Code, value: cst.CSTNode) -> bool:
    match name.parent:
        case cst.ImportAlias(asname=alias):
            # Its uses under another name would be missed.
            return alias is not None
        case cst.AsName() | cst.AssignTarget():
            return False
        case cst.AnnAssign(target=own) | cst.Arg(keyword=own) if own is name.node:
            return False
        case cst.TypeAlias(name=own) | cst.Param(name=own) | cst.FunctionDef(name=own) if (
            own is name.node
        ):
            return False
        case cst.Attribute(attr=attribute) if attribute is name.node:
            if isinstance(value, cst.Param):
                return False
            name = name.at(name.parent)
    meaning = _step(name, _MOST_STEPS)
    return meaning is None or (isinstance(meaning, Code) and meaning.node is value)


def _meaning(code: Code, steps: int) -> Meaning:
    meaning: Meaning = code
    while isinstance(meaning, Code) and (steps := steps - 1) > 0:
        match meaning.node:
            case cst.Name(value="True" | "False" | "None"):
                return meaning
            case cst.Name() | cst.Attribute():
                meaning = _step(meaning, steps)
            case cst.Call(func=cst.Name()) if result := _returned(meaning, steps):
                meaning = result
            case _:
                return meaning
    return None if isinstance(meaning, Code) else meaning


def _returned(call: Code, steps: int) -> Code | None:
    """A helper that only returns an expression stands for that expression."""
    helper = _meaning(call.at(call.node.func), steps)
    if not (isinstance(helper, Code) and isinstance(helper.node, cst.FunctionDef)):
        return None
    match [each for each in statements(helper) if text_in(getattr(each, "value", None)) is None]:
        case [cst.Return(value=cst.BaseExpression() as value)] if not helper.node.decorators:
            return entered(helper, call).at(value)
    return None


def entered(helper: Code, call: Code) -> Code:
    """Returns a function as one call of it sees it. `call` may be a decorator without brackets."""
    callee = getattr(call.node, "func", call.node)
    via = (*call.via, NameUse(getattr(callee, "attr", callee), helper.node))
    inside = Code(helper.file, helper.node, via, helper.given)
    parameters, arguments = helper.node.params, getattr(call.node, "args", ())
    if any(each.star for each in arguments):
        return inside
    in_order = [*parameters.posonly_params, *parameters.params]
    unnamed = zip(in_order, [each for each in arguments if not each.keyword], strict=False)
    passed = {parameter.name.value: each for parameter, each in unnamed}
    passed |= {each.keyword.value: each for each in arguments if each.keyword}
    given = dict(helper.given)
    for each in [*in_order, *parameters.kwonly_params]:
        if argument := passed.get(each.name.value):
            given[each] = call.at(argument.value)
        elif each.default:
            given[each] = inside.at(each.default)
    return replace(inside, given=given)


def _step(code: Code, steps: int) -> Meaning:
    if isinstance(name := code.node, cst.Name):
        found = _bound(code, name.value, steps)
    else:
        found, name = _attribute(code, steps), name.attr
    if not isinstance(found, Code):
        return found
    if given := code.given.get(found.node):
        return replace(given, via=(*given.via, NameUse(name, found.node)))
    is_value = isinstance(found.node, cst.BaseExpression)
    return replace(found, via=(*code.via, NameUse(name, found.node)) if is_value else ())


def _bound(code: Code, name: str, steps: int) -> Meaning:
    if steps <= 0 or code.file.module is None:
        return None
    found = code.file.scope_of(code.node)[name]
    nodes = [each.node for each in found if isinstance(each, Assignment)]
    if found and not nodes:
        return f"builtins.{name}"
    if not nodes:
        return _from_star_import(code.file, name, steps - 1)
    # An import that has a fallback, in an `except` block, counts as its first choice.
    if imports := [node for node in nodes if isinstance(node, cst.Import | cst.ImportFrom)]:
        first = min(imports, key=code.file.start_of) if len(imports) > 1 else imports[0]
        return _imported(code.file, first, name, steps - 1)
    return _assigned(code.at(nodes[0])) if len(nodes) == 1 else None


def _assigned(target: Code) -> Code | None:
    if isinstance(target.node, cst.TypeAlias):
        return target.at(target.node.value)
    if not isinstance(target.node, cst.Name):
        return target
    statement = target.parent
    if isinstance(statement, cst.AssignTarget):
        statement = target.file.parents[statement]
    if isinstance(statement, cst.Assign | cst.AnnAssign | cst.TypeAlias) and statement.value:
        return target.at(statement.value)
    return target.at(statement) if isinstance(statement, cst.For) else None


def module_of(statement: cst.ImportFrom) -> str:
    name = get_full_name_for_node(statement.module) if statement.module else ""
    return "." * len(statement.relative) + (name or "")


def _imported(
    file: SourceFile, statement: cst.Import | cst.ImportFrom, name: str, steps: int
) -> Meaning:
    for alias in () if isinstance(statement.names, cst.ImportStar) else statement.names:
        if (alias.evaluated_alias or alias.evaluated_name.partition(".")[0]) != name:
            continue
        if isinstance(statement, cst.ImportFrom):
            return _in_module(file, module_of(statement), alias.evaluated_name, steps)
        return alias.evaluated_name if alias.asname else name
    return None


def _in_module(importer: SourceFile, module: str, name: str, steps: int) -> Meaning:
    """A module itself is kept as its dotted name, since a package needs no file."""
    dotted = module + name if module.endswith(".") else f"{module}.{name}"
    file = importer.project.imported(module, importer)
    if file is None or file is importer:
        return dotted
    found = _bound(Code(file, file.tree), name, steps)
    is_submodule = not isinstance(found, Code) and importer.project.imported(dotted, importer)
    return dotted if is_submodule else found


def _from_star_import(file: SourceFile, name: str, steps: int) -> Meaning:
    for statement in file.parents:
        if isinstance(statement, cst.ImportFrom) and isinstance(statement.names, cst.ImportStar):
            module = module_of(statement)
            is_known = module == "typing" or file.project.imported(module, file)
            if is_known and (found := _in_module(file, module, name, steps)):
                return found
    return None


def _attribute(code: Code, steps: int) -> Meaning:
    name, owner = code.node.attr.value, _meaning(code.at(code.node.value), steps)
    if not isinstance(owner, Code):
        return owner and _in_module(code.file, owner, name, steps)
    if isinstance(owner.node, cst.ClassDef):
        return _member(owner, name)
    if name == "value" and isinstance(owner.node, cst.SimpleString | cst.Integer):
        # This is the member of an enum.
        return owner
    # An instance's data can be set while it runs, so only its methods are known.
    of_class = _class_of(owner, steps)
    member = of_class and _member(of_class, name)
    return member if member and isinstance(member.node, cst.FunctionDef) else None


def _class_of(instance: Code, steps: int) -> Code | None:
    found: Meaning = None
    match instance.node:
        case cst.Call(func=kind) | cst.Param(annotation=cst.Annotation(annotation=kind)):
            found = _meaning(instance.at(instance.file.unquoted(kind)), steps - 1)
        case cst.Param(name=cst.Name(value="self" | "cls")):
            around = instance.file.ancestry(instance.node)
            found = next((instance.at(n) for n in around if isinstance(n, cst.ClassDef)), None)
    return found if isinstance(found, Code) and isinstance(found.node, cst.ClassDef) else None


def _member(owner: Code, name: str) -> Code | None:
    for each in (each for each in lineage(owner) if isinstance(each.node, cst.ClassDef)):
        for statement in statements(each):
            match statement:
                case cst.FunctionDef() if statement.name.value == name:
                    return each.at(statement)
                case (
                    cst.Assign(targets=[cst.AssignTarget(target=cst.Name() as target)])
                    | cst.AnnAssign(target=cst.Name() as target)
                ) if target.value == name:
                    return _assigned(each.at(target))
    return None
