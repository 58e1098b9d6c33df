/** The server's command line. */

import { parseArgs } from "node:util";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { isLoopback, serveHttp } from "./http.js";
import type { ServerFactory } from "./mcp_server.js";

const USAGE = `An MCP server, on stdio unless told otherwise.

  --http         serve streamable HTTP at /mcp
  --host HOST    127.0.0.1 by default; beyond loopback, MCP_TOKEN must be set
  --port PORT    8000 by default`;

export function serve(factory: ServerFactory): void {
  const { help, http, host, port } = readOptions();
  const token = process.env.MCP_TOKEN?.trim() ?? "";
  if (help) {
    console.log(USAGE);
  } else if (!http) {
    serveStdio(factory);
  } else if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    refuse(`${port} is not a port.`);
  } else if (!token && !isLoopback(host)) {
    refuse(`Other machines can reach ${host}. Set MCP_TOKEN to a secret that callers must send.`);
  } else {
    serveHttp(factory, host, Number(port), token);
  }
}

function readOptions() {
  try {
    return parseArgs({
      options: {
        help: { type: "boolean", short: "h" },
        http: { type: "boolean" },
        host: { type: "string", default: "127.0.0.1" },
        port: { type: "string", default: "8000" },
      },
    }).values;
  } catch (error) {
    return refuse(`${(error as Error).message}\n\n${USAGE}`);
  }
}

function refuse(reason: string): never {
  console.error(reason);
  process.exit(2);
}
