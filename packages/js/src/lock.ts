/// <reference lib="esnext.disposable" preserve="true" />

import type { ClaimsHandle, Job, LockHandle } from "./backend/native.js";
import { makeDisposable } from "./disposable.js";
import { wait, waitAsync } from "./job.js";
import { native } from "./platform.js";
import { type AsyncOptions, toSignal } from "./signal.js";

/** The locks that are taken. The collector must not unlock one while its work goes on. */
const taken = new Map<LockHandle, ClaimsHandle>();

/** @internal Lets go of the locks of claims that are closing. */
export function forgetLocks(closing: ClaimsHandle): void {
  for (const [lock, claims] of taken) if (claims === closing) taken.delete(lock);
}

/** A lock that is renewed in the background. It is not re-entrant. Guard each write with its `fence`. */
export class Lock {
  /** A number above that of every earlier holder. */
  readonly fence: number;
  readonly #handle: LockHandle;

  /** `unlock`, for `using`. */
  declare [Symbol.dispose]: () => void;
  /** `unlockAsync`, for `await using`. */
  declare [Symbol.asyncDispose]: () => Promise<void>;

  /** @internal */
  constructor(claims: ClaimsHandle, [fence, handle]: [number, LockHandle]) {
    this.fence = fence;
    this.#handle = handle;
    taken.set(handle, claims);
    Object.freeze(this);
  }

  /** Whether the lease still lasts, by this machine's clock. It asks the store nothing. */
  get held(): boolean {
    return native().lockHeld(this.#handle);
  }

  #release(): Job<void> | null {
    taken.delete(this.#handle);
    return native().lockRelease(this.#handle);
  }

  /** Fails with `claim_lost` if another has taken the lock meanwhile. A second call does nothing. */
  unlock(): void {
    const job = this.#release();
    if (job) wait(job);
  }

  /** `unlock`, without blocking. An aborted signal ends the wait, and the lock is still given back. */
  async unlockAsync(options?: AsyncOptions): Promise<void> {
    const signal = toSignal(options);
    const job = this.#release();
    if (job) await waitAsync(job, signal);
  }

  static {
    makeDisposable(Lock.prototype, Lock.prototype.unlock, Lock.prototype.unlockAsync);
  }
}
