"""Chooses the example that answers a call, when no handler is to run."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.replies import Reply
from toolstudio.runtime.served_tool import ArgumentsRefused, ServedTool
from toolstudio.schema.json_values import JsonObject, as_object

_REQUEST_KEY = re.compile(r"(?i)(request|idempotency)_?key")
_MOST_TRIED = 20


def prepared_reply(tool: ServedTool, arguments: Any) -> Reply:
    try:
        ranked = rank_examples(tool, tool.accept(arguments), tool.prepared["examples"])
    except ArgumentsRefused as refusal:
        return tool.fail(refusal.case)
    replies = (example["reply"] for example, _ in ranked if example["reply"])
    return Reply(**next(replies, tool.prepared["otherwise"]))


def rank_examples(
    tool: ServedTool, accepted: Any, examples: Iterable[JsonObject]
) -> list[tuple[JsonObject, bool]]:
    """Returns the examples to try, the nearest first, and whether each has the same arguments."""
    ours, same, others = _argument_pairs(accepted), [], []
    for example in examples:
        with suppress(ArgumentsRefused):
            theirs = _argument_pairs(tool.accept(example["arguments"]))
            if theirs == ours and example["outcome"] != Outcome.REFUSED:
                same.append((example, True))
            elif example["outcome"] == Outcome.ACCEPTED and example["result"] is not None:
                others.append((len(ours & theirs), example))
    others.sort(key=lambda pair: -pair[0])
    return [*same, *((example, False) for _, example in others)][:_MOST_TRIED]


def _argument_pairs(arguments: Any) -> set[tuple[str, str]]:
    """Returns the arguments as comparable pairs, except a request key, which differs every time."""
    return {
        (name, json.dumps(value, sort_keys=True))
        for name, value in as_object(arguments).items()
        if not _REQUEST_KEY.fullmatch(name)
    }
