//! Reading a column from Python, and running one of the core's column calls on it.
//!
//! The core gets a chunk of the column at a time. Rows that it cannot read where they lie are
//! converted for that chunk alone, so no column is ever copied whole.

mod arrow;
mod buffer;
mod chunk;
mod kind;
mod nulls;
mod packed;

use std::sync::Arc;

use flakeline::{Error, ErrorCode, Rows};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyBytes, PyIterator, PyList, PyString, PyTuple};

use self::buffer::SharedColumn;
use self::chunk::{Chunk, RowStatus};
pub use self::chunk::{ChunkIds, ChunkTexts};
pub use self::kind::Wanted;
use self::kind::{Kind, Unit};
use self::nulls::NullsBuilder;
use self::packed::PackedArray;
use crate::column::{Column, RowInfo};
use crate::error::{Failure, Outcome, wrong_type};
use crate::memory;

/// The most rows in a chunk. Their input and output stay in the processor's cache.
const CHUNK_ROWS: usize = 4096;

const ARROW_ARRAY: &str = "__arrow_c_array__";
const ARROW_STREAM: &str = "__arrow_c_stream__";

enum Source<'py> {
    /// Arrow's immutable memory, which is read with the GIL released.
    Packed(Vec<PackedArray>, Unit),
    /// A buffer, which is copied a chunk at a time with the GIL released.
    Shared(SharedColumn, Unit),
    /// In an array of objects, numpy and pandas write a blank as NaN.
    Objects { items: Bound<'py, PyIterator>, nan_is_null: bool },
}

/// A column on its way to the core.
pub struct InputColumn<'py> {
    py: Python<'py>,
    source: Source<'py>,
    /// How many rows to make room for. An iterator may give more or fewer.
    pub expected: usize,
    null_bad_rows: bool,
    index: Option<Py<PyAny>>,
}

impl<'py> InputColumn<'py> {
    /// Refuses a column whose type cannot hold what is `wanted`. `errors` is `"raise"` or `"null"`.
    pub fn new(column: &Bound<'py, PyAny>, wanted: Wanted, errors: &str) -> Outcome<Self> {
        let null_bad_rows = match errors {
            "raise" => false,
            "null" => true,
            _ => return Err(ErrorCode::ArgumentInvalid.into()),
        };
        if !column.is_exact_instance_of::<PyList>() && !is_column(column)? {
            return Err(wrong_type(column, "a column or an iterable of rows").into());
        }
        let (py, plain) = (column.py(), Plain::of(column)?);
        let (expected, source) = if let Some((shared, unit)) = buffer::read(&plain, wanted)? {
            (shared.len(), Source::Shared(shared, unit))
        } else if let Some((arrays, unit)) = arrow::read(&plain.values, wanted)? {
            (arrays.iter().map(|array| array.len).sum(), Source::Packed(arrays, unit))
        } else {
            let items = plain.values.try_iter()?;
            let nan_is_null = plain.values.hasattr(intern!(py, "dtype"))?;
            (items.size_hint().0, Source::Objects { items, nan_is_null })
        };
        Ok(Self { py, source, expected, null_bad_rows, index: plain.index })
    }

