//! Timestamps, and the clock that tests move by hand.

use std::time::Duration;

use flakeline::{ErrorCode, Syntax, TimeSource};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::column::{Column, OutputBuffer, Texts, Values};
use crate::convert;
use crate::error::Outcome;
use crate::input::{ChunkTexts, InputColumn, Wanted};

fn syntax(strict: bool) -> Syntax {
    if strict { Syntax::Strict } else { Syntax::General }
}

/// Writes Unix milliseconds or an aware `datetime` like `2025-03-04T05:06:07.120Z`.
#[pyfunction]
pub fn format_timestamp<'py>(time: &Bound<'py, PyAny>) -> Outcome<Bound<'py, PyString>> {
    Ok(PyString::new(time.py(), &flakeline::format_timestamp(convert::timestamp(time)?)))
}

/// Reads RFC 3339 text as Unix milliseconds, floored. `strict` takes only what
/// `format_timestamp` writes.
#[pyfunction]
#[pyo3(signature = (text, *, strict=false))]
pub fn parse_timestamp(text: &Bound<'_, PyAny>, strict: bool) -> Outcome<i64> {
    Ok(flakeline::parse_timestamp(convert::text_or_bytes(text)?, syntax(strict))?.unix_ms())
}

/// `format_timestamp` for a column or an iterable. Nulls stay null. The first bad row raises,
/// unless `errors="null"`, which makes bad rows null and reports them.
#[pyfunction]
#[pyo3(signature = (times, *, errors="raise"))]
pub fn format_timestamps(times: &Bound<'_, PyAny>, errors: &str) -> Outcome<Column> {
    let input = InputColumn::new(times, Wanted::Times, errors)?;
    let mut out = OutputBuffer::new(input.expected)?;
    let row_info = input
        .times(|times, rows| flakeline::format_timestamps(times, out.grow(times.len())?, rows))?;
    Ok(Column::new(Values::Texts(Texts::new(out)), row_info))
}

/// `parse_timestamp` for a column or an iterable. Nulls stay null. The first bad row raises,
/// unless `errors="null"`, which makes bad rows null and reports them.
#[pyfunction]
#[pyo3(signature = (texts, *, strict=false, errors="raise"))]
pub fn parse_timestamps(texts: &Bound<'_, PyAny>, strict: bool, errors: &str) -> Outcome<Column> {
    let input = InputColumn::new(texts, Wanted::Texts, errors)?;
    let mut out = OutputBuffer::new(input.expected)?;
    let syntax = syntax(strict);
    let row_info = input.texts(|texts, rows| match texts {
        ChunkTexts::Even(texts) => {
            flakeline::parse_timestamps(texts, syntax, out.grow(texts.len())?, rows)
        }
        ChunkTexts::Any(texts) => {
            flakeline::parse_timestamps(&texts, syntax, out.grow(texts.len())?, rows)
        }
    })?;
    Ok(Column::new(Values::Instants(out.finish().into()), row_info))
}

/// A clock for tests, which moves only when told to.
#[pyclass(module = "flakeline", frozen)]
pub struct ManualClock(pub flakeline::ManualClock);

#[pymethods]
impl ManualClock {
    #[new]
    fn new(unix_ms: &Bound<'_, PyAny>) -> Outcome<Self> {
        Ok(Self(flakeline::ManualClock::new(convert::unix_ms(unix_ms)?)))
    }

    /// What the wall clock reads.
    #[getter]
    fn unix_ms(&self) -> i64 {
        self.0.unix_ms()
    }

    /// Steps the wall clock alone, either way.
    fn set(&self, unix_ms: &Bound<'_, PyAny>) -> Outcome<()> {
        self.0.set(convert::unix_ms(unix_ms)?);
        Ok(())
    }

    /// Lets time pass on the wall and monotonic clocks. Parts of a millisecond add up.
    fn advance(&self, ms: &Bound<'_, PyAny>) -> Outcome<()> {
        let by = if convert::is_float(ms)? {
            Duration::try_from_secs_f64(ms.extract::<f64>()? / 1000.0)
                .map_err(|_| ErrorCode::ArgumentInvalid)?
        } else {
            Duration::from_millis(convert::amount(ms)?)
        };
        self.0.advance(by);
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("ManualClock({})", self.unix_ms())
    }
}
