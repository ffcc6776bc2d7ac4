//! Lamport and hybrid clocks, as pure steps. Java keeps each clock's last stamp under its own lock.

use flakeline::{HybridStamp, LamportStamp, Result};
use flakeline_bridge::clock;
use flakeline_core::clock::HybridLimits;

use crate::shared_buffer::{Input, Output};

fn write_lamport(output: &mut Output, stamp: LamportStamp) {
    output.text(stamp);
    output.unsigned(stamp.counter());
    output.bytes(stamp.node());
}

pub fn lamport_parse(input: &mut Input, output: &mut Output) -> Result<()> {
    write_lamport(output, LamportStamp::parse(input.bytes())?);
    Ok(())
}

pub fn lamport_start(input: &mut Input, output: &mut Output) -> Result<()> {
    write_lamport(output, clock::start(input.text()?, input.nullable_text()?)?);
    Ok(())
}

pub fn lamport_next(input: &mut Input, output: &mut Output) -> Result<()> {
    let (last, remote, max_jump) = (input.text()?, input.nullable_text()?, input.optional());
    write_lamport(output, clock::next(last, remote, 0, max_jump)?);
    Ok(())
}

fn write_hybrid(output: &mut Output, stamp: HybridStamp) {
    output.text(stamp);
    output.number(stamp.timestamp());
    output.number(stamp.counter());
    output.bytes(stamp.node());
}

pub fn hybrid_parse(input: &mut Input, output: &mut Output) -> Result<()> {
    write_hybrid(output, HybridStamp::parse(input.bytes())?);
    Ok(())
}

pub fn hybrid_start(input: &mut Input, output: &mut Output) -> Result<()> {
    write_hybrid(output, clock::start(input.text()?, input.nullable_text()?)?);
    Ok(())
}

pub fn hybrid_next(input: &mut Input, output: &mut Output) -> Result<()> {
    let (last, remote, now_ms) = (input.text()?, input.nullable_text()?, input.number());
    let limits = HybridLimits { max_offset_ms: input.optional(), max_lead_ms: input.optional() };
    write_hybrid(output, clock::next(last, remote, now_ms, limits)?);
    Ok(())
}
