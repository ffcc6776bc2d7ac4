// Waiting for a call that runs on the addon's own threads: by blocking, or on the event loop.

import type { Job } from "./backend/native.js";
import { native } from "./platform.js";
import type { Signal } from "./signal.js";

/** As for generators. A listener for each call would make Node warn about a shared signal. */
const SIGNAL_POLL_MS = 20;

/** @internal The loop is on this side, so that a worker can be terminated between two waits. */
export function wait<T>(job: Job<T>): T {
  for (;;) {
    const result = native().jobPoll(job, true);
    if (result.length === 1) return result[0];
  }
}

/** @internal An abort cancels the job, unless it already has its result. */
export async function waitAsync<T>(job: Job<T>, signal: Signal | undefined): Promise<T> {
  const glue = native();
  let wake = () => {};
  glue.jobWhenDone(job, () => wake());
  const timer = signal && setInterval(() => wake(), SIGNAL_POLL_MS);
  try {
    for (;;) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      const result = glue.jobPoll(job, false);
      if (result.length === 1) return result[0];
      signal?.throwIfAborted();
    }
  } finally {
    clearInterval(timer);
    glue.jobCancel(job);
  }
}
