//! Decoded IDs, as columns and as a table.

use std::iter::once;

use arrow_array::{RecordBatch, StructArray};
use flakeline::{Columns, Field, Layout};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyCapsule, PyDict, PyList, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use super::{Column, OutputBuffer, Values, export};
use crate::convert::Reduced;
use crate::error::{Outcome, arrow_failure};
use crate::input::{ChunkIds, InputColumn};

/// The columns that `Layout.decode_many` returns. polars, pyarrow and DuckDB take them as a table.
#[pyclass(module = "flakeline", frozen)]
pub struct DecodedColumns {
    /// The times, in Unix milliseconds.
    #[pyo3(get)]
    unix_ms: Py<Column>,
    /// The sequences.
    #[pyo3(get)]
    sequence: Py<Column>,
    fields: Vec<(String, Py<Column>)>,
}

/// A field's column while it is filled.
enum FieldBuffer {
    Small(OutputBuffer<u32>),
    /// For a field of 32 bits, which a signed integer of that size cannot hold.
    Wide(OutputBuffer<i64>),
}

impl FieldBuffer {
    fn new(field: Option<&Field>, len: usize) -> PyResult<Self> {
        Ok(match field.map(Field::bits) {
            Some(u32::BITS) => Self::Wide(OutputBuffer::new(len)?),
            _ => Self::Small(OutputBuffer::new(len)?),
        })
    }

    fn extend(&mut self, chunk: &[u32]) -> flakeline::Result<()> {
        match self {
            Self::Small(values) => values.extend_from_slice(chunk),
            Self::Wide(values) => values.extend(chunk.iter().copied().map(i64::from)),
        }
    }

    fn finish(self) -> Values {
        match self {
            Self::Small(values) => Values::small(values),
            Self::Wide(values) => Values::Int64(values.finish().into()),
        }
    }
}

impl DecodedColumns {
    pub fn decode(py: Python<'_>, layout: &Layout, input: InputColumn<'_>) -> Outcome<Self> {
        let len = input.expected;
        let mut unix_ms = OutputBuffer::new(len)?;
        let sequence = layout.fields().iter().find(|field| field.name() == "sequence");
        let mut sequence = FieldBuffer::new(sequence, len)?;
        let fields = layout.named_fields().map(|field| FieldBuffer::new(Some(field), len));
        let mut fields = fields.collect::<PyResult<Vec<_>>>()?;
        let mut scratch = Vec::new();
        let row_info = input.ids(|ids, rows| {
            scratch.resize(ids.len() * (1 + fields.len()), 0);
            let (first, others) = scratch.split_at_mut(ids.len());
            let unix_ms = unix_ms.grow(ids.len())?;
            let out = Columns { unix_ms, sequence: first, fields: others };
            match &ids {
                ChunkIds::Signed(ids) => layout.decode_many(ids, out, rows),
                ChunkIds::Unsigned(ids) => layout.decode_many(ids, out, rows),
            }?;
            for (index, column) in once(&mut sequence).chain(&mut fields).enumerate() {
                column.extend(&scratch[index * ids.len()..][..ids.len()])?;
            }
            Ok(())
        })?;
        let column = |values| Py::new(py, Column::new(values, row_info.clone()));
        let named = (layout.named_fields().zip(fields))
            .map(|(field, values)| Ok((field.name().to_owned(), column(values.finish())?)));
        Ok(Self {
            unix_ms: column(Values::Int64(unix_ms.finish().into()))?,
            sequence: column(sequence.finish())?,
            fields: named.collect::<PyResult<_>>()?,
        })
    }

    /// The table's columns, named as those of `Layout.sql` are.
    fn table(&self) -> Vec<(String, Column)> {
        let Column { values: times, row_info, .. } = self.unix_ms.get();
        let instants = match times {
            Values::Int64(unix_ms) => Values::Instants(unix_ms.clone()),
            other => other.clone(),
        };
        let mut table = vec![
            ("unix_ms".to_owned(), times.clone()),
            ("timestamp".to_owned(), instants),
            ("sequence".to_owned(), self.sequence.get().values.clone()),
        ];
        for (name, column) in &self.fields {
            let taken = table.iter().any(|(other, _)| other == name);
            let name = if taken { format!("fields.{name}") } else { name.clone() };
            table.push((name, column.get().values.clone()));
        }
        table
            .into_iter()
            .map(|(name, values)| (name, Column::new(values, row_info.clone())))
            .collect()
    }

    fn batch(&self) -> PyResult<RecordBatch> {
        // Every column may hold nulls, so that the schema depends on the layout alone.
        let columns = self.table().into_iter().map(|(name, column)| {
            Ok((name, column.values.to_arrow(column.row_info.nulls.clone())?, true))
        });
        RecordBatch::try_from_iter_with_nullable(columns.collect::<PyResult<Vec<_>>>()?)
            .map_err(arrow_failure)
    }

    /// Everything that equality, hashing and pickling look at.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let fields = PyTuple::new(py, self.fields.iter().map(|(name, column)| (name, column)))?;
        (&self.unix_ms, &self.sequence, fields).into_pyobject(py)
    }
}

#[pymethods]
impl DecodedColumns {
    /// The column of each other field, by name, from the most significant.
    #[getter]
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.fields.iter().map(|(name, column)| (name, column)).into_py_dict(py)
    }

    /// An `InputError` for each row that `errors="null"` made `None`, in row order.
    #[getter]
    fn errors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.unix_ms.get().errors(py)
    }

    /// The table as a new pandas DataFrame of nullable types, with the input's index if it had one.
    fn to_pandas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("flakeline._frames")?.call_method1("dataframe", (self.table(),))
    }

    /// The table as an Arrow struct array, which is also a record batch.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<export::Capsules<'py>> {
        let _ = requested_schema;
        export::array(py, &StructArray::from(self.batch()?))
    }

    /// The table as an Arrow stream of one record batch.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let _ = requested_schema;
        export::stream(py, self.batch()?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        let fields = self.fields.iter().map(|(_, column)| column);
        fields.chain([&self.unix_ms, &self.sequence]).try_for_each(|column| visit.call(column))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.state(py)?.eq(other.state(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.state(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (Self { unix_ms, sequence, .. }, fields) = (self, self.fields(py)?);
        Ok(format!("DecodedColumns(unix_ms={unix_ms}, sequence={sequence}, fields={fields})"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Bound<'py, PyTuple>> {
        Ok((py.get_type::<Self>().getattr("_restore")?, self.state(py)?))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        unix_ms: Py<Column>,
        sequence: Py<Column>,
        fields: Vec<(String, Py<Column>)>,
    ) -> Self {
        Self { unix_ms, sequence, fields }
    }
}
