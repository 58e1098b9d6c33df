"""Finds the base that a file is merged against, allowing for what its format cannot say."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace

from toolstudio.design.bindings.server_tool import bound_to_server, target_of
from toolstudio.design.merge.combined_tools import changed_parts, sparing_combined
from toolstudio.design.merge.conflicts import GuessedRename
from toolstudio.design.merge.designs import Arrival, IncomingDesign
from toolstudio.design.merge.pairing import Candidate, pair_with_candidates
from toolstudio.design.merge.settings import following
from toolstudio.design.merge.values import is_equal
from toolstudio.design.naming import new_id
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.formats.conversion import Family, Imported, Source
from toolstudio.formats.reimport import restore_lost_details
from toolstudio.schema.json_values import JsonObject, as_object


@dataclass(frozen=True)
class ImportHistory:
    # What each source of the file's format held when it was last imported, by the source's id.
    bases: dict[str, Design]
    # The settings and each of the draft's tools as they were first stored. These stand in where no
    # base is known.
    first: Design


def as_stored(imported: Imported) -> Design:
    """A server's tools are bound to it, so that they can be renamed and still be called."""
    is_served = imported.source.families == (Family.MCP,)
    return bound_to_server(imported.design) if is_served else imported.design


def line_up(
    draft: Design,
    history: ImportHistory,
    imported: Imported,
    wanted: Mapping[int, bool],
    overruled: Container[str] = (),
) -> tuple[str, IncomingDesign]:
    """Returns the id of the file's source, and its tools beside the studio's.

    `wanted` says by position whether to take a tool. Otherwise every tool is taken, unless it was
    left out or deleted before. `overruled` has the ids of the guessed renames that are none.
    """
    listed, source = as_stored(imported), imported.source
    restored = restore_lost_details(draft, replace(imported, design=listed)).design.tools
    source_id, base = _find_source(draft, history, restored)
    candidates = _candidates(draft, history.first, history.bases.get(source_id))
    if base is not history.first and source.families != (Family.DESIGN,):
        # Two servers may each have a `search`.
        foreign = {tool.id for each in history.bases.values() for tool in each.tools}
        candidates = [it for it in candidates if it.is_from_source or it.id not in foreign]
    pairs = pair_with_candidates(restored, candidates)
    for tool in restored:
        ours = pairs[tool.id].ours if tool.id in pairs else None
        if ours and GuessedRename(ours.name, tool.name).id in overruled:
            del pairs[tool.id]
    arrivals = [
        _arrival(tool, theirs, pairs.get(tool.id), source, wanted.get(at))
        for at, (tool, theirs) in enumerate(zip(listed.tools, restored, strict=True))
    ]
    unlisted = {tool.id for tool in base.tools} - {it.id for it in pairs.values()} if base else ()
    missing = [each for each in candidates if each.ours and each.id in unlisted]
    before = base.settings if base else None
    if base is history.first:
        before = _first_settings(history.first, listed.settings, source)
    after = listed.settings.stored
    if before and not source.has_settings:
        taken = [(it.base, it.listed) for it in arrivals if it.base and it.is_taken]
        after = following(before, taken).stored | after
    unpaired = {it.id for it in candidates if not it.is_from_source} - {
        it.listed.id for it in arrivals
    }
    settings = ToolsetSettings(after)
    # A design file lists each tool for itself, whatever it calls.
    if source.families == (Family.DESIGN,):
        return source_id, IncomingDesign(arrivals, missing, settings, before, [], [])
    copies = list(_copies(arrivals, [tool for tool in draft.tools if tool.id in unpaired]))
    notices = list(changed_parts(draft, listed.tools, pairs))
    arrivals = list(map(sparing_combined, arrivals))
    return source_id, IncomingDesign(arrivals, missing, settings, before, copies, notices)


