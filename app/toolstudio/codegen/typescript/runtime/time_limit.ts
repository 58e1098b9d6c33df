/**
 * Stops a check that takes too long.
 *
 * A short pattern can backtrack for years, and a few `$ref`s can describe billions of checks. The
 * timeout of `node:vm` interrupts both. It serves here only as a timer, and not as a sandbox.
 */

import { createContext, Script } from "node:vm";

const LEAST_MILLISECONDS = 1_000;
const CHARACTERS_PER_MILLISECOND = 1_000;

const context = createContext();
const script = new Script("work()");

/** Runs `work`, or throws when its time is up. A larger value is given more time. */
export function withTimeLimit<Result>(value: unknown, work: () => Result): Result {
  const extra = Math.floor(JSON.stringify(value).length / CHARACTERS_PER_MILLISECOND);
  context.work = work;
  try {
    return script.runInContext(context, { timeout: LEAST_MILLISECONDS + extra });
  } finally {
    context.work = undefined;
  }
}
