"""The named values of a call or of a dictionary, which are read and changed in the same way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import libcst as cst
from libcst import matchers

from toolstudio.schema.json_values import ABSENT, Json
from toolstudio.source.brackets import Brackets
from toolstudio.source.files import Code
from toolstudio.source.names import called_name, follow
from toolstudio.source.plan import EditSite, Stated
from toolstudio.source.strings import StringStyle, text_in
from toolstudio.source.values import Computed, evaluate, is_literal

_TIGHT = cst.AssignEqual(cst.SimpleWhitespace(""), cst.SimpleWhitespace(""))


def keyword(name: str, value: cst.BaseExpression) -> cst.Arg:
    return cst.Arg(value, cst.Name(name), _TIGHT)


def style_at(code: Code) -> StringStyle:
    """In a quoted annotation, strings take the other kind of quote."""
    style, around = code.file.style, code.file.ancestry(code.parent)
    outer = next((node for node in around if isinstance(node, cst.SimpleString)), None)
    return replace(style, quote="'" if outer.quote == '"' else '"') if outer else style


def has_comment(node: cst.CSTNode) -> bool:
    return bool(matchers.findall(node, matchers.Comment()))


def literal_sites(code: Code, wanted: Json) -> list[EditSite]:
    """Returns the place of a literal, or of the constant that `code` names."""
    found = follow(code)
    if wanted is ABSENT or not is_literal(found) or has_comment(found.node):
        return []

    def write() -> None:
        found.change("value", lambda old: style_at(found).literal(wanted, old))

    return [EditSite(found, "value", write)]


@dataclass(frozen=True)
class Entries:
    """`code` is a call, a dictionary, or a decorator that is not called yet."""

    code: Code
    # The names of a call's positional arguments.
    positions: Sequence[str] = ()
    # Turns the node into a call that takes keywords, before the first is added.
    prepare: Callable[[Any], cst.CSTNode] = lambda node: node

    @classmethod
    def of_dictionary(cls, code: Code) -> "Entries | None":
        found = follow(code)
        is_call = called_name(found) == "builtins.dict" and all(a.keyword for a in found.node.args)
        return cls(found) if is_call or isinstance(found.node, cst.Dict) else None

    def names(self, node: Any = None) -> list[str | None]:
        """None stands for an entry whose name is not known, such as `**options`."""
        node = node or self.code.node
        if isinstance(node, cst.Dict):
            return [text_in(getattr(each, "key", None)) for each in node.elements]
        positions = iter(self.positions)
        return [
            None if each.star else each.keyword.value if each.keyword else next(positions, "")
            for each in getattr(node, "args", ())
        ]

    def get(self, key: str) -> Code | None:
        if key not in (keys := self.names()):
            return None
        node = self.code.node
        items = node.elements if isinstance(node, cst.Dict) else node.args
        return self.code.at(items[keys.index(key)].value)

    def stated(self, key: str) -> Stated:
        """A value of None counts as no value, as it does for the SDKs and for Pydantic."""
        found, keys = self.get(key), self.names()
        can_be_replaced = isinstance(self.code.node, cst.Dict) or not found
        if None in keys[keys.index(key) if found else 0 :] and can_be_replaced:
            return Stated(self.code, Computed(), is_literal=False)
        if not found:
            return Stated(self.code, ABSENT, lambda wanted: [self.site(key, wanted)])

        def sites(wanted: Json) -> list[EditSite]:
            constants = literal_sites(found, wanted) if follow(found).via != found.via else []
            return constants + ([] if has_comment(found.node) else [self.site(key, wanted)])

        value = evaluate(found)
        return Stated(found, ABSENT if value is None else value, sites, is_literal(found))

    def site(self, key: str, wanted: Json) -> EditSite:
        def write() -> None:
            old, style = self.get(key), style_at(self.code)
            self.put(
                key, None if wanted is ABSENT else style.literal(wanted, old.node if old else None)
            )

        return EditSite(self.code, key, write)

    def put(self, key: str, value: cst.BaseExpression | None) -> None:
        """Sets an entry, or with None removes it."""
        self.code.change("prepare", self.prepare)
        self.code.change(key, lambda node: self.with_entry(node, key, value))

    def with_entry(self, node: Any, key: str, value: cst.BaseExpression | None) -> Any:
        brackets, keys = Brackets.of(node), self.names(node)
        if key in keys:
            old = brackets.items[index := keys.index(key)]
            is_positional = isinstance(old, cst.Arg) and not old.keyword
            if value or is_positional:
                brackets.items[index] = old.with_changes(value=value or cst.Name("None"))
            else:
                brackets.remove(index)
        elif value and isinstance(node, cst.Dict):
            brackets.append(cst.DictElement(style_at(self.code).string(key), value))
        elif value:
            brackets.append(keyword(key, value))
        return brackets.packed()
