//! Finds the end of a row that is not JSON, so that the rows after it are still read.

use super::value::length;
use crate::Result;
use crate::text::{CHUNK, Text};

pub const MAX_DEPTH: usize = 100;

/// The length of a broken row that another follows on its line, or that ends its array there.
/// Only brackets are counted, since one stray quote turns all later strings inside out.
pub fn length_in_line(text: &[u8]) -> Option<usize> {
    let (mut open, mut before) = (Vec::new(), b' ');
    for (at, &byte) in text.iter().enumerate().filter(|(_, byte)| **byte != b' ') {
        let is_outermost = || !open.contains(&b'[');
        match byte {
            b'{' | b'[' if before == b',' && is_outermost() => return Some(at),
            b']' if is_outermost() && (before == b'}' || open.is_empty()) => return Some(at),
            b'{' | b'[' if open.len() < MAX_DEPTH => open.push(byte),
            b'{' | b'[' | b'\n' => return None,
            b'}' | b']' => {
                let opener = if byte == b'}' { b'{' } else { b'[' };
                open.truncate(open.iter().rposition(|other| *other == opener).unwrap_or(MAX_DEPTH));
            }
            _ => {}
        }
        before = byte;
    }
    None
}

/// A stray bracket before an object would take in all the rows below it.
pub fn is_stray_bracket(text: &[u8]) -> bool {
    let line = text[..text.len().min(CHUNK)].split(|byte| *byte == b'\n').next().unwrap_or(text);
    line[1..].trim_ascii_start().starts_with(b"{") && length(line).is_err()
}

fn indent_of(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// The least indentation that objects share in the lines ahead.
pub fn likely_indent(text: &[u8]) -> Option<usize> {
    let lines = text.split(|byte| *byte == b'\n').skip(1).take(1000);
    let openers = lines.filter(|line| line.trim_ascii().starts_with(b"{"));
    let mut indents: Vec<_> = openers.map(indent_of).collect();
    indents.sort_unstable();
    indents
        .windows(2)
        .find(|pair| pair[0] == pair[1])
        .map(|pair| pair[0])
        .or(indents.first().copied())
}

/// Passes the lines of a broken row, which has the indentation `own` where rows have `row`.
pub fn skip_lines(text: &mut Text<'_>, own: Option<usize>, row: usize, is_lines: bool) -> Result {
    let mut end = text.line_end(0)?.unwrap_or_default();
    let (mut is_inside, is_spread) = (false, text.rest()[..end].trim_ascii() == b"{" && !is_lines);
    loop {
        text.advance_line(end);
        let Some(next) = text.line_end(0)? else { return Ok(()) };
        let line = &text.rest()[..next];
        match (line.trim_ascii(), indent_of(line)) {
            ([], _) => {}
            ([b'}' | b']', ..], indent) if indent == row && is_inside => is_inside = false,
            ([b'}'] | [b'}', b','], indent) if indent == row => {}
            (_, indent) if indent > row && !is_lines => is_inside = true,
            // A damaged line may have lost its indentation.
            ([b'{', ..], indent) if indent < row && own != Some(indent) => {}
            (other, _) if !matches!(other[0], b'{' | b']') && (is_inside || is_spread) => {}
            _ => return Ok(()),
        }
        end = next;
    }
}
