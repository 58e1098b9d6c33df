/** Writes a value as text in a path, a query, a header or a form, in each of OpenAPI's styles. */

import type { Place } from "../binding.js";
import { isObject, own } from "../json.js";

type Pair = [name: string, text: string];

const DELIMITERS = { spaceDelimited: "%20", pipeDelimited: "%7C" };

export function asPlainText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Escapes all but the characters that RFC 3986 calls unreserved. */
export function percentEncode(value: unknown): string {
  const escaped = encodeURIComponent(asPlainText(value));
  return escaped.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Returns the escaped names and values for a query, a cookie or a form. */
export function formPairs(place: Place, given: unknown): Pair[] {
  const name = percentEncode(place.name);
  const value = inStyle(place, given);
  const style = place.style || "form";
  if (typeof value !== "object" || value === null) return [[name, percentEncode(value)]];
  if (style === "deepObject") return nestedPairs(name, value);
  if (!(place.explode ?? style === "form")) {
    return [[name, pieces(value, false, percentEncode).join(own(DELIMITERS, style) ?? ",")]];
  }
  if (Array.isArray(value)) return value.map((item) => [name, percentEncode(item)]);
  const members = Object.entries(value).filter(([, each]) => each !== null);
  return members.map(([key, each]) => [percentEncode(key), percentEncode(each)]);
}

export function pathText(place: Place, given: unknown): string {
  const value = inStyle(place, given);
  const explode = place.explode ?? false;
  if (place.style === "matrix") {
    const pairs = formPairs({ ...place, style: "form", explode }, value);
    return pairs.map(([name, text]) => `;${name}=${text}`).join("");
  }
  const written = pieces(value, explode, percentEncode);
  return place.style === "label" ? `.${written.join(explode ? "." : ",")}` : written.join(",");
}

export function headerText(place: Place, value: unknown): string {
  return pieces(inStyle(place, value), place.explode ?? false, asPlainText).join(",");
}

function inStyle(place: Place, value: unknown): unknown {
  return place.style === "json" ? JSON.stringify(value) : value;
}

function pieces(value: unknown, explode: boolean, write: (value: unknown) => string): string[] {
  if (!isObject(value)) return [value].flat().map(write);
  const joiner = explode ? "=" : ",";
  return Object.entries(value).map(([key, each]) => write(key) + joiner + write(each));
}

function nestedPairs(name: string, value: unknown): Pair[] {
  if (value === null) return [];
  if (typeof value !== "object") return [[name, percentEncode(value)]];
  const members = Object.entries(value);
  return members.flatMap(([key, each]) => nestedPairs(`${name}%5B${percentEncode(key)}%5D`, each));
}
