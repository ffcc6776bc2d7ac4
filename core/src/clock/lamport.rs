//! Lamport clocks.

use core::{fmt, str::FromStr};

use super::{Node, check_counter, node, stamp_node, stamp_number};
use crate::error::{Error, ErrorCode, Result};

/// How far ahead of a clock's counter a remote one may be, unless the user says otherwise.
pub const DEFAULT_MAX_JUMP: u64 = 1 << 48;

/// A counter and a node. Stamps sort as the bytes of their text do: `0000000000000042-node`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LamportStamp {
    counter: u64,
    node: Node,
}

impl LamportStamp {
    /// A stamp from its parts.
    pub fn new(counter: u64, node_name: &str) -> Result<Self> {
        Ok(Self { counter: check_counter(counter)?, node: node(node_name)? })
    }

    /// The state of a new clock, which continues after `start` if there is one.
    pub fn initial(node_name: &str, start: Option<&Self>) -> Result<Self> {
        Self::new(start.map_or(0, Self::counter), node_name)
    }

    /// Reads a stamp's text.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self> {
        let text = text.as_ref();
        let counter =
            check_counter(stamp_number(text, 0, 16, 10)?).map_err(|error| error.shifted(0))?;
        Ok(Self { counter, node: stamp_node(text, 16)? })
    }

    /// The logical time.
    pub const fn counter(&self) -> u64 {
        self.counter
    }

    /// The node that made the stamp.
    pub fn node(&self) -> &str {
        self.node.as_str()
    }

    /// The stamp of this node's next local event.
    pub fn tick(&self) -> Result<Self> {
        self.observe(self)
    }

    /// The stamp of the event in which this node receives `remote`, whose counter may be at most
    /// 2^48 ahead.
    pub fn observe(&self, remote: &Self) -> Result<Self> {
        self.observe_within(remote, DEFAULT_MAX_JUMP)
    }

    /// [`Self::observe`], with another limit. Without one, a single damaged stamp could use up the
    /// counter.
    pub fn observe_within(&self, remote: &Self, max_jump: u64) -> Result<Self> {
        if remote.counter.saturating_sub(self.counter) > max_jump {
            return Err(ErrorCode::StampJumpTooLarge.into());
        }
        Ok(Self {
            counter: check_counter(self.counter.max(remote.counter).saturating_add(1))?,
            ..*self
        })
    }
}

impl FromStr for LamportStamp {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl fmt::Display for LamportStamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016}-{}", self.counter, self.node())
    }
}

impl fmt::Debug for LamportStamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LamportStamp({self})")
    }
}
