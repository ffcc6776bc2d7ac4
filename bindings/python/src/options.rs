//! Keyword arguments as the host's options.

use flakeline_bridge::generator::{Options, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert;
use crate::error::Outcome;

/// The names of the options, by the type that they take.
pub trait Keywords: Options {
    const TEXTS: &[&str];
    const NUMBERS: &[&str];
}

/// The defaults, with each keyword that is not `None` set.
pub fn read<O: Keywords>(keywords: Option<&Bound<'_, PyDict>>) -> Outcome<O> {
    let mut options = O::default();
    for (name, value) in keywords.into_iter().flatten() {
        let name = convert::string(&name, "an option's name")?;
        let is_text = O::TEXTS.contains(&name);
        if !is_text && !O::NUMBERS.contains(&name) {
            let message = format!("got an unexpected keyword argument '{name}'");
            return Err(PyTypeError::new_err(message).into());
        }
        options = match is_text {
            _ if value.is_none() => options,
            true => options.set(name, Value::Text(convert::string(&value, "a str")?))?,
            false => options.set(name, Value::Number(convert::amount(&value)?))?,
        };
    }
    Ok(options)
}

// generated: keywords
impl Keywords for flakeline::IdOptions {
    const TEXTS: &[&str] = &["store", "pool", "on_rollback"];
    const NUMBERS: &[&str] = &[
        "slot",
        "max_wait_ms",
        "max_lead_ms",
        "max_skew_ms",
        "window_ms",
        "lease_ms",
        "timeout_ms",
        "open_timeout_ms",
        "spread",
    ];
}

impl Keywords for flakeline::SegmentOptions {
    const TEXTS: &[&str] = &["store"];
    const NUMBERS: &[&str] = &["start", "step", "max_step", "timeout_ms"];
}

impl Keywords for flakeline::ClaimOptions {
    const TEXTS: &[&str] = &["store"];
    const NUMBERS: &[&str] = &["timeout_ms"];
}

impl Keywords for flakeline::BeginOptions {
    const TEXTS: &[&str] = &[];
    const NUMBERS: &[&str] = &["lease_ms", "keep_ms"];
}

impl Keywords for flakeline::LockOptions {
    const TEXTS: &[&str] = &[];
    const NUMBERS: &[&str] = &["lease_ms", "wait_ms"];
}

// end of generated
