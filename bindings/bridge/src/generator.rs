//! Generators: options in, stats out, and waiting that the caller can interrupt.

use std::time::{Duration, Instant};

pub use flakeline::glue::{Generator, Pending, take_buffer};
use flakeline::{Error, ErrorCode, GenerateError};

pub use crate::by_name::stats;

/// How long a wait lasts before the caller can look for a signal, an interrupt or a cancellation.
pub const SLICE: Duration = Duration::from_millis(20);

pub(crate) const UNKNOWN: Error =
    Error::new(ErrorCode::ArgumentInvalid).note("there is no option of this name and type");

/// An option's value. An enum is its name.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Value<'a> {
    Number(u64),
    Text(&'a str),
}

/// Options that can be set by their names in `tables.toml`.
pub trait Options: Default {
    /// Sets one.
    fn set(self, name: &str, value: Value<'_>) -> Result<Self, Error>;

    /// The defaults, with these set.
    fn from_pairs<'a>(
        pairs: impl IntoIterator<Item = (&'a str, Value<'a>)>,
    ) -> Result<Self, Error> {
        pairs
            .into_iter()
            .try_fold(Self::default(), |options, (name, value)| options.set(name, value))
    }
}

/// A stat's value.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Stat {
    Count(u64),
    Optional(Option<u64>),
    Code(Option<ErrorCode>),
}

impl Stat {
    /// The value as a number, or a code's number.
    pub fn number(self) -> Option<u64> {
        match self {
            Self::Count(count) => Some(count),
            Self::Optional(number) => number,
            Self::Code(code) => code.map(|code| code.number().into()),
        }
    }
}

/// After a poll that did not fill `out`: waits and polls for one [`SLICE`]. Returns whether it is full.
pub fn fill_for_a_slice(
    generator: &Generator,
    pending: &mut Pending,
    out: &mut [u64],
) -> Result<bool, GenerateError> {
    let start = Instant::now();
    loop {
        generator.wait(pending);
        let full = generator.poll(pending, out)?;
        if full || start.elapsed() >= SLICE {
            return Ok(full);
        }
    }
}
