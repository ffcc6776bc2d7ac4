// A stamp is its text, held in an own property so that stamps print and compare by it.

import { core } from "#core/clock";
import { toText, wrongType } from "./convert.js";

/** @internal The text of a stamp of this kind, given as one or as text. The core parses it. */
export function toStampText(
  value: unknown,
  kind: typeof LamportStamp | typeof HybridStamp,
): string {
  if (value instanceof kind) return value.toString();
  if (typeof value === "string") return toText(value, "a stamp");
  throw wrongType("a stamp", `a ${kind.name} or its text`, value);
}

/** What `<` compares. Surrogates move above U+FFFF, so that UTF-16 sorts as UTF-8 does. */
function inUtf8Order(text: string): string {
  return text.replace(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < "\ue000" ? 0x2000 : -0x800)),
  );
}

/** A counter and a node, written `0000000000000042-node`. */
export class LamportStamp {
  private readonly text: string;
  /** The logical time. */
  readonly counter: number;

  private constructor(text: string) {
    this.text = toText(text, "a stamp");
    this.counter = core.lamportCounter(text);
    Object.freeze(this);
  }

  /** Reads a stamp's text. */
  static parse(text: string): LamportStamp {
    return new LamportStamp(text);
  }

  /** The node that made the stamp. */
  get node(): string {
    return core.lamportNode(this.text);
  }

  /** The total order, which is that of the texts' UTF-8 bytes. */
  compare(other: LamportStamp | string): -1 | 0 | 1 {
    return core.lamportCompare(this.text, toStampText(other, LamportStamp)) as -1 | 0 | 1;
  }

  /** Whether both have the same counter and node. */
  equals(other: LamportStamp): boolean {
    return other instanceof LamportStamp && this.text === other.text;
  }

  /** The text that `parse` reads. */
  toString(): string {
    return this.text;
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    return hint === "number" ? inUtf8Order(this.text) : this.text;
  }

  /** The text that `parse` reads. */
  toJSON(): string {
    return this.text;
  }
}

/** A time, a counter and a node, written `2025-03-04T05:06:07.120Z-000a-node`. */
export class HybridStamp {
  private readonly text: string;
  /** The highest wall-clock reading that led to this stamp. */
  readonly unixMs: number;

  private constructor(text: string) {
    this.text = toText(text, "a stamp");
    this.unixMs = core.hybridUnixMs(text);
    Object.freeze(this);
  }

  /** Reads a stamp's text. */
  static parse(text: string): HybridStamp {
    return new HybridStamp(text);
  }

  /** `unixMs` as canonical text. */
  get timestamp(): string {
    return this.text.slice(0, 24);
  }

  /** Orders the events within one millisecond. */
  get counter(): number {
    return core.hybridCounter(this.text);
  }

  /** The node that made the stamp. */
  get node(): string {
    return core.hybridNode(this.text);
  }

  /** The total order, which is that of the texts' UTF-8 bytes. */
  compare(other: HybridStamp | string): -1 | 0 | 1 {
    return core.hybridCompare(this.text, toStampText(other, HybridStamp)) as -1 | 0 | 1;
  }

  /** Whether both have the same time, counter and node. */
  equals(other: HybridStamp): boolean {
    return other instanceof HybridStamp && this.text === other.text;
  }

  /** The text that `parse` reads. */
  toString(): string {
    return this.text;
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    return hint === "number" ? inUtf8Order(this.text) : this.text;
  }

  /** The text that `parse` reads. */
  toJSON(): string {
    return this.text;
  }
}
