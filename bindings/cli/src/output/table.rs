//! Aligned columns, for people.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Cell, Column, Sink, Stdout, Value, flatten, header};

/// Rows are measured this many at a time. A later batch can widen a column, and never narrows it.
const BATCH_ROWS: usize = 256;
const BATCH_BYTES: usize = 1 << 20;
/// A longer cell pushes its own row out of line, and does not widen all the others.
const MAX_WIDTH: usize = 120;
const GAP: usize = 2;

pub struct Table {
    stdout: Stdout,
    /// Empty until the first row.
    widths: Vec<usize>,
    /// The batch, row after row.
    cells: Vec<String>,
    bytes: usize,
}

impl Table {
    pub fn new(stdout: Stdout) -> Self {
        Self { stdout, widths: Vec::new(), cells: Vec::new(), bytes: 0 }
    }

    fn start(&mut self, columns: &[Column]) {
        let header = header(columns);
        self.widths = vec![0; header.len()];
        // A lone column has no header, so that `$(flakeline compose ...)` is the value itself.
        if header.len() > 1 {
            self.cells.extend(header.iter().map(|name| printable(name)));
        }
    }

    fn write_batch(&mut self) -> io::Result<()> {
        let count = self.widths.len().max(1);
        self.bytes = 0;
        for (index, cell) in self.cells.iter().enumerate() {
            self.widths[index % count] =
                self.widths[index % count].max(cell.width().min(MAX_WIDTH));
        }
        for row in std::mem::take(&mut self.cells).chunks(count) {
            let mut padding = 0;
            for (cell, width) in row.iter().zip(&self.widths) {
                if !cell.is_empty() {
                    write!(self.stdout, "{}{cell}", " ".repeat(padding))?;
                    padding = 0;
                }
                padding += width.saturating_sub(cell.width()) + GAP;
            }
            self.stdout.write_all(b"\n")?;
        }
        Ok(())
    }
}

impl Sink for Table {
    fn row(&mut self, columns: &[Column], values: &[Value<'_>]) -> io::Result<()> {
        if self.widths.is_empty() {
            self.start(columns);
        }
        flatten(columns, values, |(Cell::Plain(text) | Cell::Text(text) | Cell::Kept(text))| {
            self.bytes += text.len() + size_of::<String>();
            self.cells.push(printable(text));
        });
        if self.cells.len() >= BATCH_ROWS * self.widths.len() || self.bytes >= BATCH_BYTES {
            self.write_batch()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_batch()?;
        self.stdout.flush()
    }
}

fn is_direction(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes what would break a line, reverse its text or command a terminal, as JSON does. A byte that is not UTF-8
/// is written like `\xff`.
pub fn printable(text: &[u8]) -> String {
    let mut shown = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            if c.is_control() || is_direction(c) {
                shown += &format!("\\u{:04x}", u32::from(c));
            } else {
                shown.push(c);
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}
