//! Telling repeated and reordered events from new ones, and where Kafka puts a key.

mod key;
#[cfg(feature = "alloc")]
mod lifecycle;
mod partition;

use core::cmp::Ordering;

pub use key::{IdempotencyKey, KeyPart, idempotency_key};
#[cfg(feature = "alloc")]
pub use lifecycle::Lifecycle;
pub use partition::partition;

pub use crate::enums::{Partitioner, Verdict};

/// Judges an event by a counter that each key raises by one, from `first`. `current` is `None` before
/// any event has been applied. A version below `first` is illegal.
pub fn check_version(current: Option<u64>, incoming: u64, first: u64) -> Verdict {
    match current.map(|current| (incoming.cmp(&current), incoming.wrapping_sub(current))) {
        Some((Ordering::Equal, _)) => Verdict::Duplicate,
        _ if incoming < first => Verdict::Illegal,
        Some((Ordering::Less, _)) => Verdict::Stale,
        Some((_, 1)) => Verdict::Apply,
        None if incoming == first => Verdict::Apply,
        _ => Verdict::Early,
    }
}
