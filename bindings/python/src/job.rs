//! A call that runs on one of the host's threads, for Python to wait for or to await.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use flakeline::glue::{self, Owner};
use flakeline::{Error, ErrorCode};
use flakeline_bridge::generator::SLICE;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::error::Outcome;

/// A job of any result.
trait AnyJob: Send + Sync {
    fn wait_for(&self, py: Python<'_>, patience: Duration) -> Option<Outcome<Py<PyAny>>>;
    fn when_done(&self, queue: Sender<Py<PyAny>>, item: Py<PyAny>);
}

impl<T: Send + 'static, P: for<'py> IntoPyObject<'py>> AnyJob for (glue::Job<T>, fn(T) -> P) {
    fn wait_for(&self, py: Python<'_>, patience: Duration) -> Option<Outcome<Py<PyAny>>> {
        let (job, convert) = self;
        // Getting the GIL back can take milliseconds, so it is kept if the result is there.
        let result =
            job.wait_for(Duration::ZERO).or_else(|| py.detach(|| job.wait_for(patience)))?;
        Some(result.map_err(Into::into).and_then(|value| Ok(convert(value).into_py_any(py)?)))
    }

    fn when_done(&self, queue: Sender<Py<PyAny>>, item: Py<PyAny>) {
        self.0.when_done(move || _ = queue.send(item));
    }
}

/// A call under way. Cancelling it gives back a claim or a lock that it gets.
#[pyclass(module = "flakeline._native", generic)]
pub struct Job {
    job: Option<Box<dyn AnyJob>>,
    owner: Owner,
}

impl Job {
    /// `convert` makes the value that Python gets.
    pub fn new<T: Send + 'static, P: for<'py> IntoPyObject<'py> + 'static>(
        job: glue::Job<T>,
        convert: fn(T) -> P,
    ) -> Self {
        Self { job: Some(Box::new((job, convert))), owner: Owner::current() }
    }

    /// A job whose result is `None`.
    pub fn void(job: glue::Job<()>) -> Self {
        Self::new(job, |()| None::<bool>)
    }

    fn running(&self) -> Outcome<&dyn AnyJob> {
        let forked = Error::new(ErrorCode::StoreFailed).note("the process forked during this call");
        self.owner.check().map_err(|_| forked)?;
        Ok(self.job.as_deref().ok_or(ErrorCode::Internal)?)
    }

    fn wait_for_result(&self, py: Python<'_>) -> Outcome<Py<PyAny>> {
        loop {
            if let Some(result) = self.running()?.wait_for(py, SLICE) {
                return result;
            }
            py.check_signals()?;
        }
    }
}

#[pymethods]
impl Job {
    /// The result. An exception from a signal handler, as at Ctrl-C, cancels the job.
    fn wait(&mut self, py: Python<'_>) -> Outcome<Py<PyAny>> {
        let result = self.wait_for_result(py);
        self.cancel();
        result
    }

    /// Has `item` put on the queue once `wait` would not block.
    fn when_done(&self, queue: &DoneQueue, item: Py<PyAny>) -> Outcome<()> {
        self.running()?.when_done(queue.sender.clone(), item);
        Ok(())
    }

    /// Does nothing once the result has been taken.
    fn cancel(&mut self) {
        let job = self.job.take();
        if self.owner.check().is_err() {
            // A forked child must not give back what is its parent's.
            std::mem::forget(job);
        }
    }

    /// A number that is different in a forked child.
    #[getter]
    fn process(&self) -> u64 {
        self.owner.0
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Carries word of finished jobs to Python, so that the host's threads never wait for the GIL.
#[pyclass(module = "flakeline._native", frozen, generic)]
pub struct DoneQueue {
    sender: Sender<Py<PyAny>>,
    receiver: Mutex<Receiver<Py<PyAny>>>,
}

#[pymethods]
impl DoneQueue {
    #[new]
    fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver: receiver.into() }
    }

    /// Waits for at least one item, and takes all that there are.
    fn take(&self, py: Python<'_>) -> Vec<Py<PyAny>> {
        py.detach(|| {
            let receiver = self.receiver.lock().unwrap_or_else(PoisonError::into_inner);
            receiver.recv().into_iter().chain(receiver.try_iter()).collect()
        })
    }
}
