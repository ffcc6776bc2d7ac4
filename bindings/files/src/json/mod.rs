//! JSON Lines, arrays, and rows under a key of one large object, read a row at a time.

mod shape;
pub mod value;

pub use shape::{Paths, Shape, columns};
use value::{entries, find, length, text_of};

use crate::cell::is_blank;
use crate::input::Sink;
use crate::kafka::is_log;
use crate::text::{CHUNK, Text};
use crate::{Column, MAX_COLUMNS, Problem, Result, Whole, excerpt};

/// What parts the values of a list. JSON's own commas and colons are skipped as loosely.
const SEPARATORS: &[u8] = b" \t\n,;()";
const MAX_DEPTH: usize = 100;

pub fn read(text: Text<'_>, shape: Shape, chosen: &[Column], sink: &mut Sink<'_>) -> Result {
    Walker::new(text, shape, Some(chosen), sink).read()
}

/// Delivers one JSON value as a row.
pub fn deliver<'c>(line: u64, json: &[u8], chosen: &'c [Column], sink: &mut Sink<'_>) -> Result {
    let rows_at = chosen.first().map_or("", |first| &first.name[..first.rows_at]);
    let path = |column: &'c Column| under(&column.name, rows_at.as_bytes()).unwrap_or(&column.name);
    if chosen.len() == 1 && path(&chosen[0]).is_empty() {
        return sink.row(line, [&*text_of(json)].into_iter(), Whole::Lone);
    }
    let object: Vec<_> = entries(json).take(MAX_COLUMNS + 1).collect();
    if object.len() > MAX_COLUMNS {
        return sink.bad(line, json, Problem::too_many("keys"));
    }
    let cell = |(index, column)| match find(&object, path(column).as_bytes())? {
        // A nested value is often optional, as is a reply's reference to another message.
        None if index < sink.query.names.len() && !path(column).contains('.') => {
            Err(Problem::new(format!("the row has no {}", excerpt(path(column).as_bytes()))))
        }
        cell => Ok(cell.unwrap_or_default()),
    };
    match chosen.iter().enumerate().map(cell).collect::<Result<Vec<_>>>() {
        Ok(cells) => sink.row(
            line,
            cells.iter().map(|cell| &**cell),
            Whole::Object(&object, chosen.first().map_or("", path)),
        ),
        Err(problem) => sink.bad(line, json, problem),
    }
}

fn indent_of(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// What is left of a path below a key.
fn under<'p>(path: &'p str, key: &[u8]) -> Option<&'p str> {
    match path.as_bytes().strip_prefix(key)? {
        [] => Some(""),
        [b'.', ..] => path.get(key.len() + 1..),
        _ => None,
    }
}

/// Walks the arrays and objects around the rows, so that those may be of any size.
struct Walker<'a, 's, 't> {
    text: Text<'t>,
    shape: Shape,
    /// `None` gives each row's JSON as its only cell.
    chosen: Option<&'a [Column]>,
    sink: &'a mut Sink<'s>,
    /// The indentation of what comes next, if that starts its line.
    indent: Option<usize>,
    /// That of the last good row.
    row_indent: Option<usize>,
}

impl<'a, 's, 't> Walker<'a, 's, 't> {
    fn new(
        text: Text<'t>,
        shape: Shape,
        chosen: Option<&'a [Column]>,
        sink: &'a mut Sink<'s>,
    ) -> Self {
        Self { text, shape, chosen, sink, indent: Some(0), row_indent: None }
    }

    fn read(&mut self) -> Result {
        let rows_at =
            self.chosen.and_then(<[_]>::first).map_or("", |first| &first.name[..first.rows_at]);
        while let Some(start) = self.peek()? {
            if self.shape.is_list {
                self.row(1)?;
            } else if !matches!(start, b'{' | b'[') {
                self.other_line()?;
            } else if self.shape.is_lines
                && (start == b'[' || !rows_at.is_empty())
                && let Err(problem) = self.value()?
            {
                self.skip_broken(problem, 0)?;
            } else {
                self.walk(Some(rows_at), self.shape.is_arrays, 0)?;
            }
        }
        Ok(())
    }

