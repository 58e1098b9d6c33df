/** The server keeps to its design and its examples. Put your own tests in another file. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { fromHandlers, loadHandlers } from "../generated/calls.js";
import type { Contract } from "../generated/contract.js";
import type { Example } from "../generated/design.js";
import { asList, asObject } from "../generated/json.js";
import { serverFactory } from "../generated/mcp_server.js";
import { PLACEHOLDER, type Reply } from "../generated/replies.js";
import { design, tools } from "../generated/tools.js";
import { start, stop } from "../lifespan.js";

const handlers = await loadHandlers(design);
const resources = await start();
after(() => stop(resources));
const asAnAllowedCaller = fromHandlers(handlers, () => true, resources);

function call(tool: Contract, args: unknown): Promise<Reply> {
  return asAnAllowedCaller({
    tool,
    arguments: asObject(args),
    headers: new Headers(),
    signal: new AbortController().signal,
    resources,
    clientName: "tests",
    reportProgress: async () => {},
  });
}

test("lists the designed tools", async () => {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await serverFactory(design, tools, asAnAllowedCaller)({ era: "legacy" }).connect(theirs);
  const client = new Client({ name: "tests", version: "1" });
  after(() => client.close());
  await client.connect(ours);
  const listed = (await client.listTools()).tools.map((tool) => tool.name);
  const designed = design.tools.map((tool) => tool.definition.name);
  assert.deepEqual(listed, designed);
});

test("every tool has a handler", () => {
  const missing = design.tools.filter((tool) => !handlers.has(tool.definition.name));
  const files = missing.map((tool) => `handlers/${tool.module}.ts`);
  assert.deepEqual(files, []);
});

for (const tool of tools.values()) {
  if (asList(tool.designed.definition.inputSchema.required).length > 0) {
    test(`${tool.name} refuses a call without its required arguments`, () => {
      assert.throws(() => tool.accept({}), /is missing/);
    });
  }
  for (const example of tool.designed.examples) {
    test(`${tool.name}: ${example.name}: fits the design`, () => {
      const accept = () => tool.accept(example.arguments);
      if (example.outcome === "refused") assert.throws(accept, /were refused/);
      else accept();
      if (example.result !== null) tool.succeed(example.result);
    });
    if (example.outcome === "refused") continue;
    const skip = reasonToSkip(tool, example);
    test(`${tool.name}: ${example.name}: is what the tool answers`, { skip }, async (context) => {
      const reply = await call(tool, example.arguments);
      if (reply.text.includes("is not implemented yet")) context.skip("no handler is written yet");
      else assertAnswersAs(tool, example, reply);
    });
  }
}

function reasonToSkip(tool: Contract, example: Example): string | false {
  const kind = example.outcome === "failing" && tool.errorWithCode(example.error)?.kind;
  if (kind && kind !== "bad_argument" && kind !== "not_found") {
    return "arguments alone cannot cause this error";
  }
  if (tool.designed.bindings[0] && !process.env.UPSTREAM_URL) {
    return "this tool calls an API; set UPSTREAM_URL to run it";
  }
  const onlyReads = tool.designed.definition.annotations?.readOnlyHint === true;
  return !onlyReads && !process.env.TEST_WRITES && "this tool writes; set TEST_WRITES=1 to run it";
}

function assertAnswersAs(tool: Contract, example: Example, reply: Reply): void {
  const { text, isError, structured } = reply;
  const { rowsField } = tool.designed;
  assert.equal(isError, example.outcome === "failing", text);
  if (isError) {
    const reason = design.hasConvention ? JSON.parse(text)[design.convention.reason] : text;
    const pieces = tool.errorWithCode(example.error)?.wrong.split(PLACEHOLDER) ?? [];
    // Every second piece is the name of a placeholder.
    for (const words of pieces.filter((_, index) => index % 2 === 0)) {
      assert.ok(reason.includes(words), text);
    }
  } else if (rowsField) {
    const hasRows = structured
      ? asList(asObject(structured)[rowsField]).length > 0
      : !text.includes(`${rowsField}: []`);
    assert.equal(hasRows, example.outcome === "accepted", text);
  }
}
