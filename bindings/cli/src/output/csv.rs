//! CSV in which no text can become a spreadsheet formula.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Cell, Column, Sink, Stdout, Value, flatten, header};

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Csv {
    stdout: Stdout,
    /// The row so far, with a comma after each cell.
    line: Vec<u8>,
    has_header: bool,
}

impl Csv {
    pub fn new(stdout: Stdout) -> Self {
        Self { stdout, line: Vec::new(), has_header: false }
    }

    fn header(&mut self, columns: &[Column]) -> io::Result<()> {
        self.has_header = true;
        header(columns).iter().for_each(|name| self.text(&inert(name)));
        self.end_line()
    }

    /// Most cells are digits of our own. Sparing them a CSV writer's checks is much of `decode`'s speed.
    #[inline]
    fn plain(&mut self, text: &[u8]) {
        self.line.extend_from_slice(text);
        self.line.push(b',');
    }

    fn text(&mut self, text: &[u8]) {
        if !text.iter().any(|byte| matches!(byte, b',' | b'"' | b'\r' | b'\n')) {
            return self.plain(text);
        }
        self.line.push(b'"');
        let start = self.line.len();
        self.line.resize(start + 2 * text.len(), 0);
        let (_, _, length) = csv_core::quote(text, &mut self.line[start..], b'"', b'"', true);
        self.line.truncate(start + length);
        self.plain(b"\"");
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.pop();
        // A lone empty cell would pass for a blank line.
        self.line.extend_from_slice(if self.line.is_empty() { b"\"\"\n" } else { b"\n" });
        let written = self.stdout.write_all(&self.line);
        self.line.clear();
        written
    }
}

impl Sink for Csv {
    fn row(&mut self, columns: &[Column], values: &[Value<'_>]) -> io::Result<()> {
        if !self.has_header {
            self.header(columns)?;
        }
        flatten(columns, values, |cell| match cell {
            Cell::Plain(text) => self.plain(text),
            Cell::Text(text) | Cell::Kept(text) if is_ordinary(text) => self.plain(text),
            Cell::Kept(text) if is_negative_number(text) => self.text(text),
            Cell::Text(text) | Cell::Kept(text) => self.text(&inert(text)),
        });
        self.end_line()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    fn empty(&mut self, columns: &[Column]) -> io::Result<()> {
        self.header(columns)
    }
}

/// Whether text needs no quotes and cannot start a formula, as is true of most.
#[inline]
fn is_ordinary(text: &[u8]) -> bool {
    const MARKS: u64 = 1 << b',' | 1 << b'"' | 1 << b';' | 1 << b'\t' | 1 << b'\r' | 1 << b'\n';
    !may_start_formula(text) && text.iter().all(|&byte| byte >= 64 || MARKS >> byte & 1 == 0)
}

/// A sign, a quote or white space. The wide signs and Unicode's spaces have these first bytes.
fn may_start_formula(text: &[u8]) -> bool {
    matches!(text, [..=b'"' | b'=' | b'+' | b'-' | b'@' | 0xc2 | 0xe1..=0xe3 | 0xef, ..])
}

/// Puts an apostrophe wherever a formula could start.
fn inert(text: &[u8]) -> Cow<'_, [u8]> {
    let is_formula = |piece: &[u8]| {
        may_start_formula(piece)
            && String::from_utf8_lossy(piece)
                .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
                .starts_with(FORMULA_STARTS)
    };
    // A spreadsheet that expects another delimiter starts a new cell after each of these.
    let pieces = text.split_inclusive(|byte| matches!(byte, b';' | b'\t' | b'\r' | b'\n'));
    if !pieces.clone().any(is_formula) {
        return text.into();
    }
    let marked = pieces.flat_map(|piece| [if is_formula(piece) { &b"'"[..] } else { b"" }, piece]);
    marked.flatten().copied().collect()
}

/// Such as `-5`, `-1,234.50` or `-2.5e-3`, which has no operator, name or call to run.
fn is_negative_number(text: &[u8]) -> bool {
    let [b'-', unsigned @ ..] = text.trim_ascii() else { return false };
    let mut parts = unsigned.splitn(2, |byte| byte.eq_ignore_ascii_case(&b'e'));
    let (mantissa, exponent) = (parts.next().unwrap_or_default(), parts.next());
    mantissa.iter().any(u8::is_ascii_digit)
        && mantissa.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte))
        && exponent.is_none_or(|([b'+' | b'-', digits @ ..] | digits)| {
            !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        })
}
