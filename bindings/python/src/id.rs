//! Layouts, and IDs as text.

use std::hash::{Hash, Hasher};

use flakeline::{Encoding, Rows};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyMapping, PyString};

use crate::column::{Column, DecodedColumns, OutputBuffer, Values};
use crate::convert::{self, Reduced};
use crate::error::Outcome;
use crate::input::{ChunkIds, InputColumn, Wanted, is_column};
use crate::parts::Parts;

/// How an ID's bits are divided: a preset's name, or text such as
/// `epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12`.
#[pyclass(module = "flakeline", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Layout(pub flakeline::Layout);

#[pymethods]
impl Layout {
    #[new]
    fn new(text: &Bound<'_, PyString>) -> Outcome<Self> {
        Ok(Self(convert::text(text)?.parse()?))
    }

    /// Splits an ID, given as an integer or its decimal text, into its parts.
    fn decode(slf: &Bound<'_, Self>, id: &Bound<'_, PyAny>) -> Outcome<Parts> {
        Parts::decode(slf, convert::id(id)?)
    }

    /// Builds the ID of a time, floored to the tick. `fields` gives every field but `time` and
    /// `sequence`.
    #[pyo3(signature = (time, sequence=0, fields=None))]
    fn compose(
        &self,
        time: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = convert::unsigned)] sequence: u64,
        fields: Option<&Bound<'_, PyMapping>>,
    ) -> Outcome<u64> {
        let time = convert::timestamp(time)?;
        let fields = convert::named_numbers(fields, usize::MAX, |n| Ok(convert::unsigned(n)?))?;
        Ok(self.0.compose(time, sequence, fields)?.0)
    }

    /// Decodes a column or an iterable of IDs. Nulls stay null. The first bad row raises, unless
    /// `errors="null"`, which makes bad rows null and reports them.
    #[pyo3(signature = (ids, *, errors="raise"))]
    fn decode_many(&self, ids: &Bound<'_, PyAny>, errors: &str) -> Outcome<DecodedColumns> {
        DecodedColumns::decode(ids.py(), &self.0, InputColumn::new(ids, Wanted::Ids, errors)?)
    }

    /// A select list that decodes the column of this name in `postgres`, `duckdb` or `spark`.
    fn sql(&self, column: &Bound<'_, PyString>, dialect: &Bound<'_, PyString>) -> Outcome<String> {
        let dialect = convert::text(dialect)?.parse()?;
        Ok(self.0.sql(convert::text(column)?, dialect)?)
    }

    /// The first and last ID whose time is in `[start, end)`, or `None` if there are none. They
    /// fit a BIGINT unless `unsigned` is true.
    #[pyo3(signature = (start, end, *, unsigned=false))]
    fn bounds(
        &self,
        start: &Bound<'_, PyAny>,
        end: &Bound<'_, PyAny>,
        unsigned: bool,
    ) -> Outcome<Option<(u64, u64)>> {
        let (start, end) = (convert::unix_ms(start)?, convert::unix_ms(end)?);
        let ids =
            if unsigned { self.0.bounds_unsigned(start, end) } else { self.0.bounds(start, end) };
        Ok(ids.map(|ids| (ids.start().0, ids.end().0)))
    }

    /// The time of the first tick, in Unix milliseconds.
    #[getter]
    fn epoch_ms(&self) -> i64 {
        self.0.epoch().unix_ms()
    }

    /// How long one tick lasts.
    #[getter]
    fn tick_ms(&self) -> u32 {
        self.0.tick_ms()
    }

    /// Each field as `(name, bits, shift)`, from the most significant, as a new list.
    #[getter]
    fn fields(&self) -> Vec<(&str, u32, u32)> {
        self.0.fields().iter().map(|field| (field.name(), field.bits(), field.shift())).collect()
    }

    /// How many slots and IDs the layout has, and how long it lasts.
    #[getter]
    fn capacity(slf: Py<Self>) -> Capacity {
        Capacity { figures: slf.get().0.capacity(), layout: slf }
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Layout('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().into_any(), (self.__str__(),)))
    }
}

/// The names of the preset layouts.
#[pyfunction]
pub fn presets() -> Vec<&'static str> {
    flakeline::presets().map(|(name, _)| name).collect()
}

/// What a layout can hold.
#[pyclass(module = "flakeline", frozen, eq, hash)]
pub struct Capacity {
    figures: flakeline::Capacity,
    /// Kept for pickling: only a layout can make the core's figures.
    layout: Py<Layout>,
}