    fn other_line(&mut self) -> Result {
        let end = self.text.line_end(0)?.unwrap_or_default();
        let line = &self.text.rest()[..end];
        if is_log(line) || line.starts_with(b"//") {
            self.sink.skip(self.text.line, line, "a remark", None)?;
        } else if !is_blank(line) {
            return self.skip_broken(
                Problem::new(format!(
                    "invalid JSON: {} is no object or array",
                    excerpt(line.trim_ascii())
                )),
                0,
            );
        }
        self.text.advance(end - 1);
        Ok(())
    }

    /// Reads one value. `path` leads from it to the rows, if any are in it.
    fn walk(&mut self, path: Option<&str>, is_item: bool, depth: usize) -> Result {
        let (start, line, is_rows) = (self.needed()?, self.text.line, path == Some(""));
        if depth > MAX_DEPTH {
            return Err(Problem::new("JSON may be nested 100 deep at most").at(line));
        } else if start == b'[' && !(is_rows && is_item) {
            self.take(1);
            while self.needed()? != b']' {
                self.walk(path, true, depth + 1)?;
            }
        } else if is_rows {
            return self.row(depth);
        } else if start == b'{' {
            self.take(1);
            let mut has_rows = depth > 0;
            while self.needed()? != b'}' {
                let end = self.value()?.map_err(|problem| problem.at(self.text.line))?;
                let below = path.and_then(|path| under(path, &text_of(&self.text.rest()[..end])));
                self.take(end);
                self.walk(below, false, depth + 1)?;
                has_rows |= below.is_some();
            }
            if !has_rows {
                let cause =
                    format!("the object has no {}", excerpt(path.unwrap_or_default().as_bytes()));
                self.sink.bad(line, b"", Problem::new(cause))?;
            }
        } else {
            let end = self.value()?.map_err(|problem| problem.at(self.text.line))?;
            self.take(end - 1);
        }
        self.take(1);
        Ok(())
    }

    fn row(&mut self, depth: usize) -> Result {
        let is_nested = matches!(self.text.rest()[0], b'{' | b'[');
        let wants_values = || match self.chosen {
            Some(chosen) => chosen.first().is_some_and(|first| first.name.len() == first.rows_at),
            None => !self.text.rest().iter().take(1024).any(|byte| *byte == b'{'),
        };
        let is_line = self.indent.or(self.row_indent).is_some();
        let end = match self.text.rest()[0] {
            _ if !is_nested && is_line && !wants_values() => {
                Err(Problem::new("invalid JSON: expected a row"))
            }
            // A stray bracket before an object would take in all the rows below it.
            b'[' if self.indent.is_some() && self.is_stray_bracket() => {
                Err(Problem::new("invalid JSON: a stray ["))
            }
            b'{' | b'[' | b'"' => self.value()?,
            _ => Ok(self.word()?),
        };
        let end = match end {
            Ok(end) => end,
            Err(problem) => return self.skip_broken(problem, depth),
        };
        let json = &self.text.rest()[..end];
        match self.chosen {
            Some(chosen) => deliver(self.text.line, json, chosen, self.sink)?,
            None => self.sink.row(self.text.line, [json].into_iter(), Whole::Lone)?,
        }
        self.row_indent = self.indent.filter(|_| is_nested).or(self.row_indent);
        self.take(end);
        Ok(())
    }

    fn is_stray_bracket(&self) -> bool {
        let head = &self.text.rest()[..self.text.rest().len().min(CHUNK)];
        head[1..].trim_ascii_start().starts_with(b"{")
            && !head.starts_with(b"[\n")
            && head.split(|byte| *byte == b'\n').next().is_some_and(|line| length(line).is_err())
    }

    /// The least indentation that objects share in the lines ahead.
    fn likely_indent(&self) -> Option<usize> {
        let lines = self.text.rest().split(|byte| *byte == b'\n').skip(1).take(1000);
        let openers = lines.filter(|line| line.trim_ascii().starts_with(b"{"));
        let mut indents: Vec<_> = openers.map(indent_of).collect();
        indents.sort_unstable();
        indents
            .windows(2)
            .find(|pair| pair[0] == pair[1])
            .map(|pair| pair[0])
            .or(indents.first().copied())
    }

