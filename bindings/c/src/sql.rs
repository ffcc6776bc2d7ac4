//! Decoding as SQL.

use std::ffi::c_char;

use flakeline::Dialect;

use crate::Status;
use crate::boundary::{Numbered, OutputBuffer, string};
use crate::error::flakeline_error;
use crate::generated::enums::flakeline_dialect;
use crate::layout::{flakeline_layout, layout_at};

/// Writes a select list that decodes a database's column into `unix_ms`, `timestamp`, `sequence`
/// and each other field. The column's name is quoted. A float, or a value that is not an ID of this
/// layout, fails the query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_layout_sql(
    layout: *const flakeline_layout,
    column: *const c_char,
    column_length: usize,
    dialect: flakeline_dialect,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length).write_result(error, || {
            let (layout, dialect) = (layout_at(layout)?, Dialect::from_number(dialect)?);
            layout.sql(string(column, column_length)?, dialect)
        })
    }
}
