//! Columns that come through the buffer protocol, as numpy's do.
//!
//! Another thread may write to such memory at any time, with or without the GIL. So no slice of it
//! is ever made: each chunk is copied out with atomic loads, and only the copy is read.
#![allow(unsafe_code)]

use std::ops::Range;
use std::slice::from_raw_parts;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize, Ordering::Relaxed};

use arrow_buffer::{ArrowNativeType, Buffer};
use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyMemoryView;

use super::Plain;
use super::kind::{Kind, Unit, Wanted};
use super::packed::{Cells, Integers, Items, Nulls, PackedArray, Texts};
use crate::column::Column;
use crate::error::Outcome;
use crate::memory;

/// A column in memory that its owner may still change.
pub struct SharedColumn {
    values: View,
    missing: Option<View>,
    cells: fn(Items) -> Cells,
}

/// `None` if the column has no buffer of plain values.
pub fn read(column: &Plain<'_>, wanted: Wanted) -> Outcome<Option<(SharedColumn, Unit)>> {
    // SAFETY: the object is alive, and the call cannot fail.
    let exports = unsafe { pyo3::ffi::PyObject_CheckBuffer(column.values.as_ptr()) } != 0;
    // The buffer of one of our own results says nothing of nulls or times.
    if !exports || column.values.is_instance_of::<Column>() {
        return Ok(None);
    }
    // numpy has none for some types. A memoryview fills in the strides that ctypes leaves out.
    let Ok(view) = PyMemoryView::from(&column.values) else { return Ok(None) };
    let values = View::new(&view)?;
    let format = values.0.format();
    let (kind, cells): (_, fn(Items) -> Cells) =
        match (ElementType::from_format(format), format.to_bytes().last()) {
            (_, Some(b's' | b'c')) => (Kind::Text, |items| Cells::Texts(Texts::Padded(items))),
            (_, Some(b'w')) => (Kind::Text, |items| Cells::Texts(Texts::Wide(items))),
            (ElementType::SignedInteger { .. }, _) => {
                (column.integers(), |items| Cells::Integers(Integers { items, signed: true }))
            }
            (ElementType::UnsignedInteger { .. }, _) => {
                (column.integers(), |items| Cells::Integers(Integers { items, signed: false }))
            }
            (ElementType::Float { .. }, _) | (_, Some(b'g')) => (Kind::Float, |_| Cells::Nulls),
            (ElementType::Bool, _) => (Kind::Other("booleans".into()), |_| Cells::Nulls),
            _ => return Ok(None),
        };
    let missing = column.missing.as_ref().map(View::new).transpose()?;
    Ok(Some((SharedColumn { values, missing, cells }, wanted.check(kind)?)))
}

impl SharedColumn {
    pub fn len(&self) -> usize {
        self.values.0.item_count()
    }

    /// A copy of these rows.
    pub fn copy(&self, rows: Range<usize>) -> flakeline::Result<PackedArray> {
        let nulls = match &self.missing {
            Some(mask) => Nulls::Mask(mask.copy(&rows)?),
            None => Nulls::None,
        };
        Ok(PackedArray { len: rows.len(), nulls, cells: (self.cells)(self.values.copy(&rows)?) })
    }
}

/// A buffer of one dimension.
struct View(PyUntypedBuffer);

impl View {
    fn new(exporter: &Bound<'_, PyAny>) -> PyResult<Self> {
        let buffer = PyUntypedBuffer::get(exporter)?;
        if buffer.dimensions() != 1 || buffer.suboffsets().is_some() {
            let message = format!("expected a column, not {} dimensions", buffer.dimensions());
            return Err(PyTypeError::new_err(message));
        }
        Ok(Self(buffer))
    }

    fn copy(&self, rows: &Range<usize>) -> flakeline::Result<Items> {
        let (width, stride) = (self.0.item_size(), self.0.strides()[0]);
        // The widest unit that every item's start and width are multiples of.
        let bytes = match (self.0.buf_ptr().addr() | width | stride as usize).trailing_zeros() {
            3.. if usize::BITS == 64 => self.units(rows, |x: &AtomicUsize| x.load(Relaxed) as u64),
            2.. => self.units(rows, |x: &AtomicU32| x.load(Relaxed)),
            _ => self.units(rows, |x: &AtomicU8| x.load(Relaxed)),
        }?;
        let swapped = match self.0.format().to_bytes().first() {
            Some(b'<') => cfg!(target_endian = "big"),
            Some(b'>' | b'!') => cfg!(target_endian = "little"),
            _ => false,
        };
        Ok(Items { bytes, width, swapped })
    }

    /// `A` is an atomic integer of the size of `T`, to which the items are aligned.
    #[inline(always)]
    fn units<A, T: ArrowNativeType>(
        &self,
        rows: &Range<usize>,
        load: impl Fn(&A) -> T,
    ) -> flakeline::Result<Buffer> {
        assert!(rows.end <= self.0.item_count(), "a mask is as long as its column");
        let (width, stride) = (self.0.item_size(), self.0.strides()[0]);
        let (per_row, mut copy) = (width / size_of::<A>(), Vec::new());
        memory::reserve(&mut copy, rows.len().saturating_mul(per_row))?;
        let run = if stride == width as isize { rows.len().max(1) } else { 1 };
        for row in rows.clone().step_by(run) {
            let start = self.0.buf_ptr().wrapping_byte_offset(stride * row as isize);
            #[cfg(target_arch = "x86_64")]
            if run > 1 {
                // SAFETY: the one run is within the view, and fills what was reserved. The
                // instruction reads each byte atomically, and is faster than a loop of loads.
                unsafe {
                    std::arch::asm!(
                        "rep movsb",
                        inout("rsi") start => _,
                        inout("rdi") copy.as_mut_ptr() => _,
                        inout("rcx") run * width => _,
                        options(nostack, preserves_flags),
                    );
                    copy.set_len(run * per_row);
                }
                break;
            }
            // SAFETY: these are whole items, aligned, which the exporter keeps while the view is
            // held. Atomics may change while borrowed, and relaxed loads work on read-only pages.
            copy.extend(unsafe { from_raw_parts(start.cast(), run * per_row) }.iter().map(&load));
        }
        Ok(Buffer::from_vec(copy))
    }
}
