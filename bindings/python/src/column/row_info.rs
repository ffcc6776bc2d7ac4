//! What the columns from one call share.

use arrow_buffer::NullBuffer;
use flakeline::Error;
use pyo3::prelude::*;

#[derive(Default)]
pub struct RowInfo {
    /// `None` if no row is null.
    pub nulls: Option<NullBuffer>,
    /// Why the bad rows are null, in row order. No message is written until it is read, since a
    /// whole column may be bad.
    pub refused: Vec<Error>,
    /// The input's pandas index. With a new one, assigning a result back would shuffle its rows.
    pub index: Option<Py<PyAny>>,
}

impl RowInfo {
    #[inline]
    pub fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    pub fn index(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        self.index.as_ref().map(|index| index.clone_ref(py))
    }
}
