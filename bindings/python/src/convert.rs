//! Python values as the core's, and back.
//!
//! An integer that does not fit a parameter becomes one that the core refuses, so that the core
//! picks the error. Each conversion tries the common type first and keeps the rest out of line.

use std::borrow::Cow;

use flakeline::{Error, ErrorCode, Id, Timestamp};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDateTime, PyDelta, PyInt, PyIterator, PyMapping, PyMemoryView,
    PyString, PyType, PyTzInfo,
};

use crate::error::{Failure, Outcome, wrong_type};

/// An `int` that fits 64 signed bits, as nearly every argument does.
#[inline]
fn plain_integer(value: &Bound<'_, PyAny>) -> Option<i64> {
    if value.is_exact_instance_of::<PyInt>() { value.extract().ok() } else { None }
}

/// Anything with `__index__` but a boolean, saturated. `None` for other types.
#[cold]
pub fn any_integer(value: &Bound<'_, PyAny>) -> PyResult<Option<i128>> {
    let index = intern!(value.py(), "__index__");
    if value.is_instance_of::<PyBool>() || !value.get_type().hasattr(index)? {
        return Ok(None);
    }
    let int = value.call_method0(index)?.cast_into::<PyInt>()?;
    let limit = if int.lt(0)? { i128::MIN } else { i128::MAX };
    Ok(Some(int.extract().unwrap_or(limit)))
}

/// An integer of any size, saturated.
#[inline]
pub fn integer(value: &Bound<'_, PyAny>) -> PyResult<i128> {
    match plain_integer(value) {
        Some(int) => Ok(int.into()),
        None => any_integer(value)?.ok_or_else(|| wrong_type(value, "an int")),
    }
}

/// A field's value or a count. The core refuses `u64::MAX` as either.
#[inline]
pub fn unsigned(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    Ok(integer(value)?.try_into().unwrap_or(u64::MAX))
}

/// A counter or an option, which is refused with `if_negative` below zero.
pub fn non_negative(value: &Bound<'_, PyAny>, if_negative: ErrorCode) -> Outcome<u64> {
    match integer(value)? {
        ..0 => Err(if_negative.into()),
        int => Ok(int.try_into().unwrap_or(u64::MAX)),
    }
}

/// A count or an option.
pub fn amount(value: &Bound<'_, PyAny>) -> Outcome<u64> {
    non_negative(value, ErrorCode::ArgumentInvalid)
}

/// Whether this is a `float` or its like. Most of numpy's are not subclasses of `float`.
pub fn is_float(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    static REAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static RATIONAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    Ok(value.is_instance(REAL.import(value.py(), "numbers", "Real")?)?
        && !value.is_instance(RATIONAL.import(value.py(), "numbers", "Rational")?)?)
}

/// An ID, from an integer or its decimal text.
#[inline]
pub fn id(value: &Bound<'_, PyAny>) -> Outcome<Id> {
    match plain_integer(value) {
        Some(int) => Ok(int.try_into()?),
        None => other_id(value),
    }
}

/// An ID, from an integer of any width.
#[inline]
pub fn integer_id(int: i128) -> flakeline::Result<Id> {
    match int {
        ..0 => Err(ErrorCode::IdNegative.into()),
        _ => int.try_into().map(Id).map_err(|_| ErrorCode::IdTooLarge.into()),
    }
}

fn other_id(value: &Bound<'_, PyAny>) -> Outcome<Id> {
    if let Ok(string) = value.cast::<PyString>() {
        return Ok(text(string)?.parse()?);
    }
    match any_integer(value)? {
        Some(int) => Ok(integer_id(int)?),
        None if is_decimal(value)? => decimal_id(value),
        None if is_float(value)? => Err(ErrorCode::IdLostPrecision.into()),
        None => Err(wrong_type(value, "an ID as an int or str").into()),
    }
}

fn is_decimal(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    value.is_instance(DECIMAL.import(value.py(), "decimal", "Decimal")?)
}

/// A `Decimal`, as drivers give for `NUMERIC`, is read as its text. One that has been rounded keeps
/// its exponent there, and is refused.
fn decimal_id(value: &Bound<'_, PyAny>) -> Outcome<Id> {
    // With many places, a zero is written like `0E-9`.
    if value.is_truthy()? { Ok(whole_id(text(&value.str()?)?.as_bytes())?) } else { Ok(Id(0)) }
}

/// An ID from a decimal type's text, which may end in a point and zeros.
pub fn whole_id(text: &[u8]) -> flakeline::Result<Id> {
    let point = text.iter().rposition(|&byte| byte != b'0').filter(|&at| text[at] == b'.');
    flakeline::parse_id(&text[..point.unwrap_or(text.len())], flakeline::Encoding::Decimal)
}

/// Unix milliseconds, from an integer or an aware `datetime`.
#[inline]
pub fn unix_ms(value: &Bound<'_, PyAny>) -> Outcome<i64> {
    plain_integer(value).map_or_else(|| other_unix_ms(value), Ok)
}

