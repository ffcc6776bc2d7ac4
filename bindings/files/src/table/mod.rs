//! CSV, TSV and plain lists.

mod cells;
mod shape;

pub use cells::Cells;
pub use shape::Shape;

use crate::cell::{bare, is_blank, is_prose, only_cell};
use crate::input::Sink;
use crate::text::Text;
use crate::{Column, MAX_COLUMNS, Problem, Result, Setting, Whole};

/// The header of a table.
pub struct Heading {
    /// As written, or `column_1` and so on if the table has no header.
    pub names: Vec<Vec<u8>>,
    /// The index of the query's first name.
    pub column: usize,
}

pub fn read(
    mut text: Text<'_>,
    shape: &Shape,
    chosen: &[Column],
    sink: &mut Sink<'_>,
) -> Result<Option<Heading>> {
    while let Some(end) = text.line_end(0)? {
        let line = &text.rest()[..end];
        if is_blank(line) {
        } else if text.line == shape.header && shape.is_guess {
            sink.skip(text.line, line, "the header", Some(Setting::Header))?;
        } else if text.line < shape.header && is_prose(line) {
            sink.skip(text.line, line, "a title", None)?;
        } else if text.line < shape.header {
            sink.bad(text.line, line, Problem::new("it is above the header; move or remove it"))?;
        }
        if let (Some(delimiter), true) = (shape.delimiter, text.line >= shape.header) {
            let [quoted, plain] =
                [shape.quotes != Some(false), false].map(|quotes| Cells::new(delimiter, quotes));
            return Records { text, shape, delimiter, quoted, plain }.read(chosen, sink).map(Some);
        } else if text.line > shape.header && !is_blank(line) {
            let cell = if sink.query.verbatim { &line[..end - 1] } else { only_cell(line) };
            sink.row(text.line, line, [cell].into_iter(), Whole::Lone)?;
        }
        text.advance_line(end);
    }
    Ok(None)
}

struct Records<'a, 't> {
    text: Text<'t>,
    shape: &'a Shape,
    delimiter: u8,
    quoted: Cells,
    /// Takes quotes as text.
    plain: Cells,
}

impl Records<'_, '_> {
    fn read(mut self, chosen: &[Column], sink: &mut Sink<'_>) -> Result<Heading> {
        let names =
            (1..=self.shape.width).map(|number| format!("column_{number}").into()).collect();
        let mut heading = Heading { names, column: chosen[0].index.unwrap_or_default() };
        let (mut told_short, mut told_quotes) = (false, false);
        while let Some(mut end) = self.text.line_end(0)? {
            let (line, width) = (self.text.line, heading.names.len());
            if is_blank(&self.text.rest()[..end]) {
                self.text.advance_line(end);
                continue;
            }
            let mut is_whole = self.quoted.split(&self.text.rest()[..end]);
            let joined = if is_whole { None } else { self.join_lines(end, sink)? };
            if let Some(joined) = joined {
                (end, is_whole) = (joined, self.quoted.split(&self.text.rest()[..joined]));
            }
            let written = &self.text.rest()[..end];
            // psql and mysql write tabs between cells, and never quote.
            let is_plain = (!is_whole || self.quoted.count < width)
                && (self.delimiter, self.shape.quotes, joined) == (b'\t', None, None)
                && self.plain.split(written)
                && self.plain.count == width;
            let cells = if is_plain { &self.plain } else { &self.quoted };
            if cells.count > MAX_COLUMNS {
                return Err(Problem::too_many("columns").at(line));
            } else if is_plain && !std::mem::replace(&mut told_quotes, true) {
                sink.note(
                    Problem::new("a quote is taken as text").settled_by(Setting::Quotes).at(line),
                )?;
            }
            let count = cells.count;
            if !is_whole && !is_plain {
                let cause = "a quote is not closed where its cell ends; close or remove it";
                sink.bad(line, written, Problem::new(cause).settled_by(Setting::Quotes))?;
            } else if line == self.shape.header {
                heading.names = cells.iter().map(|name| bare(name).to_vec()).collect();
            } else if count <= heading.column
                || count > width && cells.iter().skip(width).any(|cell| !bare(cell).is_empty())
            {
                let cause = format!(
                    "the row has {count} cell{} where {width} should be, so its columns may have moved",
                    if count == 1 { "" } else { "s" }
                );
                sink.bad(line, written, Problem::new(cause))?;
            } else if width > 1 && cells.iter().map(bare).eq(&heading.names) {
                sink.bad(line, written, Problem::new("the header is repeated; remove it"))?;
            } else {
                if count < width && !std::mem::replace(&mut told_short, true) {
                    sink.note(
                        Problem::new("the row has fewer cells than the table, and is still read")
                            .at(line),
                    )?;
                }
                let wanted = chosen
                    .iter()
                    .map(|column| column.index.and_then(|at| cells.get(at)).unwrap_or_default());
                sink.row(line, written, wanted, Whole::Record(&heading, cells))?;
            }
            match joined {
                Some(_) => self.text.advance(end),
                None => self.text.advance_line(end),
            }
        }
        Ok(heading)
    }

    /// The end of a record whose first line leaves a quote open, unless that quote is a stray one:
    /// it is never closed properly, or it would swallow lines that are rows themselves.
    fn join_lines(&mut self, first_end: usize, sink: &Sink<'_>) -> Result<Option<usize>> {
        let (mut start, mut end, mut rows) = (0, first_end, 0);
        loop {
            let line = &self.text.rest()[start..end];
            self.plain.split(line);
            let is_row = match sink.query.is_value {
                Some(_) => self
                    .plain
                    .iter()
                    .any(|cell| sink.query.is_value(cell.strip_prefix(b"\"").unwrap_or(cell))),
                None => self.delimiter == b'\t',
            };
            rows += usize::from(is_row && self.plain.count == self.shape.width);
            if rows > 1 && self.shape.quotes.is_none() || end > self.text.limit {
                return Ok(None);
            } else if start > 0 {
                let mut runs = line.chunk_by(|a, b| (*a == b'"') == (*b == b'"'));
                let is_closed = runs.any(|run| run[0] == b'"' && run.len() % 2 == 1);
                if is_closed
                    && runs.next().is_some_and(|after| ![self.delimiter, b'\n'].contains(&after[0]))
                {
                    return Ok(None);
                } else if is_closed && self.quoted.split(&[b"\"", line].concat()) {
                    return Ok(Some(end));
                }
            }
            let Some(next) = self.text.line_end(end)? else { return Ok(None) };
            (start, end) = (end, next);
        }
    }
}
