//! Idempotent requests.

use std::convert::identity;
use std::ffi::c_void;
use std::ptr;

use flakeline::Claim;

use crate::Status;
use crate::boundary::{Numbered, array, free_handle, into_handle, value, write_result};
use crate::claims::flakeline_claims;
use crate::error::flakeline_error;
use crate::generated::enums::flakeline_claim_verdict;
use crate::generated::options::flakeline_begin_options;
use crate::job::{NO_RESULT, flakeline_job, run};
use crate::options::{flakeline_optional, read_options};
use crate::order::flakeline_bytes;

/// One attempt at an idempotent request. Release it with `flakeline_claim_free`.
pub struct flakeline_claim(Claim);

/// What `flakeline_claims_begin` found.
#[repr(C)]
pub struct flakeline_claim_info {
    /// What the caller should do.
    pub verdict: flakeline_claim_verdict,
    /// For first and takeover: a number above that of every earlier holder.
    pub fence: flakeline_optional,
    /// For done: what the request was finished with, until the claim is freed. Otherwise its `data`
    /// is NULL.
    pub result: flakeline_bytes,
    /// For running: how long the holder's lease still lasts.
    pub retry_after_ms: flakeline_optional,
}

impl From<&Claim> for flakeline_claim_info {
    fn from(claim: &Claim) -> Self {
        // An empty slice's address is a small number, which Go's runtime takes for a bad pointer.
        let start =
            |result: &[u8]| result.first().map_or(c"".as_ptr().cast(), ptr::from_ref).cast();
        Self {
            verdict: claim.verdict().number(),
            fence: claim.fence().into(),
            result: flakeline_bytes {
                data: claim.result().map_or(ptr::null(), start),
                length: claim.result().map_or(0, <[u8]>::len),
            },
            retry_after_ms: claim.retry_after_ms().into(),
        }
    }
}

/// Asks whether the request with this key, of 1 to 255 bytes, is new. `fingerprint` is whatever
/// identifies the request's content, and may be empty. `options` and `job` may be NULL. On failure
/// `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claims_begin(
    claims: *const flakeline_claims,
    key: *const c_void,
    key_length: usize,
    fingerprint: *const c_void,
    fingerprint_length: usize,
    options: *const flakeline_begin_options,
    out: *mut *mut flakeline_claim,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    let convert = |claim| into_handle(flakeline_claim(claim));
    // SAFETY: the header's rules.
    unsafe {
        run(out, job, error, convert, || {
            let key = array(key.cast(), key_length)?;
            let fingerprint = array(fingerprint.cast(), fingerprint_length)?;
            value(claims)?.0.start_begin(key, fingerprint, read_options(options)?)
        })
    }
}

/// Gives a claim's verdict, and what goes with it. It asks the store nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claim_describe(
    claim: *const flakeline_claim,
    out: *mut flakeline_claim_info,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || Ok((&value(claim)?.0).into())) }
}

/// Stores the result, of at most 1 MiB, for those who repeat the request. After an error it may be
/// called again with the same result. `job` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claim_finish(
    claim: *const flakeline_claim,
    result: *const c_void,
    result_length: usize,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        run(NO_RESULT, job, error, identity, || {
            value(claim)?.0.start_finish(array(result.cast(), result_length)?)
        })
    }
}

/// Starts the lease again. `job` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claim_extend(
    claim: *const flakeline_claim,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { run(NO_RESULT, job, error, identity, || value(claim)?.0.start_extend()) }
}

/// Says that this attempt did nothing, so that the next caller may try at once. `job` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claim_abandon(
    claim: *const flakeline_claim,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { run(NO_RESULT, job, error, identity, || value(claim)?.0.start_abandon()) }
}

/// Frees a claim's memory. If it is still held, its lease runs out and the next caller takes it
/// over. No other thread may be using it. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn flakeline_claim_free(claim: Option<Box<flakeline_claim>>) {
    free_handle(claim);
}
