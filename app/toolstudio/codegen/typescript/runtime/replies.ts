/** A tool's answers, as the model will read them. */

import type { Convention, ErrorCase } from "./design.js";
import { inline, isObject, type JsonObject, own, truncate } from "./json.js";

export const PLACEHOLDER = /\{([^{}\s]+)\}/g;
const LONGEST_VALUE = 120;
const SMALL_TABLE = 10_000;
const CELLS_PER_VALUE = 20;
const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/u;
const ENGLISH = {
  retry: "The same call may work later.",
  doNotRetry: "Do not repeat the same call.",
  leftOut: "(not given)",
};
const KOREAN = {
  retry: "같은 호출을 나중에 다시 하면 될 수도 있습니다.",
  doNotRetry: "같은 호출을 반복하지 마세요.",
  leftOut: "(없음)",
};

export interface Reply {
  text: string;
  isError: boolean;
  /** Errors have none, because some clients check even theirs against the output schema. */
  structured?: unknown;
}

/** A result that has passed its schema, with its reply, so that it is not checked again. */
export class CheckedResult {
  constructor(
    readonly value: unknown,
    readonly reply: Reply,
  ) {}
}

/** Throw this from a handler to tell the model why a call failed, and its next move. */
export class ToolError extends Error {
  readonly errorCase: ErrorCase;

  constructor(wrong: string, details: Partial<Omit<ErrorCase, "wrong">> = {}) {
    super(wrong);
    this.errorCase = { code: "failed", wrong, ...details };
  }
}

/** One of a tool's listed errors. `values` fill the `{names}` in it that are not arguments. */
export class DesignedError extends Error {
  readonly code: string = "";

  constructor(readonly values: JsonObject = {}) {
    super();
  }
}

/** A handler throws this until it is written. */
export class NotImplemented extends Error {}

export interface RowsOptions {
  /** How many there are in all, if the rows are not all of them. */
  total?: number;
  limit?: number;
  source?: string;
  /** By default, now. */
  asOf?: string;
  /** The result's other fields. */
  extra?: JsonObject;
}

/**
 * Return this from a handler, to have the rows cut to their cap and counted.
 *
 * No rows make the empty result. The cap is the list's `maxItems`, or `limit` if that is lower.
 */
export class Rows<Row = unknown> {
  constructor(
    readonly rows: readonly Row[],
    readonly options: RowsOptions = {},
  ) {}
}

/** The type of one row of a list that may be null or left out. */
export type RowOf<List> = NonNullable<List> extends readonly (infer Row)[] ? Row : unknown;

/** A list of objects becomes a tab-separated table, which names each column only once. */
export function formatText(value: unknown): string {
  if (typeof value === "string") return value;
  if (!isObject(value)) return isTabular(value) ? formatTable(value) : JSON.stringify(value);
  const lines = Object.entries(value).map(([key, part]) =>
    isTabular(part)
      ? `${formatCell(key)}:\n${formatTable(part)}\n`
      : `${formatCell(key)}: ${formatCell(part)}`,
  );
  return lines.join("\n").replace(/\n$/, "");
}

function isTabular(value: unknown): value is JsonObject[] {
  if (!Array.isArray(value) || !value.every(isObject)) return false;
  const keys = value.flatMap(Object.keys);
  // Rows that share few keys would make a vast table of empty cells.
  const cells = value.length * new Set(keys).size;
  return cells > 0 && cells <= Math.max(SMALL_TABLE, CELLS_PER_VALUE * keys.length);
}

function formatTable(rows: JsonObject[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) => columns.map((key) => (Object.hasOwn(row, key) ? row[key] : "")));
  return [columns, ...cells].map((line) => line.map(formatCell).join("\t")).join("\n");
}

/** Quotes a value that holds a tab or a line break, which would start a new column or row. */
function formatCell(value: unknown): string {
  return typeof value === "string" && !UNPRINTABLE.test(value) ? value : JSON.stringify(value);
}

export function fillPlaceholders(text: string, values: JsonObject): string {
  return text.replace(PLACEHOLDER, (placeholder, name: string) => {
    const value = own(values, name);
    if (value === undefined) return placeholder;
    return truncate(typeof value === "string" ? value : inline(value), LONGEST_VALUE);
  });
}

/** Returns the stock phrases in the language that an error was written in. */
export function phrasesFor(error: ErrorCase): typeof ENGLISH {
  return /[가-힣]/.test(error.nextStep || error.wrong) ? KOREAN : ENGLISH;
}

export function withValues(error: ErrorCase, values: JsonObject): ErrorCase {
  const fill = (text = "") => fillPlaceholders(text, values);
  const { wrong, right, nextStep } = error;
  return { ...error, wrong: fill(wrong), right: fill(right), nextStep: fill(nextStep) };
}

export function errorReply(error: ErrorCase, convention: Convention | undefined): Reply {
  const reason = [error.wrong, error.right].filter(Boolean).join(" ") || error.code;
  if (convention) {
    const body = {
      [convention.error]: error.code,
      [convention.reason]: reason,
      [convention.whatToDo]: error.nextStep ?? "",
      [convention.retryable]: error.retryable ?? false,
    };
    return { text: JSON.stringify(body), isError: true };
  }
  const { retry, doNotRetry } = phrasesFor(error);
  const advice = error.retryable === undefined ? "" : error.retryable ? retry : doNotRetry;
  const parts = [reason === error.code ? `${reason}.` : reason, error.nextStep, advice];
  return { text: parts.filter(Boolean).join(reason.includes("\n") ? "\n" : " "), isError: true };
}
