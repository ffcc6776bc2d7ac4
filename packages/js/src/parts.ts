import { INSPECT, type Inspect } from "./convert.js";
import { fastPath } from "./id-convert.js";

/** A decoded ID as the command line prints it. */
export interface PartsJSON {
  id: string;
  unix_ms: number;
  timestamp: string;
  sequence: number;
  fields: Record<string, number>;
}

/** A decoded ID. */
export class Parts {
  /** The ID itself. */
  readonly id: bigint;
  /** The start of its tick, in Unix milliseconds. */
  readonly unixMs: number;
  /** Its `sequence` field, or 0 if the layout has none. */
  readonly sequence: number;
  /** Its other fields, from the most significant. */
  readonly fields: Readonly<Record<string, number>>;

  /** @internal */
  constructor(id: bigint, unixMs: number, sequence: number, fields: Record<string, number>) {
    this.id = id;
    this.unixMs = unixMs;
    this.sequence = sequence;
    this.fields = fields;
  }

  /** Its time as canonical text. */
  get timestamp(): string {
    return fastPath.formatTimestamp(this.unixMs);
  }

  /** Its time as a new `Date`. */
  get date(): Date {
    return new Date(this.unixMs);
  }

  /** The command line's shape, with the ID as a string. */
  toJSON(): PartsJSON {
    const { id, unixMs, timestamp, sequence, fields } = this;
    return { id: String(id), unix_ms: unixMs, timestamp, sequence, fields: { ...fields } };
  }

  /** @internal */
  [INSPECT](_depth: number, options: object, inspect: Inspect): string {
    const { id, unixMs, timestamp, sequence, fields } = this;
    return `Parts ${inspect({ id, unixMs, timestamp, sequence, fields }, options)}`;
  }
}
