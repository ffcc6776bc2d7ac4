//! Timing headers. Java keeps a stage's [`Beginning`], and it is begun again at each send.

use flakeline::{Anomaly, ChainOptions, Result, Timing};
use flakeline_core::chain::Begun;

use crate::convert::option;
use crate::error::Outcome;

#[derive(uniffi::Record)]
pub struct RawHeader {
    name: String,
    value: Option<Vec<u8>>,
}

fn pairs(headers: &[RawHeader]) -> Vec<(&str, Option<&[u8]>)> {
    headers.iter().map(|header| (&*header.name, header.value.as_deref())).collect()
}

#[derive(uniffi::Record)]
pub struct RawChainOptions {
    max_value_ms: Option<i64>,
    tolerance_ms: Option<i64>,
    mark: bool,
}

impl RawChainOptions {
    fn resolve(&self) -> Result<ChainOptions> {
        let defaults = ChainOptions::default();
        Ok(defaults
            .with_max_value_ms(self.max_value_ms.map_or(Ok(defaults.max_value_ms), option)?)
            .with_tolerance_ms(self.tolerance_ms.map_or(Ok(defaults.tolerance_ms), option)?)
            .with_mark(self.mark))
    }
}

#[derive(uniffi::Record)]
pub struct RawAnomaly {
    code: String,
    header: Option<String>,
    raw: Option<Vec<u8>>,
    value_ms: Option<i64>,
    text: String,
}

fn anomalies(all: &[Anomaly]) -> Vec<RawAnomaly> {
    let one = |anomaly: &Anomaly| RawAnomaly {
        code: anomaly.code.as_str().into(),
        header: anomaly.header.map(String::from),
        raw: anomaly.raw.clone(),
        value_ms: anomaly.value_ms,
        text: anomaly.to_string(),
    };
    all.iter().map(one).collect()
}

#[derive(uniffi::Record)]
pub struct RawTiming {
    origin_created_at: Option<i64>,
    created_at: Option<i64>,
    stage_duration_ms: Option<i64>,
    processing_ms: Option<i64>,
    wait_ms: Option<i64>,
    total_ms: Option<i64>,
    anomalies: Vec<RawAnomaly>,
}

impl From<&Timing> for RawTiming {
    fn from(timing: &Timing) -> Self {
        let figures = timing.figures;
        Self {
            origin_created_at: figures.origin_created_at.map(i64::from),
            created_at: figures.created_at.map(i64::from),
            stage_duration_ms: figures.stage_duration_ms.map(u64::cast_signed),
            processing_ms: figures.processing_ms.map(u64::cast_signed),
            wait_ms: figures.wait_ms.map(u64::cast_signed),
            total_ms: figures.total_ms.map(u64::cast_signed),
            anomalies: anomalies(&timing.anomalies),
        }
    }
}

/// All that a stage is begun from. The origin of a chain has no headers, not even an empty list.
#[derive(uniffi::Record)]
pub struct Beginning {
    headers: Option<Vec<RawHeader>>,
    options: RawChainOptions,
    unix_ms: i64,
}

impl Beginning {
    fn begin(&self) -> Result<Begun> {
        let options = self.options.resolve()?;
        Ok(match &self.headers {
            Some(headers) => Begun::begin(&pairs(headers), self.unix_ms, options),
            None => Begun::origin(self.unix_ms, options),
        })
    }
}

#[derive(uniffi::Record)]
pub struct RawSent {
    /// Indexes into the incoming headers and then the sender's own.
    others: Vec<i32>,
    added: Vec<RawHeader>,
    timing: RawTiming,
}

#[uniffi::export]
fn read_headers(headers: Vec<RawHeader>, options: RawChainOptions) -> Outcome<RawTiming> {
    Ok((&flakeline::read_headers(&pairs(&headers), options.resolve()?)).into())
}

#[uniffi::export]
fn eldest_parent(parents: Vec<Vec<RawHeader>>) -> Outcome<i32> {
    let parents: Vec<_> = parents.iter().map(|headers| pairs(headers)).collect();
    Ok(Begun::eldest(parents.iter().map(Vec::as_slice))? as i32)
}

#[uniffi::export]
fn stage_begin(beginning: Beginning) -> Outcome<Vec<RawAnomaly>> {
    Ok(anomalies(beginning.begin()?.anomalies()))
}

#[uniffi::export]
fn stage_send(
    beginning: Beginning,
    own_names: Vec<String>,
    now_ms: i64,
    elapsed_ns: i64,
) -> Outcome<RawSent> {
    let begun = beginning.begin()?;
    let outgoing = begun.send(now_ms, elapsed_ns.cast_unsigned());
    let incoming = beginning.headers.iter().flatten().map(|header| header.name.as_bytes());
    let others = begun.others().select(incoming, own_names.iter().map(String::as_bytes));
    Ok(RawSent {
        others: others.map(|index| index as i32).collect(),
        added: outgoing
            .headers()
            .map(|(name, value)| RawHeader { name: name.into(), value: value.map(Vec::from) })
            .collect(),
        timing: (&outgoing.timing).into(),
    })
}
