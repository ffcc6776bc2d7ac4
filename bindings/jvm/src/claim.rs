//! Claims, tokens and locks. Each call starts a [`RawJob`], for which Java waits a slice at a time.

use std::sync::Arc;

use flakeline::glue::Job;
use flakeline::{Claim, Claims, GenerateError, Lock};
use flakeline_bridge::generator::SLICE;

use crate::convert::option;
use crate::error::Outcome;
use crate::options::{RawOption, resolve};

/// What a job ends with.
#[derive(uniffi::Enum)]
pub enum Answer {
    Opened { claims: Arc<RawClaims> },
    Begun { state: ClaimState, claim: Arc<RawClaim> },
    Issued { token: String },
    Spent { spent: bool },
    Locked { fence: i64, lock: Arc<RawLock> },
    Done,
}

#[derive(uniffi::Record)]
pub struct ClaimState {
    verdict: String,
    fence: Option<i64>,
    result: Option<Vec<u8>>,
    retry_after_ms: Option<i64>,
}

/// A call under way. Freeing it cancels it, and gives back a claim or lock that it gets.
#[derive(uniffi::Object)]
pub struct RawJob(Box<dyn Fn() -> Option<Result<Answer, GenerateError>> + Send + Sync>);

impl RawJob {
    fn new<T: Send + 'static>(job: Job<T>, answer: fn(T) -> Answer) -> Self {
        Self(Box::new(move || Some(job.wait_for(SLICE)?.map(answer))))
    }

    fn without_result(job: Job<()>) -> Self {
        Self::new(job, |()| Answer::Done)
    }
}

#[uniffi::export]
impl RawJob {
    /// Waits for one slice, then gives the answer if there is one.
    fn resume(&self) -> Outcome<Option<Answer>> {
        Ok(self.0().transpose()?)
    }
}

#[derive(uniffi::Object)]
pub struct RawClaims(Claims);

#[uniffi::export]
fn open_claims(name: &str, options: Vec<RawOption>) -> Outcome<RawJob> {
    let job = Claims::start_open(name, resolve(&options)?)?;
    Ok(RawJob::new(job, |claims| Answer::Opened { claims: RawClaims(claims).into() }))
}

#[uniffi::export]
impl RawClaims {
    fn begin(
        &self,
        key: Vec<u8>,
        fingerprint: Vec<u8>,
        options: Vec<RawOption>,
    ) -> Outcome<RawJob> {
        Ok(RawJob::new(self.0.start_begin(&key, &fingerprint, resolve(&options)?)?, |claim| {
            let state = ClaimState {
                verdict: claim.verdict().as_str().into(),
                fence: claim.fence().map(u64::cast_signed),
                result: claim.result().map(Vec::from),
                retry_after_ms: claim.retry_after_ms().map(u64::cast_signed),
            };
            Answer::Begun { state, claim: RawClaim(claim).into() }
        }))
    }

    fn issue_token(&self, ttl_ms: Option<i64>) -> Outcome<RawJob> {
        let job = self.0.start_issue_token(ttl_ms.map(option).transpose()?)?;
        Ok(RawJob::new(job, |token| Answer::Issued { token }))
    }

    fn spend_token(&self, token: &str) -> Outcome<RawJob> {
        let job = self.0.start_spend_token(token.as_bytes())?;
        Ok(RawJob::new(job, |spent| Answer::Spent { spent }))
    }

    fn lock(&self, name: Vec<u8>, options: Vec<RawOption>) -> Outcome<RawJob> {
        Ok(RawJob::new(self.0.start_lock(&name, resolve(&options)?)?, |lock| Answer::Locked {
            fence: lock.fence().cast_signed(),
            lock: RawLock(lock).into(),
        }))
    }

    /// uniffi's own `close` frees an object.
    fn start_close(&self) -> Outcome<RawJob> {
        Ok(RawJob::without_result(self.0.start_close()?))
    }
}

#[derive(uniffi::Object)]
pub struct RawClaim(Claim);

#[uniffi::export]
impl RawClaim {
    fn finish(&self, result: Vec<u8>) -> Outcome<RawJob> {
        Ok(RawJob::without_result(self.0.start_finish(&result)?))
    }

    fn extend(&self) -> Outcome<RawJob> {
        Ok(RawJob::without_result(self.0.start_extend()?))
    }

    fn abandon(&self) -> Outcome<RawJob> {
        Ok(RawJob::without_result(self.0.start_abandon()?))
    }
}

#[derive(uniffi::Object)]
pub struct RawLock(Lock);

#[uniffi::export]
impl RawLock {
    fn held(&self) -> bool {
        self.0.held()
    }

    fn unlock(&self) -> RawJob {
        RawJob::without_result(self.0.start_unlock())
    }
}

/// The cleaner's one thread must not wait for the store.
impl Drop for RawLock {
    fn drop(&mut self) {
        drop(self.0.start_unlock());
    }
}
