// Decodes one ID with the shifts and the bound that the core worked out for its layout.

import { Parts } from "./parts.js";

/** A named run of bits in an ID. */
export interface Field {
  readonly name: string;
  /** Its width. */
  readonly bits: number;
  /** How many bits lie below it. */
  readonly shift: number;
}

/** Any field but `time`, so at most 32 bits. */
interface Place {
  readonly name: string;
  readonly shift: number;
  readonly mask: number;
}

const NO_SEQUENCE: Field = { name: "sequence", bits: 0, shift: 0 };

// Shifts on an ID's 32-bit words take a fraction of the time of a BigInt's own. The third stays 0.
const whole = new BigUint64Array(2);
const words = new Uint32Array(whole.buffer);

const toPlace = ({ name, bits, shift }: Field): Place => ({
  name,
  shift,
  mask: (2 ** bits - 1) | 0,
});

/** A field may cross into the next word. JavaScript takes each shift modulo 32. */
function read({ shift, mask }: Place): number {
  const at = shift >> 5;
  return (((words[at] >>> shift) | ((words[at + 1] << 1) << ~shift)) & mask) >>> 0;
}

/** @internal */
export class Decoder {
  readonly epochMs: number;
  readonly tickMs: number;
  readonly fields: readonly Field[];
  /** The fields other than `time` and `sequence`. */
  readonly named: readonly Place[];
  readonly #sequence: Place;
  readonly #timeShift: number;
  readonly #lastTick: number;

  constructor(epochMs: number, tickMs: number, lastId: bigint, fields: readonly Field[]) {
    this.epochMs = epochMs;
    this.tickMs = tickMs;
    this.fields = fields;
    this.named = fields
      .slice(1)
      .filter(({ name }) => name !== "sequence")
      .map(toPlace);
    this.#sequence = toPlace(fields.find(({ name }) => name === "sequence") ?? NO_SEQUENCE);
    this.#timeShift = fields[0].shift;
    this.#lastTick = Number(lastId >> BigInt(this.#timeShift));
  }

  /** Nothing for an ID past the layout's last. */
  decode(id: bigint): Parts | undefined {
    whole[0] = id;
    const low = words[0];
    const high = words[1];
    const shift = this.#timeShift;
    // This is rounded only above 2^53, which is past every layout's last tick.
    const tick =
      shift < 32 ? high * ((0x8000_0000 >>> shift) * 2) + (low >>> shift) : high >>> (shift - 32);
    if (tick > this.#lastTick) return undefined;
    const { named } = this;
    const values: Record<string, number> = {};
    // A statement that always stores the same name is several times as fast as one in a loop.
    if (named.length > 0) values[named[0].name] = read(named[0]);
    if (named.length > 1) values[named[1].name] = read(named[1]);
    for (let at = 2; at < named.length; at++) values[named[at].name] = read(named[at]);
    return new Parts(id, this.epochMs + tick * this.tickMs, read(this.#sequence), values);
  }
}
