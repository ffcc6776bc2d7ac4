//! Claims, tokens and locks. Each call that needs the store gives the number of a job.
//!
//! The package keeps a claim as its key and a ticket, so that there is nothing to free.

use std::cell::RefCell;

use flakeline::{Claim, ClaimOptions, Claims, Lock};
use flakeline_core::claim::Ticket;
use flakeline_js::error::Result;
use napi::bindgen_prelude::{BigInt, Buffer, External};
use napi_derive::napi;

use crate::job::keep;
use crate::options::{Pairs, from_pairs, saturate};

/// A [`Ticket`]'s members, in order.
type TicketArgument = (BigInt, BigInt, BigInt, bool);

fn resume(claims: &Claims, key: &[u8], ticket: TicketArgument) -> Result<Claim> {
    let (fence, lease_ms, keep_ms, taken_over) = ticket;
    let [fence, lease_ms, keep_ms] = [&fence, &lease_ms, &keep_ms].map(saturate);
    Ok(claims.resume(key, Ticket { fence, lease_ms, keep_ms, taken_over })?)
}

/// Connects.
#[napi(catch_unwind)]
pub fn claims_open(name: String, options: Pairs, store_variable: Option<String>) -> Result<i64> {
    let options = from_pairs::<ClaimOptions>(&options)?.store_variable(store_variable.as_deref());
    keep(Claims::start_open(&name, options)?, External::new)
}

/// Unlocks the locks, and disconnects.
#[napi(catch_unwind)]
pub fn claims_close(claims: &External<Claims>) -> Result<i64> {
    keep(claims.start_close()?, drop)
}

/// Finds a request's verdict, ticket, result and time to retry after.
#[napi(catch_unwind)]
pub fn claim_begin(
    claims: &External<Claims>,
    key: &[u8],
    fingerprint: &[u8],
    options: Pairs,
) -> Result<i64> {
    keep(claims.start_begin(key, fingerprint, from_pairs(&options)?)?, |claim| {
        let ticket = claim.to_ticket().map(|t| (t.fence, t.lease_ms, t.keep_ms, t.taken_over));
        let retry_after_ms = claim.retry_after_ms().map(|ms| ms as f64);
        (claim.verdict().as_str(), ticket, claim.result().map(Buffer::from), retry_after_ms)
    })
}

/// Stores a request's result.
#[napi(catch_unwind)]
pub fn claim_finish(
    claims: &External<Claims>,
    key: &[u8],
    ticket: TicketArgument,
    result: &[u8],
) -> Result<i64> {
    keep(resume(claims, key, ticket)?.start_finish(result)?, drop)
}

/// Starts a claim's lease again.
#[napi(catch_unwind)]
pub fn claim_extend(claims: &External<Claims>, key: &[u8], ticket: TicketArgument) -> Result<i64> {
    keep(resume(claims, key, ticket)?.start_extend()?, drop)
}

/// Gives a claim back.
#[napi(catch_unwind)]
pub fn claim_abandon(claims: &External<Claims>, key: &[u8], ticket: TicketArgument) -> Result<i64> {
    keep(resume(claims, key, ticket)?.start_abandon()?, drop)
}

/// Makes a one-time token.
#[napi(catch_unwind)]
pub fn token_issue(claims: &External<Claims>, ttl_ms: Option<BigInt>) -> Result<i64> {
    keep(claims.start_issue_token(ttl_ms.as_ref().map(saturate))?, |token| token)
}

/// Finds whether a token was still good, and spends it.
#[napi(catch_unwind)]
pub fn token_spend(claims: &External<Claims>, token: &[u8]) -> Result<i64> {
    keep(claims.start_spend_token(token)?, |spent| spent)
}

/// A lock until it is unlocked. The package keeps it from the collector until then, so its
/// finalizer blocks only at the end of a thread.
type LockHandle = External<RefCell<Option<Lock>>>;

/// Takes a lock, and finds its handle and fence.
#[napi(catch_unwind)]
pub fn lock_take(claims: &External<Claims>, name: &[u8], options: Pairs) -> Result<i64> {
    keep(claims.start_lock(name, from_pairs(&options)?)?, |lock| {
        (lock.fence() as f64, LockHandle::new(Some(lock).into()))
    })
}

/// Whether a lock's lease still lasts.
#[napi(catch_unwind)]
pub fn lock_held(lock: &External<RefCell<Option<Lock>>>) -> bool {
    lock.borrow().as_ref().is_some_and(Lock::held)
}

/// Unlocks. A second call has no job.
#[napi(catch_unwind)]
pub fn lock_release(lock: &External<RefCell<Option<Lock>>>) -> Result<Option<i64>> {
    lock.take().map(|lock| keep(lock.start_unlock(), drop)).transpose()
}
