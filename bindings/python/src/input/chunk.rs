//! A chunk of a column, as the values that the core takes.

use std::ops::Range;

use arrow_buffer::ScalarBuffer;
use flakeline::{Encoding, Error, ErrorCode, Rows};
use flakeline_bridge::column;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use super::kind::Unit;
use super::packed::{Cells, PackedArray, Picks};
use crate::convert;
use crate::error::{Failure, Outcome};

/// What is known of a chunk's rows beside their values.
#[derive(Default)]
pub struct RowStatus {
    /// The column's row at which the chunk starts.
    first: usize,
    pub present: Vec<bool>,
    pub refused: Vec<Error>,
    /// What ended the chunk early. It waits, because the core may refuse an earlier row.
    pub stopped: Option<PyErr>,
}

impl RowStatus {
    pub fn start(&mut self, first: usize, len: usize) {
        self.first = first;
        self.present.clear();
        self.present.resize(len, true);
    }

    /// Nulls and reports a row, unless it is null already.
    #[cold]
    fn refuse(&mut self, at: usize, error: Error) {
        if std::mem::take(&mut self.present[at]) {
            self.refused.push(error.in_row(self.first + at));
        }
    }

    #[inline(always)]
    fn id(&mut self, at: usize, id: flakeline::Result<flakeline::Id>) -> u64 {
        id.map(u64::from).unwrap_or_else(|error| {
            self.refuse(at, error);
            0
        })
    }

    /// Runs one of the core's calls on the chunk, and notes what it refuses.
    pub fn call(&mut self, call: impl FnOnce(Rows<'_>) -> super::Done) -> super::Done {
        let Self { first, present, refused, .. } = self;
        let report = &mut |error| refused.push(error);
        column::Chunk { first_row: *first, present, on_bad_row: Some(report) }.run(|_| None, call)
    }
}

/// A chunk's IDs. The core refuses the negative ones.
pub enum ChunkIds {
    Signed(ScalarBuffer<i64>),
    Unsigned(ScalarBuffer<u64>),
}

impl ChunkIds {
    pub fn len(&self) -> usize {
        match self {
            Self::Signed(ids) => ids.len(),
            Self::Unsigned(ids) => ids.len(),
        }
    }
}

/// A chunk's text.
pub enum ChunkTexts<'a> {
    /// All of a canonical timestamp's length, where they lie.
    Even(&'a [[u8; 24]]),
    Any(Vec<&'a [u8]>),
}

/// Its type has passed `Wanted::check`, so cells of another type than a call reads are nulls.
pub enum Chunk<'a, 'py> {
    Packed(&'a PackedArray, Range<usize>, Unit),
    Objects { objects: &'a [Bound<'py, PyAny>], nan_is_null: bool },
}

impl<'a> Chunk<'a, '_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Packed(_, rows, _) => rows.len(),
            Self::Objects { objects, .. } => objects.len(),
        }
    }

    pub fn ids(self, status: &mut RowStatus) -> ChunkIds {
        let (cells, rows) = match self {
            Self::Packed(array, rows, _) => array.resolve(Picks::Range(rows), &mut status.present),
            Self::Objects { objects, nan_is_null } => {
                let ids = each(objects, nan_is_null, status, |id| Ok(convert::id(id)?.0));
                return ChunkIds::Unsigned(ids.into());
            }
        };
        ChunkIds::Unsigned(match cells {
            Cells::Integers(ints) => match ints.words::<u64>(&rows) {
                Some(ids) if ints.signed => return ChunkIds::Signed(ids.into_inner().into()),
                Some(ids) => ids,
                None => ints.map(&rows, |at, int| status.id(at, convert::integer_id(int))).into(),
            },
            Cells::Texts(texts) => {
                let mut spare = Vec::new();
                let texts = texts.bytes(&rows, &mut spare, |at, error| status.refuse(at, error));
                let parse =
                    |(at, text)| status.id(at, flakeline::parse_id(text, Encoding::Decimal));
                texts.into_iter().enumerate().map(parse).collect()
            }
            Cells::DecimalTexts(texts) => {
                let mut spare = Vec::new();
                let texts = texts.bytes(&rows, &mut spare, |at, error| status.refuse(at, error));
                let parse = |(at, text)| status.id(at, convert::whole_id(text));
                texts.into_iter().enumerate().map(parse).collect()
            }
            Cells::Decimals(ints, places) => {
                let id =
                    |int: Option<_>| convert::integer_id(int.ok_or(ErrorCode::IdLostPrecision)?);
                let ints = ints.whole(&rows, *places).into_iter();
                ints.enumerate().map(|(at, int)| status.id(at, id(int))).collect()
            }
            _ => vec![0; status.present.len()].into(),
        })
    }

    pub fn times(self, status: &mut RowStatus) -> ScalarBuffer<i64> {
        let ((cells, rows), unit) = match self {
            Self::Packed(array, rows, unit) => {
                (array.resolve(Picks::Range(rows), &mut status.present), unit)
            }
            Self::Objects { objects, nan_is_null } => {
                return each(objects, nan_is_null, status, convert::unix_ms).into();
            }
        };
        let Cells::Integers(ints) = cells else { return vec![0; status.present.len()].into() };
        match ints.words::<i64>(&rows).filter(|_| ints.signed) {
            Some(times) if unit == Unit::MS => times,
            Some(times) => times.iter().map(|&steps| unit.to_ms(steps.into())).collect(),
            None => ints.map(&rows, |_, steps| unit.to_ms(steps)).into(),
        }
    }

    pub fn texts(self, status: &mut RowStatus, spare: &'a mut Vec<u8>) -> ChunkTexts<'a> {
        let (cells, rows) = match self {
            Self::Packed(array, rows, _) => array.resolve(Picks::Range(rows), &mut status.present),
            Self::Objects { objects, nan_is_null } => {
                return ChunkTexts::Any(each(objects, nan_is_null, status, convert::text_or_bytes));
            }
        };
        let Cells::Texts(texts) = cells else {
            return ChunkTexts::Any(vec![&[]; status.present.len()]);
        };
        match texts.even(&rows) {
            Some(texts) => ChunkTexts::Even(texts),
            None => {
                ChunkTexts::Any(texts.bytes(&rows, spare, |at, error| status.refuse(at, error)))
            }
        }
    }
}