    /// Gives `call` each chunk as IDs.
    pub fn ids(
        self,
        mut call: impl FnMut(ChunkIds, Rows<'_>) -> Done + Send,
    ) -> Outcome<Arc<RowInfo>> {
        self.run(&mut |chunk, status| {
            let ids = chunk.ids(status);
            status.call(|rows| call(ids, rows))
        })
    }

    /// Gives `call` each chunk as Unix milliseconds.
    pub fn times(
        self,
        mut call: impl FnMut(&[i64], Rows<'_>) -> Done + Send,
    ) -> Outcome<Arc<RowInfo>> {
        self.run(&mut |chunk, status| {
            let times = chunk.times(status);
            status.call(|rows| call(&times, rows))
        })
    }

    /// Gives `call` each chunk as text.
    pub fn texts(
        self,
        mut call: impl FnMut(ChunkTexts<'_>, Rows<'_>) -> Done + Send,
    ) -> Outcome<Arc<RowInfo>> {
        self.run(&mut |chunk, status| {
            let mut spare = Vec::new();
            let texts = chunk.texts(status, &mut spare);
            status.call(|rows| call(texts, rows))
        })
    }

    fn run(
        self,
        call: &mut (dyn FnMut(Chunk<'_, '_>, &mut RowStatus) -> Done + Send),
    ) -> Outcome<Arc<RowInfo>> {
        let mut nulls = NullsBuilder::default();
        let (mut status, mut refused) = (RowStatus::default(), Vec::<Error>::new());
        let null_bad_rows = self.null_bad_rows;
        let mut step = |chunk: Chunk<'_, '_>| -> Outcome<()> {
            status.start(nulls.len, chunk.len());
            call(chunk, &mut status)?;
            // The first bad row wins, whether the glue or the core refused it.
            status.refused.sort_by_key(Error::row);
            if let Some(&first) = status.refused.first().filter(|_| !null_bad_rows) {
                return Err(first.into());
            }
            memory::reserve(&mut refused, status.refused.len())?;
            refused.append(&mut status.refused);
            nulls.append(&status.present)?;
            status.stopped.take().map_or(Ok(()), |error| Err(error.into()))
        };
        match self.source {
            Source::Packed(arrays, unit) => self.py.detach(|| {
                arrays.iter().try_for_each(|array| {
                    (0..array.len).step_by(CHUNK_ROWS).try_for_each(|start| {
                        step(Chunk::Packed(array, start..array.len.min(start + CHUNK_ROWS), unit))
                    })
                })
            })?,
            Source::Shared(column, unit) => self.py.detach(|| {
                (0..column.len()).step_by(CHUNK_ROWS).try_for_each(|start| {
                    let array = column.copy(start..column.len().min(start + CHUNK_ROWS))?;
                    step(Chunk::Packed(&array, 0..array.len, unit))
                })
            })?,
            Source::Objects { mut items, nan_is_null } => loop {
                let mut objects = Vec::with_capacity(self.expected.min(CHUNK_ROWS));
                let mut next = items.by_ref().take(CHUNK_ROWS);
                let read = next.try_for_each(|item| item.map(|item| objects.push(item)));
                step(Chunk::Objects { objects: &objects, nan_is_null })?;
                read.and_then(|()| self.py.check_signals()).map_err(Failure::Python)?;
                if objects.len() < CHUNK_ROWS {
                    break;
                }
            },
        }
        Ok(Arc::new(RowInfo { nulls: nulls.finish()?, refused, index: self.index }))
    }
}

type Done = flakeline::Result<()>;

/// A column without its numpy or pandas wrapping. See `unwrap` in `_frames.py`.
#[derive(FromPyObject)]
struct Plain<'py> {
    values: Bound<'py, PyAny>,
    missing: Option<Bound<'py, PyAny>>,
    unit: Option<(i64, i64)>,
    zoneless: bool,
    #[pyo3(attribute("labels"))]
    index: Option<Py<PyAny>>,
}

impl<'py> Plain<'py> {
    fn of(column: &Bound<'py, PyAny>) -> PyResult<Self> {
        static UNWRAP: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = column.py();
        let is_builtin = column.is_instance_of::<PyList>() || column.is_instance_of::<PyTuple>();
        let index = match column.cast::<Column>() {
            Ok(ours) => ours.get().row_info.index(py),
            Err(_) if is_builtin => None,
            Err(_) => {
                return UNWRAP
                    .import(py, "flakeline._frames", "unwrap")?
                    .call1((column,))?
                    .extract();
            }
        };
        Ok(Self { values: column.clone(), missing: None, unit: None, zoneless: false, index })
    }

    /// What integers in `values` mean.
    fn integers(&self) -> Kind {
        match self.unit {
            _ if self.zoneless => Kind::Zoneless,
            Some((ms, per)) => Kind::Instant(Unit { ms, per }),
            None => Kind::Integer,
        }
    }
}

/// Text is iterable, but its characters are never the rows that the caller meant.
fn is_text(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
}

/// Whether this is many values and not one.
pub fn is_column(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    let py = value.py();
    let ndim = value.getattr_opt(intern!(py, "ndim"))?;
    if is_text(value) || ndim.map_or(Ok(false), |ndim| ndim.eq(0))? {
        return Ok(false);
    }
    let class = value.get_type();
    Ok(class.hasattr(intern!(py, "__iter__"))?
        || class.hasattr(intern!(py, "__len__"))?
        || value.hasattr(intern!(py, ARROW_ARRAY))?
        || value.hasattr(intern!(py, ARROW_STREAM))?)
}
