//! The generators of IDs and of segment numbers.

use flakeline::glue::Generator;
use flakeline::{Encoding, Id, IdOptions, SegmentOptions};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString, PyTuple, PyType};

use crate::convert::{self, amount};
use crate::error::{Outcome, wrong_type};
use crate::id::Layout;
use crate::stats::Stats;
use crate::time::ManualClock;
use crate::wait::Opened;

/// Passes each argument that was given to the setter of its name, so the host keeps the defaults.
macro_rules! set {
    ($options:ident, $convert:expr => $($name:ident),+) => {$(
        if let Some(value) = $name {
            $options = $options.$name($convert(value)?);
        }
    )+};
}

fn layout_or_text(value: &Bound<'_, PyAny>) -> Outcome<flakeline::Layout> {
    if let Ok(layout) = value.cast::<Layout>() {
        return Ok(layout.get().0);
    }
    let text = value.cast::<PyString>().map_err(|_| wrong_type(value, "a Layout or str"))?;
    Ok(convert::text(text)?.parse()?)
}

/// A `range` is refused, because its end would look inclusive.
fn first_and_last(pair: &Bound<'_, PyAny>) -> PyResult<std::ops::RangeInclusive<u64>> {
    if !(pair.is_instance_of::<PyTuple>() || pair.is_instance_of::<PyList>()) || pair.len()? != 2 {
        return Err(PyTypeError::new_err("expected slots as a pair: (first, last)"));
    }
    Ok(convert::unsigned(&pair.get_item(0)?)?..=convert::unsigned(&pair.get_item(1)?)?)
}

fn refuse_pickling(class: &str) -> PyResult<()> {
    Err(PyTypeError::new_err(format!(
        "cannot pickle or copy an open {class}, because two copies would issue the same values; \
         call {class}.open in each process"
    )))
}

/// Issues IDs that never repeat within one pool of one store. Share one between threads. In a
/// forked child it takes a lease of its own, or fails.
#[pyclass(module = "flakeline", frozen)]
pub struct IdGenerator(pub Opened);

impl IdGenerator {
    #[inline]
    pub fn try_next(&self) -> Option<u64> {
        self.0.0.try_next()
    }
}

// `next` is in `quick.rs`, and both generators' coroutines are in `_async.py`.
#[pymethods]
impl IdGenerator {
    /// Leases a slot, and waits until the clock is past its last holder's ceiling. One of `slot`,
    /// `slots` (inclusive) or `fields` narrows what may be leased. `None` means the default.
    #[classmethod]
    #[pyo3(signature = (
        layout, *, slot=None, slots=None, fields=None, store=None, pool=None, on_rollback=None,
        max_wait_ms=None, max_lead_ms=None, max_skew_ms=None, window_ms=None, lease_ms=None,
        timeout_ms=None, open_timeout_ms=None, clock=None, _wait=true,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn open(
        class: &Bound<'_, PyType>,
        layout: &Bound<'_, PyAny>,
        slot: Option<&Bound<'_, PyAny>>,
        slots: Option<&Bound<'_, PyAny>>,
        fields: Option<&Bound<'_, PyMapping>>,
        store: Option<&Bound<'_, PyString>>,
        pool: Option<&Bound<'_, PyString>>,
        on_rollback: Option<&Bound<'_, PyString>>,
        max_wait_ms: Option<&Bound<'_, PyAny>>,
        max_lead_ms: Option<&Bound<'_, PyAny>>,
        max_skew_ms: Option<&Bound<'_, PyAny>>,
        window_ms: Option<&Bound<'_, PyAny>>,
        lease_ms: Option<&Bound<'_, PyAny>>,
        timeout_ms: Option<&Bound<'_, PyAny>>,
        open_timeout_ms: Option<&Bound<'_, PyAny>>,
        clock: Option<&ManualClock>,
        _wait: bool,
    ) -> Outcome<Self> {
        let (layout, mut options) = (layout_or_text(layout)?, IdOptions::new());
        set!(options, convert::unsigned => slot);
        set!(options, first_and_last => slots);
        for (name, value) in
            convert::named_numbers(fields, usize::MAX, |n| Ok(convert::unsigned(n)?))?
        {
            options = options.field(&name, value);
        }
        set!(options, convert::text => store, pool);
        if let Some(policy) = on_rollback {
            options = options.on_rollback(convert::text(policy)?.parse()?);
        }
        set!(options, amount => max_wait_ms, max_lead_ms, max_skew_ms, window_ms, lease_ms);
        set!(options, amount => timeout_ms, open_timeout_ms);
        if let Some(clock) = clock {
            options = options.clock(clock.0.clone());
        }
        Opened::new(class.py(), Generator::ids(&layout, options)?, _wait).map(Self)
    }

