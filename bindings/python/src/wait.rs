//! Waiting on a generator with the GIL released, so that Ctrl-C can interrupt it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use flakeline_bridge::generator::{Generator, Pending, SLICE, fill_for_a_slice, take_buffer};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{Failure, Outcome};
use crate::memory;

/// An open generator of either kind.
pub struct Opened(pub Generator);

impl Opened {
    /// Waits until the generator can issue, unless that is left to `open_async`.
    pub fn new(py: Python<'_>, generator: Generator, wait: bool) -> Outcome<Self> {
        if !wait {
            return Ok(Self(generator));
        }
        let Err(failure) = fill(py, &generator, &mut []) else { return Ok(Self(generator)) };
        match failure {
            // Ctrl-C should not wait for a silent store to time out, so a thread does.
            Failure::Python(_) if !py.detach(|| generator.close_within(5 * SLICE)) => {
                _ = thread::Builder::new().spawn(move || drop(generator));
            }
            _ => drop(Self(generator)),
        }
        Err(failure)
    }

    #[inline(never)]
    pub fn next(&self, py: Python<'_>) -> Outcome<u64> {
        let mut value = [0];
        fill(py, &self.0, &mut value).map(|()| value[0])
    }

    pub fn take<'py>(&self, py: Python<'py>, count: u64) -> Outcome<Bound<'py, PyList>> {
        let mut values = take_buffer(count)?;
        fill(py, &self.0, &mut values)?;
        // Generators issue nothing from 2^63 on.
        Ok(memory::list(py, values.len(), |at| memory::int(py, values[at] as i64))?)
    }

    pub fn close(&self, py: Python<'_>) -> PyResult<()> {
        while !py.detach(|| self.0.close_within(SLICE)) {
            py.check_signals()?;
        }
        Ok(())
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        if !self.0.close_within(Duration::ZERO) {
            Python::try_attach(|py| py.detach(|| self.0.close()));
        }
    }
}

/// Keeps the GIL unless there is something to wait for: getting it back can take milliseconds.
fn fill(py: Python<'_>, generator: &Generator, out: &mut [u64]) -> Outcome<()> {
    let mut pending = Pending::default();
    if generator.poll(&mut pending, out)? {
        return Ok(());
    }
    let pid = process::id();
    arrange_exit(py)?;
    while !py.detach(|| fill_for_a_slice(generator, &mut pending, out))? {
        py.check_signals()?;
        if process::id() != pid {
            // A signal handler forked, and what has been filled so far is the parent's.
            return fill(py, generator, out);
        }
    }
    Ok(())
}

/// Registers the exit hook, once in each process. Every lease begins with a wait, which calls this.
pub fn arrange_exit(py: Python<'_>) -> PyResult<()> {
    static ARRANGED_IN: AtomicU32 = AtomicU32::new(0);
    let pid = process::id();
    if ARRANGED_IN.load(Relaxed) != pid {
        py.import("flakeline._exit")?.call_method0("arrange")?;
        ARRANGED_IN.store(pid, Relaxed);
    }
    Ok(())
}

/// Closes every generator of this process.
#[pyfunction]
pub fn close_all(py: Python<'_>) {
    py.detach(flakeline::glue::close_all);
}