impl PartialEq for Capacity {
    fn eq(&self, other: &Self) -> bool {
        self.figures == other.figures
    }
}

impl Hash for Capacity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.figures.hash(state);
    }
}

#[pymethods]
impl Capacity {
    /// How many values the fields other than `time`, `sequence` and `clock_sequence` have together.
    #[getter]
    fn slots(&self) -> u64 {
        self.figures.slots
    }

    /// How many IDs one slot has in one tick.
    #[getter]
    fn ids_per_tick(&self) -> u64 {
        self.figures.ids_per_tick
    }

    /// The first Unix millisecond after the layout's life.
    #[getter]
    fn expires_at_ms(&self) -> i64 {
        self.figures.expires_at_ms
    }

    /// The first Unix millisecond whose IDs may not fit a JavaScript number.
    #[getter]
    fn js_safe_until_ms(&self) -> i64 {
        self.figures.js_safe_until_ms
    }

    fn __repr__(&self) -> String {
        let flakeline::Capacity { slots, ids_per_tick, expires_at_ms, js_safe_until_ms, .. } =
            self.figures;
        format!(
            "Capacity(slots={slots}, ids_per_tick={ids_per_tick}, \
             expires_at_ms={expires_at_ms}, js_safe_until_ms={js_safe_until_ms})"
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Py<Layout>, &'static str)> {
        Ok((py.import("builtins")?.getattr("getattr")?, (self.layout.clone_ref(py), "capacity")))
    }
}

fn named_encoding(name: Option<&Bound<'_, PyString>>) -> Outcome<Encoding> {
    name.map_or(Ok(Encoding::Decimal), |name| Ok(convert::text(name)?.parse()?))
}

/// Writes an ID as `decimal`, `hex`, `crockford32`, `base62` or `shortcode`.
#[pyfunction]
#[pyo3(signature = (id, encoding=None), text_signature = "(id, encoding='decimal')")]
pub fn format_id<'py>(
    id: &Bound<'py, PyAny>,
    encoding: Option<&Bound<'_, PyString>>,
) -> Outcome<Bound<'py, PyString>> {
    Ok(PyString::new(id.py(), &flakeline::format_id(convert::id(id)?, named_encoding(encoding)?)))
}

/// Reads an ID written as `decimal`, `hex`, `crockford32`, `base62` or `shortcode`.
#[pyfunction]
#[pyo3(signature = (text, encoding=None), text_signature = "(text, encoding='decimal')")]
pub fn parse_id(text: &Bound<'_, PyAny>, encoding: Option<&Bound<'_, PyString>>) -> Outcome<u64> {
    Ok(flakeline::parse_id(convert::text_or_bytes(text)?, named_encoding(encoding)?)?.0)
}

/// Places an ID evenly in one of `count` shards, for 1 <= count < 2**31. Given a column or an
/// iterable of IDs it returns a `Column`, with nulls and `errors` as in `Layout.decode_many`.
#[pyfunction]
#[pyo3(signature = (id, count, *, errors="raise"))]
pub fn shard(id: &Bound<'_, PyAny>, count: &Bound<'_, PyAny>, errors: &str) -> Outcome<Py<PyAny>> {
    let py = id.py();
    let count = || convert::unsigned(count).map(|count| count.try_into().unwrap_or(u32::MAX));
    if id.is_exact_instance_of::<PyInt>() || id.is_instance_of::<PyString>() || !is_column(id)? {
        if errors != "raise" {
            return Err(PyTypeError::new_err("errors= is for a column, not for one ID").into());
        }
        return Ok(flakeline::shard(convert::id(id)?, count()?)?.into_py_any(py)?);
    }
    let (input, count) = (InputColumn::new(id, Wanted::Ids, errors)?, count()?);
    // A column with no rows has no chunk in which the core could refuse the count.
    flakeline::shard_many::<u64>(&[], count, &mut [], Rows::All)?;
    let mut out = OutputBuffer::new(input.expected)?;
    let row_info = input.ids(|ids, rows| match ids {
        ChunkIds::Signed(ids) => flakeline::shard_many(&ids, count, out.grow(ids.len())?, rows),
        ChunkIds::Unsigned(ids) => flakeline::shard_many(&ids, count, out.grow(ids.len())?, rows),
    })?;
    Ok(Column::new(Values::small(out), row_info).into_py_any(py)?)
}
