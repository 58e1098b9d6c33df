/** Serves streamable HTTP at `/mcp`, to this machine or to callers who have the token. */

import { createHash, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { isIPv4 } from "node:net";
import { hostHeaderValidation, originValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, localhostAllowedHostnames } from "@modelcontextprotocol/server";
import type { ServerFactory } from "./mcp_server.js";

/** Returns whether a request may go on. If it may not, the guard has answered it. */
type Guard = (request: IncomingMessage, response: ServerResponse) => boolean;

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

export function serveHttp(factory: ServerFactory, host: string, port: number, token: string): void {
  const handle = toNodeHandler(createMcpHandler(factory));
  // Without a token, only these checks keep a web page in the owner's browser from calling.
  const names = [...localhostAllowedHostnames(), host];
  const guards = token
    ? [tokenGuard(token)]
    : [hostHeaderValidation(names), originValidation(names)];
  const server = createServer((request, response) => {
    if (!guards.every((allows) => allows(request, response))) return;
    if (request.url?.split("?")[0] === "/mcp") void handle(request, response);
    else response.writeHead(404).end();
  });
  server.listen(port, host, () => console.error(`Serving /mcp on ${host}, port ${port}.`));
}

function tokenGuard(token: string): Guard {
  // Digests are all of one length, which a comparison in constant time needs.
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return (request, response) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
    if (timingSafeEqual(digest(given), digest(token))) return true;
    response.writeHead(401, { "WWW-Authenticate": "Bearer" }).end();
    return false;
  };
}
