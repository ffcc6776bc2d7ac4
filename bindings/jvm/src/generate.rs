//! Generators. No call blocks for more than a slice, so that Java can answer an interrupt.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use flakeline::glue::{Generator, Pending};

use crate::convert::{Entry, option};
use crate::error::Outcome;
use crate::generate_options::{RawIdOptions, RawSegmentOptions};

const CLOSE_SLICE: Duration = Duration::from_millis(20);

#[derive(uniffi::Object)]
pub struct RawGenerator(Generator);

#[uniffi::export]
fn id_generator(layout: &str, options: RawIdOptions) -> Outcome<RawGenerator> {
    Ok(RawGenerator(Generator::ids(&layout.parse()?, options.resolve()?)?))
}

#[uniffi::export]
fn segment_generator(name: &str, options: RawSegmentOptions) -> Outcome<RawGenerator> {
    Ok(RawGenerator(Generator::segments(name, options.resolve()?)?))
}

/// Checks how many values one call asks for.
#[uniffi::export]
fn check_take(count: i32) -> Outcome<i32> {
    Ok(flakeline_core::generate::check_take(option(count.into())?)? as i32)
}

#[uniffi::export]
impl RawGenerator {
    /// The lock-free path, or -1. A bare integer crosses far faster than an optional one.
    fn try_next(&self) -> i64 {
        self.0.try_next().map_or(-1, u64::cast_signed)
    }

    /// Begins to take values. Taking none asks whether the generator is open.
    fn take(self: Arc<Self>, count: i32) -> Outcome<Progress> {
        let values = vec![0; check_take(count)? as usize];
        let mut call = Call { pending: Pending::default(), values };
        Ok(match call.poll(&self.0)? {
            Some(values) => Progress { values: Some(values), waiting: None },
            None => Progress { values: None, waiting: Some(Waiting(self, call.into()).into()) },
        })
    }

    fn stats(&self) -> RawStats {
        let stats = self.0.stats();
        let failures = stats.failures.iter().map(|(code, count)| (code.as_str(), *count));
        RawStats {
            counters: stats.counters().map(Entry::new).collect(),
            failures: failures.map(Entry::new).collect(),
            last_error: stats.last_error.map(|code| code.as_str().into()),
            headroom_ms: stats.headroom_ms.map(u64::cast_signed),
            slot: stats.slot.map(u64::cast_signed),
        }
    }

    /// Whether closing is over. If not, call it again.
    fn close_slice(&self) -> bool {
        self.0.close_within(CLOSE_SLICE)
    }
}

#[derive(uniffi::Record)]
pub struct RawStats {
    counters: Vec<Entry>,
    failures: Vec<Entry>,
    last_error: Option<String>,
    headroom_ms: Option<i64>,
    slot: Option<i64>,
}

/// The values, as eight little-endian bytes each, or else the call that has to wait for them.
#[derive(uniffi::Record)]
pub struct Progress {
    values: Option<Vec<u8>>,
    waiting: Option<Arc<Waiting>>,
}

struct Call {
    pending: Pending,
    values: Vec<u64>,
}

impl Call {
    fn poll(&mut self, generator: &Generator) -> Outcome<Option<Vec<u8>>> {
        let full = generator.poll(&mut self.pending, &mut self.values)?;
        Ok(full.then(|| self.values.iter().flat_map(|value| value.to_le_bytes()).collect()))
    }
}

/// A call between two slices. It lives only while a Java thread waits.
#[derive(uniffi::Object)]
pub struct Waiting(Arc<RawGenerator>, Mutex<Call>);

#[uniffi::export]
impl Waiting {
    /// Waits for one slice, then gives the packed values if they are all there.
    fn resume(&self) -> Outcome<Option<Vec<u8>>> {
        let Self(generator, call) = self;
        let mut call = call.lock().unwrap_or_else(PoisonError::into_inner);
        generator.0.wait(&call.pending);
        call.poll(&generator.0)
    }
}
