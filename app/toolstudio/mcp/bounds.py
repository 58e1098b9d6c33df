"""Keeps an answer small, however large the toolset is."""

from collections.abc import Sequence

from toolstudio.analysis.rubric.report_json import FindingJson
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.design.tool import document_pointer
from toolstudio.runtime.replies import Rows
from toolstudio.schema.json_values import Json, JsonObject


def within_bounds(value: Json, schema: JsonObject) -> Json:
    """Cuts each list and text to what its schema allows. A cut text ends with an ellipsis."""
    if isinstance(value, dict):
        return {key: within_bounds(it, schema["properties"][key]) for key, it in value.items()}
    if isinstance(value, list):
        return [within_bounds(it, schema["items"]) for it in value[: schema["maxItems"]]]
    if isinstance(value, str) and len(value) > (most := schema.get("maxLength", len(value))):
        return f"{value[: most - 1]}…"
    return round(value, 3) if isinstance(value, float) else value


def page_of(rows: Sequence[JsonObject], offset: int, **extra: Json) -> Rows:
    """The runtime cuts the rows to their cap, and says if there are more."""
    return Rows(rows[int(offset) :], extra=extra)


def one_result(result: JsonObject, guidance: str = "") -> JsonObject:
    more = "The text goes on at `next_offset`." if result.get("next_offset") else ""
    return {"results": result, "guidance": guidance or more}


def part_of(text: str, offset: int, size: int) -> JsonObject:
    end = int(offset) + size
    return {"text": text[int(offset) : end], "next_offset": end if end < len(text) else 0}


def finding_row(finding: FindingJson) -> JsonObject:
    """Its pointer is the place where it is mended, so that an edit can use it as it is."""
    pointer, control = finding["pointer"], RULES[finding["rule"]].control.partition(":")[0]
    if finding["tool"] is not None:
        pointer = document_pointer(pointer) if "{" in control else control
    return {
        "severity": finding["severity"].value,
        "pointer": pointer,
        "message": finding["message"],
    }
