/** Checks a value against a JSON Schema, within a limit on time. */

import { CompiledSchema, type Failure } from "./compiled_schema.js";
import { asObject, childPointer, find, isObject, type JsonObject, mapValues, own } from "./json.js";
import { explain } from "./problems.js";
import { allParts, hasType, variantsOf } from "./resolver.js";
import { withTimeLimit } from "./time_limit.js";

const MOST_PROBLEMS = 10;
const SCALAR = /^(?:true|false|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,17})?)$/;

/** The value could not be checked, so it must not be trusted. */
export class UncheckableValue extends Error {}

export class Validator {
  #compiled?: CompiledSchema;

  constructor(readonly schema: JsonObject) {}

  problems(value: unknown): string[] {
    return this.#check(value, (schema) => {
      const failures = schema.failures(value).slice(0, MOST_PROBLEMS);
      return [...new Set(failures.map((failure) => explain(failure, value)))];
    });
  }

  /** Whether `value` passes the part of the schema at `pointer`. */
  accepts(value: unknown, pointer: string): boolean {
    return this.#check(value, (schema) => schema.fits(value, find(schema.root, pointer)));
  }

  /** Converts `"3"` to `3` and `"true"` to `true`, but only where the schema refuses text. */
  coerce(value: unknown): unknown {
    return this.#check(value, (schema) =>
      replaceAt(value, "", new Map(schema.failures(value).flatMap(coercions))),
    );
  }

  /** Returns a valid value with its defaults filled in. */
  fillDefaults(value: unknown): unknown {
    return this.#check(value, (schema) => {
      const completed = complete(schema, value, schema.root);
      // Under `oneOf`, a default can make a second variant fit.
      return schema.fits(completed, schema.root) ? completed : value;
    });
  }

  #check<Result>(value: unknown, work: (schema: CompiledSchema) => Result): Result {
    try {
      // Compiling on first use keeps a server with many tools quick to start.
      this.#compiled ??= new CompiledSchema(this.schema);
      const compiled = this.#compiled;
      return withTimeLimit(value, () => work(compiled));
    } catch (cause) {
      // An interruption can leave Ajv in the middle of compiling a part.
      this.#compiled = undefined;
      console.error("A value could not be checked:", String(cause));
      throw new UncheckableValue("It is too complex to check.");
    }
  }
}

function coercions({ keyword, data, instancePath, causes, schema }: Failure): [string, unknown][] {
  const text = keyword === "type" && typeof data === "string" ? data.trim() : "";
  if (!SCALAR.test(text)) return causes.flat().flatMap(coercions);
  const scalar: unknown = JSON.parse(text);
  const types = Number.isInteger(scalar) ? ["integer", "number"] : [typeof scalar];
  return types.some((name) => hasType({ type: schema }, name)) ? [[instancePath, scalar]] : [];
}

function replaceAt(value: unknown, pointer: string, changes: Map<string, unknown>): unknown {
  const inside = (part: unknown, key: string | number) =>
    replaceAt(part, childPointer(pointer, key), changes);
  if (Array.isArray(value)) return value.map(inside);
  return isObject(value) ? mapValues(value, inside) : (changes.get(pointer) ?? value);
}

function complete(schema: CompiledSchema, value: unknown, part: unknown): unknown {
  if (typeof value !== "object" || value === null || !isObject(part)) return value;
  let completed: unknown = value;
  for (const each of partsFor(schema, value, part)) {
    if (isObject(completed)) {
      completed = completeFields(schema, completed, asObject(each.properties));
    } else if (Array.isArray(completed) && !("prefixItems" in each)) {
      completed = completed.map((item) => complete(schema, item, each.items));
    }
  }
  return completed;
}

function completeFields(schema: CompiledSchema, value: JsonObject, fields: JsonObject): JsonObject {
  const defaults = Object.entries(fields).flatMap(([name, field]) => {
    const hasDefault = !Object.hasOwn(value, name) && isObject(field) && "default" in field;
    // Real schemas often give `null` as the default of a field that cannot be null.
    const isValid = hasDefault && schema.fits(field.default, field);
    return isValid ? [[name, structuredClone(field.default)]] : [];
  });
  const given = mapValues(value, (part, name) => complete(schema, part, own(fields, name)));
  return { ...given, ...Object.fromEntries(defaults) };
}

/** Returns every schema that `value` meets here. Of a union, that is the first that fits. */
function partsFor(schema: CompiledSchema, value: unknown, part: JsonObject): Set<JsonObject> {
  const parts = new Set(allParts(schema.root, part));
  for (const each of parts) {
    const fitting = variantsOf(each).find((variant) => schema.fits(value, variant));
    for (const added of fitting ? allParts(schema.root, fitting) : []) parts.add(added);
  }
  return parts;
}
