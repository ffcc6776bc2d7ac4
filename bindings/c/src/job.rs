//! Calls on claims, which either block or go on in the background.

use std::ffi::c_void;
use std::ptr;

use flakeline::glue::Job;

use crate::Status;
use crate::boundary::{StoreResult, call, free_handle, invalid, usable, value, write_handle};
use crate::error::flakeline_error;

/// A call that goes on in the background. A call that has a `job` argument blocks if that is NULL.
/// Otherwise it checks and copies its inputs, and returns at once with a job in `*job`, or NULL on
/// failure. End each job with `flakeline_job_wait` or `flakeline_job_cancel`. The call's `out` must
/// stay valid until then.
pub struct flakeline_job(Box<dyn Started>);

/// Is told that a job is done. It runs on any thread, must not block, and must return normally.
pub type flakeline_done_callback = Option<unsafe extern "C" fn(context: *mut c_void)>;

/// A job of any type, with what delivers its result.
trait Started {
    fn when_done(&self, callback: Box<dyn FnOnce() + Send>);
    fn wait(self: Box<Self>) -> StoreResult<()>;
}

impl<T: Send + 'static, Deliver: FnOnce(T)> Started for (Job<T>, Deliver) {
    fn when_done(&self, callback: Box<dyn FnOnce() + Send>) {
        self.0.when_done(callback);
    }

    fn wait(self: Box<Self>) -> StoreResult<()> {
        self.0.wait().map(self.1)
    }
}

/// [`call`] for a call that has a `job` argument. `out` is zero until the call has succeeded.
pub(crate) unsafe fn run<T: Send + 'static, Out: Default + 'static>(
    out: *mut Out,
    job: *mut *mut flakeline_job,
    error: *mut flakeline_error,
    convert: fn(T) -> Out,
    start: impl FnOnce() -> StoreResult<Job<T>>,
) -> Status {
    // SAFETY: the header's rules, and the job's own: `out` is valid until the job is ended.
    unsafe {
        let start = || -> StoreResult<flakeline_job> {
            usable(out)?;
            let started = start();
            out.write(Out::default());
            Ok(flakeline_job(Box::new((started?, move |result| out.write(convert(result))))))
        };
        if job.is_null() {
            call(error, || start()?.0.wait())
        } else {
            write_handle(job, error, start)
        }
    }
}

/// The `out` of a call that has no result.
pub(crate) const NO_RESULT: *mut () = ptr::dangling_mut();

/// Calls back exactly once, when the job is done, even if it has been cancelled by then. If it is
/// done already, that is before this returns. A job takes one callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_job_when_done(
    job: *const flakeline_job,
    callback: flakeline_done_callback,
    context: *mut c_void,
    error: *mut flakeline_error,
) -> Status {
    let context = context.expose_provenance();
    // SAFETY: the header's rules, and the callback's own: any thread may call it.
    unsafe {
        call(error, || {
            let callback = callback.ok_or(invalid("the callback is NULL"))?;
            let notify = move || callback(ptr::with_exposed_provenance_mut(context));
            value(job).map(|job| job.0.when_done(Box::new(notify)))
        })
    }
}

/// Blocks until the job is done, writes its call's result, returns that call's status, and frees
/// the job.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_job_wait(
    job: Option<Box<flakeline_job>>,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { call(error, || job.ok_or(invalid("the job is NULL"))?.0.wait()) }
}

/// Frees a job without waiting. A claim or lock that it gets is given back; any other call may
/// still take effect. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn flakeline_job_cancel(job: Option<Box<flakeline_job>>) {
    free_handle(job);
}
