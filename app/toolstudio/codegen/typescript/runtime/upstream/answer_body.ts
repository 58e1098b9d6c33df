/** Reads the body of an API's answer as JSON, as text, or as a note of what it was. */

import type { HttpAnswer } from "./send.js";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export function readBody({ content, headers }: HttpAnswer): unknown {
  if (content.length === 0) return null;
  const contentType = headers["content-type"] ?? "text/plain";
  const text = decode(content, /charset="?([\w-]+)/i.exec(contentType)?.[1]);
  try {
    return parseJson(text);
  } catch {
    const mediaType = contentType.split(";")[0] ?? "";
    const isText = /text\/|xml|json|yaml/.test(mediaType);
    return isText ? text : `The API sent ${content.length} bytes of ${mediaType}.`;
  }
}

function decode(content: Buffer, charset: string | undefined): string {
  try {
    return new TextDecoder(charset).decode(content);
  } catch {
    return new TextDecoder().decode(content);
  }
}

/** An integer that JavaScript would round becomes text, because a rounded id is a wrong one. */
function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!/\d{16}/.test(text)) return value;
  const isRounded = (token: string) => /^-?\d+$/.test(token) && !Number.isSafeInteger(+token);
  return JSON.parse(text.replace(STRING_OR_NUMBER, (t) => (isRounded(t) ? `"${t}"` : t)));
}