    /// The whole of `next`, for when its lock-free path gives nothing.
    fn _next(&self, py: Python<'_>) -> Outcome<u64> {
        self.try_next().map_or_else(|| self.0.next(py), Ok)
    }

    /// The next ID, as decimal text.
    fn next_text<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyString>> {
        Ok(PyString::new(py, &flakeline::format_id(Id(self._next(py)?), Encoding::Decimal)))
    }

    /// The next `count` IDs, at most 10,000,000: all of them, or an error and none.
    fn take<'py>(&self, count: &Bound<'py, PyAny>) -> Outcome<Bound<'py, PyList>> {
        self.0.take(count.py(), amount(count)?)
    }

    /// Counts since opening, or since a fork.
    fn stats(&self) -> Stats {
        self.0.0.stats().into()
    }

    /// Stops issuing and frees the slot. If the store does not answer in time, the lease expires.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.0.close(py)
    }

    fn __enter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.close(_exception.py())
    }

    fn __repr__(&self) -> String {
        let Stats { slot, issued, .. } = self.stats();
        let slot = slot.map_or("None".into(), |slot| slot.to_string());
        format!("<IdGenerator slot={slot} issued={issued}>")
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("IdGenerator")
    }
}

/// Issues numbers from blocks of a named counter, with no clock: unique, and increasing within one
/// generator, with gaps. Share one between threads. A forked child reserves blocks of its own.
#[pyclass(module = "flakeline", frozen)]
pub struct SegmentGenerator(pub Opened);

#[pymethods]
impl SegmentGenerator {
    /// Reserves the first block. No number is below `start`. `None` means the default.
    #[classmethod]
    #[pyo3(signature = (
        name, *, store=None, start=None, step=None, max_step=None, timeout_ms=None, _wait=true,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn open(
        class: &Bound<'_, PyType>,
        name: &Bound<'_, PyString>,
        store: Option<&Bound<'_, PyString>>,
        start: Option<&Bound<'_, PyAny>>,
        step: Option<&Bound<'_, PyAny>>,
        max_step: Option<&Bound<'_, PyAny>>,
        timeout_ms: Option<&Bound<'_, PyAny>>,
        _wait: bool,
    ) -> Outcome<Self> {
        let (name, mut options) = (convert::text(name)?, SegmentOptions::new());
        set!(options, convert::text => store);
        set!(options, amount => start, step, max_step, timeout_ms);
        Opened::new(class.py(), Generator::segments(name, options)?, _wait).map(Self)
    }

    /// The next number. It waits only if the store has not kept up.
    fn next(&self, py: Python<'_>) -> Outcome<u64> {
        self.0.next(py)
    }

    /// The next `count` numbers, at most 10,000,000: all of them, or an error and none.
    fn take<'py>(&self, count: &Bound<'py, PyAny>) -> Outcome<Bound<'py, PyList>> {
        self.0.take(count.py(), amount(count)?)
    }

    /// Counts since opening, or since a fork.
    fn stats(&self) -> Stats {
        self.0.0.stats().into()
    }

    /// Stops issuing. What is left of its blocks becomes a gap.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.0.close(py)
    }

    fn __enter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.close(_exception.py())
    }

    fn __repr__(&self) -> String {
        format!("<SegmentGenerator issued={}>", self.stats().issued)
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("SegmentGenerator")
    }
}
