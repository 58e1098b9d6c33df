"""The tools that look at a toolset."""

from collections.abc import Sequence
from dataclasses import asdict

from toolstudio.analysis.rubric.report_json import finding_text
from toolstudio.analysis.text.words import nfc
from toolstudio.db.enums import TokenScope
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.mcp.bounds import finding_row, one_result, page_of, part_of
from toolstudio.mcp.caller import Caller
from toolstudio.runtime.replies import Rows
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, compact
from toolstudio.services.evaluation.question_results import question_results
from toolstudio.services.jobs import conversion
from toolstudio.services.review.submissions import open_findings_of
from toolstudio.services.toolsets import definitions, toolsets
from toolstudio.services.toolsets.scoring import ScoredToolset, open_toolset

# How many characters of a long text one call returns. The design allows no more.
TEXT_SIZE = 6_000


def list_toolsets(caller: Caller, query: str = "", offset: int = 0) -> Rows:
    otherwise = "suggested" if caller.user.limits.allows(TokenScope.SUGGEST) else "refused"
    rows = [
        {
            "toolset_id": it.id,
            "name": it.name,
            "tool_count": it.tool_count,
            "edits_are": "applied" if caller.edits_directly(it.role) else otherwise,
        }
        for it in toolsets.search(caller.database, caller.user, query)
        if not it.is_deleted
    ]
    return page_of(rows, offset)


def get_work_list(caller: Caller, toolset_id: str, offset: int = 0) -> Rows:
    toolset = open_toolset(caller.open(toolset_id))
    rows = [
        {
            "cause": cause.key,
            "severity": cause.severity.value,
            "message": finding_text(cause.first, caller.translate),
            "reason": caller.translate(cause.rule.reason),
            "gain": gain,
            "tool_count": len(cause.positions),
        }
        for cause, gain in toolset.work_list
    ]
    return page_of(rows, offset, score=toolset.report.score)


def search_tools(
    caller: Caller, toolset_id: str, query: str = "", cause: str = "", offset: int = 0
) -> Rows:
    toolset, words = open_toolset(caller.open(toolset_id)), nfc(query).casefold().split()
    report = toolset.report
    rows = [
        {
            "name": name,
            "score": report.tool_scores[at] or 0,
            "tokens": report.analyses[at].tokens["openai"],
            "finding_count": len(report.unwaived(at)),
        }
        for at in _positions(toolset, cause)
        for name in [toolset.entries[at].name]
        if all(word in name.casefold() for word in words)
    ]
    return page_of(sorted(rows, key=lambda row: row["score"]), offset)


def _positions(toolset: ScoredToolset, cause: str) -> Sequence[int]:
    if not cause:
        return range(len(toolset.entries))
    for item in (item for item in toolset.work_list if item.cause.key == cause):
        return item.cause.positions
    raise NotFound(Message("That finding is no longer there."))


def read_definition(
    caller: Caller, toolset_id: str, tool: str | None = None, pointer: str = "", offset: int = 0
) -> JsonObject:
    access = caller.open(toolset_id)
    toolset, found = open_toolset(access), definitions.read_document(access, tool)
    value = pointers.find(found.document, pointer)
    if value is ABSENT or pointer[:1] not in ("", "/"):
        raise NotFound(Message("There is nothing at `{pointer}`.", pointer=pointer))
    # It may have been added since the toolset was scored a moment ago.
    is_scored = tool is None or found.owner in toolset.positions
    findings = open_findings_of(toolset, found.owner, caller.translate) if is_scored else []
    rows = [it for it in map(finding_row, findings) if pointers.is_within(it["pointer"], pointer)]
    part = part_of(compact(value), offset, TEXT_SIZE)
    return one_result({"version": found.tag, **part, "findings": rows, "finding_count": len(rows)})


def run_questions(
    caller: Caller, toolset_id: str, questions: Sequence[str] = (), offset: int = 0
) -> Rows:
    results = question_results(open_toolset(caller.open(toolset_id)), questions)
    results.sort(key=lambda it: ("wrong", "unjudged", "right").index(it.verdict))
    rows = [asdict(it) | {"expect": it.expect or "", "picked": it.picked or ""} for it in results]
    verdicts = [it.verdict for it in results]
    return page_of(rows, offset, right=verdicts.count("right"), wrong=verdicts.count("wrong"))


def export_toolset(caller: Caller, toolset_id: str, target: str, offset: int = 0) -> JsonObject:
    design = toolsets.load(caller.open(toolset_id))
    made = conversion.export(design, target, caller.translator.language)
    # A project is a folder, which is downloaded and not read.
    text = made.files[0].text if len(made.files) == 1 else ""
    result = {
        "url": f"{caller.origin}/api/toolsets/{toolset_id}/export/{target}",
        "file_count": len(made.files),
        **part_of(text, offset, TEXT_SIZE),
        "notices": list(map(caller.translate, made.notices)),
        "notice_count": len(made.notices),
    }
    return one_result(result)
