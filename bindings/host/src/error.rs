//! The failure of a call that may use a store.

use std::fmt;

use crate::{Error, ErrorCode};

pub(crate) type Result<T> = std::result::Result<T, GenerateError>;

/// An [`Error`] with what the store or the system added. It never holds any part of a server's URL.
#[derive(Clone, PartialEq, Eq)]
pub struct GenerateError(Box<(Error, String)>);

impl GenerateError {
    pub(crate) fn new(error: impl Into<Error>, cause: impl fmt::Display) -> Self {
        Self(Box::new((error.into(), cause.to_string())))
    }

    /// Why the call failed.
    pub fn code(&self) -> ErrorCode {
        self.error().code()
    }

    /// How far apart two clocks were, where that is the cause.
    pub fn distance_ms(&self) -> Option<u64> {
        self.error().distance_ms()
    }

    /// The error without the store's or the system's words.
    pub fn error(&self) -> Error {
        self.0.0
    }
}

impl From<Error> for GenerateError {
    fn from(error: Error) -> Self {
        Self::new(error, "")
    }
}

impl From<ErrorCode> for GenerateError {
    fn from(code: ErrorCode) -> Self {
        Self::new(code, "")
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            (error, cause) if cause.is_empty() => write!(f, "{error}"),
            (error, cause) => write!(f, "{error}: {cause}"),
        }
    }
}

impl fmt::Debug for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.code())
    }
}

impl std::error::Error for GenerateError {}