fn other_unix_ms(value: &Bound<'_, PyAny>) -> Outcome<i64> {
    let py = value.py();
    let int = if value.is_instance_of::<PyDateTime>() {
        if value.call_method0(intern!(py, "utcoffset"))?.is_none() {
            return Err(ErrorCode::TimestampMissingZone.into());
        }
        // Unlike `datetime.timestamp()`, timedelta arithmetic never goes through a float.
        let (epoch, millisecond) = epoch_and_millisecond(py)?;
        integer(&value.sub(epoch)?.floor_div(millisecond)?)?
    } else {
        any_integer(value)?
            .ok_or_else(|| wrong_type(value, "Unix milliseconds as an int, or a datetime"))?
    };
    Ok(int.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

/// Like [`unix_ms`], for a parameter that must be in the years 0000 to 9999.
#[inline]
pub fn timestamp(value: &Bound<'_, PyAny>) -> Outcome<Timestamp> {
    Ok(Timestamp::from_unix_ms(unix_ms(value)?)?)
}

/// An aware `datetime` in UTC.
pub fn datetime(py: Python<'_>, time: Timestamp) -> PyResult<Bound<'_, PyAny>> {
    let (epoch, millisecond) = epoch_and_millisecond(py)?;
    epoch.bind(py).add(millisecond.bind(py).mul(time.unix_ms())?)
}

/// Built on first use, so that importing the package does not import `datetime`.
fn epoch_and_millisecond(py: Python<'_>) -> PyResult<&'static (Py<PyDateTime>, Py<PyDelta>)> {
    static BOTH: PyOnceLock<(Py<PyDateTime>, Py<PyDelta>)> = PyOnceLock::new();
    BOTH.get_or_try_init(py, || {
        let epoch = PyDateTime::new(py, 1970, 1, 1, 0, 0, 0, 0, Some(&*PyTzInfo::utc(py)?))?;
        Ok((epoch.unbind(), PyDelta::new(py, 0, 0, 1000, false)?.unbind()))
    })
}

/// A `str` as UTF-8. A lone surrogate is refused.
#[inline]
pub fn text<'a>(string: &'a Bound<'_, PyString>) -> Outcome<&'a str> {
    string.to_str().map_err(|error| locate_surrogate(string, error).unwrap_or_else(Failure::from))
}

#[cold]
fn locate_surrogate(string: &Bound<'_, PyString>, cause: PyErr) -> PyResult<Failure> {
    let encoded = string.call_method1("encode", ("utf-8", "surrogatepass"))?;
    match str::from_utf8(encoded.cast::<PyBytes>()?.as_bytes()) {
        Err(fault) => Ok(Error::at(ErrorCode::TextNotUnicode, fault.valid_up_to()).into()),
        Ok(_) => Err(cause),
    }
}

/// The bytes of a `str` or of `bytes`.
#[inline]
pub fn text_or_bytes<'a>(value: &'a Bound<'_, PyAny>) -> Outcome<&'a [u8]> {
    if let Ok(string) = value.cast::<PyString>() {
        Ok(text(string)?.as_bytes())
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(bytes.as_bytes())
    } else {
        Err(wrong_type(value, "str or bytes").into())
    }
}

/// [`text`], for a value that may not be a `str`.
pub fn string<'a>(value: &'a Bound<'_, PyAny>, expected: &str) -> Outcome<&'a str> {
    text(value.cast().map_err(|_| wrong_type(value, expected))?)
}

fn is_mutable_bytes(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyByteArray>() || value.is_instance_of::<PyMemoryView>()
}

/// The bytes of a `str`, `bytes`, `bytearray` or `memoryview`. Other buffers are refused, because
/// numpy's numbers would pass as their machine bytes.
#[inline]
pub fn bytes<'a>(value: &'a Bound<'_, PyAny>, expected: &str) -> Outcome<Cow<'a, [u8]>> {
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() {
        Ok(text_or_bytes(value)?.into())
    } else if is_mutable_bytes(value) {
        Ok(PyByteArray::from(value)?.to_vec().into())
    } else {
        Err(wrong_type(value, expected).into())
    }
}

/// The items of an iterable. Text and bytes are refused, not taken apart.
pub fn items<'py>(value: &Bound<'py, PyAny>, expected: &str) -> PyResult<Bound<'py, PyIterator>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    if is_text || is_mutable_bytes(value) || !value.hasattr(intern!(value.py(), "__iter__"))? {
        return Err(wrong_type(value, expected));
    }
    value.try_iter()
}

/// The first `limit` items of a mapping from names to numbers.
pub fn named_numbers(
    mapping: Option<&Bound<'_, PyMapping>>,
    limit: usize,
    number: impl Fn(&Bound<'_, PyAny>) -> Outcome<u64>,
) -> Outcome<Vec<(String, u64)>> {
    let Some(mapping) = mapping else { return Ok(Vec::new()) };
    let items = mapping.call_method0(intern!(mapping.py(), "items"))?.try_iter()?;
    let convert = |item: PyResult<Bound<'_, PyAny>>| {
        let (name, value): (Bound<'_, PyString>, Bound<'_, PyAny>) = item?.extract()?;
        Ok((text(&name)?.to_owned(), number(&value)?))
    };
    items.take(limit).map(convert).collect()
}

/// What `__reduce__` returns: a callable and its arguments.
pub type Reduced<'py, Args> = PyResult<(Bound<'py, PyAny>, Args)>;

/// Python's `repr` of a string.
pub fn quoted<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::new(py, text).repr()
}
