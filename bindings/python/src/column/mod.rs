//! The results of column calls: immutable sequences over memory that Arrow and numpy can share.

mod decoded;
mod export;
mod output_buffer;
mod row_info;
mod values;

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use arrow_buffer::NullBuffer;
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDate, PyList, PySlice, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit, ffi};

pub use self::decoded::DecodedColumns;
use self::output_buffer::Entry;
pub use self::output_buffer::OutputBuffer;
pub use self::row_info::RowInfo;
pub use self::values::{Texts, Values};
use crate::convert::Reduced;
use crate::error::{self, Outcome};
use crate::memory;

/// How many rows a `repr` shows.
const SHOWN_ROWS: usize = 6;

/// An immutable column that equals the list of its rows. polars, pyarrow and numpy take it as it is.
// Not registered as a `Sequence`, because polars would then read it one row at a time.
#[pyclass(module = "flakeline", frozen, sequence, generic)]
pub struct Column {
    values: Values,
    /// Kept so that a buffer's shape can point at it.
    len: isize,
    pub row_info: Arc<RowInfo>,
    /// Made when it is first read.
    errors: OnceLock<Py<PyList>>,
}

impl Column {
    pub fn new(values: Values, row_info: Arc<RowInfo>) -> Self {
        Self { len: values.len() as isize, values, row_info, errors: OnceLock::new() }
    }

    fn row<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Bound<'py, PyAny>> {
        match &self.values {
            _ if self.row_info.is_null(row) => Ok(py.None().into_bound(py)),
            Values::Int32(values) => memory::int(py, values[row].into()),
            Values::Int64(values) | Values::Instants(values) => memory::int(py, values[row]),
            Values::Texts(texts) => Ok(PyString::from_bytes(py, &texts.rows()[row])?.into_any()),
        }
    }

    fn first_rows<'py>(&self, py: Python<'py>, len: usize) -> PyResult<Bound<'py, PyList>> {
        memory::list(py, len, |row| self.row(py, row))
    }
}

