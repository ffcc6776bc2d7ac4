//! A result's memory, which is laid out as Arrow's so that other libraries can share it.
#![allow(unsafe_code)]

use std::sync::Arc;

use arrow_array::types::{ByteArrayType, LargeUtf8Type, Utf8Type};
use arrow_array::{ArrayRef, GenericByteArray, Int32Array, Int64Array, TimestampMillisecondArray};
use arrow_buffer::{ArrowNativeType, Buffer, NullBuffer, OffsetBuffer, ScalarBuffer};
use pyo3::prelude::*;

use super::output_buffer::{Entry, OutputBuffer};
use crate::error::Failure;

/// One entry for each row. That of a null row means nothing.
///
/// Integers are signed, since Spark has no others and numpy's unsigned ones wrap in a subtraction.
#[derive(Clone)]
pub enum Values {
    Int32(ScalarBuffer<i32>),
    Int64(ScalarBuffer<i64>),
    /// Unix milliseconds, which a dataframe shows as UTC timestamps.
    Instants(ScalarBuffer<i64>),
    Texts(Texts),
}

impl Values {
    /// For values below 2^31.
    pub fn small(values: OutputBuffer<u32>) -> Self {
        Self::Int32(values.finish().into())
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Int32(values) => values.len(),
            Self::Int64(values) | Self::Instants(values) => values.len(),
            Self::Texts(texts) => texts.rows().len(),
        }
    }

    /// The name by which pickles and `_frames.py` know the type.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Int32(_) => "int32",
            Self::Int64(_) => "int64",
            Self::Instants(_) => "instants",
            Self::Texts(_) => "text",
        }
    }

    /// An array that shares this memory.
    pub fn to_arrow(&self, nulls: Option<NullBuffer>) -> PyResult<ArrayRef> {
        Ok(match self.clone() {
            Self::Int32(values) => Arc::new(Int32Array::new(values, nulls)),
            Self::Int64(values) => Arc::new(Int64Array::new(values, nulls)),
            Self::Instants(values) => {
                Arc::new(TimestampMillisecondArray::new(values, nulls).with_timezone("UTC"))
            }
            Self::Texts(texts) if i32::try_from(texts.0.len()).is_ok() => {
                texts.into_arrow::<Utf8Type>(nulls)?
            }
            Self::Texts(texts) => texts.into_arrow::<LargeUtf8Type>(nulls)?,
        })
    }
}

/// Canonical timestamps, one after another.
#[derive(Clone)]
pub struct Texts(Buffer);

impl Texts {
    pub const WIDTH: usize = 24;

    /// The rows must be ASCII, null ones too, since Arrow's consumers trust text to be valid.
    pub fn new(rows: OutputBuffer<[u8; Self::WIDTH]>) -> Self {
        Self(rows.finish())
    }

    pub fn rows(&self) -> &[[u8; Self::WIDTH]] {
        self.0.as_chunks().0
    }

    fn into_arrow<T: ByteArrayType<Offset: Entry>>(
        self,
        nulls: Option<NullBuffer>,
    ) -> PyResult<ArrayRef> {
        let ends = 0..self.rows().len() + 1;
        let mut offsets = OutputBuffer::new(ends.len())?;
        offsets
            .extend(ends.map(|row| T::Offset::usize_as(row * Self::WIDTH)))
            .map_err(Failure::from)?;
        // SAFETY: the offsets rise to the buffer's length, and its bytes are ASCII.
        Ok(Arc::new(unsafe {
            let offsets = OffsetBuffer::new_unchecked(offsets.finish().into());
            GenericByteArray::<T>::new_unchecked(offsets, self.0, nulls)
        }))
    }
}
