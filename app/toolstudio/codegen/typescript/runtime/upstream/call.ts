/** Answers a call by asking the HTTP API that the tool is bound to. */

import type { Binding } from "../binding.js";
import type { Call } from "../calls.js";
import { type Contract, InvalidResult } from "../contract.js";
import { asObject, type JsonObject, truncate } from "../json.js";
import { CheckedResult, DesignedError, ToolError } from "../replies.js";
import { readBody } from "./answer_body.js";
import { Credentials } from "./credentials.js";
import { asPlainText } from "./parameter_styles.js";
import { notSetUp, placeArguments } from "./placed_values.js";
import { buildRequest } from "./request.js";
import { type ApiAnswer, shapeResult } from "./result.js";
import { AnswerTooLarge, NoAnswer, send, Unreachable } from "./send.js";
import { pickTarget } from "./switch.js";

const READS = ["GET", "HEAD", "OPTIONS", "QUERY"];
const USUAL_SECONDS = 30;
const LONGEST_DETAIL = 300;
const MAY_BE_DONE =
  "The change may have been made. Check before you call again, and tell the user.";

/** Returns the designed result, or throws the error that the model should get. */
export async function callUpstream(
  tool: Contract | undefined,
  args: JsonObject,
  cancelled?: AbortSignal,
): Promise<unknown> {
  return (await checkedCall(tool, args, cancelled)).value;
}

/** The handler of every bound tool. */
export function handle(args: JsonObject, { tool, signal }: Call): Promise<CheckedResult> {
  return checkedCall(tool, args, signal);
}

async function checkedCall(tool: Contract | undefined, all: JsonObject, cancelled?: AbortSignal) {
  if (!tool?.designed.bindings[0]) throw new TypeError("The tool is not bound to an API.");
  const { binding, args } = pickTarget(tool.designed, all);
  const server = process.env.UPSTREAM_URL || binding.server;
  const origin = /^https?:\/\//.test(server) && URL.parse(server)?.hostname;
  if (!origin) throw notSetUp("The API's address is not known. Set UPSTREAM_URL.");

  const credentials = new Credentials(binding, server);
  const answer = await ask(tool, credentials, args, cancelled);
  const body = credentials.hiddenIn(readBody(answer));
  if (answer.status === 401) credentials.forgetTokens();
  if (answer.status >= 300) throw refusal(tool, binding, answer.status, body);
  const headers = asObject(credentials.hiddenIn(answer.headers));
  return checkedResult(tool, binding, { body, headers, origin });
}

async function ask(
  tool: Contract,
  credentials: Credentials,
  args: JsonObject,
  cancelled?: AbortSignal,
) {
  const { binding, server } = credentials;
  const given = placeArguments(binding, tool.designed.definition.inputSchema, args);
  const seconds = Number(process.env.UPSTREAM_TIMEOUT_SECONDS) || USUAL_SECONDS;
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), seconds * 1_000);
  const signal = AbortSignal.any(cancelled ? [stop.signal, cancelled] : [stop.signal]);
  try {
    const values = [...given, ...(await credentials.fixedValues(signal))];
    return await send(buildRequest(binding, server, values), signal);
  } catch (error) {
    if (error instanceof AnswerTooLarge) {
      const nextStep = READS.includes(binding.method) ? "Ask for less." : MAY_BE_DONE;
      throw new ToolError("The API's answer is over 10 MB.", { nextStep, retryable: false });
    }
    if (!(error instanceof Unreachable || error instanceof NoAnswer)) throw error;
    console.error("%s got no answer: %s", tool.name, error.message);
    throw error instanceof NoAnswer
      ? unknownOutcome(binding, "The API did not answer.")
      : new ToolError("The API cannot be reached.", {
          nextStep: "Nothing was done.",
          retryable: true,
        });
  } finally {
    clearTimeout(timer);
  }
}

function checkedResult(tool: Contract, binding: Binding, answer: ApiAnswer): CheckedResult {
  const result = tool.schema
    ? shapeResult(tool, binding, answer)
    : asPlainText(answer.body ?? "Done.");
  try {
    return new CheckedResult(result, tool.succeed(result));
  } catch (error) {
    if (!(error instanceof InvalidResult)) throw error;
    console.error("The API's answer to %s does not fit the design: %s", tool.name, error.message);
    const wrong = "The API accepted the call, but its answer does not fit this tool's design.";
    const nextStep = "Tell the user, and do not invent a result.";
    throw new ToolError(wrong, { nextStep, retryable: false });
  }
}

function refusal(tool: Contract, binding: Binding, status: number, body: unknown): Error {
  const statusClass = Math.floor(status / 100);
  // What an API says of its own failure is often a stack trace, and of no use to a model.
  const explains = statusClass === 4 && body !== null;
  const detail = explains ? truncate(asPlainText(body), LONGEST_DETAIL) : "";
  const codes = [binding.errors[status], binding.errors[`${statusClass}XX`]];
  const code = codes.find((each) => each !== undefined && tool.errorWithCode(each));
  if (code) return Object.assign(new DesignedError({ status, detail }), { code });
  const wrong = `The API answered with HTTP ${status}.`;
  if (statusClass === 5) return unknownOutcome(binding, wrong);
  return new ToolError(wrong, { right: detail, retryable: status === 429 });
}

function unknownOutcome(binding: Binding, wrong: string): ToolError {
  return READS.includes(binding.method)
    ? new ToolError(wrong, { retryable: true })
    : new ToolError(wrong, { nextStep: MAY_BE_DONE, retryable: false });
}
