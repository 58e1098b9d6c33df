/** Pairs each argument that was given with its place in the request. */

import type { Binding, Place } from "../binding.js";
import { isObject, type JsonObject, own } from "../json.js";
import { ToolError } from "../replies.js";
import { formPairs, percentEncode } from "./parameter_styles.js";
import { SchemaPart } from "./schema_parts.js";

export interface Placed {
  place: Place;
  value: unknown;
  /** Whether it is a pinned value or a credential, which no argument may replace. */
  isFixed?: boolean;
}

export function notSetUp(reason: string): ToolError {
  const nextStep = "Nothing was sent. Tell the user that the server's set-up is incomplete.";
  return new ToolError(reason, { nextStep, retryable: false });
}

export function placeArguments(binding: Binding, schema: JsonObject, args: JsonObject): Placed[] {
  const { fields } = new SchemaPart(schema);
  return Object.entries(args).flatMap(([name, value]) => {
    const field = fields.get(name);
    if (!field || value === undefined) return [];
    const place = own(binding.arguments, name);
    // To drop such an argument could do harm: it might be the one that asks for a dry run.
    if (!place) throw notSetUp(`The API has no place for \`${name}\`.`);
    return [{ place, value: withApiNames(field, value, binding.names) }];
  });
}

function withApiNames(part: SchemaPart, value: unknown, names: Binding["names"]): unknown {
  if (Array.isArray(value)) return value.map((item) => withApiNames(part.items, item, names));
  if (!isObject(value)) return value;
  const given = Object.entries(value).filter(([, member]) => member !== undefined);
  const renamed = given.map(([key, member]) => {
    const field = part.fields.get(key) ?? part.otherValues;
    return [field.lookUp(names) ?? key, withApiNames(field, member, names)];
  });
  return Object.fromEntries(renamed);
}

export function fixedLast(values: Placed[]): Placed[] {
  return [...values.filter((each) => !each.isFixed), ...values.filter((each) => each.isFixed)];
}

export function byName(values: Placed[]): Map<string, Placed> {
  return new Map(fixedLast(values).map((each) => [each.place.name, each]));
}

/** An object's keys can become names, so a fixed name is kept from every other value. */
export function encodePairs(values: Placed[], separator: string): string {
  const fixed = values.filter((each) => each.isFixed).map((each) => percentEncode(each.place.name));
  const pairs = values.flatMap(({ place, value, isFixed }) => {
    // A session's cookie must go back exactly as it was issued, and servers do not unescape it.
    const isVerbatim = isFixed && place.location === "cookie";
    return (value === null ? [] : formPairs(place, value))
      .filter(([name]) => isFixed || !fixed.includes(name))
      .map(([name, text]) => `${name}=${isVerbatim ? decodeURIComponent(text) : text}`);
  });
  return pairs.join(separator);
}
