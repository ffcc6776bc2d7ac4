//! What a generator has done.

use std::collections::BTreeMap;
use std::time::Duration;

use flakeline_core::generate::Counts;

use crate::ErrorCode;

/// Counts since the generator was opened, or since a fork.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Values taken, the gaps of failed calls included.
    pub issued: u64,
    /// Times that the wall clock fell behind its highest reading.
    pub rollbacks: u64,
    /// The farthest that it fell behind.
    pub max_rollback_ms: u64,
    /// Time that calls spent waiting for the clock or the store.
    pub waited_ms: u64,
    /// The highest sequence issued.
    pub sequence_peak: u64,
    /// Ticks whose sequence ran out while more was wanted.
    pub sequence_exhaustions: u64,
    /// Renewals acknowledged; for segments, blocks reserved.
    pub lease_renewals: u64,
    /// Times that a wanted slot was another's.
    pub lease_conflicts: u64,
    /// Times that the store had given this generator's slot to another.
    pub lease_losses: u64,
    /// Requests for a lease or a block that the store failed, in the background too.
    pub renewal_failures: u64,
    /// Why the latest request to the store brought nothing. It is `None` again once one succeeds.
    pub last_error: Option<ErrorCode>,
    /// How long IDs can still be issued without the store: 0 with no slot, and `None` for segments.
    pub headroom_ms: Option<u64>,
    /// Failed calls, by code.
    pub failures: BTreeMap<ErrorCode, u64>,
    /// The slot held now.
    pub slot: Option<u64>,
}

impl Stats {
    pub(super) fn new(
        counts: Counts,
        waited: Duration,
        failures: BTreeMap<ErrorCode, u64>,
    ) -> Self {
        Self {
            issued: counts.issued,
            rollbacks: counts.rollbacks,
            max_rollback_ms: counts.max_rollback_ms,
            waited_ms: waited.as_millis() as u64,
            sequence_peak: counts.sequence_peak,
            sequence_exhaustions: counts.sequence_exhaustions,
            lease_renewals: counts.lease_renewals,
            lease_conflicts: counts.lease_conflicts,
            lease_losses: counts.lease_losses,
            renewal_failures: counts.renewal_failures,
            last_error: counts.last_error,
            headroom_ms: counts.headroom_ms,
            failures,
            slot: counts.slot,
        }
    }

    /// Every field that is a plain number, by name, for a metrics exporter.
    pub fn counters(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        [
            ("issued", self.issued),
            ("rollbacks", self.rollbacks),
            ("max_rollback_ms", self.max_rollback_ms),
            ("waited_ms", self.waited_ms),
            ("sequence_peak", self.sequence_peak),
            ("sequence_exhaustions", self.sequence_exhaustions),
            ("lease_renewals", self.lease_renewals),
            ("lease_conflicts", self.lease_conflicts),
            ("lease_losses", self.lease_losses),
            ("renewal_failures", self.renewal_failures),
        ]
        .into_iter()
    }
}
