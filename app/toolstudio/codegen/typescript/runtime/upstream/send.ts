/** Sends one request to an API, within limits on where it may lead and on how much it returns. */

import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { mapValues } from "../json.js";

const MOST_BYTES = 10_000_000;
const MOST_REDIRECTS = 3;

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string | Buffer;
}

export interface HttpAnswer {
  status: number;
  /** By their names in lower case. */
  headers: Record<string, string>;
  content: Buffer;
}

export class AnswerTooLarge extends Error {}

/** No connection was made, so the API has certainly done nothing. */
export class Unreachable extends Error {}

export class NoAnswer extends Error {}

/** Nothing is retried, and no cookie is kept, so none passes between callers. */
export async function send(first: HttpRequest, signal: AbortSignal): Promise<HttpAnswer> {
  let request = first;
  for (let redirects = 0; ; redirects++) {
    const answer = await exchange(request, signal, redirects === 0);
    const following = redirects < MOST_REDIRECTS && safeRedirect(request, answer);
    if (!following) return answer;
    request = following;
  }
}

async function exchange(request: HttpRequest, signal: AbortSignal, isFirst: boolean) {
  try {
    return await read(await open(request, signal));
  } catch (error) {
    if (error instanceof AnswerTooLarge) throw error;
    // An error's text may quote an address with a key in it, so only its code is kept.
    const { code, syscall } = error as NodeJS.ErrnoException;
    const neverConnected =
      code === "ECONNREFUSED" || ["connect", "getaddrinfo"].includes(`${syscall}`);
    throw isFirst && neverConnected ? new Unreachable(code) : new NoAnswer(code);
  }
}

/** This does not use `fetch`, which refuses some ports and headers, and a body in a GET. */
function open(request: HttpRequest, signal: AbortSignal): Promise<IncomingMessage> {
  const { method, url } = request;
  const body = Buffer.from(request.body ?? "");
  const headers = {
    "user-agent": "node",
    "accept-encoding": "identity",
    // Node writes each character of a header as one byte, so this sends UTF-8.
    ...mapValues(request.headers, (text) => Buffer.from(text).toString("latin1")),
    ...(body.length > 0 && { "content-length": body.length }),
  };
  // With no agent, a write never goes out on a kept connection that the API has just closed.
  const options = { method, headers, signal, agent: false };
  const client = url.protocol === "https:" ? https : http;
  return new Promise((resolve, reject) => {
    client.request(url, options, resolve).on("error", reject).end(body);
  });
}

async function read(response: IncomingMessage): Promise<HttpAnswer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new AnswerTooLarge();
    chunks.push(chunk);
  }
  const headers = mapValues(response.headersDistinct, (texts) => texts?.join(", ") ?? "");
  return { status: response.statusCode ?? 0, headers, content: Buffer.concat(chunks) };
}

/** Credentials must not reach another host, and a write must not turn into a read unnoticed. */
function safeRedirect(sent: HttpRequest, answer: HttpAnswer): HttpRequest | undefined {
  const { location } = answer.headers;
  const url = location && URL.parse(location, sent.url.href);
  if (!url || url.origin !== sent.url.origin) return undefined;
  if (answer.status === 303) return { method: "GET", url, headers: sent.headers };
  const isRead = sent.method === "GET" || sent.method === "HEAD";
  const followed = isRead ? [301, 302, 307, 308] : [307, 308];
  return followed.includes(answer.status) ? { ...sent, url } : undefined;
}
