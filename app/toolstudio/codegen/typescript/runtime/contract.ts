/** Checks one tool's calls and results against its design. */

import type { Design, DesignedTool, ErrorCase } from "./design.js";
import { asList, asObject, childPointer, type JsonObject, mapValues, own } from "./json.js";
import {
  errorReply,
  fillPlaceholders,
  formatText,
  phrasesFor,
  type Reply,
  Rows,
  ToolError,
  withValues,
} from "./replies.js";
import { allParts, followRefs, variantsOf } from "./resolver.js";
import { UncheckableValue, Validator } from "./validation.js";

/** A result does not fit the schema that was designed for it. */
export class InvalidResult extends Error {}

export function contracts(design: Design): Map<string, Contract> {
  return new Map(design.tools.map((tool) => [tool.definition.name, new Contract(tool, design)]));
}

export class Contract {
  readonly name: string;
  /** Whether the design says who may call the tool. */
  readonly isRestricted: boolean;
  /** The schema of a result, if one was designed. */
  readonly schema: JsonObject | null;
  readonly #input: Validator;
  readonly output: Validator;

  constructor(
    readonly designed: DesignedTool,
    readonly design: Design,
  ) {
    this.name = designed.definition.name;
    this.isRestricted = designed.callers !== "";
    this.schema = designed.definition.outputSchema ?? designed.textSchema;
    this.#input = new Validator(designed.definition.inputSchema);
    this.output = new Validator(this.schema ?? {});
  }

  /** Returns the arguments as a handler gets them, or throws a `ToolError` that refuses them. */
  accept(given: unknown): JsonObject {
    let problems: string[];
    try {
      const value = this.design.coercion ? this.#input.coerce(given) : given;
      problems = this.#input.problems(value);
      if (problems.length === 0) problems = roundedIntegers(value, "").slice(0, 1);
      if (problems.length === 0) {
        // An API has its own defaults, and ours in a PATCH would overwrite stored data.
        return asObject(this.designed.bindings[0] ? value : this.#input.fillDefaults(value));
      }
    } catch (error) {
      if (!(error instanceof UncheckableValue)) throw error;
      problems = ["They are too complex to check."];
    }
    const lines = [`The arguments for ${this.name} were refused.`, ...problems];
    const nextStep = "Nothing was done. Correct them and call again.";
    throw new ToolError(lines.join("\n- "), { code: "invalid_arguments", nextStep });
  }

  /** Returns the reply for a result. Throws if it does not fit the schema. */
  succeed(result: unknown): Reply {
    const whole = result instanceof Rows ? this.wrapRows(result) : result;
    const text = JSON.stringify(whole ?? null, refuseNonFinite);
    const value: unknown = JSON.parse(text);
    if (!this.schema) return { text: typeof value === "string" ? value : text, isError: false };
    const problems = this.output.problems(value);
    if (problems.length > 0) throw new InvalidResult(problems.join(" "));
    return this.designed.definition.outputSchema
      ? { text, isError: false, structured: value }
      : { text: formatText(value), isError: false };
  }

  /** Returns the reply for an error. With `values`, its `{names}` are filled in. */
  fail(error: ErrorCase, values?: JsonObject): Reply {
    const leftOut = this.#argumentNames().map((name) => [name, phrasesFor(error).leftOut]);
    const filled = values && withValues(error, { ...Object.fromEntries(leftOut), ...values });
    const { hasConvention, convention } = this.design;
    return errorReply(filled ?? error, hasConvention ? convention : undefined);
  }

  errorWithCode(code: string): ErrorCase | undefined {
    return this.designed.errors.find((error) => error.code === code);
  }

  notPermitted(args: JsonObject): Reply {
    const listed = this.designed.errors.find((error) => error.kind === "not_permitted");
    const usual = {
      code: "not_permitted",
      wrong: `This caller may not use ${this.name}. The arguments were valid, and nothing was done.`,
      nextStep: "Tell the user.",
      retryable: false,
    };
    return this.fail(listed ?? usual, args);
  }

  /** The schema of each field of the result, with `$ref` and "or null" unwrapped. */
  get fields(): Record<string, JsonObject> {
    const root = this.schema ?? {};
    const unwrap = (schema: JsonObject) =>
      followRefs(root, { ...asObject(asList(schema.anyOf)[0]), ...schema });
    return mapValues(asObject(unwrap(root).properties), (field) => unwrap(asObject(field)));
  }

  #argumentNames(): string[] {
    const root = this.#input.schema;
    const variants = allParts(root, root).flatMap(variantsOf);
    const parts = allParts(root, { allOf: [root, ...variants] });
    return parts.flatMap((part) => Object.keys(asObject(part.properties)));
  }

  /** Cuts the rows to their cap, and adds the convention's fields that the schema declares. */
  wrapRows({ rows: all, options }: Rows): unknown {
    const { fields, schema } = this;
    const names = this.design.convention;
    const listField = this.designed.listField ?? names.results;
    const isBare = schema?.type === "array";
    const caps = [(isBare ? schema : own(fields, listField))?.maxItems, options.limit];
    const rows = all.slice(0, Math.min(...caps.filter((cap) => typeof cap === "number")));
    if (isBare) return rows;
    const total = Math.max(options.total ?? 0, all.length);
    const guidance = rows.length < total ? names.whenCut : rows.length ? "" : names.whenEmpty;
    const moment = new Date().toISOString().replace(/\.\d+Z/, "+00:00");
    const isDay = own(fields, names.asOf)?.format === "date";
    const usual = Object.entries({
      [names.total]: total,
      [names.hasMore]: rows.length < total,
      [names.guidance]: fillPlaceholders(guidance, { shown: rows.length, total }),
      [names.source]: options.source ?? "",
      [names.asOf]: options.asOf || (isDay ? moment.slice(0, 10) : moment),
    });
    const kept = usual.filter(([name]) => !schema || Object.hasOwn(fields, name));
    return { [listField]: rows, ...Object.fromEntries(kept), ...options.extra };
  }
}

/** JavaScript rounds a very large integer as it reads it, and a rounded id names something else. */
function roundedIntegers(value: unknown, pointer: string): string[] {
  if (typeof value === "object" && value !== null) {
    const members = Object.entries(value);
    return members.flatMap(([key, part]) => roundedIntegers(part, childPointer(pointer, key)));
  }
  // Beyond 64 bits, a number is a measurement and not an id.
  const size = typeof value === "number" ? Math.abs(value) : 0;
  const isRounded = size > Number.MAX_SAFE_INTEGER && size <= 2 ** 64;
  return isRounded
    ? [`The number at ${pointer} is too large for this server to read exactly.`]
    : [];
}

/** `JSON.stringify` would write `NaN` as `null`. */
function refuseNonFinite(key: string, value: unknown): unknown {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new InvalidResult(`\`${key}\` is ${value}, which JSON cannot hold.`);
}
