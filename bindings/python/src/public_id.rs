//! Public IDs.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PySet, PyString};

use crate::convert;
use crate::error::{Outcome, wrong_type};

/// Enciphers IDs as text that shows neither time nor volume. It takes 1 to 8 keys of at least 32
/// bytes. The first encodes, and all decode.
#[pyclass(module = "flakeline", frozen)]
pub struct PublicIds(Box<flakeline::PublicIds>);

#[pymethods]
impl PublicIds {
    #[new]
    fn new(prefix: &Bound<'_, PyString>, keys: &Bound<'_, PyAny>) -> Outcome<Self> {
        // A set would pick the key that encodes at random.
        if keys.is_instance_of::<PySet>() || keys.is_instance_of::<PyFrozenSet>() {
            return Err(wrong_type(keys, "keys in order, as a list").into());
        }
        let keys = convert::items(keys, "a list of keys")?
            .map(|key| Ok(convert::bytes(&key?, "a key as bytes or str")?.into_owned()))
            .collect::<Outcome<Vec<_>>>()?;
        Ok(Self(flakeline::PublicIds::new(convert::text(prefix)?, &keys)?.into()))
    }

    /// What each text starts with, before its `_`.
    #[getter]
    fn prefix(&self) -> &str {
        self.0.prefix()
    }

    /// The prefix, `_` and 26 characters.
    fn encode<'py>(&self, id: &Bound<'py, PyAny>) -> Outcome<Bound<'py, PyString>> {
        Ok(PyString::new(id.py(), &self.0.encode(convert::id(id)?)))
    }

    /// The ID of a text in any letter case, under any of the keys; else `public_id_invalid`.
    fn decode(&self, text: &Bound<'_, PyAny>) -> Outcome<u64> {
        Ok(self.0.decode(convert::text_or_bytes(text)?)?.0)
    }

    fn __repr__(&self) -> String {
        format!("<PublicIds prefix='{}'>", self.0.prefix())
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "cannot pickle or copy PublicIds, because it holds keys; make one in each process",
        ))
    }
}
