/// <reference lib="esnext.disposable" preserve="true" />

import { bindMethods, type Integer, toText } from "./convert.js";
import { makeDisposable } from "./disposable.js";
import {
  type IdGeneratorOptions,
  type SegmentGeneratorOptions,
  toIdSettings,
  toSegmentSettings,
} from "./generate-options.js";
import { Source } from "./generate-source.js";
import { type Layout, toLayoutText } from "./layout.js";
import { native } from "./platform.js";
import { type AsyncOptions, toLiveSignal, toSignal, toSignalAmong } from "./signal.js";
import type { Stats } from "./tables.js";

/** What both generators do. A plain call blocks its thread while it waits; an async one never does. */
export abstract class BaseGenerator {
  readonly #source: Source;

  /** `close`, for `using`. */
  declare [Symbol.dispose]: () => void;
  /** `closeAsync`, for `await using`. */
  declare [Symbol.asyncDispose]: () => Promise<void>;

  /** @internal */
  protected constructor(source: Source) {
    if (!(source instanceof Source))
      throw new TypeError("a generator is made by open or openAsync");
    this.#source = source;
    bindMethods(this, ["next", "nextAsync", "take", "takeAsync", "stats", "close", "closeAsync"]);
  }

  /** The next value. */
  next(): bigint {
    return this.#source.next();
  }

  /** `next`, without blocking. */
  async nextAsync(options?: AsyncOptions): Promise<bigint> {
    const signal = toLiveSignal(options);
    return this.#source.tryNext() ?? this.#source.nextAsync(signal);
  }

  /** The next `count` values, at most 10,000,000: all of them, or an error and none. */
  take(count: Integer): BigUint64Array {
    return this.#source.take(count);
  }

  /** `take`, without blocking. */
  async takeAsync(count: Integer, options?: AsyncOptions): Promise<BigUint64Array> {
    return this.#source.takeAsync(count, toLiveSignal(options));
  }

  /** Counts since opening. */
  stats(): Stats {
    return this.#source.stats();
  }

  /** Stops issuing and frees any slot. If the store does not answer in time, the lease expires. */
  close(): void {
    this.#source.close();
  }

  /** `close`, without blocking. An aborted signal ends the wait, and the generator still closes. */
  async closeAsync(options?: AsyncOptions): Promise<void> {
    return this.#source.closeAsync(toSignal(options));
  }

  static {
    const { prototype } = BaseGenerator;
    makeDisposable(prototype, prototype.close, prototype.closeAsync);
  }
}

function idSource(layout: Layout, options: object | undefined, others: string[]): Source {
  return new Source(native().generatorIds(toLayoutText(layout), ...toIdSettings(options, others)));
}

/** Issues IDs that never repeat within one pool of one store, whatever the clocks do. */
export class IdGenerator extends BaseGenerator {
  private constructor(source: unknown) {
    super(source as Source);
    bindMethods(this, ["nextText", "nextTextAsync"]);
  }

  /** Leases a slot, and waits until the clock is past its last holder's ceiling. */
  static open(layout: Layout, options?: IdGeneratorOptions): IdGenerator {
    return new IdGenerator(idSource(layout, options, []).open());
  }

  /** `open`, without blocking. */
  static async openAsync(
    layout: Layout,
    options?: IdGeneratorOptions & AsyncOptions,
  ): Promise<IdGenerator> {
    const signal = toSignalAmong(options);
    return new IdGenerator(await idSource(layout, options, ["signal"]).openAsync(signal));
  }

  /** The next ID, as decimal text. */
  nextText(): string {
    return String(this.next());
  }

  /** `nextText`, without blocking. */
  async nextTextAsync(options?: AsyncOptions): Promise<string> {
    return String(await this.nextAsync(options));
  }
}

function segmentSource(name: string, options: object | undefined, others: string[]): Source {
  return new Source(
    native().generatorSegments(toText(name, "the name"), ...toSegmentSettings(options, others)),
  );
}

/** Issues numbers from blocks of a named counter: unique, and increasing within one generator. */
export class SegmentGenerator extends BaseGenerator {
  private constructor(source: unknown) {
    super(source as Source);
  }

  /** Reserves the first block. */
  static open(name: string, options?: SegmentGeneratorOptions): SegmentGenerator {
    return new SegmentGenerator(segmentSource(name, options, []).open());
  }

  /** `open`, without blocking. */
  static async openAsync(
    name: string,
    options?: SegmentGeneratorOptions & AsyncOptions,
  ): Promise<SegmentGenerator> {
    const signal = toSignalAmong(options);
    return new SegmentGenerator(await segmentSource(name, options, ["signal"]).openAsync(signal));
  }
}
