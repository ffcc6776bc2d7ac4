//! Columns that come as Arrow PyCapsules, as those of polars and pyarrow do.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_buffer::ScalarBuffer;
use arrow_data::ArrayData;
use arrow_schema::extension::{EXTENSION_TYPE_METADATA_KEY, EXTENSION_TYPE_NAME_KEY};
use arrow_schema::{DataType, TimeUnit};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::kind::{Kind, Unit, Wanted};
use super::packed::{Cells, Integers, Items, Nulls, PackedArray, Texts};
use super::{ARROW_ARRAY, ARROW_STREAM};
use crate::error::{Outcome, arrow_failure};
use crate::thread_exit::park_on_exit;

/// `None` if the column is not Arrow's.
pub fn read(
    column: &Bound<'_, PyAny>,
    wanted: Wanted,
) -> Outcome<Option<(Vec<PackedArray>, Unit)>> {
    let py = column.py();
    if let Some(export) = column.getattr_opt(intern!(py, ARROW_ARRAY))? {
        let (schema, array): (Bound<'_, PyAny>, Bound<'_, PyAny>) = export.call0()?.extract()?;
        let (schema, array) = (inside(&schema, c"arrow_schema")?, inside(&array, c"arrow_array")?);
        // SAFETY: capsules of these names hold these structs, and the consumer may move them out.
        let (schema, array) =
            unsafe { (FFI_ArrowSchema::from_raw(schema), FFI_ArrowArray::from_raw(array)) };
        let (row_type, unit) = checked(&schema, wanted)?;
        Ok(Some((vec![import(array, &row_type)?], unit)))
    } else if let Some(export) = column.getattr_opt(intern!(py, ARROW_STREAM))? {
        let capsule = export.call0()?;
        // SAFETY: as above.
        let mut stream =
            unsafe { FFI_ArrowArrayStream::from_raw(inside(&capsule, c"arrow_array_stream")?) };
        // A producer may compute its chunks only now.
        py.detach(|| drain(&mut stream, wanted)).map(Some)
    } else {
        Ok(None)
    }
}

fn inside<T>(capsule: &Bound<'_, PyAny>, name: &CStr) -> PyResult<*mut T> {
    Ok(capsule.cast::<PyCapsule>()?.pointer_checked(Some(name))?.cast().as_ptr())
}

/// arrow-rs has a reader for this, but it fails on the null type as polars exports it.
fn drain(stream: &mut FFI_ArrowArrayStream, wanted: Wanted) -> Outcome<(Vec<PackedArray>, Unit)> {
    let schema = ask(stream, stream.get_schema(), FFI_ArrowSchema::empty())?;
    let (row_type, unit) = checked(&schema, wanted)?;
    let mut arrays = Vec::new();
    loop {
        match ask(stream, stream.get_next(), FFI_ArrowArray::empty())? {
            end if end.is_released() => return Ok((arrays, unit)),
            array => arrays.push(import(array, &row_type)?),
        }
    }
}

/// Has one of the stream's callbacks fill `out`.
fn ask<T>(
    stream: &mut FFI_ArrowArrayStream,
    callback: Option<unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut T) -> c_int>,
    mut out: T,
) -> PyResult<T> {
    let callback = stream.release().and(callback).ok_or_else(consumed)?;
    // SAFETY: the stream is not released. Its last error, if any, is a C string until the next call.
    // A `C-unwind` pointer may call a `C` function.
    unsafe {
        // The producer may run Python code.
        let callback: unsafe extern "C-unwind" fn(*mut FFI_ArrowArrayStream, *mut T) -> c_int =
            std::mem::transmute(callback);
        if park_on_exit(|| callback(stream, &raw mut out)) == 0 {
            return Ok(out);
        }
        let cause = stream.get_last_error().map(|last| last(stream)).filter(|text| !text.is_null());
        let cause = cause.map_or(c"no cause given", |text| CStr::from_ptr(text)).to_string_lossy();
        Err(PyValueError::new_err(format!("the Arrow stream failed: {cause}")))
    }
}

fn consumed() -> PyErr {
    PyValueError::new_err("the Arrow capsule has been read already")
}

struct RowType {
    data_type: DataType,
    /// Whether the text is that of decimals.
    is_numeric_text: bool,
}

