//! What a generator has done.

use flakeline::{ErrorCode, Stats};

use crate::boundary::{answer, value};
use crate::error::flakeline_error;
use crate::generate::flakeline_generator;
use crate::generate_options::flakeline_optional;
use crate::{FLAKELINE_OK, Status};

/// The most statuses that statistics can list, which is more than there are.
pub const FLAKELINE_MAX_FAILURES: usize = 128;

const _: () = assert!(ErrorCode::ALL.len() <= FLAKELINE_MAX_FAILURES);

/// How many calls failed with one status.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct flakeline_failure {
    /// The status. `flakeline_describe` gives its name.
    pub status: Status,
    /// How many calls.
    pub count: u64,
}

/// Counts since the generator was opened, or since a fork.
#[repr(C)]
pub struct flakeline_stats {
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
    /// Why the latest request to the store brought nothing, or `FLAKELINE_OK` if it succeeded.
    pub last_error: Status,
    /// How long IDs can still be issued without the store: 0 with no slot, and unset for segments.
    pub headroom_ms: flakeline_optional,
    /// The slot held now.
    pub slot: flakeline_optional,
    /// How many of `failures` are set.
    pub failure_count: usize,
    /// Failed calls, by status.
    pub failures: [flakeline_failure; FLAKELINE_MAX_FAILURES],
}

impl From<Stats> for flakeline_stats {
    fn from(stats: Stats) -> Self {
        let mut failures = [flakeline_failure::default(); FLAKELINE_MAX_FAILURES];
        for (failure, (code, &count)) in failures.iter_mut().zip(&stats.failures) {
            *failure = flakeline_failure { status: code.number().into(), count };
        }
        Self {
            issued: stats.issued,
            rollbacks: stats.rollbacks,
            max_rollback_ms: stats.max_rollback_ms,
            waited_ms: stats.waited_ms,
            sequence_peak: stats.sequence_peak,
            sequence_exhaustions: stats.sequence_exhaustions,
            lease_renewals: stats.lease_renewals,
            lease_conflicts: stats.lease_conflicts,
            lease_losses: stats.lease_losses,
            renewal_failures: stats.renewal_failures,
            last_error: stats.last_error.map_or(FLAKELINE_OK, |code| code.number().into()),
            headroom_ms: stats.headroom_ms.into(),
            slot: stats.slot.into(),
            failure_count: stats.failures.len(),
            failures,
        }
    }
}

/// Reads a generator's statistics. It works after closing too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_stats(
    generator: *const flakeline_generator,
    out: *mut flakeline_stats,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { answer(out, error, || Ok(value(generator)?.0.stats().into())) }
}
