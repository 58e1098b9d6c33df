/** Chooses the example that answers a call, when no handler is to run. */

import type { Call } from "./calls.js";
import type { Contract } from "./contract.js";
import type { Example } from "./design.js";
import { canonical } from "./json.js";
import { type Reply, ToolError } from "./replies.js";

const REQUEST_KEY = /^(request|idempotency)_?key$/i;
const MOST_TRIED = 20;

export async function fromExamples({ tool, arguments: given }: Call): Promise<Reply> {
  const ours = argumentPairs(tool, given);
  if (ours instanceof ToolError) return tool.fail(ours.errorCase);
  const replies = rankExamples(tool, ours).map((example) => example.reply);
  return replies.find(Boolean) ?? tool.designed.otherwise;
}

/** Returns the examples to try: those with the same arguments, and then the nearest first. */
function rankExamples(tool: Contract, ours: Set<string>): Example[] {
  const same: Example[] = [];
  const others: [number, Example][] = [];
  for (const example of tool.designed.examples) {
    const theirs = argumentPairs(tool, example.arguments);
    if (theirs instanceof ToolError || example.outcome === "refused") continue;
    const shared = [...theirs].filter((pair) => ours.has(pair)).length;
    if (shared === ours.size && shared === theirs.size) same.push(example);
    else if (example.outcome === "accepted" && example.result !== null) {
      others.push([shared, example]);
    }
  }
  others.sort(([first], [second]) => second - first);
  return [...same, ...others.map(([, example]) => example)].slice(0, MOST_TRIED);
}

/** Returns the arguments as comparable pairs, except a request key, or else why they are refused. */
function argumentPairs(tool: Contract, given: unknown): Set<string> | ToolError {
  try {
    const pairs = Object.entries(tool.accept(given));
    return new Set(pairs.filter(([name]) => !REQUEST_KEY.test(name)).map(canonical));
  } catch (error) {
    if (error instanceof ToolError) return error;
    throw error;
  }
}
