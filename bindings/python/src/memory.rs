//! Allocations that grow with the input. Each fails with `MemoryError`, where Rust's own would
//! abort and pyo3's would panic.
#![allow(unsafe_code)]

use flakeline::ErrorCode;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Makes room for `more` items.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> flakeline::Result<()> {
    items.try_reserve(more).map_err(|_| ErrorCode::OutOfMemory.into())
}

#[inline]
pub fn int(py: Python<'_>, value: i64) -> PyResult<Bound<'_, PyAny>> {
    // SAFETY: the call returns a new reference or sets an error.
    unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyLong_FromLongLong(value)) }
}

/// A list of `len` items, each made from its index.
#[inline]
pub fn list<'py>(
    py: Python<'py>,
    len: usize,
    item: impl Fn(usize) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    // SAFETY: the call returns a new list or sets an error. Each empty slot takes over one
    // reference, and the list is returned only when all are full.
    unsafe {
        let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(len as isize))?;
        for at in 0..len {
            ffi::PyList_SetItem(list.as_ptr(), at as isize, item(at)?.into_ptr());
        }
        Ok(list.cast_into_unchecked())
    }
}
