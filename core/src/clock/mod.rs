//! Logical clocks.
//!
//! A Lamport or hybrid clock's whole state is its last stamp, so each step here takes a stamp and
//! returns the next. The `flakeline` crate wraps them as thread-safe clocks.

mod hybrid;
mod lamport;
#[cfg(feature = "alloc")]
mod names;
#[cfg(feature = "alloc")]
mod vector;
#[cfg(feature = "alloc")]
mod vector_json;

pub use hybrid::{DEFAULT_MAX_OFFSET_MS, HybridLimits, HybridStamp};
pub use lamport::{DEFAULT_MAX_JUMP, LamportStamp};
#[cfg(feature = "alloc")]
pub use vector::VectorClock;

pub use crate::enums::Causality;

use crate::error::{Detail, Error, ErrorCode, Result, utf8};
use crate::inline::Inline;

/// The largest counter: 2^53−1, so that JSON numbers are exact in every language.
pub const MAX_COUNTER: u64 = (1 << 53) - 1;

const MAX_NODE_BYTES: usize = 255;

type Node = Inline<MAX_NODE_BYTES>;

fn check_node(name: &str) -> Result<&str> {
    match name.len() {
        1..=MAX_NODE_BYTES => Ok(name),
        _ => Err(ErrorCode::NodeInvalid.into()),
    }
}

fn node(name: &str) -> Result<Node> {
    Ok(Node::new(check_node(name)?.as_bytes()))
}

fn check_counter(counter: u64) -> Result<u64> {
    if counter > MAX_COUNTER { Err(ErrorCode::CounterOverflow.into()) } else { Ok(counter) }
}

/// Reads `count` lower-case digits of a stamp, from byte `start`.
fn stamp_number(text: &[u8], start: usize, count: usize, radix: u32) -> Result<u64> {
    (start..start + count).try_fold(0, |value, at| {
        let byte = text.get(at).filter(|byte| !byte.is_ascii_uppercase());
        let digit = byte.and_then(|&byte| char::from(byte).to_digit(radix));
        let digit = digit.ok_or(Error::at(ErrorCode::StampSyntax, at).note("expected a digit"))?;
        Ok(value * u64::from(radix) + u64::from(digit))
    })
}

fn stamp_dash(text: &[u8], at: usize) -> Result<()> {
    match text.get(at) {
        Some(b'-') => Ok(()),
        _ => Err(Error::at(ErrorCode::StampSyntax, at).with(Detail::Expected(b'-'))),
    }
}

/// Reads the `-node` that ends a stamp, from byte `dash`.
fn stamp_node(text: &[u8], dash: usize) -> Result<Node> {
    stamp_dash(text, dash)?;
    let name = &text[dash + 1..];
    let name =
        if name.len() > MAX_NODE_BYTES { Err(ErrorCode::NodeInvalid.into()) } else { utf8(name) };
    name.and_then(node).map_err(|error| error.shifted(dash + 1))
}
