"""The results of `toolstudio check` as a SARIF 2.1.0 log, for GitHub's code scanning."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import version
from os import fsencode
from pathlib import Path
from urllib.parse import quote

from toolstudio.analysis.baseline import ListedFinding
from toolstudio.analysis.rubric.report_json import finding_text
from toolstudio.analysis.rubric.rule import Rule
from toolstudio.analysis.rubric.rule_docs import example_text, limits
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.cli.checked_file import CheckedFile, UnusableFile
from toolstudio.cli.console import translate
from toolstudio.clients.client import Severity
from toolstudio.clients.registry import CLIENTS
from toolstudio.formats.line_numbers import LineNumbers
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, compact

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "note"}


def sarif_log(files: list[CheckedFile | UnusableFile]) -> JsonObject:
    results = [each for file in files if isinstance(file, CheckedFile) for each in _results(file)]
    failures = [
        {
            "level": "error",
            "message": _message(translate(file.error.message)),
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(file.path)}}}],
        }
        for file in files
        if isinstance(file, UnusableFile)
    ]
    rules = [_descriptor(RULES[rule]) for rule in sorted({each["ruleId"] for each in results})]
    driver = {"name": "Tool Studio", "version": version("tool-studio"), "rules": rules}
    invocation = {"executionSuccessful": not failures, "toolExecutionNotifications": failures}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "invocations": [invocation], "results": results}],
    }


def _results(checked: CheckedFile) -> Iterator[JsonObject]:
    lines, uri = LineNumbers(checked.json_text, checked.positions), _uri(checked.path)
    seen: Counter[str] = Counter()
    for listed, state in _with_states(checked):
        finding, line = listed.finding, lines.of(listed.position, listed.finding.pointer)
        text = finding_text(finding, translate)
        fingerprint = sha256(compact([listed.tool, *listed.place]).encode()).hexdigest()[:16]
        seen[fingerprint] += 1
        region = {"startLine": line, "endLine": line}
        result: JsonObject = {
            "ruleId": finding.rule.id,
            "level": _LEVELS[finding.severity],
            "message": _message(f"{listed.tool}: {text}" if listed.tool else text),
            "locations": [
                {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
            ],
            # This is the one key that GitHub reads. Its value does not depend on the line.
            "partialFingerprints": {
                "primaryLocationLineHash": f"{fingerprint}:{seen[fingerprint]}"
            },
            "properties": {"tool": listed.tool, "pointer": finding.pointer},
        }
        yield result | ({"baselineState": state} if state else {})


def _with_states(checked: CheckedFile) -> list[tuple[ListedFinding, str]]:
    """What the baseline had is listed too, since GitHub closes an alert that a log leaves out."""
    since = checked.baseline
    groups = {"unchanged": since.unchanged, "new": since.new} if since else {"": checked.findings}
    return [(listed, state) for state, group in groups.items() for listed in checked.shown(group)]


def _message(text: str) -> JsonObject:
    # SARIF reads `[text](target)` as a link, and a message may quote a design's own text.
    return {"text": text.replace("](", "] (")}


def _uri(path: str) -> str:
    """GitHub finds a file by its path from the top of the repository, where the check is run."""
    if path == "-":
        return "stdin"
    absolute, here = Path(path).resolve(), Path.cwd().resolve()
    if absolute.is_relative_to(here):
        return quote(fsencode(absolute.relative_to(here).as_posix()))
    return absolute.as_uri()


def _descriptor(rule: Rule) -> JsonObject:
    reason = translate(rule.reason)
    examples = [
        f"{translate(label)}\n\n```json\n{example_text(example)}\n```"
        for label, example in (
            (Message("The rule reports this:"), rule.bad),
            (Message("It accepts this:"), rule.good),
        )
    ]
    sources = "\n".join(
        f"- {CLIENTS[limit.client].label}: {limit.url or limit.source} {limit.date}".rstrip()
        for limit in limits(rule)
    )
    help_text = "\n\n".join([reason, *examples, sources]).rstrip()
    return {
        "id": rule.id,
        # GitHub shows this as the title of every alert, so it cannot name a field or a tool.
        "shortDescription": {"text": rule.id.replace("-", " ").capitalize()},
        "fullDescription": {"text": reason},
        "help": {"text": help_text, "markdown": help_text},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"tags": [rule.axis or "compatibility"]},
    }
