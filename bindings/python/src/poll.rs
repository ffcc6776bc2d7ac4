//! A generator's calls, one step at a time. `_async.py` does the waiting between the steps.

use std::time::Duration;

use flakeline_bridge::generator::{Pending, take_buffer};
use flakeline_core::generate::check_take;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::convert::amount;
use crate::error::Outcome;
use crate::generate::{IdGenerator, SegmentGenerator};
use crate::memory;
use crate::wait::{Opened, arrange_exit};

/// The most values in one step, so that a step takes about a millisecond.
const BATCH: usize = 16_384;

#[derive(FromPyObject)]
enum AnyGenerator {
    Ids(Py<IdGenerator>),
    Segments(Py<SegmentGenerator>),
}

impl AnyGenerator {
    fn opened(&self) -> &Opened {
        match self {
            Self::Ids(ids) => &ids.get().0,
            Self::Segments(numbers) => &numbers.get().0,
        }
    }
}

/// A `take` in progress. Taking nothing waits until the generator is open.
#[pyclass(module = "flakeline._native")]
pub struct PendingTake {
    generator: AnyGenerator,
    pending: Pending,
    batch: Vec<u64>,
    left: usize,
    /// The values taken so far.
    #[pyo3(get)]
    values: Py<PyList>,
}

#[pymethods]
impl PendingTake {
    #[new]
    fn new(generator: AnyGenerator, count: &Bound<'_, PyAny>) -> Outcome<Self> {
        let left = check_take(amount(count)?)?;
        let (batch, values) =
            (take_buffer(left.min(BATCH) as u64)?, PyList::empty(count.py()).unbind());
        Ok(Self { generator, pending: Pending::default(), batch, left, values })
    }

    /// Never waits. Returns the seconds until the next poll, or `None` once `values` is whole.
    fn poll(&mut self, py: Python<'_>) -> Outcome<Option<f64>> {
        if !self.generator.opened().0.poll(&mut self.pending, &mut self.batch)? {
            arrange_exit(py)?;
            return Ok(Some(self.pending.pause().as_secs_f64()));
        }
        for &value in &self.batch {
            self.values.bind(py).append(memory::int(py, value as i64)?)?;
        }
        self.left -= self.batch.len();
        self.batch.truncate(self.left);
        self.pending = Pending::default();
        Ok((self.left > 0).then_some(0.0))
    }
}

/// Starts to close a generator, and says whether that is over. It never waits.
#[pyfunction]
pub fn poll_close(generator: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(generator.extract::<AnyGenerator>()?.opened().0.close_within(Duration::ZERO))
}
