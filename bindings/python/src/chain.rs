//! A service's part in a chain of Kafka messages.

use flakeline::{ChainOptions, SystemClock, TimeSource};
use flakeline_bridge::stage::{self, Reading};
use flakeline_core::chain::Begun;
use pyo3::prelude::*;

use crate::convert;
use crate::error::Outcome;
use crate::headers::{self, Headers, Pair};
use crate::time::ManualClock;
use crate::timing::{Anomaly, Sent, Timing, anomalies};

#[inline]
fn options(
    max_value_ms: Option<&Bound<'_, PyAny>>,
    tolerance_ms: Option<&Bound<'_, PyAny>>,
    mark: Option<bool>,
) -> Outcome<ChainOptions> {
    let amount = |value: Option<_>| value.map(convert::amount).transpose();
    let mark = mark.unwrap_or(ChainOptions::default().mark);
    Ok(stage::options(amount(max_value_ms)?, amount(tolerance_ms)?, mark))
}

#[inline]
fn read(clock: Option<&flakeline::ManualClock>) -> Reading {
    Reading::of(clock.map_or(&SystemClock as &dyn TimeSource, |manual| manual))
}

/// The handling of one message, from its arrival to each message that it causes.
#[pyclass(module = "flakeline", frozen)]
pub struct Stage {
    begun: Begun,
    forwarded: Vec<Py<PyAny>>,
    clock: Option<flakeline::ManualClock>,
    began: Reading,
}

impl Stage {
    #[inline]
    fn after(
        headers: &Headers<'_>,
        pairs: &[Pair<'_>],
        options: ChainOptions,
        clock: Option<&ManualClock>,
    ) -> Self {
        let clock = clock.map(|clock| clock.0.clone());
        let began = read(clock.as_ref());
        let begun = Begun::begin(pairs, began.unix_ms, options);
        let forwarded = (pairs.iter().zip(headers.objects()))
            .filter(|((name, _), _)| begun.others().forwards(name.as_bytes()))
            .map(|(_, header)| header.to_owned().unbind())
            .collect();
        Self { begun, forwarded, clock, began }
    }

    /// The forwarded headers and the message's own, as they go out.
    fn merged(&self, own: &Bound<'_, PyAny>) -> Outcome<Vec<Py<PyAny>>> {
        let all = Headers::joined(own.py(), &self.forwarded, &Headers::new(own)?)?;
        let (pairs, objects) = (all.pairs()?, all.objects().collect::<Vec<_>>());
        let (names, count) = (pairs.iter().map(|(name, _)| name.as_bytes()), self.forwarded.len());
        let chosen = self.begun.others().select(names.clone().take(count), names.skip(count));
        Ok(chosen.map(|at| objects[at].to_owned().unbind()).collect())
    }
}

// Static methods, because a class method is bound anew for each message.
#[pymethods]
impl Stage {
    /// Begins a chain. An option that is `None` has its default.
    #[staticmethod]
    #[pyo3(signature = (*, max_value_ms=None, tolerance_ms=None, mark=None, clock=None))]
    fn origin(
        max_value_ms: Option<&Bound<'_, PyAny>>,
        tolerance_ms: Option<&Bound<'_, PyAny>>,
        mark: Option<bool>,
        clock: Option<&ManualClock>,
    ) -> Outcome<Self> {
        let options = options(max_value_ms, tolerance_ms, mark)?;
        let clock = clock.map(|clock| clock.0.clone());
        let began = read(clock.as_ref());
        Ok(Self {
            begun: Begun::origin(began.unix_ms, options),
            forwarded: Vec::new(),
            clock,
            began,
        })
    }

    /// Begins to handle a message. What is wrong with its timing headers is in `anomalies`.
    #[staticmethod]
    #[pyo3(signature = (headers, *, max_value_ms=None, tolerance_ms=None, mark=None, clock=None))]
    fn begin(
        headers: &Bound<'_, PyAny>,
        max_value_ms: Option<&Bound<'_, PyAny>>,
        tolerance_ms: Option<&Bound<'_, PyAny>>,
        mark: Option<bool>,
        clock: Option<&ManualClock>,
    ) -> Outcome<Self> {
        let options = options(max_value_ms, tolerance_ms, mark)?;
        Headers::read(headers, |headers, pairs| Ok(Self::after(headers, pairs, options, clock)))
    }

    /// Begins to handle several messages together, given the headers of each. Everything is
    /// inherited from the one with the oldest valid origin.
    #[staticmethod]
    #[pyo3(signature = (parents, *, max_value_ms=None, tolerance_ms=None, mark=None, clock=None))]
    fn join(
        parents: &Bound<'_, PyAny>,
        max_value_ms: Option<&Bound<'_, PyAny>>,
        tolerance_ms: Option<&Bound<'_, PyAny>>,
        mark: Option<bool>,
        clock: Option<&ManualClock>,
    ) -> Outcome<Self> {
        let parents = convert::items(parents, "a list of each parent's headers")?
            .map(|headers| Headers::new(&headers?))
            .collect::<Outcome<Vec<_>>>()?;
        let options = options(max_value_ms, tolerance_ms, mark)?;
        let pairs = parents.iter().map(Headers::pairs).collect::<Outcome<Vec<_>>>()?;
        let eldest = Begun::eldest(pairs.iter().map(Vec::as_slice))?;
        Ok(Self::after(&parents[eldest], &pairs[eldest], options, clock))
    }

    /// What was wrong on arrival, as a new list.
    #[getter]
    fn anomalies(&self) -> Vec<Anomaly> {
        anomalies(self.begun.anomalies())
    }

    /// The headers for a message sent now. Its own `headers` replace forwarded ones of the same
    /// name. It may be called again, and changes nothing.
    #[pyo3(signature = (headers=None))]
    fn send(&self, py: Python<'_>, headers: Option<&Bound<'_, PyAny>>) -> Outcome<Sent> {
        let merged = headers.map(|own| self.merged(own)).transpose()?;
        let others = merged.as_ref().unwrap_or(&self.forwarded);
        let now = read(self.clock.as_ref());
        let outgoing =
            self.begun.send(now.unix_ms, now.monotonic_ns.saturating_sub(self.began.monotonic_ns));
        let written = outgoing.headers();
        let mut headers = Vec::with_capacity(others.len() + written.size_hint().1.unwrap_or(0));
        headers.extend(others.iter().map(|header| header.clone_ref(py)));
        for (name, value) in written {
            headers.push(headers::written(py, name, value)?);
        }
        let Timing { figures, anomalies } = Timing::from(&outgoing.timing);
        Ok(Sent { headers, figures, anomalies })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Stage(anomalies={})", self.anomalies().into_pyobject(py)?))
    }
}

/// Reads and checks a message's timing headers. It needs no clock and changes nothing.
#[pyfunction]
#[pyo3(signature = (headers, *, max_value_ms=None, tolerance_ms=None))]
pub fn read_headers(
    headers: &Bound<'_, PyAny>,
    max_value_ms: Option<&Bound<'_, PyAny>>,
    tolerance_ms: Option<&Bound<'_, PyAny>>,
) -> Outcome<Timing> {
    let options = options(max_value_ms, tolerance_ms, None)?;
    Headers::read(headers, |_, pairs| Ok(Timing::from(&flakeline::read_headers(pairs, options))))
}
