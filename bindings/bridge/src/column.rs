//! The walk over a column, a chunk of rows at a time, with its nulls and bad rows.

use flakeline_core::{Error, Result, Rows};

/// Some consecutive rows of a column.
pub struct Chunk<'a> {
    /// The first one's number in the whole column.
    pub first_row: usize,
    /// `false` for each null row. It may be empty if there are none and bad rows fail the call.
    pub present: &'a mut [bool],
    /// If there is one, a bad row becomes null and is reported here. Otherwise it fails the call.
    pub on_bad_row: Option<&'a mut dyn FnMut(Error)>,
}

impl Chunk<'_> {
    /// Runs one of the core's column calls, and numbers its errors' rows within the whole column.
    ///
    /// `explain` may replace the error of a row of this chunk, where the binding knows better: it
    /// may have passed a stand-in for a value that could not cross.
    #[inline]
    pub fn run(
        self,
        explain: impl Fn(usize) -> Option<Error>,
        call: impl FnOnce(Rows<'_>) -> Result<()>,
    ) -> Result<()> {
        let Self { first_row, present, on_bad_row } = self;
        let place = |error: Error| {
            error.row().map_or(error, |row| explain(row).unwrap_or(error).in_row(first_row + row))
        };
        match on_bad_row {
            Some(report) => {
                call(Rows::NullBad { present, report: &mut |error| report(place(error)) })
            }
            None if present.is_empty() => call(Rows::All),
            None => call(Rows::Nullable(present)),
        }
        .map_err(place)
    }
}
