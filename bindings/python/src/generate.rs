//! The generators of IDs and of segment numbers.

use flakeline::{Encoding, Id, IdOptions, SegmentOptions};
use flakeline_bridge::generator::Generator;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyString, PyTuple, PyType};

use crate::convert::{self, amount};
use crate::error::{Outcome, wrong_type};
use crate::id::Layout;
use crate::options;
use crate::stats::Stats;
use crate::time::ManualClock;
use crate::wait::Opened;

pub fn layout_or_text(value: &Bound<'_, PyAny>) -> Outcome<flakeline::Layout> {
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

// Both generators' coroutines are in `_async.py`.
#[pymethods]
impl IdGenerator {
    /// Leases a slot, and waits until the clock is past its last holder's ceiling. One of `slot`,
    /// `slots` (inclusive) or `fields` narrows what may be leased. `None` means the default.
    #[classmethod]
    #[pyo3(
        signature = (layout, *, slot=None, slots=None, fields=None, clock=None, _wait=true, **options),
        text_signature = "($cls, layout, *, slot=None, slots=None, fields=None, clock=None, **options)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn open(
        class: &Bound<'_, PyType>,
        layout: &Bound<'_, PyAny>,
        slot: Option<&Bound<'_, PyAny>>,
        slots: Option<&Bound<'_, PyAny>>,
        fields: Option<&Bound<'_, PyMapping>>,
        clock: Option<&ManualClock>,
        _wait: bool,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Outcome<Self> {
        let (layout, mut options) = (layout_or_text(layout)?, options::read::<IdOptions>(options)?);
        if let Some(slot) = slot {
            options = options.slot(convert::unsigned(slot)?);
        }
        if let Some(slots) = slots {
            options = options.slots(first_and_last(slots)?);
        }
        for (name, value) in
            convert::named_numbers(fields, usize::MAX, |n| Ok(convert::unsigned(n)?))?
        {
            options = options.field(&name, value);
        }
        if let Some(clock) = clock {
            options = options.clock(clock.0.clone());
        }
        Opened::new(class.py(), Generator::ids(&layout, options)?, _wait).map(Self)
    }

    /// The next ID. It waits if this tick's sequence has run out.
    fn next(&self, py: Python<'_>) -> Outcome<u64> {
        self.0.0.try_next().map_or_else(|| self.0.next(py), Ok)
    }

    /// The next ID, as decimal text.
    fn next_text<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyString>> {
        Ok(PyString::new(py, &flakeline::format_id(Id(self.next(py)?), Encoding::Decimal)))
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
    #[pyo3(signature = (name, *, _wait=true, **options), text_signature = "($cls, name, **options)")]
    fn open(
        class: &Bound<'_, PyType>,
        name: &Bound<'_, PyString>,
        _wait: bool,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Outcome<Self> {
        let (name, options) = (convert::text(name)?, options::read::<SegmentOptions>(options)?);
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
