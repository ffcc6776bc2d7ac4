//! Snowflake IDs, RFC 3339 millisecond timestamps and logical clocks, with the same bytes and
//! errors as Flakeline's packages for other languages.
//!
//! ```
//! use flakeline::{Id, Layout};
//!
//! let layout: Layout = "discord".parse()?;
//! let parts = layout.decode(Id(175928847299117063))?;
//! assert_eq!(parts.timestamp().to_string(), "2016-04-30T11:18:25.796Z");
//! # Ok::<(), flakeline::Error>(())
//! ```
//!
//! Features: `postgres`, `mysql`, `redis` and `etcd` (stores, or `all-stores` for the four), `serde`
//! (IDs, timestamps, layouts and stamps as strings) and `chrono` (conversions).

mod chain;
mod claim;
mod clock;
mod error;
mod generate;
mod process;
mod setters;
mod store;
mod time;

pub use chain::{Sent, Stage};
pub use claim::{BeginOptions, Claim, ClaimOptions, Claims, Lock, LockOptions};
pub use clock::{HybridClock, LamportClock};
pub use error::GenerateError;
pub use flakeline_core::chain::{
    Anomaly, AnomalyCode, ChainOptions, Figures, Timing, read_headers,
};
pub use flakeline_core::claim::ClaimVerdict;
pub use flakeline_core::clock::{Causality, HybridStamp, LamportStamp, VectorClock};
pub use flakeline_core::generate::OnRollback;
pub use flakeline_core::id::{
    Capacity, Columns, Dialect, Encoding, Field, Guess, Id, IdText, IdValue, Layout, Parts,
    format_id, guess_layouts, parse_id, presets, shard, shard_many,
};
pub use flakeline_core::order::{
    IdempotencyKey, KeyPart, Lifecycle, Partitioner, Verdict, check_version, idempotency_key,
    partition,
};
pub use flakeline_core::time::{
    Syntax, Timestamp, TimestampText, format_timestamp, format_timestamps, parse_timestamp,
    parse_timestamps,
};
pub use flakeline_core::{Error, ErrorCode, PublicIdText, PublicIds, Result, Rows};
pub use generate::{
    IdGenerator, IdOptions, SegmentGenerator, SegmentOptions, SlotStatus, Stats, list_slots,
    repair_slot,
};
pub use time::{ManualClock, SystemClock, TimeSource, now};

/// The seam to Flakeline's own language bindings. It may change in any release.
#[doc(hidden)]
pub mod glue {
    pub use crate::claim::Job;
    pub use crate::generate::{Generator, Pending, close_all, take_buffer};
    pub use crate::process::{Owner, PerProcess};
    pub use crate::time::Readings;
}

/// Locks state that no panic can leave half-changed, so poisoning carries no news.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
