/** Builds the HTTP request for a call, from the arguments that were given and nothing else. */

import { randomUUID } from "node:crypto";
import type { Binding, Place } from "../binding.js";
import { asObject, type JsonObject } from "../json.js";
import { ToolError } from "../replies.js";
import { asPlainText, headerText, pathText } from "./parameter_styles.js";
import { byName, encodePairs, fixedLast, type Placed } from "./placed_values.js";
import type { HttpRequest } from "./send.js";

interface Body {
  contentType: string;
  content: string | Buffer;
}

function notSent(wrong: string): ToolError {
  return new ToolError(wrong, { nextStep: "Nothing was sent. Correct it and call again." });
}

export function buildRequest(binding: Binding, server: string, values: Placed[]): HttpRequest {
  const at = (location: Place["location"]) =>
    values.filter((each) => each.place.location === location);
  const path = fillPath(binding.path, at("path")).replace(/^\//, "");
  const url = new URL(`${server.replace(/\/+$/, "")}/${path}`);
  url.search = [url.search, encodePairs(at("query"), "&")].filter(Boolean).join("&");
  const body = buildBody(binding, at("body"));
  const cookie = encodePairs(at("cookie"), "; ");
  const headers = {
    accept: "application/json, */*;q=0.5",
    ...(body && { "content-type": body.contentType }),
    ...(cookie && { cookie }),
    ...buildHeaders(at("header")),
  };
  return { method: binding.method, url, headers, body: body?.content };
}

function fillPath(template: string, values: Placed[]): string {
  const named = byName(values);
  return template.replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const given = named.get(name);
    if (!given || given.value === null) throw notSent(`The API needs a value for \`${name}\`.`);
    const text = pathText(given.place, given.value);
    // Some servers decode `%2F` before they resolve `..`, so escaping alone is not enough.
    const segments = decodeURIComponent(text).split(/[/\\]/);
    if (!text || segments.includes(".") || segments.includes("..")) {
      throw notSent(`\`${name}\` cannot be empty, or have \`.\` or \`..\` as a part of its path.`);
    }
    return text;
  });
}

function buildHeaders(values: Placed[]): Record<string, string> {
  const given = fixedLast(values).filter((each) => each.value !== null);
  const headers = given.map(({ place, value }) => {
    const name = place.name.toLowerCase();
    const text = headerText(place, value);
    if (/\p{Cc}/u.test(text)) throw notSent(`\`${name}\` cannot hold a line break.`);
    return [name, text.trim()];
  });
  return Object.fromEntries(headers);
}

function buildBody(binding: Binding, values: Placed[]): Body | undefined {
  const places = Object.values(binding.arguments);
  const isOneArgument = places.some((place) => place.location === "body" && !place.name);
  if (values.length === 0 && (isOneArgument || !binding.mediaType)) return undefined;
  const parts = byName(values);
  const whole = parts.get("");
  parts.delete("");
  const fields = Object.fromEntries([...parts].map(([name, part]) => [name, part.value]));
  const body = whole && parts.size === 0 ? whole.value : { ...asObject(whole?.value), ...fields };

  const contentType = binding.mediaType || "application/json";
  if (contentType.startsWith("multipart/")) {
    const encoded = [...parts.keys()].filter((name) => parts.get(name)?.place.style === "base64");
    return multipart(asObject(body), binding.files, encoded);
  }
  if (whole?.place.style === "base64") return { contentType, content: decoded("body", body) };
  if (contentType.startsWith("application/x-www-form-urlencoded") && typeof body !== "string") {
    const members = Object.entries(asObject(body)).map(
      ([name, value]): Placed => parts.get(name) ?? { place: { location: "body", name }, value },
    );
    return { contentType, content: encodePairs(members, "&") };
  }
  const content = contentType.includes("json") ? JSON.stringify(body) : asPlainText(body);
  return { contentType, content };
}

/** This does not use `FormData`, which would change the line breaks in a text. */
function multipart(body: JsonObject, files: string[], encoded: string[]): Body {
  const boundary = randomUUID();
  const parts = Object.entries(body).flatMap(([name, value]) => {
    const quoted = `"${name.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
    const asFile = `; filename=${quoted}\r\nContent-Type: application/octet-stream`;
    const isFile = files.includes(name) || encoded.includes(name);
    const head = `Content-Disposition: form-data; name=${quoted}${isFile ? asFile : ""}`;
    const items = [value].flat().filter((item) => item !== null);
    return items.flatMap((item) => [
      Buffer.from(`--${boundary}\r\n${head}\r\n\r\n`),
      encoded.includes(name) ? decoded(name, item) : Buffer.from(asPlainText(item)),
      Buffer.from("\r\n"),
    ]);
  });
  const contentType = `multipart/form-data; boundary=${boundary}`;
  return { contentType, content: Buffer.concat([...parts, Buffer.from(`--${boundary}--\r\n`)]) };
}

/** `Buffer.from` alone would skip whatever is not base64, and send a damaged file. */
function decoded(name: string, value: unknown): Buffer {
  const text = typeof value === "string" ? value.replace(/\s/g, "") : "?";
  if (text.length % 4 || !/^[A-Za-z0-9+/]*={0,2}$/.test(text)) {
    throw notSent(`\`${name}\` must be a file's bytes in base64.`);
  }
  return Buffer.from(text, "base64");
}