fn checked(schema: &FFI_ArrowSchema, wanted: Wanted) -> Outcome<(RowType, Unit)> {
    schema.release().ok_or_else(consumed)?;
    let data_type = match schema.format() {
        // polars' own type, which it infers for IDs from 2^63, has this one's layout.
        "_pli128" => DataType::Decimal128(38, 0),
        _ => DataType::try_from(schema).map_err(|error| {
            PyTypeError::new_err(format!("the column's type is not one of Arrow's ({error})"))
        })?,
    };
    let mut metadata = schema.metadata().map_err(arrow_failure)?;
    let extension = metadata.remove(EXTENSION_TYPE_NAME_KEY);
    // ADBC's driver gives PostgreSQL's NUMERIC as text, under an opaque type of that name.
    let is_numeric_text = extension.as_deref() == Some("arrow.opaque")
        && data_type.is_string()
        && metadata
            .get(EXTENSION_TYPE_METADATA_KEY)
            .is_some_and(|json| json.contains("\"numeric\""));
    let unit = wanted.check(match extension {
        _ if is_numeric_text => Kind::Decimal,
        // The integers under an extension type, such as pandas' periods, mean something else.
        Some(name) => Kind::Other(name),
        None => kind(&data_type),
    })?;
    Ok((RowType { data_type, is_numeric_text }, unit))
}

/// How many places a decimal type has. Below zero, it has rounded its values.
fn places(data_type: &DataType) -> Option<i8> {
    use DataType::*;
    match *data_type {
        Decimal32(_, n) | Decimal64(_, n) | Decimal128(_, n) | Decimal256(_, n) => Some(n),
        _ => None,
    }
}

fn kind(data_type: &DataType) -> Kind {
    use DataType::*;
    match data_type {
        Null => Kind::Nulls,
        _ if data_type.is_integer() || places(data_type) == Some(0) => Kind::Integer,
        _ if places(data_type) > Some(0) => Kind::Decimal,
        _ if data_type.is_floating() => Kind::Float,
        Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView => Kind::Text,
        Timestamp(_, None) => Kind::Zoneless,
        Timestamp(TimeUnit::Second, _) => Kind::Instant(Unit { ms: 1000, per: 1 }),
        Timestamp(TimeUnit::Millisecond, _) => Kind::Instant(Unit::MS),
        Timestamp(TimeUnit::Microsecond, _) => Kind::Instant(Unit::US),
        Timestamp(TimeUnit::Nanosecond, _) => Kind::Instant(Unit::NS),
        Dictionary(_, values) => kind(values),
        Struct(_) => Kind::Other("records; pass one of the table's columns".into()),
        other => Kind::Other(other.to_string()),
    }
}

fn import(array: FFI_ArrowArray, row_type: &RowType) -> PyResult<PackedArray> {
    let data_type = &row_type.data_type;
    if array.is_released() {
        return Err(consumed());
    }
    if data_type.is_null() || array.is_empty() {
        return Ok(PackedArray { len: array.len(), nulls: Nulls::None, cells: Cells::Nulls });
    }
    // SAFETY: the producer vouches that the array is of its schema's type.
    let data = unsafe { from_ffi_and_data_type(array, data_type.clone()) };
    Ok(match data.and_then(|data| packed(&data)).map_err(arrow_failure)? {
        PackedArray { len, nulls, cells: Cells::Texts(texts) } if row_type.is_numeric_text => {
            PackedArray { len, nulls, cells: Cells::DecimalTexts(texts) }
        }
        other => other,
    })
}

/// For a type that [`kind`] has let through.
fn packed(data: &ArrayData) -> Result<PackedArray, arrow_schema::ArrowError> {
    use DataType::*;
    let (len, offset, buffers) = (data.len(), data.offset(), data.buffers());
    let items = |width: usize| {
        let bytes = buffers[0].slice(offset * width);
        Items { bytes, width, swapped: false }
    };
    let integers = |of: &DataType| Integers {
        items: items(of.primitive_width().expect("integers have a width")),
        signed: !of.is_unsigned_integer(),
    };
    let cells = match data.data_type() {
        Null => Cells::Nulls,
        Utf8 | Binary => {
            let offsets = ScalarBuffer::new(buffers[0].clone(), offset, len + 1);
            Cells::Texts(Texts::Offsets(offsets, buffers[1].clone()))
        }
        LargeUtf8 | LargeBinary => {
            let offsets = ScalarBuffer::new(buffers[0].clone(), offset, len + 1);
            Cells::Texts(Texts::LargeOffsets(offsets, buffers[1].clone()))
        }
        Utf8View | BinaryView => Cells::Texts(Texts::Views(items(16), buffers[1..].to_vec())),
        Dictionary(keys, _) => {
            // This checks that each key is in the dictionary.
            data.validate_values()?;
            match &data.child_data()[0] {
                values if values.is_empty() => Cells::Nulls,
                values => Cells::Dictionary(integers(keys), Box::new(packed(values)?)),
            }
        }
        other => match places(other) {
            Some(places @ 1..) => Cells::Decimals(integers(other), places as u32),
            _ => Cells::Integers(integers(other)),
        },
    };
    Ok(PackedArray { len, nulls: data.nulls().cloned().map_or(Nulls::None, Nulls::Bits), cells })
}
