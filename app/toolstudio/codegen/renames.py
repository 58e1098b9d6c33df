"""Finds what a new export renames or removes, among the names that an owner's code can use."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from toolstudio.codegen.names import class_names, module_name
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import ErrorCase
from toolstudio.runtime.served_notes import ServedNotes
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text


@dataclass(frozen=True)
class ExportedTool:
    name: str
    # Empty in a project that version 0.1.0 exported.
    id: str
    # Each error, by the name of its class.
    errors: dict[str, ErrorCase]
    is_bound: bool
    # That of the project's source files, such as `.py`.
    suffix: str

    @property
    def module(self) -> str:
        return module_name(self.name)

    @property
    def handler(self) -> str:
        return f"handlers/{self.module}{self.suffix}"


@dataclass(frozen=True)
class ToolUpdate:
    """A tool as it was last exported, and as it is now."""

    old: ExportedTool
    new: ExportedTool

    @property
    def is_renamed(self) -> bool:
        return self.old.name != self.new.name

    @property
    def lost_errors(self) -> dict[str, str | None]:
        """Returns each class that goes, with its new name if only the error's code changed."""
        lost = {name: case for name, case in self.old.errors.items() if name not in self.new.errors}
        added: dict[tuple[str, ...], list[str]] = {}
        for name, case in self.new.errors.items():
            if name not in self.old.errors:
                added.setdefault(_wording(case), []).append(name)
        alike = {name: added.get(_wording(case), []) for name, case in lost.items()}
        return {name: found[0] if len(found) == 1 else None for name, found in alike.items()}


def _wording(case: ErrorCase) -> tuple[str, ...]:
    """An error has no id, so it is known by what it says."""
    return case.wrong, case.right, case.next_step, case.kind


@dataclass(frozen=True)
class ProjectUpdate:
    kept: list[ToolUpdate]
    added: list[ExportedTool]
    removed: list[ExportedTool]

    @classmethod
    def between(cls, old_design: str | bytes, new_design: str) -> "ProjectUpdate":
        """Compares two texts of `generated/design.json`. Tools are paired by id, then by name."""
        old, new, kept = _read_tools(old_design), _read_tools(new_design), []
        for key in ("id", "name"):
            by_key = {getattr(tool, key): tool for tool in new.values()}
            for tool in list(old.values()):
                if getattr(tool, key) and (found := by_key.pop(getattr(tool, key), None)):
                    kept.append(ToolUpdate(old.pop(tool.name), new.pop(found.name)))
        return cls(kept, list(new.values()), list(old.values()))

    def steps(self) -> Iterator[Message]:
        """Yields what an owner who unpacks the update must do by hand."""
        for tool in self.kept:
            if tool.is_renamed:
                yield move_by_hand(tool)
            for old, new in tool.lost_errors.items():
                values = {"path": tool.new.handler, "old": old, "new": new}
                replace = Message("In `{path}`, replace `{old}` with `{new}`.")
                remove = Message("In `{path}`, stop using `{old}`, which the design no longer has.")
                yield (replace if new else remove).with_values(values)
            if tool.new.is_bound and not tool.old.is_bound:
                yield shadows_binding(tool.new.name, tool.new.handler)
        for gone in self.removed:
            yield remove_by_hand(gone)
        unbound = (tool.new for tool in self.kept if tool.old.is_bound)
        for added in (tool for tool in [*self.added, *unbound] if not tool.is_bound):
            yield Message(
                "`{name}` needs a handler. Start from `blank/{path}`.",
                name=added.name,
                path=added.handler,
            )


def move_by_hand(tool: ToolUpdate) -> Message:
    return Message(
        "`{old}` is now `{new}`. Rename `{old_path}` to `{new_path}`, and in its imports and your "
        "other code replace `{old_module}` with `{new_module}`.",
        old=tool.old.name,
        new=tool.new.name,
        old_path=tool.old.handler,
        new_path=tool.new.handler,
        old_module=tool.old.module,
        new_module=tool.new.module,
    )


def remove_by_hand(tool: ExportedTool) -> Message:
    return Message(
        "The design no longer has `{name}`. If it was renamed, give `{path}` the new tool's file "
        "name, and change `{module}` in its imports to match. Otherwise delete the file.",
        name=tool.name,
        path=tool.handler,
        module=tool.module,
    )


def shadows_binding(name: str, handler: str) -> Message:
    return Message(
        "`{name}` now has a binding, but `{path}` takes over from it. To use the binding, delete "
        "that file.",
        name=name,
        path=handler,
    )


def source_suffix(exported_design: str | bytes) -> str:
    """Returns the suffix of the source files in the project that has this `design.json`."""
    return _suffix(_parse(exported_design))


def _suffix(design: JsonObject) -> str:
    return ".ts" if "hasConvention" in design else ".py"


def _parse(text: str | bytes) -> JsonObject:
    try:
        design = as_object(json.loads(text))
    except (ValueError, RecursionError):
        design = {}
    if design.keys().isdisjoint(("handlers", "hasConvention")):
        raise BadInput(Message("That is not the `generated/design.json` of a generated server."))
    return design


def _read_tools(text: str | bytes) -> dict[str, ExportedTool]:
    design, tools = _parse(text), {}
    suffix, ids = _suffix(design), as_object(design.get("ids"))
    for listed in map(as_object, as_list(design.get("tools"))):
        definition = as_object(listed.get("definition")) if suffix == ".ts" else listed
        name = as_text(definition.get("name")).encode(errors="replace").decode()
        notes = _notes_in_typescript(listed) if suffix == ".ts" else _notes_in_python(design, name)
        cases = notes.errors
        errors = {class_name: cases[code] for code, class_name in class_names(cases).items()}
        tools[name] = ExportedTool(
            name, as_text(ids.get(name)), errors, bool(notes.binding), suffix
        )
    return tools


def _notes_in_python(design: JsonObject, name: str) -> ServedNotes:
    return ServedNotes(as_object(as_object(design.get("notes")).get(name)))


def _notes_in_typescript(tool: JsonObject) -> ServedNotes:
    cases = map(as_object, as_list(tool.get("errors")))
    errors = {as_text(case.get("code")): case | {"next": case.get("nextStep")} for case in cases}
    binding = next(iter(as_list(tool.get("bindings"))), None)
    return ServedNotes().replace(errors=errors, binding=binding)
