//! Timing headers. Java keeps a stage as bytes.

use flakeline::{Anomaly, ChainOptions, Result, SystemClock, Timing};
use flakeline_bridge::stage::{self, Header, Reading, Sent, Stage};
use flakeline_core::chain::Begun;

use crate::shared_buffer::{Input, Output};

fn headers<'a>(input: &mut Input<'a>) -> Vec<Header<'a>> {
    input.list(|input| (input.bytes(), input.nullable_bytes()))
}

fn options(input: &mut Input) -> ChainOptions {
    stage::options(input.optional(), input.optional(), input.flag())
}

/// A manual clock's reading if Java gives one, or else the system's.
fn reading(input: &mut Input) -> Reading {
    if input.flag() {
        Reading { monotonic_ns: input.unsigned(), unix_ms: input.number() }
    } else {
        Reading::of(&SystemClock)
    }
}

fn write_anomalies(output: &mut Output, anomalies: &[Anomaly]) {
    output.count(anomalies.len());
    for anomaly in anomalies {
        output.count(anomaly.code as usize);
        output.nullable_bytes(anomaly.header);
        output.nullable_bytes(anomaly.raw.as_ref());
        output.optional(anomaly.value_ms);
        output.text(anomaly);
    }
}

fn write_timing(output: &mut Output, Timing { figures, anomalies, .. }: &Timing) {
    output.optional(figures.origin_created_at.map(i64::from));
    output.optional(figures.created_at.map(i64::from));
    for ms in [figures.stage_duration_ms, figures.processing_ms, figures.wait_ms, figures.total_ms]
    {
        output.optional(ms.map(u64::cast_signed));
    }
    write_anomalies(output, anomalies);
}

pub fn read_headers(input: &mut Input, output: &mut Output) -> Result<()> {
    write_timing(output, &flakeline::read_headers(&headers(input), options(input)));
    Ok(())
}

pub fn eldest_parent(input: &mut Input, output: &mut Output) -> Result<()> {
    output.count(Begun::eldest(input.list(headers).iter().map(Vec::as_slice))?);
    Ok(())
}

pub fn stage_begin(input: &mut Input, output: &mut Output) -> Result<()> {
    let is_origin = input.flag();
    let headers = Some(headers(input)).filter(|_| !is_origin);
    let stage = Stage { headers, options: options(input), began: reading(input) };
    output.bytes(stage.to_bytes());
    write_anomalies(output, &stage.anomalies());
    Ok(())
}

pub fn stage_send(input: &mut Input, output: &mut Output) -> Result<()> {
    let (stage, own_names) = (Stage::from_bytes(input.bytes())?, input.list(Input::bytes));
    let Sent { others, outgoing } = stage.send(&own_names, reading(input));
    output.count(others.len());
    output.count(outgoing.headers().count());
    others.into_iter().for_each(|index| output.count(index));
    for (name, value) in outgoing.headers() {
        output.bytes(name);
        output.nullable_bytes(value);
    }
    write_timing(output, &outgoing.timing);
    Ok(())
}
