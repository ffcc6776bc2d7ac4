export { type ReadHeadersOptions, readHeaders, Sent, Stage, type StageOptions } from "./chain.js";
export type { Header, HeadersLike, KafkaJSHeaders, RdKafkaHeaders } from "./chain-headers.js";
export {
  Anomaly,
  type AnomalyJSON,
  Figures,
  type FiguresJSON,
  type Timing,
} from "./chain-timing.js";
export type { Claim } from "./claim.js";
export { Claims, type RequestOptions, type TokenOptions } from "./claims.js";
export {
  HybridClock,
  type HybridClockOptions,
  LamportClock,
  type LamportClockOptions,
} from "./clock.js";
export { ErrorCode } from "./codes.js";
export type { BadRow, Column, ColumnLike, ColumnOptions } from "./column.js";
export type { IdLike, Instant, Integer, Integers } from "./convert.js";
export type { DecodedColumns } from "./decoded-columns.js";
export { FlakelineError } from "./error.js";
export { IdGenerator, SegmentGenerator } from "./generate.js";
export type {
  IdGeneratorOptions,
  SegmentGeneratorOptions,
} from "./generate-options.js";
export {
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
  Layout,
  presets,
} from "./layout.js";
export type { Field } from "./layout-decoder.js";
export type { Lock } from "./lock.js";
export { ManualClock } from "./manual-clock.js";
export { registerMetrics } from "./metrics.js";
export {
  checkVersion,
  type Edges,
  idempotencyKey,
  type KeyPart,
  Lifecycle,
  partition,
  type VersionOptions,
} from "./order.js";
export { Parts, type PartsJSON } from "./parts.js";
export { backend } from "./platform.js";
export { PublicIds, type PublicIdsOptions } from "./public-ids.js";
export type { AsyncOptions } from "./signal.js";
export { listSlots, type SlotOptions, type SlotStatus } from "./slots.js";
export { HybridStamp, LamportStamp } from "./stamp.js";
export type {
  AnomalyCode,
  BeginOptions,
  Causality,
  ClaimOptions,
  ClaimVerdict,
  Dialect,
  Encoding,
  LockOptions,
  OnRollback,
  Partitioner,
  Stats,
  Verdict,
} from "./tables.js";
export {
  formatTimestamp,
  formatTimestamps,
  type ParseOptions,
  parseTimestamp,
  parseTimestamps,
} from "./time.js";
export { VectorClock } from "./vector-clock.js";
