"""Compares the studio's token counts with the counts that vendors' APIs reported.

Usage: python benchmarks/token_accuracy.py RECORDED.json

The file's `cases` each hold `api`, `model`, `messages`, `tools`, `tool_choice` and the reported
`input_tokens`. That covers the whole request, so the messages and their framing are added here.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.schema.json_values import JsonObject

# Tokens around a request, and around each message, from the recorded requests without tools.
FRAMING = {"openai": (3, 4), "claude": (3, 4), "gemini": (0, 1)}


def group_and_overhead(case: JsonObject) -> tuple[str, str, int] | None:
    """A case's vendor, its row in the report, and its model's fixed overhead."""
    api, model = case["api"], case["model"]
    if api == "gemini":
        group = "Gemini 2.0" if model.startswith("gemini-2.0") else "Gemini 2.5, 3"
        return "gemini", group, TOKEN_COUNTERS["gemini"].overhead
    if api == "anthropic":
        forced = case["tool_choice"] not in (None, "auto", "none")
        # Anthropic documents these, as against the 496 that the studio's overhead includes.
        documented = (313, 315) if model.startswith("claude-sonnet-4-2025") else (496, 588)
        return (
            "claude",
            "Claude 4 to 4.6",
            TOKEN_COUNTERS["claude"].overhead - 496 + documented[forced],
        )
    if model.startswith("gpt-5"):
        chat = api == "openai-chat"
        return "openai", f"GPT-5 {'Chat' if chat else 'Responses'}", 97 if chat else 15
    if model.startswith(("gpt-4o", "gpt-4.1")):
        overhead = TOKEN_COUNTERS["openai"].overhead if api == "openai-chat" else 11
        return "openai", "GPT-4o, GPT-4.1", overhead
    return None


def errors_by_group(cases: list[JsonObject]) -> dict[str, list[float]]:
    errors: dict[str, list[float]] = defaultdict(list)
    for case in cases:
        if not case["tools"] or "suspect" in case or not (found := group_and_overhead(case)):
            continue
        key, group, overhead = found
        vendor, (per_request, per_message) = TOKEN_COUNTERS[key], FRAMING[key]
        messages = case["messages"]
        # OpenAI's overhead includes a system message, which the tools share with the caller's.
        shared = key == "openai" and messages[0]["role"] == "system"
        predicted = overhead + per_request + per_message * (len(messages) - shared)
        predicted += sum(vendor.count(message["content"]) for message in messages)
        predicted += sum(map(vendor.tool_tokens, case["tools"]))
        errors[group].append(abs(predicted / case["input_tokens"] - 1))
    return errors


if __name__ == "__main__":
    recorded = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    for group, errors in sorted(errors_by_group(recorded["cases"]).items()):
        print(
            f"{group:16} {len(errors):3} requests  mean {mean(errors):.1%}  worst {max(errors):.1%}"
        )
