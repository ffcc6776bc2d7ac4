//! Decoding as SQL, for IDs that stay in a database.

use alloc::{format, string::String};

use super::Layout;
use crate::enums::Dialect;
use crate::error::{ErrorCode, Result};

/// What drivers and query builders take for the start of a parameter.
const PLACEHOLDERS: [char; 7] = ['%', '?', ':', '$', '@', '{', '}'];
const SIGNED_MAX: u64 = i64::MAX as u64;

impl Dialect {
    fn quote(self, name: &str) -> Result<String> {
        // Spark replaces ${variables} in a query's text before it sees the quotes.
        let substituted = self == Self::Spark && name.as_bytes().windows(2).any(|two| two == b"${");
        if name.is_empty() || name.len() > 255 || name.as_bytes().contains(&0) || substituted {
            return Err(ErrorCode::ColumnNameInvalid.into());
        }
        // PostgreSQL's drivers look for their placeholders inside quotes too.
        let escaped = self == Self::Postgres && name.contains(PLACEHOLDERS);
        let mark = if matches!(self, Self::Spark | Self::MySql) { '`' } else { '"' };
        let mut quoted = format!("{}{mark}", if escaped { "U&" } else { "" });
        for character in name.chars() {
            if escaped && (character == '\\' || PLACEHOLDERS.contains(&character)) {
                quoted += &format!("\\{:04X}", u32::from(character));
                continue;
            }
            quoted.push(character);
            if character == mark {
                quoted.push(mark);
            }
        }
        quoted.push(mark);
        Ok(quoted)
    }

    /// The 64 bits of an ID up to `last` as a BIGINT, or the engine's error.
    fn checked(self, column: &str, last: u64) -> String {
        // `is_integer` says whether the column's type is BIGINT or, in PostgreSQL, a narrower integer.
        // The engine decides this once, as it plans. It may also cast before it tests, and then the
        // error of a plain CAST would hide ours.
        let (is_integer, string, cast, exact, matches) = match self {
            // `pg_typeof` would run for every row. The CASE is a constant 1 of the column's type,
            // and only the integer types hash it alike.
            Self::Postgres => {
                let one = format!("CASE WHEN FALSE THEN {column} ELSE '1' END");
                let is_integer = format!("hash_array(ARRAY[{one}]) = hash_array(ARRAY[1])");
                (is_integer, "TEXT", "CAST", "NUMERIC", "~ ")
            }
            Self::DuckDb => {
                (format!("typeof({column}) = 'BIGINT'"), "TEXT", "TRY_CAST", "HUGEINT", "~ ")
            }
            Self::Spark => (
                format!("typeof({column}) = 'bigint'"),
                "STRING",
                "TRY_CAST",
                "DECIMAL(20)",
                "RLIKE r",
            ),
            Self::MySql => return checked_by_mysql(column, last),
        };
        let text = format!("CAST({column} AS {string})");
        let message = format!("'not an exact ID of this layout: ' || {text}");
        let raise = match self {
            Self::Spark => format!("raise_error({message})"),
            // A failed cast quotes its input. PostgreSQL has no function that raises, and DuckDB's
            // keeps it from sharing work between the results.
            _ => format!("CAST({message} AS BIGINT)"),
        };
        let (integer, number) =
            (format!("CAST({column} AS BIGINT)"), format!("{cast}({column} AS {exact})"));
        let (half, whole) = (1u128 << 63, 1u128 << 64);
        let fits = match last {
            ..SIGNED_MAX => format!("BETWEEN 0 AND {last}"),
            _ => ">= 0".into(),
        };
        let signed = match last {
            ..=SIGNED_MAX => number.clone(),
            _ => format!("mod({number} + {half}, {whole}) - {half}"),
        };
        // Any other type is checked as text, because every engine would cast a float, or
        // `1.89679E+18`, to a wrong ID without a word.
        let refuse = format!("WHEN {column} IS NOT NULL THEN {raise} END");
        format!(
            "CASE WHEN {is_integer} THEN CASE WHEN {integer} {fits} THEN {integer} {refuse} \
             WHEN {text} {matches}'^\\s*[0-9]+\\s*$' AND {number} <= {last} \
             THEN CAST({signed} AS BIGINT) {refuse}"
        )
    }

