//! Walks the arrays and objects around the rows, so that those may be of any size.

use super::broken::{self, MAX_DEPTH};
use super::value::{length, text_of};
use super::{SEPARATORS, Shape, deliver, rows_path, under};
use crate::cell::{is_blank, only_cell};
use crate::input::Sink;
use crate::kafka::is_log;
use crate::text::Text;
use crate::{Column, Problem, Result, Whole, excerpt};

/// Reads the next document or line, or gives false at the end. Without `chosen`, each row's JSON is its only cell.
pub fn read_next(
    text: &mut Text<'_>,
    shape: Shape,
    chosen: Option<&[Column]>,
    sink: &mut Sink<'_>,
) -> Result<bool> {
    let mut walker = Walker { text, shape, chosen, sink, indent: Some(0), row_indent: None };
    let read = match walker.peek(true)? {
        None => return Ok(false),
        _ if shape.is_list => walker.row(1),
        Some(b'{' | b'[') => walker.walk(Some(chosen.map_or("", rows_path)), shape.is_arrays, 0),
        _ => walker.other_line(),
    };
    match read {
        Ok(()) => Ok(true),
        Err(Stop::Invalid(problem)) if shape.is_lines => {
            walker.skip_lines(problem, 0).map(|()| true)
        }
        Err(Stop::Invalid(problem)) => Err(problem.at(walker.text.line)),
        Err(Stop::Failed(problem)) => Err(problem),
    }
}

enum Stop {
    /// The text is not JSON. Later text may be.
    Invalid(Problem),
    Failed(Problem),
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

type Step<T = ()> = std::result::Result<T, Stop>;

const CUT: &str = "it ends inside an array or object, so it may be cut";

fn invalid<T>(cause: &str) -> Step<T> {
    Err(Stop::Invalid(Problem::new(format!("invalid JSON: {cause}"))))
}

struct Walker<'a, 's, 't> {
    text: &'a mut Text<'t>,
    shape: Shape,
    chosen: Option<&'a [Column]>,
    sink: &'a mut Sink<'s>,
    /// The indentation of what comes next, if that starts its line.
    indent: Option<usize>,
    /// That of the last good row.
    row_indent: Option<usize>,
}

