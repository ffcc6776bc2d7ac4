//! How column calls treat nulls and bad rows.

use crate::error::{Error, ErrorCode, Result};

/// Which rows of a column hold a value, and what a bad row does.
///
/// The output of a null or bad row means nothing.
pub enum Rows<'a> {
    /// No row is null. The call fails at the first bad row.
    All,
    /// Rows marked `false` are null. The call fails at the first bad row.
    Nullable(&'a [bool]),
    /// Rows marked `false` are null. A bad row is marked `false` and reported.
    NullBad {
        /// One flag for each row.
        present: &'a mut [bool],
        /// Receives each bad row's error, in row order.
        report: &'a mut dyn FnMut(Error),
    },
}

impl Rows<'_> {
    /// Refuses flags that are fewer than the rows.
    pub(crate) fn covering(self, len: usize) -> Result<Self> {
        match &self {
            Self::Nullable(present) if present.len() < len => Err(SHORT),
            Self::NullBad { present, .. } if present.len() < len => Err(SHORT),
            _ => Ok(self),
        }
    }

    /// Calls `convert` on each row from `first` that `doubts` marks, unless it is null.
    ///
    /// A fast pass converts a block of rows with no regard to nulls, and marks those that it could
    /// not. This second pass says what is wrong with them.
    #[inline(always)]
    pub(crate) fn settle(
        &mut self,
        first: usize,
        doubts: impl Iterator<Item = bool>,
        mut convert: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        for (row, doubt) in (first..).zip(doubts) {
            let present = match self {
                Self::All => true,
                Self::Nullable(present) => present[row],
                Self::NullBad { present, .. } => present[row],
            };
            // One branch for both, since either alone may be unpredictable.
            if doubt & present
                && let Err(error) = convert(row)
            {
                let Self::NullBad { present, report } = self else {
                    return Err(error.in_row(row));
                };
                present[row] = false;
                report(error.in_row(row));
            }
        }
        Ok(())
    }

    /// Calls `convert` with the index of each row that is not null.
    #[inline(always)]
    pub(crate) fn run(self, len: usize, convert: impl FnMut(usize) -> Result<()>) -> Result<()> {
        self.covering(len)?.settle(0, core::iter::repeat_n(true, len), convert)
    }
}

const SHORT: Error = Error::new(ErrorCode::BufferTooSmall).note("it needs one entry for each row");

pub(crate) fn sized_mut<T>(column: &mut [T], len: usize) -> Result<&mut [T]> {
    column.get_mut(..len).ok_or(SHORT)
}
