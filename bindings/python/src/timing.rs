//! What timing headers say, as immutable records.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyList, PyTuple, PyType};

use crate::convert::Reduced;

/// A class that compares, hashes, prints and pickles by its fields.
macro_rules! record {
    (
        $(#[$meta:meta])* $class:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }
        $($methods:tt)*
    ) => {
        #[pyclass(module = "flakeline", frozen, get_all)]
        $(#[$meta])*
        pub struct $class {
            $($(#[$doc])* pub $field: $type,)*
        }

        #[pymethods]
        impl $class {
            $($methods)*

            fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
                state(slf, Self::FIELDS)?.eq(state(other, Self::FIELDS)?)
            }

            fn __hash__(slf: &Bound<'_, Self>) -> PyResult<isize> {
                state(slf, Self::FIELDS)?.hash()
            }

            fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
                let fields = [$(
                    format!("{}={}", stringify!($field), slf.getattr(stringify!($field))?.repr()?)
                ),*];
                Ok(format!("{}({})", stringify!($class), fields.join(", ")))
            }

            fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Bound<'py, PyDict>,)> {
                Ok((slf.get_type().getattr("_restore")?, (dict(slf, Self::FIELDS)?,)))
            }

            #[classmethod]
            fn _restore(_class: &Bound<'_, PyType>, dict: &Bound<'_, PyAny>) -> PyResult<Self> {
                Ok(Self { $($field: dict.get_item(stringify!($field))?.extract()?,)* })
            }
        }

        impl $class {
            const FIELDS: &[&str] = &[$(stringify!($field)),*];
        }
    };
}

fn dict<'py>(record: &Bound<'py, PyAny>, fields: &[&str]) -> PyResult<Bound<'py, PyDict>> {
    let items = fields.iter().map(|&field| Ok((field, record.getattr(field)?)));
    items.collect::<PyResult<Vec<_>>>()?.into_py_dict(record.py())
}

/// The fields' values, with tuples for lists so that they hash.
fn state<'py>(record: &Bound<'py, PyAny>, fields: &[&str]) -> PyResult<Bound<'py, PyTuple>> {
    let values = dict(record, fields)?.values().into_iter();
    let frozen = |value: Bound<'py, PyAny>| match value.cast::<PyList>() {
        Ok(list) => list.to_tuple().into_any(),
        Err(_) => value,
    };
    PyTuple::new(record.py(), values.map(frozen))
}

record! {
    /// The values of the timing headers. `None` is unknown.
    #[pyo3(from_py_object)]
    #[derive(Clone)]
    Figures {
        /// When the first stage began, in Unix milliseconds.
        origin_created_at: Option<i64>,
        /// When this message was sent, in Unix milliseconds.
        created_at: Option<i64>,
        /// How long the stage that sent it took.
        stage_duration_ms: Option<u64>,
        /// The time spent inside all stages so far.
        processing_ms: Option<u64>,
        /// The time spent between them.
        wait_ms: Option<u64>,
        /// From the origin to this message.
        total_ms: Option<u64>,
    }

    /// Every attribute by name, as a new dict.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        dict(slf, Self::FIELDS)
    }
}

record! {
    /// Something wrong with a message's timing.
    #[pyo3(from_py_object)]
    #[derive(Clone)]
    Anomaly {
        /// Its kind, the same in every language.
        code: String,
        /// The header that it is about, if one.
        header: Option<String>,
        /// The first 256 bytes of that header's value, if the anomaly is about that.
        raw: Option<Vec<u8>>,
        /// The negative value before clamping, the large value, or the total less processing and
        /// wait.
        value_ms: Option<i64>,
        /// A sentence about it, which `str` gives too.
        message: String,
    }

    /// Every attribute by name, ready for JSON: `raw` is Latin-1 text, a character for each byte.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let record = dict(slf, Self::FIELDS)?;
        if slf.get().raw.is_some() {
            record.set_item("raw", slf.getattr("raw")?.call_method1("decode", ("latin-1",))?)?;
        }
        Ok(record)
    }

    fn __str__(&self) -> &str {
        &self.message
    }
}

record! {
    /// What a message's headers say, and what is wrong with them.
    Timing {
        /// The values that are present and valid.
        figures: Figures,
        /// What is wrong, as a new list.
        anomalies: Vec<Anomaly>,
    }
}

record! {
    /// What to put on an outgoing message.
    Sent {
        /// The forwarded headers, the stage's own, then the timing headers, as a new list.
        headers: Vec<Py<PyAny>>,
        /// The values that were written.
        figures: Figures,
        /// What was wrong on arrival, then what is wrong now, as a new list.
        anomalies: Vec<Anomaly>,
    }

    /// The headers for kafka-python's producer. It cannot send a null value, so that becomes empty.
    fn to_kafka_python<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyAny>, Bound<'py, PyBytes>)>> {
        let filled = |header: &Py<PyAny>| {
            let (name, value): (_, Option<_>) = header.extract(py)?;
            Ok((name, value.unwrap_or_else(|| PyBytes::new(py, b""))))
        };
        self.headers.iter().map(filled).collect()
    }
}

pub fn anomalies(all: &[flakeline::Anomaly]) -> Vec<Anomaly> {
    let convert = |anomaly: &flakeline::Anomaly| Anomaly {
        code: anomaly.code.to_string(),
        header: anomaly.header.map(str::to_owned),
        raw: anomaly.raw.clone(),
        value_ms: anomaly.value_ms,
        message: anomaly.to_string(),
    };
    all.iter().map(convert).collect()
}

impl From<&flakeline::Timing> for Timing {
    #[inline]
    fn from(timing: &flakeline::Timing) -> Self {
        let read = timing.figures;
        let figures = Figures {
            origin_created_at: read.origin_created_at.map(i64::from),
            created_at: read.created_at.map(i64::from),
            stage_duration_ms: read.stage_duration_ms,
            processing_ms: read.processing_ms,
            wait_ms: read.wait_ms,
            total_ms: read.total_ms,
        };
        Self { figures, anomalies: anomalies(&timing.anomalies) }
    }
}