impl Walker<'_, '_, '_> {
    fn other_line(&mut self) -> Step {
        let end = self.text.line_end(0)?.unwrap_or_default();
        let line = &self.text.rest()[..end];
        if is_log(line) || line.starts_with(b"//") {
            self.sink.skip(self.text.line, line, "a remark", None)?;
        } else if !is_blank(line) {
            return Ok(
                self.skip_lines(Problem::new("invalid JSON: expected an object or array"), 0)?
            );
        }
        self.text.advance(end - 1);
        Ok(())
    }

    /// Reads one value. `path` leads from it to the rows, if any are in it.
    fn walk(&mut self, path: Option<&str>, is_item: bool, depth: usize) -> Step {
        let (start, line, is_rows) = (self.needed()?, self.text.line, path == Some(""));
        if depth > MAX_DEPTH {
            return invalid("it may be nested 100 deep at most");
        } else if start == b'[' && !(is_rows && is_item) {
            self.take(1);
            while self.needed()? != b']' {
                self.walk(path, true, depth + 1)?;
            }
        } else if is_rows {
            return self.row(depth);
        } else if start == b'{' {
            // Kept until the object shows that it has rows.
            let mut head: Option<Vec<_>> = (depth == 0).then(|| {
                self.text
                    .rest()
                    .iter()
                    .copied()
                    .take_while(|byte| *byte != b'\n')
                    .take(512)
                    .collect()
            });
            self.take(1);
            while self.needed()? != b'}' {
                let end = self.value()?;
                let below = path.and_then(|path| under(path, &text_of(&self.text.rest()[..end])));
                self.take(end);
                self.walk(below, false, depth + 1)?;
                head = head.filter(|_| below.is_none());
            }
            if let (Some(head), Some(path)) = (head, path) {
                let cause = format!("the object has no {}", excerpt(path.as_bytes()));
                self.sink.bad(line, &head, Problem::new(cause))?;
            }
        } else {
            let end = self.value()?;
            self.take(end - 1);
        }
        self.take(1);
        Ok(())
    }

    fn row(&mut self, depth: usize) -> Step {
        let rest = self.text.rest();
        let is_nested = matches!(rest[0], b'{' | b'[');
        let wants_values = || match self.chosen {
            Some(chosen) => chosen.first().is_some_and(|first| first.name.len() == first.rows_at),
            None => self.shape.is_list || !rest.iter().take(1024).any(|byte| *byte == b'{'),
        };
        let end = match rest[0] {
            _ if !is_nested && !wants_values() => invalid("expected a row"),
            b'[' if self.indent.is_some() && broken::is_stray_bracket(rest) => invalid("a stray ["),
            b'{' | b'[' => self.value(),
            _ => Ok(self.word()?),
        };
        let end = match end {
            Err(Stop::Invalid(problem)) => return self.skip_row(problem, depth),
            end => end?,
        };
        let json = &self.text.rest()[..end];
        match self.chosen {
            Some(chosen) => deliver(self.text.line, json, json, chosen, self.sink)?,
            None => self.sink.row(self.text.line, json, [json].into_iter(), Whole::Lone)?,
        }
        self.row_indent = self.indent.filter(|_| is_nested).or(self.row_indent);
        self.take(end);
        Ok(())
    }

    /// Reports a broken row, and finds the next: by indentation if rows start lines, or else by brackets.
    fn skip_row(&mut self, problem: Problem, depth: usize) -> Step {
        if depth == 0 {
            return Ok(self.skip_lines(problem, 0)?);
        } else if let (Some(indent), false) = (self.row_indent.or(self.indent), self.shape.is_lines)
        {
            let row = self.row_indent.or_else(|| broken::likely_indent(self.text.rest()));
            return Ok(self.skip_lines(problem, row.unwrap_or(indent))?);
        }
        loop {
            let rest = self.text.rest();
            if let Some(end) = broken::length_in_line(rest) {
                self.sink.bad(self.text.line, only_cell(&rest[..end]), problem)?;
                self.take(end);
                return Ok(());
            } else if rest.len() > self.text.limit
                || rest.contains(&b'\n')
                || !self.text.double()?
            {
                return Err(Stop::Invalid(problem));
            }
        }
    }

    fn skip_lines(&mut self, problem: Problem, row_indent: usize) -> Result {
        let end = self.text.line_end(0)?.unwrap_or_default();
        self.sink.bad(self.text.line, &self.text.rest()[..end], problem)?;
        broken::skip_lines(self.text, self.indent.replace(0), row_indent, self.shape.is_lines)
    }

    /// The length of the next value.
    fn value(&mut self) -> Step<usize> {
        loop {
            let known = self.text.rest().len();
            let found = length(self.text.rest());
            let is_cut = found.as_ref().map_or_else(|error| error.is_eof(), |end| *end == known);
            if *found.as_ref().unwrap_or(&if is_cut { known } else { 0 }) > self.text.limit {
                return Err(self.text.too_long().into());
            } else if !is_cut || !self.text.double()? {
                return found.or_else(|error| invalid(&self.cause(&error)));
            }
        }
    }

    fn cause(&self, error: &serde_json::Error) -> String {
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause) {
            _ if error.is_eof() => return CUT.into(),
            // Python writes NaN and Infinity unless it is told not to.
            "expected value" => "expected value (JSON has no NaN, Infinity or bare text)",
            cause => cause,
        };
        match error.line() as u64 - u64::from(error.column() == 0) {
            below @ 2.. if !self.shape.is_lines => {
                format!("{cause}, on line {}", self.text.line + below - 1)
            }
            _ => cause.into(),
        }
    }

    /// The length of a value in a list of values, which need not be JSON: Python writes `'123'`.
    fn word(&mut self) -> Step<usize> {
        let ends_word = |byte: &u8| SEPARATORS.contains(byte) || *byte == b']';
        if self.text.rest()[0] == b'"' {
            match self.value() {
                Ok(end) if self.text.rest().get(end).is_none_or(ends_word) => return Ok(end),
                Err(failure @ Stop::Failed(_)) => return Err(failure),
                _ => {}
            }
        }
        loop {
            let rest = self.text.rest();
            let end = rest[1..].iter().position(ends_word).map_or(rest.len(), |at| at + 1);
            // The last value before a cut may have lost digits.
            let may_be_cut = rest.get(end) == Some(&b'\n') && !self.shape.is_list;
            if end > self.text.limit {
                return Err(self.text.too_long().into());
            } else if may_be_cut && self.shape.is_lines {
                return invalid(CUT);
            } else if end + usize::from(may_be_cut) < rest.len() {
                return Ok(end);
            } else if !self.text.double()? {
                return if may_be_cut { invalid(CUT) } else { Ok(end) };
            }
        }
    }

    fn take(&mut self, count: usize) {
        self.text.advance(count);
        self.indent = None;
    }

    /// The next byte that is no separator.
    fn peek(&mut self, across_lines: bool) -> Result<Option<u8>> {
        loop {
            match self.text.rest().first().copied() {
                None if !self.text.more()? => return Ok(None),
                None => continue,
                Some(b'\n') if !across_lines => return Ok(None),
                Some(b'\n') => self.indent = Some(0),
                Some(byte) if byte == b':' || SEPARATORS.contains(&byte) => {
                    self.indent = self.indent.map(|indent| indent + 1)
                }
                found => return Ok(found),
            }
            self.text.advance(1);
        }
    }

    fn needed(&mut self) -> Step<u8> {
        self.peek(!self.shape.is_lines)?.map_or_else(|| invalid(CUT), Ok)
    }
}