/// Converts each object, with the default for a null or refused one. It stops at any other failure.
#[inline(always)]
fn each<'a, 'py, T: Default>(
    objects: &'a [Bound<'py, PyAny>],
    nan_is_null: bool,
    status: &mut RowStatus,
    convert: impl Fn(&'a Bound<'py, PyAny>) -> Outcome<T>,
) -> Vec<T> {
    let mut values = Vec::with_capacity(objects.len());
    for (at, object) in objects.iter().enumerate() {
        match (!object.is_none()).then(|| convert(object)) {
            Some(Ok(value)) => {
                values.push(value);
                continue;
            }
            Some(Err(_)) if is_blank(object, nan_is_null) => status.present[at] = false,
            None => status.present[at] = false,
            Some(Err(Failure::Refused(error))) => status.refuse(at, error),
            Some(Err(failure)) => {
                status.stopped = Some(in_row(object.py(), failure.into(), status.first + at));
                break;
            }
        }
        values.push(T::default());
    }
    values
}

/// Whether this is one of pandas' ways to write a null.
#[cold]
fn is_blank(object: &Bound<'_, PyAny>, nan_is_null: bool) -> bool {
    match object.cast::<PyFloat>() {
        Ok(float) => nan_is_null && float.value().is_nan(),
        Err(_) => object.get_type().name().is_ok_and(|name| name == "NAType" || name == "NaTType"),
    }
}

#[cold]
fn in_row(py: Python<'_>, error: PyErr, row: usize) -> PyErr {
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(format!("row {row}: {}", error.value(py)))
    } else {
        error
    }
}
