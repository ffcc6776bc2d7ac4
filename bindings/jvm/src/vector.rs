//! Vector clocks. Java keeps one as its packed entries, in the core's order, so that equal clocks
//! have equal bytes. An entry is its node's length in one byte, the node, and the counter.

use flakeline::{ErrorCode, Result, VectorClock};
use flakeline_core::utf8;

use crate::shared_buffer::{Input, Output};
use crate::vector_fast_path::{PackedEntry, merge};

fn read(input: &mut Input) -> Result<VectorClock> {
    let entries =
        PackedEntry::all(input.bytes()).map(|entry| Ok((utf8(entry.node())?, entry.counter())));
    VectorClock::from_entries(entries.collect::<Result<Vec<_>>>()?)
}

fn write(output: &mut Output, clock: &VectorClock) {
    output.bytes_from(|output| {
        for (node, counter) in clock.iter() {
            output.append(&[node.len() as u8]);
            output.append(node.as_bytes());
            output.unsigned(counter);
        }
    });
}

pub fn vector_from_entries(input: &mut Input, output: &mut Output) -> Result<()> {
    let entries = input.list(|input| {
        let (node, counter) = (input.text(), input.number());
        Ok((node?, counter.try_into().map_err(|_| ErrorCode::CounterInvalid)?))
    });
    write(output, &VectorClock::from_entries(entries.into_iter().collect::<Result<Vec<_>>>()?)?);
    Ok(())
}

pub fn vector_from_json(input: &mut Input, output: &mut Output) -> Result<()> {
    write(output, &VectorClock::from_json(input.bytes())?);
    Ok(())
}

pub fn vector_to_json(input: &mut Input, output: &mut Output) -> Result<()> {
    output.text(read(input)?);
    Ok(())
}

pub fn vector_entries(input: &mut Input, output: &mut Output) -> Result<()> {
    let entries = PackedEntry::all(input.bytes());
    output.count(entries.clone().count());
    for entry in entries {
        output.bytes(entry.node());
        output.unsigned(entry.counter());
    }
    Ok(())
}

pub fn vector_get(input: &mut Input, output: &mut Output) -> Result<()> {
    output.unsigned(read(input)?.get(input.text()?));
    Ok(())
}

pub fn vector_increment(input: &mut Input, output: &mut Output) -> Result<()> {
    write(output, &read(input)?.increment(input.text()?)?);
    Ok(())
}

pub fn vector_merge(input: &mut Input, output: &mut Output) -> Result<()> {
    output.bytes_from(|output| merge(input.bytes(), input.bytes(), output))
}

pub fn vector_compare(input: &mut Input, output: &mut Output) -> Result<()> {
    output.count(read(input)?.compare(&read(input)?) as usize);
    Ok(())
}
