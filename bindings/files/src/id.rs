//! A cell or a pasted value as an ID.

use std::sync::LazyLock;

use flakeline_core::id::{Encoding, SMALLEST_PRESET_ID, parse_id, presets};
use flakeline_core::{ErrorCode, Id, Layout, Timestamp};
use regex_lite::Regex;

use crate::cell::{bare, is_digits};
use crate::{Link, Problem, Query, Result, Setting, foreign, link};

/// What a value turned out to be.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Value {
    Id(Id),
    Link(Link),
    /// Another kind of ID, such as a `UUIDv7`.
    Foreign {
        kind: &'static str,
        time: Timestamp,
    },
}

/// Reads an ID, a link, a mention, or another kind of ID that holds a time.
pub fn read_value(text: &[u8], encoding: Encoding) -> Result<Value> {
    let text = bare(text);
    parse_id(text, encoding).map(Value::Id).or_else(|error| {
        match (str::from_utf8(text).ok().and_then(link::read), foreign::read(text)) {
            (Some(link), _) => link.map(Value::Link),
            (_, Some((kind, time))) => Ok(Value::Foreign { kind, time }),
            _ if foreign::is_public(text) => Err(Problem::coded(
                "public_id",
                "this is a public ID, which cannot be read without its key",
            )),
            _ => Err(error.into()),
        }
    })
}

/// Whether one ID ends in more zeros than is likely: a spreadsheet keeps 15 digits, and JavaScript
/// prints the fewest that name its float. About one sound ID in 100 with a sequence looks so too.
pub fn looks_rounded(Id(id): Id) -> bool {
    let float = id as f64;
    // Below 10^17, floats lie so close that many sound IDs are the text of one.
    id >= 10u64.pow(15) && id.is_multiple_of(10u64.pow((id.ilog10() - 14).max(3)))
        || id >= 10u64.pow(17) && float as u64 != id && float.to_string() == id.to_string()
}

/// The links, mentions and numbers of 15 to 20 digits in a line of any text.
pub fn scan(line: &str) -> impl Iterator<Item = &str> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        link::regex(
            r#"(?i)(?:https?://|\b(?:[a-z\d-]+\.)+com/)[^\s"'<>\\]+|<(?:@[!&]?|#|a?:\w+:)\d+>"#,
        )
    });
    fn numbers(text: &str) -> impl Iterator<Item = &str> {
        // Neither side of a decimal point is an ID.
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
        let words = words.filter(|word| {
            !word.trim_matches('.').contains('.') || word.contains(char::is_alphabetic)
        });
        words
            .flat_map(|word| word.split('.'))
            .filter(|word| (15..=20).contains(&word.len()) && is_digits(word.as_bytes()))
    }
    let (mut found, mut start) = (Vec::new(), 0);
    if line.contains(['/', '<']) {
        for word in
            WORD.find_iter(line).filter(|word| matches!(link::read(word.as_str()), Some(Ok(_))))
        {
            found.extend(numbers(&line[start..word.start()]).chain([word.as_str()]));
            start = word.end();
        }
    }
    found.into_iter().chain(numbers(&line[start..]))
}

/// Reads cells as the IDs of a layout, or of one that is not yet known.
#[derive(Clone, Copy)]
pub struct IdReader<'a> {
    layout: Option<&'a Layout>,
    encoding: Encoding,
    smallest: Id,
}

impl<'a> IdReader<'a> {
    /// A preset is known to have been idle just after its epoch. Another layout may have been in use from its second tick.
    pub fn new(layout: Option<&'a Layout>, encoding: Encoding) -> Self {
        let smallest = match layout.filter(|layout| presets().all(|(_, preset)| preset != *layout))
        {
            Some(layout) => Id(1 << layout.fields()[0].shift()),
            None => SMALLEST_PRESET_ID,
        };
        Self { layout, encoding, smallest }
    }

    /// Asks for the column that the user named, or else for `id`.
    pub fn query<'q>(&self, column: Option<&'q str>) -> Query<'q> {
        let encoding = self.encoding;
        let is_value = move |cell: &[u8]| match parse_id(cell, encoding) {
            Ok(_) if encoding == Encoding::Decimal => cell.len() >= 14,
            Ok(_) => {
                cell.len() >= 10
                    && !cell[1..].iter().all(|byte| byte.is_ascii_lowercase() || *byte == b'_')
            }
            Err(error) if error.code() == ErrorCode::IdLostPrecision => {
                String::from_utf8_lossy(cell)
                    .replace(',', ".")
                    .parse()
                    .is_ok_and(|number: f64| (1e13..2e19).contains(&number))
            }
            Err(_) => {
                cell.len() < 2048 && read_value(cell, encoding).is_ok() || foreign::is_public(cell)
            }
        };
        Query {
            names: vec![column.unwrap_or("id")],
            is_default: column.is_none(),
            is_value: Some(Box::new(is_value)),
            ..Query::default()
        }
    }

    /// The ID in a cell, and the preset if the cell is a link or mention.
    #[inline]
    pub fn read(&self, cell: &[u8]) -> Result<(Id, Option<&'static str>)> {
        if let Ok(id) = parse_id(cell, self.encoding) {
            return self.check(id, None).map(|()| (id, None));
        }
        let (id, preset) = match read_value(cell, self.encoding)? {
            Value::Id(id) => (id, None),
            Value::Link(link) => (link.ids[link.ids.len() - 1].1, Some(link.preset)),
            Value::Foreign { kind, time } => {
                return Err(Problem::new(format!(
                    "this is no Snowflake ID, but the {kind} of {time}"
                )));
            }
        };
        self.check(id, preset).map(|()| (id, preset))
    }

    /// Refuses an ID that is outside the layout, too small to hold a time, or from a link to a service with another layout.
    #[inline]
    pub fn check(&self, id: Id, preset: Option<&str>) -> Result {
        if let (Some(layout), Some(name)) = (self.layout, preset) {
            let clock =
                |layout: &Layout| (layout.epoch(), layout.tick_ms(), layout.fields()[0].shift());
            if presets().any(|(known, preset)| known == name && clock(preset) != clock(layout)) {
                return Err(Problem::new(format!(
                    "the link's layout is {name}, not the chosen one"
                ))
                .settled_by(Setting::Layout));
            }
        }
        if id < self.smallest {
            return Err(Problem::coded(
                "id_too_small",
                "the number is too small to hold a time; it may be a count, or an ID from before the layout",
            ));
        }
        self.layout.map(|layout| layout.decode(id)).transpose()?;
        Ok(())
    }
}
