//! Handing results to other libraries without a copy.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::ptr;

use arrow_array::ffi::to_ffi;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{Array, RecordBatch, RecordBatchIterator};
use pyo3::exceptions::PyBufferError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::{Column, Values};
use crate::error::arrow_failure;

/// A schema and an array.
pub type Capsules<'py> = (Bound<'py, PyCapsule>, Bound<'py, PyCapsule>);

/// A capsule drops its struct, which releases the memory unless a consumer has moved it out.
pub fn array<'py>(py: Python<'py>, array: &dyn Array) -> PyResult<Capsules<'py>> {
    let (array, schema) = to_ffi(&array.to_data()).map_err(arrow_failure)?;
    let schema = PyCapsule::new_with_value(py, schema, c"arrow_schema")?;
    Ok((schema, PyCapsule::new_with_value(py, array, c"arrow_array")?))
}

pub fn stream(py: Python<'_>, batch: RecordBatch) -> PyResult<Bound<'_, PyCapsule>> {
    let schema = batch.schema();
    let stream = FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new([Ok(batch)], schema)));
    PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
}

/// Fills `view` with a column's integers. A buffer cannot mark a null, so such a column has none.
///
/// # Safety
///
/// `view` is the struct that Python gives to `bf_getbuffer`.
pub unsafe fn buffer(
    owner: &Bound<'_, Column>,
    view: *mut ffi::Py_buffer,
    flags: c_int,
) -> PyResult<()> {
    // SAFETY: the caller's promise.
    let (column, view) = (owner.get(), unsafe { &mut *view });
    view.obj = ptr::null_mut();
    // numpy's int64 is the first C type of that size, and it tells `long` from `long long`.
    let int64 = if size_of::<std::ffi::c_long>() == 8 { c"l" } else { c"q" };
    let (bytes, format, width): (_, &CStr, isize) = match &column.values {
        _ if column.row_info.nulls.is_some() => {
            return Err(PyBufferError::new_err("a column with nulls has no buffer"));
        }
        Values::Int32(values) => (values.inner(), c"i", 4),
        Values::Int64(values) | Values::Instants(values) => (values.inner(), int64, 8),
        Values::Texts(_) => return Err(PyBufferError::new_err("a column of text has no buffer")),
    };
    let (start, len) = (bytes.as_ptr().cast_mut().cast(), bytes.len() as isize);
    // SAFETY: the view is read-only, and it holds the column, which owns the bytes.
    if unsafe { ffi::PyBuffer_FillInfo(view, owner.as_ptr(), start, len, 1, flags) } != 0 {
        return Err(PyErr::fetch(owner.py()));
    }
    // That describes bytes. Its strides, if any, point at `itemsize`.
    view.itemsize = width;
    if !view.format.is_null() {
        view.format = format.as_ptr().cast_mut();
    }
    if !view.shape.is_null() {
        view.shape = ptr::from_ref(&column.len).cast_mut();
    }
    Ok(())
}
