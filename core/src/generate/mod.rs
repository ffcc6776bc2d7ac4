//! Every decision of the generators, as pure steps.
//!
//! Within one pool of one store, uniqueness depends on no clock. A store grants a *space* (one value
//! of the bits that are neither time nor sequence) with a range of ticks, and makes the range's
//! ceiling durable before it answers. A generator issues only inside its grant, and the space's next
//! holder starts above the stored ceiling.
//!
//! The host reads the clocks, carries [`Request`]s to a store and sleeps when told to. This module is
//! the seam between Flakeline's own crates; users open generators through the `flakeline` crate.

mod call;
mod choose;
#[cfg(target_has_atomic = "64")]
mod cursor;
mod issuer;
mod lease;
mod plan;
mod record;
mod segment;

#[cfg(target_has_atomic = "64")]
use core::sync::atomic;

pub use call::Call;
#[cfg(target_has_atomic = "64")]
pub use cursor::Cursor;
pub use issuer::Issuer;
pub use plan::{Plan, Slots, Spaces};
pub use record::{Answer, Record, Seen, Terms};
pub use segment::{Block, Segments};

pub use crate::enums::OnRollback;
pub use crate::settings::{Counts, SegmentSettings, Settings};

use crate::error::{Error, ErrorCode, Result};

/// Generated values stop here, so that they fit a BIGINT.
pub const MAX_VALUE: u64 = i64::MAX as u64;

/// The most values that one call takes.
pub const MAX_TAKE: usize = 10_000_000;

/// The longest that any option in milliseconds may be: one day.
pub(crate) const MAX_OPTION_MS: u64 = 86_400_000;

/// One reading of the clocks.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// The wall clock, which may be injected and may step.
    pub wall_ms: i64,
    /// Real monotonic time, which bounds every wait.
    pub steady_ms: u64,
}

/// `count` values, `stride` apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first value.
    pub first: u64,
    /// How many.
    pub count: u64,
    /// The distance between neighbours.
    pub stride: u64,
}

impl Run {
    const EMPTY: Self = Self { first: 0, count: 0, stride: 1 };

    /// The values, in order.
    #[inline]
    pub fn values(self) -> impl Iterator<Item = u64> {
        (0..self.count as usize).map(move |index| self.first + index as u64 * self.stride)
    }
}

/// What the host does next for a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Hand out these values. There may be fewer than were wanted.
    Issue(Run),
    /// Ask again once the wall clock has moved on by about this many milliseconds.
    Sleep(u64),
    /// Carry the next request to the store, and ask again.
    AwaitStore,
}

/// What a store is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Report the pool's records, by ascending space.
    List,
    /// See [`Record::claim`].
    Claim(Terms),
    /// See [`Record::renew`].
    Renew(Terms),
    /// See [`Record::release`].
    Release(Terms),
    /// See [`Block::reserve`].
    Reserve(Block),
}

/// What came of a request.
#[derive(Clone, Copy, Debug)]
pub enum Reply<'a> {
    /// The store's clock and the pool's records.
    Listed(i64, &'a [Seen]),
    /// The answer to a claim, a renewal or a release.
    Answered(Answer),
    /// The value just below the reserved block, or `None` if the counter has lost state.
    Reserved(Option<u64>),
    /// The request may or may not have taken effect.
    Failed(Error),
}

/// The decisions of one generator.
pub trait Decider {
    /// Decides how a call that wants `wanted` more values goes on. Wanting none asks whether the
    /// generator is ready.
    fn step(&mut self, call: &mut Call, now: Now, wanted: u64) -> Result<Step>;

    /// Whether [`Self::request`] would give a request.
    fn wants_store(&self, now: Now) -> bool;

    /// The next request and its serial number. Only one is out at a time. `random` must be drawn
    /// from the system for this call, so that two copies of one process get different numbers.
    fn request(&mut self, now: Now, random: u64) -> Option<(u64, Request)>;

    /// Takes the reply to a request. Replies to any but the request that is out are ignored.
    fn reply(&mut self, serial: u64, reply: Reply<'_>, now: Now);

    /// Counts the values that the lock-free path issued, up to `last`.
    fn absorb(&mut self, last: u64);

    /// Stops issuing. The host then carries requests until there are none.
    fn close(&mut self);

    /// What has been done so far.
    fn counts(&self, now: Now) -> Counts;
}

/// Checks the name of a pool or a counter, which becomes part of a path or a key.
pub fn check_name(name: &str) -> Result<&str> {
    let allowed = |(index, byte): (usize, u8)| {
        index < 64 && (byte.is_ascii_alphanumeric() || index > 0 && b"_.-".contains(&byte))
    };
    match name.bytes().enumerate().position(|entry| !allowed(entry)) {
        None if !name.is_empty() => Ok(name),
        index => Err(Error::at(ErrorCode::NameInvalid, index.unwrap_or(0))),
    }
}

/// Checks how many values one call asks for.
pub fn check_take(count: u64) -> Result<usize> {
    require(count <= MAX_TAKE as u64, "one call can take at most 10000000 values")
        .map(|()| count as usize)
}

/// Checks the limit on one request to a store.
pub fn check_timeout(timeout_ms: u64) -> Result<u64> {
    require((10..=MAX_OPTION_MS).contains(&timeout_ms), "timeout_ms must be 10 to 86400000")
        .map(|()| timeout_ms)
}

pub(crate) fn require(condition: bool, rule: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::new(ErrorCode::ArgumentInvalid).note(rule)) }
}
