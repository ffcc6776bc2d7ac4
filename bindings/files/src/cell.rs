//! Cells, as people and spreadsheets write them.

/// What may part a table's cells. Of those that fit equally well, the last is taken.
pub const DELIMITERS: [u8; 4] = *b"|;\t,";

/// A cell without the spaces, quotes, `="…"` or leading apostrophe around its value.
pub fn bare(cell: &[u8]) -> &[u8] {
    match trim(cell) {
        [b'=', b'"', inner @ .., b'"']
        | [b'"', inner @ .., b'"']
        | [b'\'', inner @ .., b'\'']
        | [b'\'', inner @ ..] => trim(inner),
        plain => plain,
    }
}

/// Trims Unicode's white space too: a cell pasted from a page often ends in a no-break space.
fn trim(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        // Each of those spaces has one of these first bytes.
        cell @ ([0xc2 | 0xe1..=0xe3, ..] | [.., 0xc2, _] | [.., 0xe1..=0xe3, _, _]) => {
            str::from_utf8(cell).map_or(cell, |text| text.trim().as_bytes())
        }
        cell => cell,
    }
}

/// A line without the empty cells that a spreadsheet leaves around its only value.
pub fn only_cell(line: &[u8]) -> &[u8] {
    let is_filler = |byte: &u8| {
        !byte.is_ascii_digit() && (DELIMITERS.contains(byte) || byte.is_ascii_whitespace())
    };
    let start = line.iter().position(|byte| !is_filler(byte)).unwrap_or(0);
    let end = line.iter().rposition(|byte| !is_filler(byte)).map_or(0, |last| last + 1);
    let cell = &line[start..end];
    // `="123"` as CSV quotes it.
    cell.strip_prefix(br#""="""#).and_then(|rest| rest.strip_suffix(br#"""""#)).unwrap_or(cell)
}

fn is_any(cell: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
}

/// `NaN` is not here: it shows that the column has been floats.
pub fn is_null(cell: &[u8]) -> bool {
    cell.len() < 7
        && is_any(cell, &["", "null", "\\N", "NA", "N/A", "<NA>", "None", "nil", "(null)"])
}

/// Whether a line has only empty cells, or is a table's rule or a code fence.
pub fn is_blank(line: &[u8]) -> bool {
    if line.first().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let only = |bytes: &[u8]| line.iter().all(|byte| bytes.contains(byte));
    only(b"\",;\t| \n") && line.iter().filter(|byte| **byte == b'"').count() % 2 == 0
        || only(b"-+|: \n") && line.windows(3).any(|three| three == b"---")
        || line
            .strip_prefix(b"```")
            .is_some_and(|rest| rest.trim_ascii().iter().all(u8::is_ascii_alphabetic))
        || trim(line).is_empty()
}

pub fn is_digits(cell: &[u8]) -> bool {
    !cell.is_empty() && cell.iter().all(u8::is_ascii_digit)
}

/// Whether text has a word or no digit, unlike a number or a time, however damaged.
pub fn is_prose(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(a, b)| a.is_alphabetic() && b.is_alphabetic()) || !text.contains(char::is_numeric)
}

/// Whether a bare cell could be a column's name, and not what a program writes for a lost value.
pub fn is_name(cell: &[u8]) -> bool {
    let text = String::from_utf8_lossy(cell);
    text.starts_with(|c: char| !c.is_numeric())
        && text.contains(char::is_alphabetic)
        && text.matches(char::is_numeric).count() <= 4
        && !(text.starts_with('#') && text.ends_with(['!', '?']))
        && !is_null(cell)
        && !is_any(cell, &["nan", "inf", "infinity", "undefined", "true", "false", "#n/a"])
}
