//! Logical clocks, as pure steps. Java keeps each clock's last stamp under its own lock.
//!
//! Java passes -1 for a limit that keeps its default, since a bare integer crosses far faster than
//! an optional one.

use flakeline::{ErrorCode, HybridStamp, LamportStamp, VectorClock};
use flakeline_core::clock::{DEFAULT_MAX_JUMP, HybridLimits};

use crate::convert::{Entry, option};
use crate::error::Outcome;

#[derive(uniffi::Record)]
pub struct RawLamport {
    text: String,
    counter: i64,
    node: String,
}

impl From<LamportStamp> for RawLamport {
    fn from(stamp: LamportStamp) -> Self {
        let counter = stamp.counter().cast_signed();
        Self { text: stamp.to_string(), counter, node: stamp.node().into() }
    }
}

#[uniffi::export]
fn lamport_parse(text: &str) -> Outcome<RawLamport> {
    Ok(LamportStamp::parse(text)?.into())
}

#[uniffi::export]
fn lamport_initial(node: &str, start: Option<String>) -> Outcome<RawLamport> {
    let start = start.map(LamportStamp::parse).transpose()?;
    Ok(LamportStamp::initial(node, start.as_ref())?.into())
}

#[uniffi::export]
fn lamport_tick(last: &str) -> Outcome<RawLamport> {
    Ok(LamportStamp::parse(last)?.tick()?.into())
}

#[uniffi::export]
fn lamport_observe(last: &str, remote: &str, max_jump: i64) -> Outcome<RawLamport> {
    let max_jump = option(max_jump).unwrap_or(DEFAULT_MAX_JUMP);
    Ok(LamportStamp::parse(last)?.observe_within(&remote.parse()?, max_jump)?.into())
}

#[derive(uniffi::Record)]
pub struct RawHybrid {
    text: String,
    unix_ms: i64,
    counter: i32,
    node: String,
}

impl From<HybridStamp> for RawHybrid {
    fn from(stamp: HybridStamp) -> Self {
        Self {
            text: stamp.to_string(),
            unix_ms: stamp.timestamp().unix_ms(),
            counter: stamp.counter().into(),
            node: stamp.node().into(),
        }
    }
}

#[uniffi::export]
fn hybrid_parse(text: &str) -> Outcome<RawHybrid> {
    Ok(HybridStamp::parse(text)?.into())
}

#[uniffi::export]
fn hybrid_initial(node: &str, start: Option<String>) -> Outcome<RawHybrid> {
    let start = start.map(HybridStamp::parse).transpose()?;
    Ok(HybridStamp::initial(node, start.as_ref())?.into())
}

#[uniffi::export]
fn hybrid_step(
    last: &str,
    remote: Option<String>,
    now_ms: i64,
    max_offset_ms: i64,
    max_lead_ms: i64,
) -> Outcome<RawHybrid> {
    let remote = remote.map(HybridStamp::parse).transpose()?;
    let limits = HybridLimits {
        max_offset_ms: option(max_offset_ms).ok(),
        max_lead_ms: option(max_lead_ms).ok(),
    };
    Ok(HybridStamp::parse(last)?.step(remote.as_ref(), now_ms, limits)?.into())
}

#[uniffi::export]
fn vector_from_entries(entries: Vec<Entry>) -> Outcome<String> {
    if entries.iter().any(|entry| entry.value < 0) {
        return Err(ErrorCode::CounterInvalid.into());
    }
    Ok(VectorClock::from_entries(entries.iter().map(Entry::field))?.to_json())
}

#[uniffi::export]
fn vector_from_json(json: &str) -> Outcome<String> {
    Ok(VectorClock::from_json(json)?.to_json())
}

#[uniffi::export]
fn vector_entries(json: &str) -> Outcome<Vec<Entry>> {
    Ok(VectorClock::from_json(json)?.iter().map(Entry::new).collect())
}

#[uniffi::export]
fn vector_get(json: &str, node: &str) -> Outcome<i64> {
    Ok(VectorClock::from_json(json)?.get(node).cast_signed())
}

#[uniffi::export]
fn vector_increment(json: &str, node: &str) -> Outcome<String> {
    Ok(VectorClock::from_json(json)?.increment(node)?.to_json())
}

/// Two clocks in one buffer, since buffers are most of a call's cost.
#[derive(uniffi::Record)]
pub struct VectorPair {
    ours: String,
    theirs: String,
}

#[uniffi::export]
fn vector_merge(pair: VectorPair) -> Outcome<String> {
    Ok(VectorClock::from_json(pair.ours)?.merge(&pair.theirs.parse()?)?.to_json())
}

/// The ordinal of Java's `Causality`, which lists the core's variants in their order.
#[uniffi::export]
fn vector_compare(pair: VectorPair) -> Outcome<i32> {
    Ok(VectorClock::from_json(pair.ours)?.compare(&pair.theirs.parse()?) as i32)
}
