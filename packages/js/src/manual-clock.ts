import type { NativeClock } from "./backend/native.js";
import { type Instant, toUnixMs, wrongType } from "./convert.js";
import { refusal } from "./error.js";
import { native } from "./platform.js";

const NS_PER_MS = 1_000_000n;

/** @internal The key of the method that gives a clock's copy in the addon. */
export const NATIVE_COPY: unique symbol = Symbol("nativeCopy");

/** @internal The key of a clock's monotonic reading. */
export const MONOTONIC_NS: unique symbol = Symbol("monotonicNs");

/** A clock for tests, which moves only when told to. */
export class ManualClock {
  #unixMs: number;
  #monotonicNs = 0n;
  /** The same readings, where a generator's own thread can read them. */
  #nativeCopy: NativeClock | undefined;

  /** A clock whose wall time is `time`. */
  constructor(time: Instant) {
    this.#unixMs = toUnixMs(time, "the time");
  }

  /** The wall clock, in Unix milliseconds. */
  get unixMs(): number {
    return this.#unixMs;
  }

  /** Steps the wall clock alone, either way. */
  set(time: Instant): void {
    this.#unixMs = toUnixMs(time, "the time");
    if (this.#nativeCopy) native().clockSet(this.#nativeCopy, this.#unixMs);
  }

  /** Lets time pass on the wall and monotonic clocks. Fractions add up, to the nanosecond. */
  advance(ms: number): void {
    if (!Number.isFinite(ms)) throw wrongType("the duration", "a finite number", ms);
    if (ms < 0) throw refusal("argument_invalid");
    const before = this.#monotonicNs;
    this.#monotonicNs += BigInt(Math.trunc(ms)) * NS_PER_MS + BigInt(Math.round((ms % 1) * 1e6));
    this.#unixMs += Number(this.#monotonicNs / NS_PER_MS - before / NS_PER_MS);
    if (this.#nativeCopy)
      native().clockAdvance(this.#nativeCopy, this.#monotonicNs - before, this.#unixMs);
  }

  /** @internal */
  get [MONOTONIC_NS](): bigint {
    return this.#monotonicNs;
  }

  /** @internal */
  [NATIVE_COPY](): NativeClock {
    if (!this.#nativeCopy) {
      this.#nativeCopy = native().clockNew();
      native().clockAdvance(this.#nativeCopy, this.#monotonicNs, this.#unixMs);
    }
    return this.#nativeCopy;
  }
}

/** @internal An absent clock is the system's. */
export function toManualClock(value: unknown): ManualClock | undefined {
  if (value === undefined || value instanceof ManualClock) return value;
  throw wrongType("the clock", "a ManualClock", value);
}
