//! Kafka headers, in the shapes that Python's clients use.
#![allow(unsafe_code)]

use std::ptr;
use std::slice::from_raw_parts;

use flakeline::ErrorCode;
use pyo3::exceptions::PyTypeError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyMapping, PyString, PyTuple};

use crate::convert;
use crate::error::{Failure, Outcome, wrong_type};

pub type Pair<'a> = (&'a str, Option<&'a [u8]>);

/// A message's headers, each a plain `(str, bytes | None)`. Nothing in them can change or hold a
/// reference cycle, so a stage shares them instead of copying.
pub struct Headers<'py>(Bound<'py, PyTuple>);

impl<'py> Headers<'py> {
    /// Hands over the headers and their pairs. A client's own list is read in one pass.
    #[inline]
    pub fn read<T>(
        headers: &Bound<'py, PyAny>,
        then: impl FnOnce(&Self, &[Pair<'_>]) -> Outcome<T>,
    ) -> Outcome<T> {
        if let Ok(list) = headers.cast_exact::<PyList>() {
            let unchecked = Self(list.to_tuple());
            if let Some(pairs) = unchecked.plain_pairs() {
                return then(&unchecked, &pairs);
            }
        }
        let headers = Self::new(headers)?;
        then(&headers, &headers.pairs()?)
    }

    /// From `None`, a mapping, or an iterable of pairs.
    pub fn new(headers: &Bound<'py, PyAny>) -> Outcome<Self> {
        let py = headers.py();
        let pairs = match headers.cast::<PyMapping>() {
            _ if headers.is_none() => return Ok(Self(PyTuple::empty(py))),
            Ok(mapping) => mapping.items()?.try_iter()?,
            Err(_) => convert::items(headers, "headers as a list of pairs, a dict or None")?,
        };
        let all = pairs.map(|pair| plain(pair?)).collect::<Outcome<Vec<_>>>()?;
        Ok(Self(PyTuple::new(py, all)?))
    }

    /// The headers as the core reads them.
    pub fn pairs(&self) -> Outcome<Vec<Pair<'_>>> {
        self.plain_pairs().ok_or(ErrorCode::Internal.into())
    }

    #[inline]
    fn plain_pairs(&self) -> Option<Vec<Pair<'_>>> {
        let mut pairs = Vec::with_capacity(self.0.len());
        for header in self.0.iter_borrowed() {
            pairs.push(plain_pair(header)?);
        }
        Some(pairs)
    }

    /// Objects that came from other `Headers`, then `more`.
    pub fn joined(py: Python<'py>, first: &[Py<PyAny>], more: &Self) -> PyResult<Self> {
        Ok(Self(PyTuple::new(py, first)?.add(&more.0)?.cast_into()?))
    }

    /// The Python objects, in the order of [`Self::pairs`].
    #[inline]
    pub fn objects(&self) -> impl Iterator<Item = Borrowed<'_, 'py, PyAny>> {
        self.0.iter_borrowed()
    }
}

/// The header, if it is exactly a tuple of valid text and bytes or `None`. pyo3's extraction of the
/// same takes twice the calls into the interpreter, which was a fifth of a whole stage.
#[inline]
fn plain_pair<'a>(header: Borrowed<'a, '_, PyAny>) -> Option<Pair<'a>> {
    let (tuple, mut size) = (header.as_ptr(), 0);
    // SAFETY: each object's exact type is checked before it is read. All three are immutable, and the
    // tuple keeps the others and their buffers alive for as long as it is borrowed.
    unsafe {
        if ffi::PyTuple_CheckExact(tuple) == 0 || ffi::Py_SIZE(tuple) != 2 {
            return None;
        }
        let (name, value) = (ffi::PyTuple_GetItem(tuple, 0), ffi::PyTuple_GetItem(tuple, 1));
        let value = if ffi::PyBytes_CheckExact(value) != 0 {
            Some(from_raw_parts(ffi::PyBytes_AsString(value).cast(), ffi::Py_SIZE(value) as usize))
        } else if value == ffi::Py_None() {
            None
        } else {
            return None;
        };
        if ffi::PyUnicode_CheckExact(name) == 0 {
            return None;
        }
        let text = ffi::PyUnicode_AsUTF8AndSize(name, &mut size);
        if text.is_null() {
            // A lone surrogate. The slow path says where.
            ffi::PyErr_Clear();
            return None;
        }
        Some((str::from_utf8_unchecked(from_raw_parts(text.cast(), size as usize)), value))
    }
}

fn plain(header: Bound<'_, PyAny>) -> Outcome<Bound<'_, PyAny>> {
    if plain_pair(header.as_borrowed()).is_some() {
        return Ok(header);
    }
    if !(header.is_instance_of::<PyTuple>() || header.is_instance_of::<PyList>()) {
        return Err(wrong_type(&header, "a header as a (name, value) pair").into());
    }
    let length = header.len()?;
    if length != 2 {
        let message = format!("expected a header as a (name, value) pair, not of length {length}");
        return Err(PyTypeError::new_err(message).into());
    }
    let (name, value) = (header.get_item(0)?, header.get_item(1)?);
    let name = convert::string(&name, "a header's name as str")?;
    let expected = "a header's value as bytes, str or None";
    let value = (!value.is_none()).then(|| convert::bytes(&value, expected)).transpose()?;
    Ok((name, value.as_deref()).into_pyobject(header.py())?.into_any())
}

/// A header that the core wrote. Its few names are each made once.
#[inline]
pub fn written(py: Python<'_>, name: &'static str, value: Option<&[u8]>) -> PyResult<Py<PyAny>> {
    static NAMES: [PyOnceLock<(&str, Py<PyString>)>; 8] = [const { PyOnceLock::new() }; 8];
    let made = || {
        NAMES
            .iter()
            .map(|slot| slot.get_or_init(py, || (name, PyString::intern(py, name).unbind())))
    };
    // The same name is nearly always the same constant.
    let found = (made().find(|(known, _)| ptr::eq(*known, name)))
        .or_else(|| made().find(|(known, _)| *known == name));
    let name = found.ok_or_else(|| Failure::from(ErrorCode::Internal))?.1.as_ptr();
    let value = value.map_or_else(|| py.None().into_bound(py), |v| PyBytes::new(py, v).into_any());
    // SAFETY: both items are alive, and the call returns a new reference or sets an error.
    let pair =
        unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyTuple_Pack(2, name, value.as_ptr())) };
    pair.map(Bound::unbind)
}
