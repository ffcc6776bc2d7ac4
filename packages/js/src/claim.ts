import type { Begun, ClaimsHandle, Held, Job } from "./backend/native.js";
import type { Bytes } from "./convert.js";
import { toBytes } from "./convert.js";
import { FlakelineError, refusal } from "./error.js";
import { wait, waitAsync } from "./job.js";
import { native } from "./platform.js";
import { type AsyncOptions, toLiveSignal } from "./signal.js";
import type { ClaimVerdict } from "./tables.js";

/** What `Claims.begin` found. If it is held and forgotten, the next caller takes it over after its lease. */
export class Claim {
  /** What the caller should do. */
  readonly verdict: ClaimVerdict;
  /** For `first` and `takeover`: a number above that of every earlier holder. */
  readonly fence: number | null;
  /** For `done`: what the request was finished with. */
  readonly result: Bytes | null;
  /** For `running`: how long the holder's lease still lasts. */
  readonly retryAfterMs: number | null;
  readonly #held: Held | null;

  /** @internal */
  constructor(
    claims: ClaimsHandle,
    key: Uint8Array,
    [verdict, ticket, result, retryAfterMs]: Begun,
  ) {
    this.verdict = verdict;
    this.fence = ticket && Number(ticket[0]);
    this.result = result;
    this.retryAfterMs = retryAfterMs;
    this.#held = ticket && [claims, key, ticket];
    Object.freeze(this);
  }

  get #holder(): Held {
    if (this.#held) return this.#held;
    const { code, message } = refusal("claim_lost");
    throw new FlakelineError(code, `${message} (only first and takeover hold it)`);
  }

  #finish(result: unknown): Job<void> {
    return native().claimFinish(...this.#holder, toBytes(result, "the result"));
  }

  /** Stores the result, of at most 1 MiB. After an error it may be called again with the same result. */
  finish(result: string | Uint8Array): void {
    wait(this.#finish(result));
  }

  /** `finish`, without blocking. After an abort, the result may still be stored. */
  async finishAsync(result: string | Uint8Array, options?: AsyncOptions): Promise<void> {
    const signal = toLiveSignal(options);
    await waitAsync(this.#finish(result), signal);
  }

  /** Starts the lease again. */
  extend(): void {
    wait(native().claimExtend(...this.#holder));
  }

  /** `extend`, without blocking. */
  async extendAsync(options?: AsyncOptions): Promise<void> {
    const signal = toLiveSignal(options);
    await waitAsync(native().claimExtend(...this.#holder), signal);
  }

  /** Says that this attempt did nothing, so that the next caller may try at once. */
  abandon(): void {
    wait(native().claimAbandon(...this.#holder));
  }

  /** `abandon`, without blocking. */
  async abandonAsync(options?: AsyncOptions): Promise<void> {
    const signal = toLiveSignal(options);
    await waitAsync(native().claimAbandon(...this.#holder), signal);
  }
}
