//! Which types of column each call takes.

use flakeline::{Error, ErrorCode};
use pyo3::exceptions::PyTypeError;

use crate::error::Outcome;

/// What a column's type says that its rows are.
pub enum Kind {
    Nulls,
    Integer,
    /// Decimals that may have a fraction.
    Decimal,
    Float,
    Text,
    Instant(Unit),
    Zoneless,
    /// With the type's name.
    Other(String),
}

/// `per` steps of a column's times last `ms` milliseconds.
#[derive(Clone, Copy, PartialEq)]
pub struct Unit {
    pub ms: i64,
    pub per: i64,
}

impl Unit {
    pub const MS: Self = Self { ms: 1, per: 1 };
    pub const US: Self = Self { ms: 1, per: 1000 };
    pub const NS: Self = Self { ms: 1, per: 1_000_000 };

    /// Floored. A time too large for the result becomes one that the core refuses.
    #[inline(always)]
    pub fn to_ms(self, steps: i128) -> i64 {
        let saturate = |int: i128| int.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        // Division by a constant is several times as fast.
        match self {
            Self::MS => saturate(steps),
            Self::US => saturate(steps).div_euclid(Self::US.per),
            Self::NS => saturate(steps).div_euclid(Self::NS.per),
            Self { ms, per: 1 } => saturate(steps).saturating_mul(ms),
            Self { ms, per } => saturate(steps.saturating_mul(ms.into()).div_euclid(per.into())),
        }
    }
}

/// What a call needs its rows to be.
#[derive(Clone, Copy)]
pub enum Wanted {
    Ids,
    Times,
    Texts,
}

const FLOAT_IDS: Error = Error::new(ErrorCode::IdLostPrecision).note(
    "the whole column is floats, which one blank causes in pandas; read it again with \
     dtype={\"id\": \"Int64\"} or dtype=str, since a cast cannot bring the digits back",
);

const ZONELESS: Error = Error::new(ErrorCode::TimestampMissingZone).note(
    "the column's type has none; give it one with dt.tz_localize in pandas, \
     dt.replace_time_zone in polars or compute.assume_timezone in pyarrow; \
     for numpy times in UTC, pass pandas.DatetimeIndex(times, tz=\"UTC\") or their int64 milliseconds",
);

impl Wanted {
    /// The unit of a column that will do. Any other is refused whole, whatever `errors` says.
    pub fn check(self, kind: Kind) -> Outcome<Unit> {
        let found = match (self, kind) {
            (_, Kind::Nulls)
            | (Self::Ids | Self::Times, Kind::Integer)
            | (Self::Ids, Kind::Decimal)
            | (Self::Ids | Self::Texts, Kind::Text) => return Ok(Unit::MS),
            (Self::Times, Kind::Instant(unit)) => return Ok(unit),
            (Self::Ids, Kind::Float) => return Err(FLOAT_IDS.into()),
            (Self::Times, Kind::Zoneless) => return Err(ZONELESS.into()),
            (Self::Times, Kind::Float) => "floats; in pandas, read one with blanks as Int64".into(),
            (_, Kind::Float) => "floats".into(),
            (_, Kind::Integer) => "integers".into(),
            (_, Kind::Decimal) => "decimals that may have a fraction".into(),
            (_, Kind::Text) => "text".into(),
            (_, Kind::Instant(_) | Kind::Zoneless) => "datetimes".into(),
            (_, Kind::Other(name)) => name,
        };
        let expected = match self {
            Self::Ids => "IDs as integers or text",
            Self::Times => "Unix milliseconds as integers, or of datetimes",
            Self::Texts => "text",
        };
        Err(PyTypeError::new_err(format!("expected a column of {expected}, not of {found}")).into())
    }
}
