/** Turns an API's answer into the designed result: only its fields, under their designed names. */

import type { Binding } from "../binding.js";
import type { Contract } from "../contract.js";
import { asList, asObject, childPointer, find, isObject, type JsonObject, own } from "../json.js";
import { Rows } from "../replies.js";
import { SchemaPart } from "./schema_parts.js";

const FROM_HEADER = "header:";

export interface ApiAnswer {
  body: unknown;
  headers: JsonObject;
  /** What the result cites as its source. */
  origin: string;
}

export function shapeResult(tool: Contract, binding: Binding, answer: ApiAnswer): unknown {
  const shaper = new Shaper(tool, binding.sources, answer.headers);
  const root = new SchemaPart(tool.schema ?? {});
  const result = shaper.shape(root, answer.body ?? {});
  if (Array.isArray(result) && root.items.starts.length > 0) return tool.wrapRows(new Rows(result));
  if (!isObject(result)) return result;
  const fieldsFrom = (source: string | null) =>
    [...root.fields].filter(([name, f]) => shaper.source(name, f) === source).map(([name]) => name);
  const computed = fieldsFrom(null);
  const [cursor] = binding.cursor ? fieldsFrom(binding.cursor) : [];
  const isLastPage = cursor !== undefined && !own(result, cursor);
  const whole = completed(tool, result, computed, answer.origin, isLastPage);
  if (cursor !== undefined && own(result, cursor)) {
    const { hasMore } = tool.design.convention;
    if (computed.includes(hasMore)) whole[hasMore] = true;
    // The API's next page starts after all its rows, so it would skip those that were cut.
    if (countRows(tool, whole) < countRows(tool, result)) delete whole[cursor];
  }
  return whole;
}

function countRows(tool: Contract, result: JsonObject): number {
  return asList(own(result, tool.designed.listField ?? "")).length;
}

/** Cuts the rows to their cap, and fills in the convention's fields that the API lacks. */
function completed(
  tool: Contract,
  given: JsonObject,
  computed: string[],
  source: string,
  isLastPage: boolean,
): JsonObject {
  const names = tool.design.convention;
  const field = tool.designed.listField;
  const result = { ...given };
  const stated = String(own(result, names.total));
  const total = /^\d+$/.test(stated) ? Number(stated) : undefined;
  // Many APIs send their count as text.
  if (Number.isSafeInteger(total) && own(tool.fields, names.total)?.type === "integer") {
    result[names.total] = total;
  }
  const rows = field && (Object.hasOwn(result, field) ? result[field] : []);
  const isListing = field && Array.isArray(rows);
  const listing = isListing ? new Rows(rows, { total, source }) : new Rows([result], { source });
  const usual = asObject(tool.wrapRows(listing));
  const taken = new Set(computed);
  if (isListing) {
    // Some APIs report a failure with status 200. That must not pass for an empty list.
    if (Object.hasOwn(result, field) || (computed.length > 0 && total === 0)) taken.add(field);
    if (countRows(tool, usual) < rows.length) {
      taken.add(names.hasMore);
    } else if (isLastPage) {
      // The total counts the earlier pages too, so it does not show that rows are left.
      const alone = asObject(tool.wrapRows(new Rows(rows)));
      for (const name of [names.hasMore, names.guidance]) {
        if (Object.hasOwn(alone, name)) usual[name] = alone[name];
      }
    }
  }
  const filled = Object.entries(usual).filter(([name]) => taken.has(name));
  return { ...result, ...Object.fromEntries(filled) };
}

class Shaper {
  readonly #takesNull = new Map<SchemaPart, boolean>();

  constructor(
    readonly tool: Contract,
    readonly sources: Binding["sources"],
    readonly headers: JsonObject,
  ) {}

  shape(part: SchemaPart, value: unknown): unknown {
    const fields = [...part.fields];
    if (Array.isArray(value) && (part.items.starts.length > 0 || fields.length === 0)) {
      return value.map((item) => this.shape(part.items, item));
    }
    const used = new Set(fields.map(([name, field]) => this.source(name, field)));
    // An object may wrap a list or a scalar, which one of its fields then takes whole.
    if (!isObject(value) && !used.has("")) return value;
    const others = Object.entries(part.takesOtherKeys ? asObject(value) : {})
      .filter(([key]) => !part.fields.has(key) && !used.has(childPointer("", key)))
      .map(([key, member]) => [key, this.shape(part.otherValues, member)]);
    const declared = fields.flatMap(([name, field]) => {
      const member = this.#find(this.source(name, field), value);
      const isAbsent = member === undefined || (member === null && !this.#mayBeNull(field));
      return isAbsent ? [] : [[name, this.shape(field, member)]];
    });
    return Object.fromEntries([...others, ...declared]);
  }

  source(name: string, field: SchemaPart): string | null {
    const listed = field.lookUp(this.sources);
    return listed === undefined ? childPointer("", name) : listed;
  }

  #find(source: string | null, value: unknown): unknown {
    if (source === null) return undefined;
    if (!source.startsWith(FROM_HEADER)) return find(value, source);
    return own(this.headers, source.slice(FROM_HEADER.length).toLowerCase());
  }

  /** Many APIs send null for a field that their document only calls optional. */
  #mayBeNull(field: SchemaPart): boolean {
    const takesNull =
      this.#takesNull.get(field) ?? field.starts.some((at) => this.tool.output.accepts(null, at));
    this.#takesNull.set(field, takesNull);
    return takesNull;
  }
}
