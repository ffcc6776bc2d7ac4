//! Warns when most of the first IDs look rounded. `audit ids` weighs a whole file.

use flakeline::{Encoding, parse_id};
use flakeline_files::looks_rounded;

use crate::report::{Report, excerpt};

const SAMPLED_IDS: u32 = 100;

#[derive(Default)]
pub struct Rounding {
    seen: u32,
    rounded: u32,
    first: Option<String>,
}

impl Rounding {
    #[inline]
    pub fn see(&mut self, text: &[u8]) {
        if self.seen < SAMPLED_IDS
            && let Ok(id) = parse_id(text, Encoding::Decimal)
        {
            self.seen += 1;
            if looks_rounded(id) {
                self.rounded += 1;
                self.first.get_or_insert_with(|| excerpt(text));
            }
        }
    }

    pub fn warn(self, report: &Report) {
        if let Some(first) = self.first.filter(|_| 2 * self.rounded >= self.seen) {
            report.note(format_args!(
                "{first} ends in zeros, as if JavaScript or a spreadsheet had rounded it; if so, its time is about right, but its fields and sequence are not"
            ));
        }
    }
}
