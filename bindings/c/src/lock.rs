//! Locks.

use std::convert::identity;
use std::ffi::c_void;

use flakeline::Lock;

use crate::Status;
use crate::boundary::{array, free_handle, into_handle, value, write_result};
use crate::claims::flakeline_claims;
use crate::error::flakeline_error;
use crate::generated::options::flakeline_lock_options;
use crate::job::{NO_RESULT, flakeline_job, run};
use crate::options::read_options;

/// A lock that is renewed in the background. It is not re-entrant, and a forked child neither
/// renews nor unlocks it. Release it with `flakeline_lock_free`.
pub struct flakeline_lock(Lock);

/// The state of a lock.
#[repr(C)]
pub struct flakeline_lock_info {
    /// A number above that of every earlier holder. Guard each write with it.
    pub fence: u64,
    /// Whether the lease still lasts, by this machine's clock.
    pub held: bool,
}

/// Takes the lock with this name, of 1 to 255 bytes, or fails with `FLAKELINE_LOCK_BUSY` after
/// `wait_ms`. `options` and `job` may be NULL. On failure `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claims_lock(
    claims: *const flakeline_claims,
    name: *const c_void,
    name_length: usize,
    options: *const flakeline_lock_options,
    out: *mut *mut flakeline_lock,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    let convert = |lock| into_handle(flakeline_lock(lock));
    // SAFETY: the header's rules.
    unsafe {
        run(out, job, error, convert, || {
            value(claims)?.0.start_lock(array(name.cast(), name_length)?, read_options(options)?)
        })
    }
}

/// Gives a lock's fence, and whether it is held. It asks the store nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lock_describe(
    lock: *const flakeline_lock,
    out: *mut flakeline_lock_info,
    error: *mut flakeline_error,
) -> Status {
    let info = |lock: &Lock| flakeline_lock_info { fence: lock.fence(), held: lock.held() };
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || Ok(info(&value(lock)?.0))) }
}

/// Unlocks, or fails with `FLAKELINE_CLAIM_LOST` if another has taken the lock meanwhile. A second
/// call does nothing. `job` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lock_unlock(
    lock: *const flakeline_lock,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { run(NO_RESULT, job, error, identity, || Ok(value(lock)?.0.start_unlock())) }
}

/// Unlocks a lock, which may block, and frees its memory. No other thread may be using it. NULL is
/// ignored.
#[unsafe(no_mangle)]
pub extern "C" fn flakeline_lock_free(lock: Option<Box<flakeline_lock>>) {
    free_handle(lock);
}