#[pymethods]
impl Column {
    /// The rows as a new list.
    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.first_rows(py, self.__len__())
    }

    /// The rows as a new pandas Series of a nullable type, with the input's index if it had one.
    fn to_pandas<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, Self { values, row_info, .. }) = (slf.py(), slf.get());
        let missing = PyByteArray::new_with(py, values.len(), |missing| {
            let present = row_info.nulls.iter().flatten();
            missing.iter_mut().zip(present).for_each(|(flag, present)| *flag = u8::from(!present));
            Ok(())
        })?;
        let unmasked = Self::new(values.clone(), Arc::default());
        let parts = (slf, values.name(), unmasked, missing, row_info.index(py));
        py.import("flakeline._frames")?.call_method1("series", parts)
    }

    /// An `InputError` for each row that `errors="null"` made `None`, in row order.
    #[getter]
    fn errors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let Some(errors) = self.errors.get() {
            return Ok(errors.bind(py).clone());
        }
        // Outside the lock, because the exceptions' constructor may let another thread in.
        let (classes, errors) = (error::classes(py)?, PyList::empty(py));
        for refused in &self.row_info.refused {
            errors.append(error::exception(&classes, *refused, &refused.to_string())?)?;
        }
        Ok(self.errors.get_or_init(|| errors.unbind()).bind(py).clone())
    }

    /// An error that has been raised holds the frame that may hold this column.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.errors.get())
    }

    /// The column as an Arrow array. A consumer that wants another type casts it.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<export::Capsules<'py>> {
        let _ = requested_schema;
        export::array(py, &py.detach(|| self.values.to_arrow(self.row_info.nulls.clone()))?)
    }

    #[allow(unsafe_code)]
    unsafe fn __getbuffer__(
        slf: &Bound<'_, Self>,
        view: *mut ffi::Py_buffer,
        flags: c_int,
    ) -> PyResult<()> {
        // SAFETY: this is `bf_getbuffer`.
        unsafe { export::buffer(slf, view, flags) }
    }

    /// The column for numpy: its own integers, or objects if it has text or nulls.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        slf: &Bound<'py, Self>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("flakeline._frames")?.call_method1("ndarray", (slf, dtype, copy))
    }

    fn __contains__(&self, value: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.to_list(value.py())?.contains(value)
    }

    fn __len__(&self) -> usize {
        self.values.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, len) = (index.py(), self.len);
        if let Ok(slice) = index.cast::<PySlice>() {
            let span = slice.indices(len)?;
            let row = |n| self.row(py, (span.start + n as isize * span.step) as usize);
            return Ok(memory::list(py, span.slicelength, row)?.into_any());
        }
        match index.extract::<isize>()? {
            row if (-len..len).contains(&row) => self.row(py, row.rem_euclid(len) as usize),
            _ => Err(PyIndexError::new_err("column index out of range")),
        }
    }

    fn __iter__(slf: Py<Self>) -> ColumnIterator {
        ColumnIterator { column: slf, next: AtomicUsize::new(0) }
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_list(py)?.call_method0("__reversed__")
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = other.py();
        if let Ok(column) = other.cast::<Self>() {
            self.to_list(py)?.eq(column.get().to_list(py)?)?.into_py_any(py)
        } else if other.is_instance_of::<PyList>() {
            self.to_list(py)?.eq(other)?.into_py_any(py)
        } else if is_scalar(other)? {
            // A plain `False` would make a dataframe's filter select no rows.
            Err(PyTypeError::new_err(
                "a Column does not compare row by row; convert it first, with column.to_pandas(), \
                 polars.Series(column), pyarrow.array(column) or numpy.asarray(column)",
            ))
        } else {
            Ok(py.NotImplemented())
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.to_list(py)?.as_sequence().to_tuple()?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let len = self.__len__();
        let shown = self.first_rows(py, len.min(SHOWN_ROWS))?;
        Ok(match len {
            ..=SHOWN_ROWS => format!("Column({shown})"),
            _ => format!("Column({shown} and {} more)", len - SHOWN_ROWS),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Bound<'py, PyTuple>> {
        let rows = self.to_list(py)?.as_sequence().to_tuple()?;
        let args = (self.values.name(), rows, self.errors(py)?, self.row_info.index(py));
        Ok((py.get_type::<Self>().getattr("_restore")?, args.into_pyobject(py)?))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        kind: &str,
        rows: &Bound<'_, PyTuple>,
        errors: Py<PyList>,
        index: Option<Py<PyAny>>,
    ) -> Outcome<Self> {
        let values = match kind {
            "int32" => Values::Int32(fill::<i32>(rows, |row| row.extract())?.finish().into()),
            "int64" => Values::Int64(fill::<i64>(rows, |row| row.extract())?.finish().into()),
            "instants" => Values::Instants(fill::<i64>(rows, |row| row.extract())?.finish().into()),
            "text" => Values::Texts(Texts::new(fill(rows, |row| {
                Ok(row.extract::<&str>()?.as_bytes().try_into()?)
            })?)),
            _ => return Err(PyValueError::new_err("unknown kind of column").into()),
        };
        let nulls: NullBuffer = rows.iter().map(|row| !row.is_none()).collect();
        let nulls = Some(nulls).filter(|nulls| nulls.null_count() > 0);
        let row_info = Arc::new(RowInfo { nulls, refused: Vec::new(), index });
        Ok(Self { errors: errors.into(), ..Self::new(values, row_info) })
    }
}

/// Whether this is one number, text or time, as a filter would compare each row with.
fn is_scalar(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDate>()
        || value.is_instance(&value.py().import("numbers")?.getattr("Number")?)?)
}

/// Converts each row, with zeros in place of `None`.
fn fill<T: Entry>(
    rows: &Bound<'_, PyTuple>,
    convert: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
) -> Outcome<OutputBuffer<T>> {
    let mut out = OutputBuffer::new(rows.len())?;
    for (entry, row) in out.grow(rows.len())?.iter_mut().zip(rows) {
        if !row.is_none() {
            *entry = convert(&row)?;
        }
    }
    Ok(out)
}

#[pyclass(module = "flakeline", frozen)]
struct ColumnIterator {
    column: Py<Column>,
    next: AtomicUsize,
}

#[pymethods]
impl ColumnIterator {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.column)
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (column, row) = (self.column.get(), self.next.fetch_add(1, Relaxed));
        (row < column.__len__()).then(|| column.row(py, row)).transpose()
    }
}
