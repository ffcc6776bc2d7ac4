//! Opening and closing claims, and one-time tokens.

use std::convert::identity;
use std::ffi::c_char;

use flakeline::Claims;

use crate::Status;
use crate::boundary::{array, free_handle, into_handle, string, terminated, value};
use crate::error::flakeline_error;
use crate::generated::options::flakeline_claim_options;
use crate::job::{NO_RESULT, flakeline_job, run};
use crate::options::read_options;

/// Idempotent requests, one-time tokens and locks, under one name in a store. Threads may share
/// one, and a forked child may use it. Release it with `flakeline_claims_free`.
pub struct flakeline_claims(pub(crate) Claims);

impl Drop for flakeline_claims {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// A one-time token.
#[repr(C)]
pub struct flakeline_token {
    /// 128 random bits as 32 hex digits, NUL-terminated.
    pub text: [c_char; 33],
}

impl Default for flakeline_token {
    fn default() -> Self {
        Self { text: [0; _] }
    }
}

/// Connects, and checks that the store keeps its writes. `options` and `job` may be NULL. On
/// failure `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claims_open(
    name: *const c_char,
    name_length: usize,
    options: *const flakeline_claim_options,
    out: *mut *mut flakeline_claims,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    let convert = |claims| into_handle(flakeline_claims(claims));
    // SAFETY: the header's rules.
    unsafe {
        run(out, job, error, convert, || {
            Claims::start_open(string(name, name_length)?, read_options(options)?)
        })
    }
}

/// Stores a new token, which can be spent once within `ttl_ms`. `job` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claims_issue_token(
    claims: *const flakeline_claims,
    ttl_ms: u64,
    out: *mut flakeline_token,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    let convert = |token: String| flakeline_token { text: terminated(&token) };
    // SAFETY: the header's rules.
    unsafe { run(out, job, error, convert, || value(claims)?.0.start_issue_token(Some(ttl_ms))) }
}

/// Gives true exactly once for a token, and false if it is spent, expired or unknown. `job` may be
/// NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claims_spend_token(
    claims: *const flakeline_claims,
    token: *const c_char,
    token_length: usize,
    out: *mut bool,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        run(out, job, error, identity, || {
            value(claims)?.0.start_spend_token(array(token.cast(), token_length)?)
        })
    }
}

/// Unlocks their locks. Later calls fail with `FLAKELINE_CLAIMS_CLOSED`. It may be repeated, and is
/// safe while other threads are in a call. `job` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_claims_close(
    claims: *const flakeline_claims,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { run(NO_RESULT, job, error, identity, || value(claims)?.0.start_close()) }
}

/// Closes them and frees their memory. No other thread may be using them. Each claim and lock
/// still needs freeing, before or after. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn flakeline_claims_free(claims: Option<Box<flakeline_claims>>) {
    free_handle(claims);
}