    /// `number` without its lowest `bits`.
    fn shifted(self, number: &str, bits: u32) -> String {
        match self {
            // A shift gives an unsigned number, to which an epoch before 1970 could not be added.
            Self::MySql => format!("CAST({number} >> {bits} AS SIGNED)"),
            _ if bits == 0 => number.into(),
            Self::Postgres | Self::DuckDb => format!("({number} >> {bits})"),
            Self::Spark => format!("shiftright({number}, {bits})"),
        }
    }

    /// The timestamp of `unix_ms`, which is at most `farthest_ms` from 1970.
    fn instant(self, unix_ms: &str, farthest_ms: u64) -> String {
        const MILLISECOND: &str = "INTERVAL '1 millisecond'";
        match self {
            // The product is a float, which holds every whole millisecond until the year 4253.
            Self::Postgres if farthest_ms < (1 << 53) / 125 => {
                format!("TIMESTAMPTZ 'epoch' + ({unix_ms}) * {MILLISECOND}")
            }
            Self::Postgres => {
                format!("to_timestamp(({unix_ms}) / 1000) + mod({unix_ms}, 1000) * {MILLISECOND}")
            }
            Self::DuckDb => format!("make_timestamptz(({unix_ms}) * 1000)"),
            Self::Spark => format!("timestamp_millis({unix_ms})"),
            // In UTC. A TIMESTAMP would end in 2038, and FROM_UNIXTIME follows the session's zone.
            Self::MySql => format!(
                "CAST('1970-01-01' + INTERVAL ({unix_ms}) * 1000 MICROSECOND AS DATETIME(3))"
            ),
        }
    }
}

/// As [`Dialect::checked`], but unsigned. MySQL cannot name a type, and its casts never fail.
fn checked_by_mysql(column: &str, last: u64) -> String {
    // The column is text, or else a number whose sums are exact. A float can print as wrong digits.
    let is_exact = format!("(COERCIBILITY({column}) < 5 OR {column} * 0 + 0.1 + 0.2 = 0.3)");
    // These escapes mean the same with and without NO_BACKSLASH_ESCAPES.
    let digits = r"'^[\t-\r ]*[0-9]+[\t-\r ]*$'";
    let number = format!("CAST({column} AS DECIMAL(65))");
    // An overflow is an error in every SQL mode, and its message quotes the expression.
    let raise = format!("~0 + LENGTH(CONCAT('not an exact ID of this layout', {column}))");
    format!(
        "CASE WHEN {is_exact} AND CAST({column} AS CHAR) REGEXP {digits} AND {number} <= {last} \
         THEN CAST({number} AS UNSIGNED) ELSE {raise} END"
    )
}

impl Layout {
    /// A select list that decodes `column` into `unix_ms`, `timestamp`, `sequence` and each of
    /// [`Self::named_fields`], one on each line.
    ///
    /// The column may hold integers, whole decimals or text, and its name is quoted. A null gives
    /// nulls. A float, or a value that is not an ID of this layout, fails the query.
    pub fn sql(&self, column: &str, dialect: Dialect) -> Result<String> {
        let last = self.last_id().0;
        let id = dialect.checked(&dialect.quote(column)?, last);
        let mut tick = dialect.shifted(&id, self.time_shift());
        if last > SIGNED_MAX {
            // The shift copies the sign bit.
            tick = format!("({tick} & {})", u64::MAX >> self.time_shift());
        }
        if self.tick_ms() > 1 {
            tick += &format!(" * {}", self.tick_ms());
        }
        let (first_ms, last_ms) = (self.start_of(0), self.start_of(last >> self.time_shift()));
        let unix_ms = format!("{tick} + {first_ms}");
        let mut list = format!(
            "{unix_ms} AS {},\n{} AS {}",
            dialect.quote("unix_ms")?,
            dialect.instant(&unix_ms, first_ms.unsigned_abs().max(last_ms.unsigned_abs())),
            dialect.quote("timestamp")?
        );
        for field in [self.sequence()].into_iter().chain(self.named_fields()) {
            let name = match field.name() {
                name @ ("unix_ms" | "timestamp") => dialect.quote(&format!("fields.{name}"))?,
                name => dialect.quote(name)?,
            };
            let mask = (1u64 << field.bits()) - 1;
            list += &format!(",\n{} & {mask} AS {name}", dialect.shifted(&id, field.shift()));
        }
        Ok(list)
    }
}
