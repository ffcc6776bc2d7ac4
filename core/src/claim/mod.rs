//! Every decision about claims, one-time tokens and locks.
//!
//! All three are one kind of [`Record`]. A store does one thing with it: a [`Swap`], which writes
//! if the record is as expected and otherwise reports it. A [`Call`] chooses each swap, and makes
//! an answer of the replies. This module is the seam between Flakeline's own crates.

mod call;
mod record;

use alloc::vec::Vec;

pub use call::{Answer, Call, Operation, Ticket};
pub use record::{Expect, Record, Reply, State, Swap};
use sha2::{Digest, Sha256};

pub use crate::enums::ClaimVerdict;
use crate::error::{ErrorCode, Result};
pub use crate::settings::{BeginSettings, ClaimSettings, LockSettings};

/// A record's name in its store. The first byte keeps keys, locks and tokens apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(Vec<u8>);

impl Name {
    fn checked(kind: u8, name: &[u8]) -> Result<Self> {
        match name.len() {
            1..=255 => Ok(Self([&[kind], name].concat())),
            _ => Err(ErrorCode::ClaimKeyInvalid.into()),
        }
    }

    /// An idempotent request's key.
    pub fn key(key: &[u8]) -> Result<Self> {
        Self::checked(b'k', key)
    }

    /// A lock's name.
    pub fn lock(name: &[u8]) -> Result<Self> {
        Self::checked(b'l', name)
    }

    /// A token is stored only as its hash.
    pub fn token(token: &[u8]) -> Self {
        Self([b"t", &digest(token)[..]].concat())
    }

    /// The name as it is stored.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// SHA-256.
pub fn digest(bytes: &[u8]) -> [u8; 32] {
    Sha256::digest(bytes).into()
}
