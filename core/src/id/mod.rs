//! Snowflake IDs: layouts, presets, encodings and sharding.

mod column;
mod encoding;
mod layout;
mod layout_text;
mod parts;
mod preset;
#[cfg(feature = "alloc")]
mod sql;

use core::{fmt, str::FromStr};

pub use crate::enums::{Dialect, Encoding};
pub use column::{Columns, IdValue, shard_many};
#[cfg(feature = "alloc")]
pub(crate) use encoding::plain_decimal;
pub use encoding::{IdText, format_id, parse_id};
pub use layout::{Capacity, Field, Layout};
pub use parts::Parts;
pub use preset::{Guess, SMALLEST_PRESET_ID, guess_layouts, presets};

use crate::error::{Error, ErrorCode, Result};

/// An unsigned 64-bit ID. It prints and parses as decimal, and is a string in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Id(pub u64);

impl From<u64> for Id {
    fn from(id: u64) -> Self {
        Self(id)
    }
}

impl From<Id> for u64 {
    fn from(id: Id) -> Self {
        id.0
    }
}

impl TryFrom<i64> for Id {
    type Error = Error;

    fn try_from(id: i64) -> Result<Self> {
        u64::try_from(id).map(Self).map_err(|_| ErrorCode::IdNegative.into())
    }
}

impl TryFrom<Id> for i64 {
    type Error = Error;

    /// The ID as a database's BIGINT.
    fn try_from(id: Id) -> Result<Self> {
        Self::try_from(id.0).map_err(|_| {
            Error::new(ErrorCode::IdTooLarge).note("a signed one, such as a BIGINT, ends at 2^63-1")
        })
    }
}

impl FromStr for Id {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        parse_id(text, Encoding::Decimal)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Places an ID evenly in one of `count` shards, for 1 ≤ `count` < 2^31.
///
/// `id % count` would put quiet traffic, whose sequence is always 0, in one shard. This takes
/// SplitMix64's finalizer first.
#[inline]
pub fn shard(id: Id, count: u32) -> Result<u32> {
    if count == 0 || count >= 1 << 31 {
        return Err(ErrorCode::ShardCountInvalid.into());
    }
    let mixed = (id.0 ^ (id.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    Ok(((mixed ^ (mixed >> 31)) % u64::from(count)) as u32)
}
