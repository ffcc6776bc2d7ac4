export { type ReadHeadersOptions, readHeaders, Sent, Stage, type StageOptions } from "./chain.js";
export type { Header, HeadersLike, KafkaJSHeaders, RdKafkaHeaders } from "./chain-headers.js";
export {
  Anomaly,
  type AnomalyCode,
  type AnomalyJSON,
  Figures,
  type FiguresJSON,
  type Timing,
} from "./chain-timing.js";
export {
  HybridClock,
  type HybridClockOptions,
  LamportClock,
  type LamportClockOptions,
} from "./clock.js";
export { ErrorCode } from "./codes.js";
export type { BadRow, Column, ColumnLike, ColumnOptions } from "./column.js";
export type { IdLike, Instant, Integer, Integers } from "./convert.js";
export { backend } from "./core.js";
export type { DecodedColumns } from "./decoded-columns.js";
export { FlakelineError } from "./error.js";
export { IdGenerator, SegmentGenerator } from "./generate.js";
export type {
  AsyncOptions,
  IdGeneratorOptions,
  OnRollback,
  SegmentGeneratorOptions,
} from "./generate-options.js";
export type { Stats } from "./generate-stats.js";
export {
  type Encoding,
  formatId,
  type Guess,
  type GuessOptions,
  guessLayouts,
  parseId,
  shard,
} from "./id.js";
export {
  type BoundsOptions,
  type Capacity,
  type ComposeOptions,
  type DecodeOptions,
  type Dialect,
  Layout,
} from "./layout.js";
export { ManualClock } from "./manual-clock.js";
export {
  checkVersion,
  type Edges,
  idempotencyKey,
  type KeyPart,
  Lifecycle,
  type Partitioner,
  partition,
  type Verdict,
  type VersionOptions,
} from "./order.js";
export { Parts, type PartsJSON } from "./parts.js";
export { HybridStamp, LamportStamp } from "./stamp.js";
export {
  formatTimestamp,
  formatTimestamps,
  type ParseOptions,
  parseTimestamp,
  parseTimestamps,
} from "./time.js";
export { type Causality, VectorClock } from "./vector-clock.js";
