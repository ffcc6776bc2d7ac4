//! Hybrid logical clocks.

use core::{fmt, str::FromStr};

use super::{Node, node, stamp_dash, stamp_node, stamp_number};
use crate::error::{Error, ErrorCode, Result};
use crate::time::{Syntax, Timestamp, parse_timestamp};

/// How far ahead of the wall clock a remote stamp may be, unless the user says otherwise.
pub const DEFAULT_MAX_OFFSET_MS: u64 = 500;

const DEFAULT_MAX_LEAD_MS: u64 = 60_000;

/// How far ahead of the wall clock stamps may be. `None` is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HybridLimits {
    /// For a remote stamp. The default is 500.
    pub max_offset_ms: Option<u64>,
    /// For the clock's own stamps. The default is 60,000, or `max_offset_ms` if that is more.
    pub max_lead_ms: Option<u64>,
}

/// A time, a counter and a node. Stamps sort as the bytes of their text do:
/// `2025-03-04T05:06:07.120Z-000a-node`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HybridStamp {
    time: Timestamp,
    counter: u16,
    node: Node,
}

impl HybridStamp {
    /// A stamp from its parts.
    pub fn new(time: Timestamp, counter: u16, node_name: &str) -> Result<Self> {
        Ok(Self { time, counter, node: node(node_name)? })
    }

    /// The state of a new clock, which continues after `start` if there is one.
    pub fn initial(node_name: &str, start: Option<&Self>) -> Result<Self> {
        let (time, counter) =
            start.map_or((Timestamp::MIN, 0), |stamp| (stamp.time, stamp.counter));
        Self::new(time, counter, node_name)
    }

    /// Reads a stamp's text.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self> {
        let text = text.as_ref();
        let time = parse_timestamp(&text[..text.len().min(24)], Syntax::Strict)?;
        stamp_dash(text, 24)?;
        let counter = stamp_number(text, 25, 4, 16)? as u16;
        Ok(Self { time, counter, node: stamp_node(text, 29)? })
    }

    /// The highest wall-clock reading that led to this stamp.
    pub const fn timestamp(&self) -> Timestamp {
        self.time
    }

    /// Orders the events within one millisecond.
    pub const fn counter(&self) -> u16 {
        self.counter
    }

    /// The node that made the stamp.
    pub fn node(&self) -> &str {
        self.node.as_str()
    }

    /// The stamp of this node's next local event, when its wall clock reads `now_ms`.
    pub fn tick(&self, now_ms: i64) -> Result<Self> {
        self.step(None, now_ms, HybridLimits::default())
    }

    /// The stamp of the event in which this node receives `remote`, which may be at most
    /// `max_offset_ms` ahead of the wall clock.
    pub fn observe(&self, remote: &Self, now_ms: i64, max_offset_ms: u64) -> Result<Self> {
        let limits = HybridLimits { max_offset_ms: Some(max_offset_ms), max_lead_ms: None };
        self.step(Some(remote), now_ms, limits)
    }

    /// [`Self::observe`] if there is a `remote`, or else [`Self::tick`], within these limits.
    #[inline]
    pub fn step(&self, remote: Option<&Self>, now_ms: i64, limits: HybridLimits) -> Result<Self> {
        let now = Timestamp::from_unix_ms(now_ms)?;
        let max_offset_ms = limits.max_offset_ms.unwrap_or(DEFAULT_MAX_OFFSET_MS);
        let max_lead_ms = limits.max_lead_ms.unwrap_or(DEFAULT_MAX_LEAD_MS.max(max_offset_ms));
        let within = |stamp: &Self, limit_ms, code| match stamp.time.0 - now.0 {
            ahead if ahead.max(0).cast_unsigned() > limit_ms => Err(Error::by(code, ahead)),
            _ => Ok((stamp.time, stamp.counter)),
        };
        let mut latest = within(self, max_lead_ms, ErrorCode::ClockTooFarAhead)?;
        if let Some(remote) = remote {
            // A remote stamp must not take this clock past its own limit, and so stop it.
            let limit_ms = max_offset_ms.min(max_lead_ms);
            latest = latest.max(within(remote, limit_ms, ErrorCode::StampTooFarAhead)?);
        }
        self.after(latest, now)
    }

    fn after(&self, (time, counter): (Timestamp, u16), now: Timestamp) -> Result<Self> {
        let (time, counter) = match counter.checked_add(1) {
            _ if now > time => (now, 0),
            Some(counter) => (time, counter),
            None => (Timestamp::from_unix_ms(time.0 + 1)?, 0),
        };
        Ok(Self { time, counter, node: self.node })
    }
}

impl FromStr for HybridStamp {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl fmt::Display for HybridStamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:04x}-{}", self.time, self.counter, self.node())
    }
}

impl fmt::Debug for HybridStamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HybridStamp({self})")
    }
}
