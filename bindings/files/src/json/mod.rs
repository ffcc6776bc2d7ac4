//! JSON Lines, arrays, and rows under a key of one large object, read a row at a time.

mod broken;
mod shape;
pub mod value;
mod walker;

pub use shape::{Paths, Shape, columns};
use value::{entries, find, text_of};
pub use walker::read_next;

use crate::input::Sink;
use crate::{Column, MAX_COLUMNS, Problem, Result, Whole, excerpt};

/// What parts the values of a list. JSON's own commas and colons are skipped as loosely.
const SEPARATORS: &[u8] = b" \t\n,;()";

/// Delivers the JSON value that `written` stands for as a row.
pub fn deliver<'c>(
    line: u64,
    written: &[u8],
    json: &[u8],
    chosen: &'c [Column],
    sink: &mut Sink<'_>,
) -> Result {
    let rows_at = rows_path(chosen);
    let path = |column: &'c Column| under(&column.name, rows_at.as_bytes()).unwrap_or(&column.name);
    if chosen.len() == 1 && path(&chosen[0]).is_empty() {
        return sink.row(line, written, [&*text_of(json)].into_iter(), Whole::Lone);
    }
    let mut object = Vec::with_capacity(16);
    object.extend(entries(json).take(MAX_COLUMNS + 1));
    if object.len() > MAX_COLUMNS {
        return sink.bad(line, written, Problem::too_many("keys"));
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
            written,
            cells.iter().map(|cell| &**cell),
            Whole::Object(&object, chosen.first().map_or("", path)),
        ),
        Err(problem) => sink.bad(line, written, problem),
    }
}

/// The path to the array that holds the rows.
fn rows_path(chosen: &[Column]) -> &str {
    chosen.first().map_or("", |first| &first.name[..first.rows_at])
}

/// What is left of a path below a key.
fn under<'p>(path: &'p str, key: &[u8]) -> Option<&'p str> {
    match path.as_bytes().strip_prefix(key)? {
        [] => Some(""),
        [b'.', ..] => path.get(key.len() + 1..),
        _ => None,
    }
}
