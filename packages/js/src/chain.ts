// Timing headers that follow a message along a chain of Kafka services.

import { core } from "#core/chain";
import {
  type Checked,
  type Header,
  type HeadersLike,
  type KafkaJSHeaders,
  type Packed,
  packHeaders,
  type RdKafkaHeaders,
  toHeaders,
  toKafkaJS,
  toRdKafka,
  valueAt,
} from "./chain-headers.js";
import {
  type Anomaly,
  type Figures,
  type Timing,
  type TimingRow,
  toAnomalies,
  toTiming,
} from "./chain-timing.js";
import { type Integer, toFlag, toLimit, toOptions, wrongType } from "./convert.js";
import { fromLatin1 } from "./latin1.js";
import { type ManualClock, MONOTONIC_NS, toManualClock } from "./manual-clock.js";

/** Options of `readHeaders`. */
export interface ReadHeadersOptions {
  /** A duration over this is reported. 7 days by default. */
  readonly maxValueMs?: Integer | undefined;
  /** An incoming total that differs from processing + wait by more is reported. 5 by default. */
  readonly toleranceMs?: Integer | undefined;
}

/** Options of a `Stage`. */
export interface StageOptions extends ReadHeadersOptions {
  /** Add the anomalies' codes to a `chain-flags` header. */
  readonly mark?: boolean | undefined;
  /** Read this instead of the system's clocks. */
  readonly clock?: ManualClock | undefined;
}

type Limits = readonly [maxValueMs: number | undefined, toleranceMs: number | undefined];

/** What the core needs to begin a stage again. */
type Beginning = readonly [...Packed, ...Limits, isOrigin: boolean, unixMs: number];

type SentRow = [TimingRow, others: number[], ours: [string, string | null][]];

const LIMITS = ["maxValueMs", "toleranceMs"];

/** The most that crosses: 584 years, which only a `ManualClock` can exceed. */
const MAX_ELAPSED_NS = 2n ** 64n - 1n;

function toLimits({ maxValueMs, toleranceMs }: ReadHeadersOptions): Limits {
  return [toLimit(maxValueMs, "maxValueMs"), toLimit(toleranceMs, "toleranceMs")];
}

function read(clock: ManualClock | undefined): [monotonicNs: bigint, unixMs: number] {
  if (clock) return [clock[MONOTONIC_NS], clock.unixMs];
  return [BigInt(Math.round(performance.now() * 1e6)), Date.now()];
}

/** Reads and checks a message's timing headers. It needs no clock and changes nothing. */
export function readHeaders(headers: HeadersLike, options?: ReadHeadersOptions): Timing {
  const packed = packHeaders(toHeaders(headers));
  return toTiming(JSON.parse(core.readHeaders(...packed, ...toLimits(toOptions(options, LIMITS)))));
}

/** What to put on an outgoing message. */
export class Sent implements Timing {
  /** The other incoming headers, in order and byte for byte, the sender's own, then the timing headers. */
  readonly headers: Header[];
  /** The values that were written. */
  readonly figures: Figures;
  /** What was wrong on arrival, then what is wrong now. */
  readonly anomalies: Anomaly[];

  /** @internal */
  constructor(headers: Header[], { figures, anomalies }: Timing) {
    this.headers = headers;
    this.figures = figures;
    this.anomalies = anomalies;
  }

  /** The headers for KafkaJS's producer. It cannot send a null value, so that becomes empty. */
  toKafkaJS(): KafkaJSHeaders {
    return toKafkaJS(this.headers);
  }

  /** The headers for a librdkafka producer, such as node-rdkafka's. Null becomes empty here too. */
  toRdKafka(): RdKafkaHeaders {
    return toRdKafka(this.headers);
  }
}

/** The handling of one message, from its arrival to each message that it causes. */
export class Stage {
  readonly #names: string[];
  readonly #packed: Packed;
  readonly #beginning: Beginning;
  readonly #beganNs: bigint;
  readonly #mark: boolean;
  readonly #clock: ManualClock | undefined;

  private constructor(headers: Checked[], isOrigin: boolean, options: StageOptions | undefined) {
    const settings = toOptions(options, [...LIMITS, "mark", "clock"]);
    this.#mark = toFlag(settings.mark, "mark");
    this.#clock = toManualClock(settings.clock);
    const [monotonicNs, unixMs] = read(this.#clock);
    this.#beganNs = monotonicNs;
    this.#names = headers.map(([name]) => name);
    this.#packed = packHeaders(headers);
    this.#beginning = [...this.#packed, ...toLimits(settings), isOrigin, unixMs];
  }

  /** Begins a chain. */
  static origin(options?: StageOptions): Stage {
    return new Stage([], true, options);
  }

  /** Begins to handle a message, whose headers are copied. Bad ones become `anomalies`. */
  static begin(headers: HeadersLike, options?: StageOptions): Stage {
    return new Stage(toHeaders(headers), false, options);
  }

  /** Begins to handle several messages, inheriting from the one with the oldest valid origin. */
  static join(parents: readonly HeadersLike[], options?: StageOptions): Stage {
    if (!Array.isArray(parents)) throw wrongType("the parents", "an array of headers", parents);
    const lists = Array.from(parents, toHeaders);
    const counts = Float64Array.from(lists, (list) => list.length);
    return new Stage(lists[core.stageEldest(...packHeaders(lists.flat()), counts)], false, options);
  }

  /** What was wrong on arrival. */
  get anomalies(): Anomaly[] {
    return toAnomalies(JSON.parse(core.stageAnomalies(...this.#beginning)));
  }

  /**
   * The headers for a message sent now. It may be called again, and changes nothing. The message's
   * own headers replace incoming ones of the same name, in any letter case, but not timing headers.
   */
  send(ownHeaders?: HeadersLike): Sent {
    const own = toHeaders(ownHeaders);
    const packed = packHeaders(own);
    const [monotonicNs, unixMs] = read(this.#clock);
    const elapsedNs = monotonicNs - this.#beganNs;
    // Fake timers can step `performance.now` back.
    const fitting = elapsedNs < 0n ? 0n : elapsedNs > MAX_ELAPSED_NS ? MAX_ELAPSED_NS : elapsedNs;
    const json = core.stageSend(
      ...this.#beginning,
      this.#mark,
      unixMs,
      fitting,
      packed[0],
      packed[1],
    );
    const [timing, others, ours]: SentRow = JSON.parse(json);
    const headers = others.map((at): Header => {
      const ownAt = at - this.#names.length;
      if (ownAt >= 0) return [own[ownAt][0], valueAt(packed, ownAt)];
      return [this.#names[at], valueAt(this.#packed, at)];
    });
    for (const [name, value] of ours)
      headers.push([name, value === null ? null : fromLatin1(value)]);
    return new Sent(headers, toTiming(timing));
  }
}
