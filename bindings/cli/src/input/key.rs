//! Kafka keys. One byte more or less makes another key, so none is tidied: the user is told instead.

use flakeline_files::{DELIMITERS, bare};

use crate::report::{Failure, Report, Result, excerpt};

/// Checks the keys of a file, and says each kind of doubt once.
pub struct Keys<'a> {
    report: &'a Report,
    is_first_line: bool,
    told: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    pub fn new(report: &'a Report) -> Self {
        Self { report, is_first_line: true, told: Vec::new() }
    }

    pub fn cell<'c>(&mut self, line: u64, cell: &'c [u8]) -> Result<&'c str> {
        let key = text(cell)?;
        if key.is_empty() {
            return Err(Failure::new("the key is empty or null"));
        } else if is_rounded(key) {
            return Err(Failure::new(format!(
                "the key {} is a number that a spreadsheet has rounded; export the column as text",
                excerpt(cell)
            )));
        }
        if bare(cell) != cell {
            self.tell(line, cell, "has spaces or quotes around it, which count as part of a key");
        }
        if key.contains('\n') {
            self.tell(line, cell, "has a line break, which in CSV is always read as LF");
        }
        if key.contains(|c| matches!(c, '\u{300}'..='\u{36f}')) {
            self.tell(line, cell, "has a combining accent, which is not the composed letter");
        }
        if ["total", "totals", "grand total"].iter().any(|word| key.eq_ignore_ascii_case(word)) {
            self.tell(line, cell, "is read as a key; remove the row if it is a sheet's total");
        }
        Ok(key)
    }

    /// A line of a plain list, which may really be the header of something else.
    pub fn whole_line<'c>(&mut self, line: u64, cell: &'c [u8]) -> Result<&'c str> {
        let name = bare(cell).to_ascii_lowercase();
        let is_heading = std::mem::take(&mut self.is_first_line)
            && (name.ends_with(b"key") || name.ends_with(b"id") || name.starts_with(b"["));
        if is_heading || cell.starts_with(b"{") || cell.iter().any(|b| DELIMITERS.contains(b)) {
            self.tell(line, cell, "is the whole line; to read CSV or JSON, give --column");
        }
        self.cell(line, cell)
    }

    fn tell(&mut self, line: u64, key: &[u8], doubt: &'static str) {
        if !self.told.contains(&doubt) {
            self.told.push(doubt);
            self.report.note(format_args!("line {line}: the key {} {doubt}", excerpt(key)));
        }
    }
}

/// Bytes in another encoding would not be those that a producer sent.
pub fn text(key: &[u8]) -> Result<&str> {
    str::from_utf8(key).map_err(|_| {
        Failure::new(format!("the key {} is not UTF-8; save the input as UTF-8", excerpt(key)))
    })
}

/// Such as `1.89679E+18`, or `1,89679E+18`.
fn is_rounded(key: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    key.split_once('+').is_some_and(|(mantissa, exponent)| {
        let mantissa = mantissa.strip_suffix(['E', 'e']).and_then(|m| m.split_once(['.', ',']));
        is_digits(exponent)
            && mantissa.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
    })
}
