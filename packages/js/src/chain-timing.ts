// What timing headers say, and what is wrong with them.

import { fromLatin1 } from "./latin1.js";
import type { AnomalyCode } from "./tables.js";

type Ms = number | null;

/** @internal Results as bindings/js/src/chain.rs writes them. */
export type TimingRow = [FiguresRow, AnomalyRow[]];
/** @internal */
export type FiguresRow = [Ms, Ms, Ms, Ms, Ms, Ms];
/** @internal */
export type AnomalyRow = [AnomalyCode, string | null, string | null, Ms, string];

/** `Figures` under the names that they have in every language. */
export interface FiguresJSON {
  origin_created_at: number | null;
  created_at: number | null;
  stage_duration_ms: number | null;
  processing_ms: number | null;
  wait_ms: number | null;
  total_ms: number | null;
}

/** The values of the timing headers. `null` is unknown. */
export class Figures {
  /** When the first stage began, in Unix milliseconds. */
  readonly originCreatedAt: number | null;
  /** When this message was sent, in Unix milliseconds. */
  readonly createdAt: number | null;
  /** How long the stage that sent it took. */
  readonly stageDurationMs: number | null;
  /** The time spent inside all stages so far. */
  readonly processingMs: number | null;
  /** The time spent between them. */
  readonly waitMs: number | null;
  /** From the origin to this message. */
  readonly totalMs: number | null;

  /** @internal */
  constructor([origin, created, stage, processing, wait, total]: FiguresRow) {
    this.originCreatedAt = origin;
    this.createdAt = created;
    this.stageDurationMs = stage;
    this.processingMs = processing;
    this.waitMs = wait;
    this.totalMs = total;
  }

  /** The same values, with snake_case names. */
  toJSON(): FiguresJSON {
    return {
      origin_created_at: this.originCreatedAt,
      created_at: this.createdAt,
      stage_duration_ms: this.stageDurationMs,
      processing_ms: this.processingMs,
      wait_ms: this.waitMs,
      total_ms: this.totalMs,
    };
  }
}

/** An `Anomaly` under the names that it has in every language. */
export interface AnomalyJSON {
  code: AnomalyCode;
  header: string | null;
  /** One character, U+0000 to U+00FF, for each byte, since the bytes need not be UTF-8. */
  raw: string | null;
  value_ms: number | null;
  message: string;
}

/** Something wrong with a message's timing. */
export class Anomaly {
  /** Its kind. Match on this, not on the message. */
  readonly code: AnomalyCode;
  /** The header that it is about, if one. */
  readonly header: string | null;
  /** That header's value as it arrived, up to its first 256 bytes, if the anomaly is about that. */
  readonly raw: Uint8Array | null;
  /** The negative value before clamping, the large value, or the total less processing and wait. */
  readonly valueMs: number | null;
  /** A sentence that names the cause. */
  readonly message: string;

  /** @internal */
  constructor([code, header, raw, valueMs, message]: AnomalyRow) {
    this.code = code;
    this.header = header;
    this.raw = raw === null ? null : fromLatin1(raw);
    this.valueMs = valueMs;
    this.message = message;
  }

  /** Its message. */
  toString(): string {
    return this.message;
  }

  /** The same values, with snake_case names and `raw` as text. */
  toJSON(): AnomalyJSON {
    const { code, header, valueMs, message } = this;
    const raw = this.raw && Array.from(this.raw, (byte) => String.fromCharCode(byte)).join("");
    return { code, header, raw, value_ms: valueMs, message };
  }
}

/** What a message's headers say, and what is wrong with them. */
export interface Timing {
  /** The values that are present and valid. */
  readonly figures: Figures;
  /** Empty for a sound message. */
  readonly anomalies: Anomaly[];
}

/** @internal */
export function toAnomalies(rows: AnomalyRow[]): Anomaly[] {
  return rows.map((row) => new Anomaly(row));
}

/** @internal */
export function toTiming([figures, anomalies]: TimingRow): Timing {
  return { figures: new Figures(figures), anomalies: toAnomalies(anomalies) };
}
