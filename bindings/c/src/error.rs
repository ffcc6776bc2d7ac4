//! Errors as C sees them.

use std::ffi::c_char;

use flakeline::{Error, ErrorCode};
use flakeline_bridge::Failure;

use crate::Status;
use crate::boundary::{call, invalid, terminated};

/// The size of an error's message, with its NUL.
pub const FLAKELINE_MESSAGE_SIZE: usize = 1024;

/// Why a call failed.
#[repr(C)]
pub struct flakeline_error {
    /// What the call returned.
    pub status: Status,
    /// The leftmost fault, in bytes into the text, or -1.
    pub position: i64,
    /// The bad row of a column, from 0, or -1.
    pub row: i64,
    /// How far apart two clocks were, or -1.
    pub distance_ms: i64,
    /// The status's stable snake_case name, NUL-terminated.
    pub code: [c_char; 48],
    /// The cause and the remedy, NUL-terminated. If a very long path or a server's words make it
    /// too long, `...` stands for its middle.
    pub message: [c_char; FLAKELINE_MESSAGE_SIZE],
}

pub(crate) fn status_of(code: ErrorCode) -> Status {
    code.number().into()
}

impl From<Failure> for flakeline_error {
    fn from(Failure { error, message }: Failure) -> Self {
        Self {
            status: status_of(error.code()),
            position: error.position().map_or(-1, |position| position as i64),
            row: error.row().map_or(-1, |row| row as i64),
            distance_ms: error.distance_ms().map_or(-1, |ms| ms as i64),
            code: terminated(error.code().as_str()),
            message: terminated(&abridged(message)),
        }
    }
}

/// Keeps both ends, because the sentence comes first and the system's own words last.
fn abridged(mut message: String) -> String {
    const KEPT: usize = (FLAKELINE_MESSAGE_SIZE - "...\0".len()) / 2;
    if message.len() >= FLAKELINE_MESSAGE_SIZE {
        let middle =
            message.floor_char_boundary(KEPT)..message.ceil_char_boundary(message.len() - KEPT);
        message.replace_range(middle, "...");
    }
    message
}

/// Fails with `status`, which gives its name and message in `error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_describe(status: Status, error: *mut flakeline_error) -> Status {
    let code = u16::try_from(status).ok().and_then(ErrorCode::from_number);
    // SAFETY: the header's rules.
    unsafe { call(error, || Err(code.map_or(invalid("no error has this status"), Error::new))) }
}
