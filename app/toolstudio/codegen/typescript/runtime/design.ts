/** What `design.json` holds. The export has tidied it, so nothing here has to be checked again. */

import type { Binding } from "./binding.js";
import type { JsonObject } from "./json.js";
import type { Reply } from "./replies.js";

export interface Design {
  name: string;
  version: string;
  identity: { title?: string; description?: string; website?: string; icon?: string };
  instructions: string;
  /** Whether `"3"` is accepted for a number, and `"true"` for a boolean. */
  coercion: boolean;
  /** Whether errors follow the convention. Without one, they are sentences. */
  hasConvention: boolean;
  convention: Convention;
  tools: DesignedTool[];
}

/** The name of each field that all of a toolset's answers share, and two sentences. */
export interface Convention {
  results: string;
  total: string;
  hasMore: string;
  guidance: string;
  source: string;
  asOf: string;
  error: string;
  reason: string;
  whatToDo: string;
  retryable: string;
  whenEmpty: string;
  whenCut: string;
}

export interface DesignedTool {
  /** The name of its files in `handlers/`, `generated/types/` and `generated/errors/`. */
  module: string;
  definition: Definition;
  /** The schema of a result that is sent as text only. */
  textSchema: JsonObject | null;
  /** The result's main list. */
  listField: string | null;
  /** The same field, unless it is part of a record whose total does not count it. */
  rowsField: string | null;
  /** None if a handler answers, and several if an argument's value picks one. */
  bindings: Binding[];
  /** The constants that a handler gets beside the model's arguments. */
  pinned: JsonObject;
  /** Who may call the tool, in words. Empty means anyone. */
  callers: string;
  errors: ErrorCase[];
  examples: Example[];
  /** What `--examples` replies when no example fits a call. */
  otherwise: Reply;
}

export interface Definition extends JsonObject {
  name: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  annotations?: JsonObject;
}

export interface ErrorCase {
  code: string;
  wrong: string;
  right?: string;
  nextStep?: string;
  /** Whether the very same call may work later. Left out if that is not known. */
  retryable?: boolean;
  kind?: "bad_argument" | "not_found" | "not_permitted" | "upstream" | "other";
}

export interface Example {
  name: string;
  arguments: unknown;
  outcome: "accepted" | "refused" | "empty" | "failing";
  result: unknown;
  /** For a failing example, the code of its error. */
  error: string;
  /** Null if the example is refused, or cannot be answered as designed. */
  reply: Reply | null;
}
