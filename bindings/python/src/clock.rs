//! Lamport and hybrid clocks.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::convert::{self, Reduced};
use crate::error::Outcome;
use crate::time::ManualClock;

/// A counter and a node. Stamps sort as the bytes of their text do: `0000000000000042-node`.
#[pyclass(module = "flakeline", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct LamportStamp(flakeline::LamportStamp);

#[pymethods]
impl LamportStamp {
    /// Reads a stamp's text.
    #[classmethod]
    fn parse(_class: &Bound<'_, PyType>, text: &Bound<'_, PyAny>) -> Outcome<Self> {
        Ok(Self(flakeline::LamportStamp::parse(convert::text_or_bytes(text)?)?))
    }

    /// The logical time.
    #[getter]
    fn counter(&self) -> u64 {
        self.0.counter()
    }

    /// The node that made the stamp.
    #[getter]
    fn node(&self) -> &str {
        self.0.node()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("LamportStamp.parse({})", convert::quoted(py, &self.__str__())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(),)))
    }
}

/// A thread-safe Lamport clock for `node`. Its stamps all come after `start`, if there is one.
/// A remote counter may be at most `max_jump` ahead of its own. It refuses to run in a forked child.
#[pyclass(module = "flakeline", frozen)]
pub struct LamportClock(flakeline::LamportClock);

#[pymethods]
impl LamportClock {
    #[new]
    #[pyo3(signature = (node, start=None, *, max_jump=None))]
    fn new(
        node: &Bound<'_, PyString>,
        start: Option<&LamportStamp>,
        max_jump: Option<&Bound<'_, PyAny>>,
    ) -> Outcome<Self> {
        let mut lamport =
            flakeline::LamportClock::new(convert::text(node)?, start.map(|stamp| &stamp.0))?;
        if let Some(jump) = max_jump {
            lamport = lamport.with_max_jump(convert::amount(jump)?);
        }
        Ok(Self(lamport))
    }

    /// Stamps a local event.
    fn tick(&self) -> Outcome<LamportStamp> {
        Ok(LamportStamp(self.0.tick()?))
    }

    /// Stamps the receipt of another clock's stamp.
    fn observe(&self, stamp: &LamportStamp) -> Outcome<LamportStamp> {
        Ok(LamportStamp(self.0.observe(&stamp.0)?))
    }
}

/// A time, a counter and a node. Stamps sort as the bytes of their text do:
/// `2025-03-04T05:06:07.120Z-000a-node`.
#[pyclass(module = "flakeline", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct HybridStamp(flakeline::HybridStamp);

#[pymethods]
impl HybridStamp {
    /// Reads a stamp's text.
    #[classmethod]
    fn parse(_class: &Bound<'_, PyType>, text: &Bound<'_, PyAny>) -> Outcome<Self> {
        Ok(Self(flakeline::HybridStamp::parse(convert::text_or_bytes(text)?)?))
    }

    /// The highest wall-clock reading that led to this stamp, in Unix milliseconds.
    #[getter]
    fn unix_ms(&self) -> i64 {
        self.0.timestamp().unix_ms()
    }

    /// Orders the events within one millisecond.
    #[getter]
    fn counter(&self) -> u16 {
        self.0.counter()
    }

    /// The node that made the stamp.
    #[getter]
    fn node(&self) -> &str {
        self.0.node()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("HybridStamp.parse({})", convert::quoted(py, &self.__str__())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(),)))
    }
}

/// A thread-safe hybrid logical clock for `node`. Its stamps all come after `start`, if there is
/// one. A remote stamp may be at most `max_offset_ms` ahead of the wall clock, and its own at most
/// `max_lead_ms`. It refuses to run in a forked child.
#[pyclass(module = "flakeline", frozen)]
pub struct HybridClock(flakeline::HybridClock);

#[pymethods]
impl HybridClock {
    #[new]
    #[pyo3(
        signature = (node, max_offset_ms=None, start=None, clock=None, *, max_lead_ms=None),
        text_signature = "(node, max_offset_ms=500, start=None, clock=None, *, max_lead_ms=None)"
    )]
    fn new(
        node: &Bound<'_, PyString>,
        max_offset_ms: Option<&Bound<'_, PyAny>>,
        start: Option<&HybridStamp>,
        clock: Option<&ManualClock>,
        max_lead_ms: Option<&Bound<'_, PyAny>>,
    ) -> Outcome<Self> {
        let mut hybrid =
            flakeline::HybridClock::new(convert::text(node)?, start.map(|stamp| &stamp.0))?;
        if let Some(ms) = max_offset_ms {
            hybrid = hybrid.with_max_offset_ms(convert::amount(ms)?);
        }
        if let Some(ms) = max_lead_ms {
            hybrid = hybrid.with_max_lead_ms(convert::amount(ms)?);
        }
        if let Some(clock) = clock {
            hybrid = hybrid.with_clock(clock.0.clone());
        }
        Ok(Self(hybrid))
    }

    /// Stamps a local event.
    fn tick(&self) -> Outcome<HybridStamp> {
        Ok(HybridStamp(self.0.tick()?))
    }

    /// Stamps the receipt of another clock's stamp. One that is too far ahead is refused and
    /// changes nothing.
    fn observe(&self, stamp: &HybridStamp) -> Outcome<HybridStamp> {
        Ok(HybridStamp(self.0.observe(&stamp.0)?))
    }
}