def _copies(arrivals: list[Arrival], unpaired: list[Tool]) -> Iterator[Arrival]:
    """A tool that was duplicated in the studio calls the same thing, and so must follow it too."""
    originals = {target_of(it.base or it.theirs): it for it in arrivals if it.ours and it.is_taken}
    for ours in unpaired:
        if target_of(ours) and (it := originals.get(target_of(ours))):
            base, theirs = it.base and _as(ours, it.base), _as(ours, it.theirs)
            yield it._replace(theirs=theirs, base=base, ours=ours)


def _as(copy: Tool, original: Tool) -> Tool:
    return replace(original.as_another(copy.name), id=copy.id)


def _find_source(
    draft: Design, history: ImportHistory, theirs: list[Tool]
) -> tuple[str, Design | None]:
    """Files have no reliable name, so a source is known by having at least half of its tools."""

    def shared(base: Design) -> int:
        own = [each for each in _candidates(draft, history.first, base) if each.is_from_source]
        return len(pair_with_candidates(theirs, own))

    ranked = sorted(history.bases.items(), key=lambda it: -shared(it[1]))
    for source_id, base in [*ranked, (new_id(), history.first)]:
        # A file with no tools could be from anywhere, unless the source had none either.
        if 2 * shared(base) >= min(len(theirs) or 1, len(base.tools)):
            return source_id, base
    return new_id(), None


def _candidates(draft: Design, first: Design, base: Design | None) -> list[Candidate]:
    ours = {tool.id: tool for tool in draft.tools}
    known = {t.id: Candidate(True, t, ours.get(t.id)) for t in (base.tools if base else ())}
    others = [Candidate(False, tool, ours[tool.id]) for tool in first.tools if tool.id not in known]
    return [*known.values(), *others]


def _arrival(
    listed: Tool, theirs: Tool, known: Candidate | None, source: Source, is_wanted: bool | None
) -> Arrival:
    ours = known.ours if known else None
    is_taken = bool(ours or not known) if is_wanted is None else is_wanted
    tool_id = ours.id if ours else new_id()
    # A deleted tool may be restored. Its base holds for as long as the file does not change it.
    if known and known.base and not is_taken and is_equal(known.base.document, listed.document):
        tool_id = known.id
    listed, theirs = replace(listed, id=tool_id), replace(theirs, id=tool_id)
    if not (known and known.base and ours):
        return Arrival(listed, theirs, None, None, is_taken)
    base = known.base if known.is_from_source else _stand_in(known.base, listed, source)
    if not source.has_schemas:
        # The reader gave it a blank schema, which says nothing about its real arguments.
        base, theirs = base and _without_input(base), _without_input(theirs)
    return Arrival(listed, theirs, base, ours, is_taken)


def _stand_in(first: Tool, listed: Tool, source: Source) -> Tool | None:
    """Returns the part of a tool's first version that the file's source can have given it."""
    if _was_designed(first, source):
        return None
    definition = as_object(first.definition)
    if not (source.is_whole or (first.notes.operation and listed.notes.operation)):
        definition = _only(definition, as_object(listed.definition))
    return Tool(definition, ToolNotes(_only(first.notes.stored, listed.notes.stored)), first.id)


def _first_settings(first: Design, listed: ToolsetSettings, source: Source) -> ToolsetSettings:
    if any(_was_designed(tool, source) for tool in first.tools):
        return ToolsetSettings()
    return ToolsetSettings(_only(first.settings.stored, listed.stored))


def _was_designed(first: Tool, source: Source) -> bool:
    """A tool that came bound, and not from this source, may have come with edits of a studio.

    It was copied, or came in a design file. Taking it for a base would let the file undo them.
    """
    return bool(first.notes.draft_binding.stored) and source.families != (Family.DESIGN,)


def _without_input(tool: Tool) -> Tool:
    kept = as_object(tool.definition).keys() - {"inputSchema"}
    return replace(tool, definition=_only(as_object(tool.definition), kept))


def _only(members: JsonObject, keys: Container[str]) -> JsonObject:
    return {key: value for key, value in members.items() if key in keys}
