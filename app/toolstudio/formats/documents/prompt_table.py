"""Golden prompts as a spreadsheet holds them, and as pasted lines."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice

from toolstudio.analysis.text.words import nfc
from toolstudio.design.prompts import IS_DIRECT, Prompt, PromptKind
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject, inline

# Each column's heading in an export, then what else people call it.
_COLUMNS = {
    "text": ("prompt", "text", "question", "query", "request", "프롬프트", "질문", "요청", "발화"),
    "expect": ("expected tool", "expect", "expected", "tool", "기대 도구", "예상 도구", "도구"),
    "kind": ("kind", "type", "유형", "종류"),
    "arguments": ("expected arguments", "arguments", "기대 인자", "인자"),
    "first": ("may call first", "first", "먼저 호출해도 되는 도구", "선행 도구"),
}
_NO_TOOL = ("", "-", "none", "null", "no tool", "n/a", "없음", "도구 없음")
_KINDS = {kind.value: kind for kind in PromptKind} | {
    "직접": PromptKind.DIRECT,
    "간접": PromptKind.INDIRECT,
    "부정": PromptKind.NEGATIVE,
    "미지정": PromptKind.UNASSIGNED,
}
# A spreadsheet would run these as formulas, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
# Hardly any other text is valid in these. A guess by letter frequencies would take a few Korean
# words in an English sheet for accents.
_FIRST_ENCODINGS = ["utf-8", "euc_kr"]
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_TITLE_ROWS = 20
_ENDING = re.compile(r"(.+)([,;|→]|[-=]>)([^,;|→>]+)")
# A shorter name is one slip away from too many ordinary words.
_NAME_LENGTHS = range(6, 129)


def write(prompts: Iterable[Prompt]) -> bytes:
    output = io.StringIO()
    table = csv.writer(output)
    table.writerow(headings[0] for headings in _COLUMNS.values())
    for it in prompts:
        arguments = inline(it.arguments) if it.arguments else ""
        cells = it.text, it.expect or "", it.kind, arguments, ", ".join(it.first)
        table.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    # Without a byte order mark, Excel reads the file in the system's legacy encoding.
    return output.getvalue().encode("utf-8-sig")


class PromptReader:
    """Reads prompts, and checks that each tool they name is in `names`, in any letter case.

    A tool may also be given by one of `titles`, which maps each to its tool's name. With
    `keeps_unknown`, a prompt may expect a tool that does not exist.
    """

    def __init__(
        self, names: Iterable[str], titles: Mapping[str, str] = {}, keeps_unknown: bool = False
    ) -> None:
        exact = {name: name for name in names}
        self._names = {name.casefold(): name for name in exact} | exact
        self._titles = {title.casefold(): name for title, name in titles.items()}
        self._keeps_unknown = keeps_unknown

    def file(self, data: bytes) -> list[Prompt]:
        # Imported here, because it takes some megabytes and few people upload a file.
        from bs4 import UnicodeDammit

        if data.startswith(_WORKBOOK_STARTS):
            raise BadInput(Message("This is not a CSV file. Save the sheet as CSV UTF-8."))
        text = UnicodeDammit(data, user_encodings=_FIRST_ENCODINGS).unicode_markup
        if (rows := _read_table(text or "")) is None:
            raise BadInput(
                Message("No row has the headings `question` and `expected tool`. Add them on top.")
            )
        return self._read_rows(rows, is_sheet=True)

    def pasted(self, text: str, expect: str) -> list[Prompt]:
        """Reads cells copied from a sheet, or plain lines.

        A line that names no tool gets `expect`.
        """
        if (rows := _read_table(text)) is not None:
            return self._read_rows(rows, is_sheet=True)
        return self._read_rows(self._split_lines(text, expect), is_sheet=False)

    def _split_lines(self, text: str, expect: str) -> Iterator[tuple[int, dict[str, str]]]:
        for number, line in enumerate(text.splitlines(), 1):
            cells = re.split(r"\t| [-=]> | → ", line, maxsplit=len(_COLUMNS) - 1)
            if not cells[1:] and (ending := _ENDING.fullmatch(line)):
                name = nfc(ending[3]).strip(" `")
                if self._is_meant_as_tool(name, separator=ending[2]):
                    cells = [ending[1], name]
            if line.strip():
                yield number, {"expect": expect} | dict(zip(_COLUMNS, cells, strict=False))

    def _is_meant_as_tool(self, ending: str, separator: str) -> bool:
        """Whether the end of a line names a tool, rightly or not, or is part of the prompt."""
        if ending.casefold() in self._names:
            return True
        if not re.fullmatch(r"\w+(?:[.-]\w+)*+", ending):
            return False
        # Prompts have commas of their own, so after one it takes more than a single word.
        is_arrow = separator not in ",;|"
        is_identifier = re.search(r"[^\W_]_[^\W_]|^[a-z]{2,}+[A-Z][a-z]", ending)
        return bool(is_arrow or is_identifier) or not self._typos.isdisjoint(_typos(ending))

    @cached_property
    def _typos(self) -> set[str]:
        return {typo for name in self._names for typo in _typos(name)}

    def _read_rows(
        self, rows: Iterable[tuple[int, dict[str, str]]], is_sheet: bool
    ) -> list[Prompt]:
        prompts, faults = [], []
        for number, cells in rows:
            try:
                prompts.append(self.prompt(cells, is_sheet))
            except BadInput as fault:
                faults.append(Message("Row {number}: {fault}", number=number, fault=fault.message))
        if faults:
            raise BadInput(Message("No question was added. Mend these first:"), faults[:20])
        if not prompts:
            raise BadInput(Message("There are no questions in it."))
        return prompts

    def prompt(self, cells: Mapping[str, str], is_sheet: bool = False) -> Prompt:
        """A blank tool leaves it unassigned, except in a sheet, where that stands for no tool."""
        cell = {key: nfc(cells.get(key, "")).strip() for key in _COLUMNS}
        if not cell["text"]:
            raise BadInput(Message("The question is empty."))
        kind, expect = (
            _KINDS.get(cell["kind"].lower()),
            self._find_tool(cell["expect"], self._keeps_unknown),
        )
        if cell["kind"] and kind is None:
            raise BadInput(
                Message("A question's kind is direct, indirect, negative or unassigned.")
            )
        if expect and kind is PromptKind.NEGATIVE:
            raise BadInput(Message("A negative question expects no tool."))
        first = (self._find_tool(name.strip()) for name in re.split("[,;]", cell["first"]))
        arguments = _parse_arguments(cell["arguments"])
        is_blank = not cell["expect"] and kind is not PromptKind.NEGATIVE
        return Prompt(
            cell["text"],
            expect,
            IS_DIRECT.get(kind or ""),
            arguments,
            (*filter(None, first),),
            is_tool_blank=is_blank,
            is_unassigned=is_blank and (kind is PromptKind.UNASSIGNED or not is_sheet),
        )

    def _find_tool(self, name: str, keeps_unknown: bool = False) -> str | None:
        known = self._names.get(name) or self._names.get(name.casefold())
        if known or name.lower() in _NO_TOOL:
            return known
        if name.casefold() not in self._titles and not keeps_unknown:
            raise BadInput(Message("No tool is named `{name}`.", name=name))
        return self._titles.get(name.casefold(), name)


def _typos(name: str) -> set[str]:
    """Returns a name with each one letter left out. Names that are one slip apart share one."""
    name = name.casefold()
    positions = range(len(name) + 1) if len(name) in _NAME_LENGTHS else ()
    return {name[:position] + name[position + 1 :] for position in positions}


def _parse_arguments(text: str) -> JsonObject | None:
    if not isinstance(arguments := parse(text or "{}"), dict):
        raise BadInput(Message("The expected arguments must be a JSON object."))
    return arguments or None


def _normalize_heading(heading: str) -> str:
    return re.sub(r"[\W_]", "", nfc(heading)).lower()


_BY_HEADING = {_normalize_heading(name): key for key, names in _COLUMNS.items() for name in names}


def _read_table(text: str) -> list[tuple[int, dict[str, str]]] | None:
    """Returns the numbered rows below the headings, or None if no separator reveals headings."""
    for separator in ",;\t|":
        # The search is lenient, because with the wrong separator any quote looks misplaced.
        for top, row in islice(_csv_rows(text, separator, strict=False), _MOST_TITLE_ROWS):
            keys = [_BY_HEADING.get(_normalize_heading(heading), "") for heading in row]
            if {"text", "expect"} <= {*keys}:
                rows = _csv_rows(text, separator, strict=True)
                return [
                    (number, _cells_by_column(keys, row, number))
                    for number, row in rows
                    if number > top
                ]
    return None


def _csv_rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        yield from ((number, row) for number, row in enumerate(rows, 1) if "".join(row).strip())
    except csv.Error as error:
        message = Message(
            "The CSV cannot be read at line {line}. Look for a stray quote up to there."
        )
        raise BadInput(message.with_values({"line": rows.line_num})) from error


def _cells_by_column(keys: list[str], row: list[str], number: int) -> dict[str, str]:
    if any(row[len(keys) :]):
        raise BadInput(
            Message("Row {number} has more cells than there are headings.", number=number)
        )
    if len(row) <= keys.index("expect"):
        message = Message("Row {number} has no cell for the tool. For no tool, leave it empty.")
        raise BadInput(message.with_values({"number": number}))
    if len({*keys} - {""}) < len(keys) - keys.count(""):
        raise BadInput(Message("Two headings name the same column. Keep one."))
    plain = (cell.removeprefix("'") if _FORMULA.match(cell) else cell for cell in row)
    return dict(zip(keys, plain, strict=False))
