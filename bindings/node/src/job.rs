//! Calls that run on the host's threads. The package knows each by a number, and does the waiting.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use flakeline::ErrorCode;
use flakeline::glue::Job;
use flakeline_bridge::generator::SLICE;
use flakeline_js::error::{Failure, Result};
use napi::Env;
use napi::bindgen_prelude::{Function, ToNapiValue, Unknown};
use napi::threadsafe_function::ThreadsafeFunctionCallMode;
use napi_derive::napi;

/// A job of any result.
trait AnyJob {
    fn wait_for<'env>(
        &self,
        env: &'env Env,
        patience: Duration,
    ) -> Option<napi::Result<Unknown<'env>>>;
    fn when_done(&self, callback: Box<dyn FnOnce() + Send>);
}

/// A job, and what converts its result.
impl<T: Send + 'static, V: ToNapiValue> AnyJob for (Job<T>, fn(T) -> V) {
    fn wait_for<'env>(
        &self,
        env: &'env Env,
        patience: Duration,
    ) -> Option<napi::Result<Unknown<'env>>> {
        Some(match self.0.wait_for(patience)? {
            Ok(value) => self.1(value).into_unknown(env),
            Err(error) => Err(thrown(error)),
        })
    }

    fn when_done(&self, callback: Box<dyn FnOnce() + Send>) {
        self.0.when_done(callback);
    }
}

thread_local! {
    /// They are kept here because no finalizer runs inside a synchronous loop. The end of the thread
    /// cancels those that are left.
    static JOBS: RefCell<BTreeMap<i64, Box<dyn AnyJob>>> = const { RefCell::new(BTreeMap::new()) };
    static LAST: Cell<i64> = const { Cell::new(0) };
}

fn thrown(error: impl Into<Failure>) -> napi::Error {
    napi::Error::from_reason(error.into().to_string())
}

/// Keeps a job until its result is taken or it is cancelled, and gives its number.
pub(crate) fn keep<T: Send + 'static, V: ToNapiValue + 'static>(
    job: Job<T>,
    convert: fn(T) -> V,
) -> Result<i64> {
    LAST.set(LAST.get() + 1);
    JOBS.with_borrow_mut(|jobs| jobs.insert(LAST.get(), Box::new((job, convert))));
    Ok(LAST.get())
}

/// The job's result in an array, or an empty one if there is none yet. Blocking lasts 20 ms at most.
#[napi(catch_unwind)]
pub fn job_poll<'env>(
    env: &'env Env,
    number: i64,
    block: bool,
) -> napi::Result<Vec<Unknown<'env>>> {
    let job = JOBS
        .with_borrow_mut(|jobs| jobs.remove(&number))
        .ok_or_else(|| thrown(ErrorCode::Internal))?;
    let result = job.wait_for(env, if block { SLICE } else { Duration::ZERO });
    if result.is_none() {
        JOBS.with_borrow_mut(|jobs| jobs.insert(number, job));
    }
    result.into_iter().collect()
}

/// Calls back from the event loop once the job has a result, and keeps the process alive until then.
#[napi(catch_unwind)]
pub fn job_when_done(number: i64, callback: Function<'_, (), ()>) -> napi::Result<()> {
    let callback = callback.build_threadsafe_function().build()?;
    let wake = Box::new(move || _ = callback.call((), ThreadsafeFunctionCallMode::NonBlocking));
    JOBS.with_borrow(|jobs| jobs.get(&number).map(|job| job.when_done(wake)))
        .ok_or_else(|| thrown(ErrorCode::Internal))
}

/// Forgets a job. A claim or lock that it gets is given back.
#[napi(catch_unwind)]
pub fn job_cancel(number: i64) {
    JOBS.with_borrow_mut(|jobs| jobs.remove(&number));
}
