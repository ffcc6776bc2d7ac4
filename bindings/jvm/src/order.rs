//! Lifecycles, versions, idempotency keys and partitions.

use flakeline::{KeyPart, Lifecycle, Partitioner, Result};

use crate::error::Outcome;
use crate::shared_buffer::{Input, Output};

#[derive(uniffi::Record)]
pub struct Edges {
    state: String,
    successors: Vec<String>,
}

#[derive(uniffi::Record)]
pub struct RawLifecycle {
    table: Vec<u8>,
    states: Vec<String>,
}

#[uniffi::export]
fn lifecycle_new(edges: Vec<Edges>) -> Outcome<RawLifecycle> {
    let lifecycle = Lifecycle::new(edges.iter().map(|edges| (&edges.state, &edges.successors)))?;
    let states = lifecycle.states().map(String::from).collect();
    Ok(RawLifecycle { table: lifecycle.table().into(), states })
}

pub fn lifecycle_check(input: &mut Input, output: &mut Output) -> Result<()> {
    let (table, current, incoming) = (input.bytes(), input.nullable_text()?, input.text()?);
    output.count(Lifecycle::check_in(table, current, incoming)? as usize);
    Ok(())
}

pub fn check_version(input: &mut Input, output: &mut Output) -> Result<()> {
    let (current, incoming, first) = (input.optional(), input.unsigned(), input.unsigned());
    output.count(flakeline::check_version(current, incoming, first) as usize);
    Ok(())
}

pub fn idempotency_key(input: &mut Input, output: &mut Output) -> Result<()> {
    output.text(flakeline::idempotency_key(input.list(|input| KeyPart::from(input.bytes())))?);
    Ok(())
}

#[uniffi::export]
fn parse_partitioner(name: &str) -> Outcome<String> {
    Ok(name.parse::<Partitioner>()?.as_str().into())
}

/// A negative count becomes one that the core refuses.
pub fn partition(input: &mut Input, output: &mut Output) -> Result<()> {
    let (key, count) = (input.bytes(), input.number() as u32);
    output.number(flakeline::partition(key, count, input.one_of(Partitioner::ALL))?);
    Ok(())
}
