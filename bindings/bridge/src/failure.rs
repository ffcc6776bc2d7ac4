//! An error, as the parts that each language's error is made of.

use flakeline_core::{Error, ErrorCode};

/// An error and its whole message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Has the code, position, row and distance.
    pub error: Error,
    /// Includes what a store or the system said.
    pub message: String,
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        Self { error, message: error.to_string() }
    }
}

impl From<ErrorCode> for Failure {
    fn from(code: ErrorCode) -> Self {
        Error::new(code).into()
    }
}

#[cfg(feature = "host")]
impl From<flakeline::GenerateError> for Failure {
    fn from(error: flakeline::GenerateError) -> Self {
        Self { error: error.error(), message: error.to_string() }
    }
}
