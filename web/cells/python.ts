import type { Json } from "./protocol.ts";
import { type Listener, queue, type Status } from "./queue.ts";

export type { Json, Status };

export interface Options extends Listener {
  /** Each becomes a variable in the program. A `Uint8Array` arrives as `bytes`. */
  inputs?: Record<string, Json | Uint8Array>;
  /** Aborting stops the program at once, and the promise rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** The program raised, or Python could not start. The message is fit to show to a reader. */
export class PythonError extends Error {}

/** Starts loading Python, for when a reader shows that they are about to need it. */
export function warmUp(): void {
  queue.warmUp();
}

/**
 * Runs a program in the page's worker, and gives the value of its last expression.
 * The program may call `progress(value)`, which reaches `onProgress`.
 */
export async function runPython<Result = Json>(code: string, options: Options = {}) {
  const { inputs = {}, signal } = options;
  signal?.throwIfAborted();
  const job = queue.submit({ code, inputs }, options);
  signal?.addEventListener("abort", job.stop);
  const ending = await job.ending;
  signal?.removeEventListener("abort", job.stop);
  if (ending.how === "stopped") throw signal?.reason;
  if (ending.how === "unavailable") throw new PythonError(ending.message);
  if (ending.outcome.error) throw new PythonError(ending.outcome.error);
  return ending.outcome.value as Result;
}
