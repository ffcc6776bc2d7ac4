//! How column calls treat nulls and bad rows.

use std::ffi::c_void;

use flakeline::{Error, Result, Rows};
use flakeline_bridge::Failure;
use flakeline_bridge::column::Chunk;

use crate::boundary::{array_mut, invalid, sized};
use crate::error::flakeline_error;

/// Receives a bad row's error, which lasts until it returns. It must return normally.
pub type flakeline_bad_row_callback =
    Option<unsafe extern "C" fn(context: *mut c_void, error: *mut flakeline_error)>;

/// A column call's options. With NULL for them, every row has a value and the first bad one fails
/// the call. The output of a null or bad row means nothing.
#[repr(C)]
pub struct flakeline_rows {
    /// `sizeof(flakeline_rows)`.
    pub size: usize,
    /// One flag for each row, false where it is null. NULL if none is.
    pub present: *mut bool,
    /// If set, a bad row does not fail the call. It is marked false in `present`, which must then
    /// be given, and reported here, in row order.
    pub on_bad_row: flakeline_bad_row_callback,
    /// Passed to `on_bad_row`.
    pub context: *mut c_void,
    /// The number that errors give to the first row, for a long column that goes in chunks.
    pub first_row: usize,
}

/// Runs a column call of `count` rows. `explain` may replace the error of a row.
pub(crate) unsafe fn with_rows(
    options: *const flakeline_rows,
    count: usize,
    explain: impl Fn(usize) -> Option<Error>,
    run: impl FnOnce(Rows<'_>) -> Result<()>,
) -> Result<()> {
    // SAFETY: the header's rules.
    unsafe {
        let Some(options) = sized(options)? else {
            return Chunk { first_row: 0, present: &mut [], on_bad_row: None }.run(explain, run);
        };
        let &flakeline_rows { present, on_bad_row, context, first_row, .. } = options;
        if first_row.saturating_add(count) > isize::MAX as usize {
            return Err(invalid("the first row's number is negative or too large"));
        }
        let mut report = on_bad_row.map(|callback| {
            move |error: Error| callback(context, &mut Failure::from(error).into())
        });
        let flags = if present.is_null() && report.is_none() { 0 } else { count };
        let on_bad_row = report.as_mut().map(|report| report as &mut dyn FnMut(Error));
        Chunk { first_row, present: array_mut(present, flags)?, on_bad_row }.run(explain, run)
    }
}
