//! Errors on their way to `FlakelineException`.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use flakeline::{Error, ErrorCode};
use flakeline_bridge::Failure;
use uniffi::Lower;

pub type Outcome<T> = Result<T, Refusal>;

/// What an exception is made of.
#[derive(Debug, uniffi::Record)]
pub struct Report {
    code: String,
    text: String,
    position: Option<i64>,
    row: Option<i64>,
    distance_ms: Option<i64>,
}

impl Report {
    pub fn new(failure: impl Into<Failure>) -> Self {
        let Failure { error, message } = failure.into();
        Self {
            code: error.code().as_str().into(),
            text: message,
            position: error.position().map(|position| position as i64),
            row: error.row().map(|row| row as i64),
            distance_ms: error.distance_ms().map(u64::cast_signed),
        }
    }
}

/// Reports end to end, as the generated Kotlin reads them.
#[cold]
pub fn serialized(failures: impl IntoIterator<Item: Into<Failure>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for failure in failures {
        <Report as Lower<crate::UniFfiTag>>::write(Report::new(failure), &mut bytes);
    }
    bytes
}

/// Turns a panic under a JNI call into an error, as uniffi does for its own calls.
#[inline(always)]
pub fn caught<T, E: From<ErrorCode>>(body: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| Err(ErrorCode::Internal.into()))
}

#[derive(Debug, uniffi::Error)]
pub enum Refusal {
    Refused { report: Report },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Refused { report } = self;
        f.write_str(&report.text)
    }
}

impl<T: Into<Failure>> From<T> for Refusal {
    fn from(failure: T) -> Self {
        Self::Refused { report: Report::new(failure) }
    }
}

/// The report of a value that Java refuses before it crosses.
#[uniffi::export]
fn report_of(code: &str, position: Option<i64>) -> Report {
    let known = ErrorCode::ALL.iter().copied().find(|known| known.as_str() == code);
    let code = known.unwrap_or(ErrorCode::Internal);
    Report::new(position.map_or(Error::new(code), |position| Error::at(code, position as usize)))
}
