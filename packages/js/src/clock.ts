// Lamport and hybrid clocks. A clock's whole state is its last stamp, and a failed step keeps it.

import { core } from "#core/clock";
import { bindMethods, type Integer, toLimit, toOptions, toText } from "./convert.js";
import { type ManualClock, toManualClock } from "./manual-clock.js";
import { HybridStamp, LamportStamp, toStampText } from "./stamp.js";

/** Options of a `LamportClock`. */
export interface LamportClockOptions {
  /** How far ahead of the clock's counter a remote one may be. 2^48 by default. */
  readonly maxJump?: Integer | undefined;
  /** Every stamp of the new clock comes after this one. */
  readonly start?: LamportStamp | string | null | undefined;
}

/** A Lamport clock. */
export class LamportClock {
  #last: string;
  readonly #maxJump: number | undefined;

  /** A clock for `node`, a name of 1 to 255 bytes of UTF-8. */
  constructor(node: string, options?: LamportClockOptions) {
    const { start = null, maxJump } = toOptions(options, ["start", "maxJump"]);
    const after = start === null ? undefined : toStampText(start, LamportStamp);
    this.#last = core.lamportInitial(toText(node, "a node"), after);
    this.#maxJump = toLimit(maxJump, "maxJump");
    bindMethods(this, ["tick", "observe"]);
  }

  #step(remote: string | undefined): LamportStamp {
    this.#last = core.lamportStep(this.#last, remote, this.#maxJump);
    return LamportStamp.parse(this.#last);
  }

  /** Stamps a local event. */
  tick(): LamportStamp {
    return this.#step(undefined);
  }

  /** Stamps the receipt of another clock's stamp. One too far ahead is refused and changes nothing. */
  observe(remote: LamportStamp | string): LamportStamp {
    return this.#step(toStampText(remote, LamportStamp));
  }
}

/** Options of a `HybridClock`. */
export interface HybridClockOptions {
  /** How far ahead of the wall clock a remote stamp may be. 500 by default. */
  readonly maxOffsetMs?: Integer | undefined;
  /** How far ahead this clock may be and still make stamps. 60,000 by default, or `maxOffsetMs` if more. */
  readonly maxLeadMs?: Integer | undefined;
  /** Every stamp of the new clock comes after this one. */
  readonly start?: HybridStamp | string | null | undefined;
  /** Read this instead of the system's clock. */
  readonly clock?: ManualClock | undefined;
}

/** A hybrid logical clock. */
export class HybridClock {
  #last: string;
  readonly #limits: readonly [maxOffsetMs: number | undefined, maxLeadMs: number | undefined];
  readonly #clock: ManualClock | undefined;

  /** A clock for `node`, a name of 1 to 255 bytes of UTF-8. */
  constructor(node: string, options?: HybridClockOptions) {
    const known = ["start", "maxOffsetMs", "maxLeadMs", "clock"];
    const { start = null, maxOffsetMs, maxLeadMs, clock } = toOptions(options, known);
    const after = start === null ? undefined : toStampText(start, HybridStamp);
    this.#last = core.hybridInitial(toText(node, "a node"), after);
    this.#limits = [toLimit(maxOffsetMs, "maxOffsetMs"), toLimit(maxLeadMs, "maxLeadMs")];
    this.#clock = toManualClock(clock);
    bindMethods(this, ["tick", "observe"]);
  }

  #step(remote: string | undefined): HybridStamp {
    const now = this.#clock?.unixMs ?? Date.now();
    this.#last = core.hybridStep(this.#last, remote, now, ...this.#limits);
    return HybridStamp.parse(this.#last);
  }

  /** Stamps a local event. */
  tick(): HybridStamp {
    return this.#step(undefined);
  }

  /** Stamps the receipt of another clock's stamp. One too far ahead is refused and changes nothing. */
  observe(remote: HybridStamp | string): HybridStamp {
    return this.#step(toStampText(remote, HybridStamp));
  }
}