    /// Reports a row, and finds the next by its indentation. In the middle of a line, nothing shows where that is.
    fn skip_broken(&mut self, problem: Problem, depth: usize) -> Result {
        if self.indent.or(self.row_indent).is_none() && depth > 0 {
            return Err(problem.at(self.text.line));
        }
        let mut end = self.text.line_end(0)?.unwrap_or_default();
        self.sink.bad(self.text.line, &self.text.rest()[..end], problem)?;
        let row = if depth == 0 {
            0
        } else {
            self.row_indent.or_else(|| self.likely_indent()).or(self.indent).unwrap_or(0)
        };
        let (mut is_inside, is_spread) =
            (false, self.text.rest()[..end].trim_ascii() == b"{" && !self.shape.is_lines);
        loop {
            self.text.advance_line(end);
            let Some(next) = self.text.line_end(0)? else { break };
            let line = &self.text.rest()[..next];
            match (line.trim_ascii(), indent_of(line)) {
                ([], _) => {}
                ([b'}' | b']', ..], indent) if indent == row && is_inside => is_inside = false,
                ([b'}'] | [b'}', b','], indent) if indent == row => {}
                (_, indent) if indent > row && !self.shape.is_lines => is_inside = true,
                // A damaged line may have lost its indentation.
                ([b'{', ..], indent) if indent < row && self.indent != Some(indent) => {}
                (other, _) if !matches!(other[0], b'{' | b']') && (is_inside || is_spread) => {}
                _ => break,
            }
            end = next;
        }
        self.indent = Some(0);
        Ok(())
    }

    /// The length of the next value, or why it is not JSON.
    fn value(&mut self) -> Result<Result<usize>> {
        loop {
            let (known, limit) = (self.text.rest().len(), self.text.limit);
            let found = length(self.text.rest());
            let is_cut = found.as_ref().map_or_else(|error| error.is_eof(), |end| *end == known);
            if *found.as_ref().unwrap_or(&if is_cut { known } else { 0 }) > limit {
                return Err(self.text.too_long());
            } else if !is_cut || !self.text.more()? {
                return Ok(found.map_err(|error| self.not_json(&error)));
            }
            // Doubling keeps a long value from being parsed again for each chunk.
            while known > CHUNK
                && self.text.rest().len() <= limit.min(2 * known)
                && self.text.more()?
            {}
        }
    }

    fn not_json(&self, error: &serde_json::Error) -> Problem {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        // Python writes NaN and Infinity unless it is told not to.
        let hint = if cause == "expected value" {
            " (JSON has no NaN, Infinity or bare text)"
        } else {
            ""
        };
        let below = error.line() as u64 - u64::from(error.column() == 0);
        let place = if below > 1 && !self.shape.is_lines && !error.is_eof() {
            format!(", on line {}", self.text.line + below - 1)
        } else {
            String::new()
        };
        Problem::new(format!("invalid JSON: {cause}{hint}{place}"))
    }

    /// The length of a number, or of another value of a list, such as Python's `'123'`.
    fn word(&mut self) -> Result<usize> {
        loop {
            let mut rest = self.text.rest().iter().skip(1);
            match rest.position(|byte| SEPARATORS.contains(byte) || *byte == b']') {
                Some(end) => return Ok(end + 1),
                None if self.text.rest().len() > self.text.limit => {
                    return Err(self.text.too_long());
                }
                None if !self.text.more()? => return Ok(self.text.rest().len()),
                None => {}
            }
        }
    }

    fn take(&mut self, count: usize) {
        self.text.advance(count);
        self.indent = None;
    }

    /// The next byte that is no separator.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.text.rest().first().copied() {
                None if !self.text.more()? => return Ok(None),
                None => continue,
                Some(b'\n') => self.indent = Some(0),
                Some(byte) if byte == b':' || SEPARATORS.contains(&byte) => {
                    self.indent = self.indent.map(|indent| indent + 1)
                }
                found => return Ok(found),
            }
            self.text.advance(1);
        }
    }

    fn needed(&mut self) -> Result<u8> {
        self.peek()?.ok_or_else(|| {
            Problem::new("invalid JSON: the input ends inside an array or object, so it may be cut")
        })
    }
}
