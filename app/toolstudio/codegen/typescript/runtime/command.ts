/** The server's command line. */

import { parseArgs } from "node:util";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Answer, Lifespan } from "./calls.js";
import { fromExamples } from "./example_choice.js";
import { isLoopback, serveHttp } from "./http.js";
import type { ServerFactory } from "./mcp_server.js";

const USAGE = `An MCP server, on stdio unless told otherwise.

  --http         serve streamable HTTP at /mcp
  --host HOST    127.0.0.1 by default; beyond loopback, MCP_TOKEN must be set
  --port PORT    8000 by default
  --examples     answer from the design's examples, without running a handler`;

/** `answerWith` is given the shared resources, once they have been started. */
export async function serve<Resources>(
  factoryFor: (answer: Answer) => ServerFactory,
  answerWith: (resources: Resources) => Promise<Answer>,
  lifespan: Lifespan<Resources>,
): Promise<void> {
  const { help, http, host, port, examples } = readOptions();
  const token = process.env.MCP_TOKEN?.trim() ?? "";
  if (help) return console.log(USAGE);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) refuse(`${port} is not a port.`);
  if (http && !token && !isLoopback(host)) {
    refuse(`Other machines can reach ${host}. Set MCP_TOKEN to a secret that callers must send.`);
  }
  const answer = examples ? fromExamples : await answerWith(await startUp(lifespan, !http));
  if (http) serveHttp(factoryFor(answer), host, Number(port), token);
  else serveStdio(factoryFor(answer));
}

/** Starts the shared resources, and sees to it that they are stopped once. */
async function startUp<Resources>(lifespan: Lifespan<Resources>, isStdio: boolean) {
  const resources = await lifespan.start();
  const stopping = new Promise((resolve) => {
    process.once("SIGINT", resolve).once("SIGTERM", resolve);
    if (isStdio) process.stdin.once("end", resolve);
  });
  void stopping.then(() => lifespan.stop(resources)).then(() => process.exit());
  return resources;
}

function readOptions() {
  try {
    return parseArgs({
      options: {
        help: { type: "boolean", short: "h" },
        http: { type: "boolean" },
        examples: { type: "boolean" },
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
