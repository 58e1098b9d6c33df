"""Works out the changes that bring a server's source in line with its design."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import libcst as cst

from toolstudio.analysis.diff.text import unified_diff
from toolstudio.design.bindings.server_tool import served_names
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message
from toolstudio.source.files import Code, SourceTree
from toolstudio.source.matching import match_names
from toolstudio.source.plan import EditPlan, Leftover
from toolstudio.source.registrations import MARKS, ToolRegistration, registrations_in, servers_in
from toolstudio.source.rewrite import rewritten
from toolstudio.source.tools import hold_classes, want_tool

_UNREADABLE = Message("This file is not Python that can be read and written back unchanged.")
_NOT_FOUND = Message("No registration of this tool was found in the given paths.")
_NOT_DESIGNED = Message("The code has this tool and the design does not.")
_MERGED = Message("The design merges this tool with others, which is for you to do in the code.")
_TWICE = Message("More than one place registers this tool. Give only the paths of one server.")


@dataclass(frozen=True)
class FileChange:
    path: Path
    before: bytes
    after: bytes

    def unified_diff(self) -> bytes:
        return unified_diff(self.path, self.before, self.after)


@dataclass(frozen=True)
class SourceChanges:
    files: list[FileChange]
    leftovers: list[Leftover]


def changes_for(design: Design, paths: Iterable[Path]) -> SourceChanges:
    project, plan = SourceTree(paths), EditPlan()
    files = project.containing(*MARKS)
    plan.leftovers += [Leftover(str(f.path), "", _UNREADABLE) for f in files if f.module is None]
    by_name: dict[str, list[ToolRegistration]] = defaultdict(list)
    for found in registrations_in(files):
        if found.name is not None:
            by_name[found.name].append(found)
    matched = match_names({tool.name: served_names(tool).tool for tool in design.tools}, by_name)
    for tool in design.tools:
        candidates = by_name.pop(matched[tool.name]) if tool.name in matched else []
        if candidates and tool.notes.draft_binding.cases:
            _leave_alone(plan, tool.name, candidates, _MERGED)
        elif len(candidates) == 1:
            want_tool(plan, tool, candidates[0])
        elif candidates:
            _leave_alone(plan, tool.name, candidates, _TWICE)
        else:
            plan.leave(_function_named(served_names(tool).tool, project), tool.name, _NOT_FOUND)
    for name, others in by_name.items():
        _leave_alone(plan, name, others, _NOT_DESIGNED)
    servers = [server for file in project.containing("MCP") for server in servers_in(file)]
    if len(servers) == 1 and (instructions := design.settings.instructions):
        plan.want("", "instructions", servers[0].stated("instructions"), instructions)
    plan.carry_out()
    changed = [file for file in project.files.values() if file.changed_nodes]
    changes = [FileChange(file.path, file.data, rewritten(file)) for file in changed]
    return SourceChanges(changes, plan.leftovers)


def _leave_alone(plan: EditPlan, name: str, tools: list[ToolRegistration], why: Message) -> None:
    for each in tools:
        plan.leave(each.options.code, name, why)
        plan.held.add(each.options.code.node)
        if each.function:
            plan.held.add(each.function.node)
        hold_classes(plan, each.function or each.options.code)


def _function_named(name: str, project: SourceTree) -> Code | None:
    """It is where a person would start to look."""
    for file in project.containing(f"def {name}("):
        for node in file.parents:
            if isinstance(node, cst.FunctionDef) and node.name.value == name:
                return Code(file, node)
    return None
