// Waiting on a native generator: by blocking, or on timers. The addon itself only polls.

import type { Handle, Named, NativeGlue } from "./backend/native.js";
import { type Integer, toSafeNumber } from "./convert.js";
import { toUnsigned } from "./options.js";
import { native } from "./platform.js";
import type { Signal } from "./signal.js";
import type { Stats } from "./tables.js";

/** How many values `takeAsync` writes before it lets other work run: about a millisecond's worth. */
const SLICE = 2 ** 18;
const CLOSE_POLL_MS = 1;

/** Polling this asks whether a generator is open. */
const NOTHING = new BigUint64Array(0);

/** Made on first use, since some runtimes without generators also lack the class. */
let forgotten: FinalizationRegistry<Handle> | undefined;

/** Numbers the calls, so that the addon can keep each one's progress. */
let calls = 0;

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Holds a handle until it is closed, without keeping the process alive. Its finalizer would block. */
function closeInBackground(handle: Handle): void {
  if (native().generatorClose(handle, false)) return;
  // jsdom's timers are numbers.
  setTimeout(closeInBackground, CLOSE_POLL_MS, handle).unref?.();
}

function toObject(named: Named, rename: (name: string) => string): object {
  return Object.fromEntries(
    named.map(([name, value]) => [
      rename(name),
      typeof value === "bigint" ? toSafeNumber(value) : value,
    ]),
  );
}

const toCamelCase = (name: string) => name.replace(/_(.)/g, (_, next) => next.toUpperCase());

/** @internal What both generators draw from. */
export class Source {
  readonly #fastPath: () => true | undefined;
  /** Where `#fastPath` writes. The addon keeps its address, so it must never leave this object. */
  readonly #cell = new BigUint64Array(new ArrayBuffer(8));
  readonly #glue: NativeGlue = native();
  readonly #handle: Handle;

  constructor(handle: Handle) {
    this.#handle = handle;
    this.#fastPath = this.#glue.generatorFastPath(handle, this.#cell);
    forgotten ??= new FinalizationRegistry(closeInBackground);
    forgotten.register(this, handle);
  }

  /** The loop is on this side, so that a worker can be terminated between two waits. */
  #fill(out: BigUint64Array): BigUint64Array {
    const call = calls++;
    while (this.#glue.generatorPoll(this.#handle, call, out) !== null) {
      this.#glue.generatorWait(this.#handle, call);
    }
    return out;
  }

  /** A pause is 20 ms at most, so the signal needs no listener. */
  async #fillAsync(out: BigUint64Array, signal: Signal | undefined): Promise<BigUint64Array> {
    const call = calls++;
    for (;;) {
      const pauseMs = this.#glue.generatorPoll(this.#handle, call, out);
      if (pauseMs === null) return out;
      await sleep(pauseMs);
      try {
        signal?.throwIfAborted();
      } catch (reason) {
        this.#glue.generatorAbandon(this.#handle, call);
        throw reason;
      }
    }
  }

  #allocate(count: Integer): BigUint64Array {
    return new BigUint64Array(this.#glue.checkTake(toUnsigned(count, "the count")));
  }

  open(): this {
    try {
      this.#fill(NOTHING);
      return this;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  async openAsync(signal: Signal | undefined): Promise<this> {
    try {
      await this.#fillAsync(NOTHING, signal);
      return this;
    } catch (error) {
      // A retry must not find the slot still held. Only an abort skips the wait for that.
      await this.closeAsync(signal).catch(() => closeInBackground(this.#handle));
      throw error;
    }
  }

  /** The next ID, if it needs no lock. */
  tryNext(): bigint | undefined {
    return this.#fastPath() ? undefined : this.#cell[0];
  }

  next(): bigint {
    return this.tryNext() ?? this.#fill(this.#cell)[0];
  }

  async nextAsync(signal: Signal | undefined): Promise<bigint> {
    return (await this.#fillAsync(new BigUint64Array(1), signal))[0];
  }

  take(count: Integer): BigUint64Array {
    return this.#fill(this.#allocate(count));
  }

  async takeAsync(count: Integer, signal: Signal | undefined): Promise<BigUint64Array> {
    const out = this.#allocate(count);
    for (let start = 0; ; start += SLICE) {
      await this.#fillAsync(out.subarray(start, start + SLICE), signal);
      if (start + SLICE >= out.length) return out;
      await sleep(0);
      signal?.throwIfAborted();
    }
  }

  stats(): Stats {
    const [stats, failures] = this.#glue.generatorStats(this.#handle);
    return { ...toObject(stats, toCamelCase), failures: toObject(failures, String) } as Stats;
  }

  close(): void {
    this.#glue.generatorClose(this.#handle, true);
  }

  /** An abort ends the wait, not the closing. */
  async closeAsync(signal: Signal | undefined): Promise<void> {
    while (!this.#glue.generatorClose(this.#handle, false)) {
      signal?.throwIfAborted();
      await sleep(CLOSE_POLL_MS);
    }
  }
}
