//! The core's errors as Python exceptions.

use arrow_schema::ArrowError;
use flakeline::{Error, ErrorCode, GenerateError};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::memory;

pub type Outcome<T> = Result<T, Failure>;

/// Why a call failed. Refusals stay apart from other exceptions, because a column may null them.
pub enum Failure {
    Refused(Error),
    Generator(GenerateError),
    Python(PyErr),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<ErrorCode> for Failure {
    fn from(code: ErrorCode) -> Self {
        Self::Refused(code.into())
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        Self::Generator(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Failure> for PyErr {
    #[cold]
    fn from(failure: Failure) -> Self {
        let flakeline_bridge::Failure { error, message } = match failure {
            Failure::Python(error) => return error,
            Failure::Refused(error) => error.into(),
            Failure::Generator(error) => error.into(),
        };
        if error.code() == ErrorCode::OutOfMemory {
            return PyMemoryError::new_err(message);
        }
        Python::attach(|py| {
            // Not cached, since a fork could inherit the cache's lock from another thread.
            let made = classes(py).and_then(|classes| exception(&classes, error, &message));
            made.map_or_else(|other| other, PyErr::from_value)
        })
    }
}

/// The module that has the exceptions' classes.
pub fn classes(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("flakeline._error")
}

/// A new `InputError` or `GenerationError`.
pub fn exception<'py>(
    classes: &Bound<'py, PyModule>,
    error: Error,
    message: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let py = classes.py();
    let text = |text: &str| PyString::from_bytes(py, text.as_bytes());
    let number = |n: Option<usize>| n.map(|n| memory::int(py, n as i64)).transpose();
    let (message, code) = (text(message)?, text(error.code().as_str())?);
    if error.code().is_input() {
        let (position, row) = (number(error.position())?, number(error.row())?);
        classes
            .call_method1(text("InputError")?, (message, code, position, row, error.distance_ms()))
    } else {
        classes.call_method1("GenerationError", (message, code, error.distance_ms()))
    }
}

pub fn arrow_failure(error: ArrowError) -> PyErr {
    PyValueError::new_err(format!("the Arrow data is malformed: {error}"))
}

#[cold]
pub fn wrong_type(value: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    match value.get_type().fully_qualified_name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}
