//! What a generator has done.

use flakeline::{ErrorCode, Stats};

use crate::Status;
use crate::boundary::{value, write_result};
use crate::error::{flakeline_error, status_of};
use crate::generate::flakeline_generator;
use crate::generated::stats::flakeline_stats;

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

pub(crate) fn failures(stats: &Stats) -> [flakeline_failure; FLAKELINE_MAX_FAILURES] {
    let mut failures = [flakeline_failure::default(); _];
    for (failure, (&code, &count)) in failures.iter_mut().zip(&stats.failures) {
        *failure = flakeline_failure { status: status_of(code), count };
    }
    failures
}

/// Reads a generator's statistics. It works after closing too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_generator_stats(
    generator: *const flakeline_generator,
    out: *mut flakeline_stats,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || Ok(value(generator)?.0.stats().into())) }
}
