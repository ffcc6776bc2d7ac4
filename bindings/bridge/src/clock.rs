//! A Lamport or hybrid clock as a plain value, for a language that keeps and locks it itself.

use flakeline_core::Result;
use flakeline_core::clock::{DEFAULT_MAX_JUMP, HybridLimits, HybridStamp, LamportStamp};

/// What differs between the two kinds of clock.
pub trait Stamp: Copy + std::fmt::Display {
    /// The clock's options. An absent one takes its default.
    type Limits: Copy;

    /// Reads a stamp's text.
    fn read(text: &[u8]) -> Result<Self>;

    /// The state of a new clock.
    fn start(node: &str, start: Option<&Self>) -> Result<Self>;

    /// The stamp of a local event, or of the receipt of `remote`.
    fn next(&self, remote: Option<&Self>, unix_ms: i64, limits: Self::Limits) -> Result<Self>;
}

impl Stamp for LamportStamp {
    /// `max_jump`.
    type Limits = Option<u64>;

    fn read(text: &[u8]) -> Result<Self> {
        Self::parse(text)
    }

    fn start(node: &str, start: Option<&Self>) -> Result<Self> {
        Self::initial(node, start)
    }

    fn next(&self, remote: Option<&Self>, _: i64, max_jump: Option<u64>) -> Result<Self> {
        self.observe_within(remote.unwrap_or(self), max_jump.unwrap_or(DEFAULT_MAX_JUMP))
    }
}

impl Stamp for HybridStamp {
    type Limits = HybridLimits;

    fn read(text: &[u8]) -> Result<Self> {
        Self::parse(text)
    }

    fn start(node: &str, start: Option<&Self>) -> Result<Self> {
        Self::initial(node, start)
    }

    fn next(&self, remote: Option<&Self>, unix_ms: i64, limits: HybridLimits) -> Result<Self> {
        self.step(remote, unix_ms, limits)
    }
}

/// A new clock's state, where stamps cross as text. A clock's whole state is its last stamp.
pub fn start<S: Stamp>(node: &str, start: Option<&str>) -> Result<S> {
    S::start(node, start.map(|text| S::read(text.as_bytes())).transpose()?.as_ref())
}

/// The stamp that follows `last`, where stamps cross as text.
pub fn next<S: Stamp>(
    last: &str,
    remote: Option<&str>,
    unix_ms: i64,
    limits: S::Limits,
) -> Result<S> {
    let (last, remote) = (S::read(last.as_bytes())?, remote.map(|text| S::read(text.as_bytes())));
    last.next(remote.transpose()?.as_ref(), unix_ms, limits)
}
