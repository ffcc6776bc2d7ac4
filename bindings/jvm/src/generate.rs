//! Generators. No call blocks for more than a slice, so that Java can answer an interrupt.

use std::sync::{Arc, Mutex, PoisonError};

use flakeline_bridge::Failure;
use flakeline_bridge::generator::{
    self, Generator, Pending, SLICE, Stat, fill_for_a_slice, take_buffer,
};

use crate::convert::{Entry, option};
use crate::error::{Outcome, Report};
use crate::options::{RawIdOptions, RawOption, resolve};

#[derive(uniffi::Object)]
pub struct RawGenerator(Generator);

#[uniffi::export]
fn id_generator(layout: &str, options: RawIdOptions) -> Outcome<RawGenerator> {
    Ok(RawGenerator(Generator::ids(&layout.parse()?, options.resolve()?)?))
}

#[uniffi::export]
fn segment_generator(name: &str, options: Vec<RawOption>) -> Outcome<RawGenerator> {
    Ok(RawGenerator(Generator::segments(name, resolve(&options)?)?))
}

/// Checks how many values one call asks for.
#[uniffi::export]
fn check_take(count: i32) -> Outcome<i32> {
    Ok(flakeline_core::generate::check_take(option(count.into())?)? as i32)
}

impl RawGenerator {
    /// The next value, or -1 if that needs a wait.
    #[inline]
    pub fn next_without_waiting(&self) -> Result<i64, Failure> {
        if let Some(value) = self.0.try_next() {
            return Ok(value.cast_signed());
        }
        let mut value = [0u64];
        let full = self.0.poll(&mut Pending::default(), &mut value)?;
        Ok(if full { value[0].cast_signed() } else { -1 })
    }
}

#[uniffi::export]
impl RawGenerator {
    /// For `Native.next`.
    fn address(&self) -> i64 {
        std::ptr::from_ref(self) as i64
    }

    /// Begins to take values. Taking none asks whether the generator is open.
    fn take(self: Arc<Self>, count: i32) -> Outcome<Progress> {
        let (mut pending, mut values) = (Pending::default(), take_buffer(option(count.into())?)?);
        if self.0.poll(&mut pending, &mut values)? {
            return Ok(Progress { values: Some(packed(&values)), waiting: None });
        }
        let waiting = Waiting { generator: self, call: Mutex::new((pending, values)) };
        Ok(Progress { values: None, waiting: Some(waiting.into()) })
    }

    fn stats(&self) -> RawStats {
        let stats = self.0.stats();
        let by_name = generator::stats(&stats).map(|(name, stat)| {
            let (number, code) = match stat {
                Stat::Code(code) => (None, code.map(|code| code.as_str().into())),
                _ => (stat.number().map(u64::cast_signed), None),
            };
            RawStat { name: name.into(), number, code }
        });
        let failures = stats.failures.iter().map(|(code, count)| (code.as_str(), *count));
        RawStats { by_name: by_name.into(), failures: failures.map(Entry::new).collect() }
    }

    /// Whether closing is over. If not, call it again.
    fn close_slice(&self) -> bool {
        self.0.close_within(SLICE)
    }
}

#[derive(uniffi::Record)]
pub struct RawStat {
    name: String,
    number: Option<i64>,
    code: Option<String>,
}

#[derive(uniffi::Record)]
pub struct RawStats {
    by_name: Vec<RawStat>,
    failures: Vec<Entry>,
}

fn packed(values: &[u64]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// The values, as eight little-endian bytes each, or else the call that has to wait for them.
#[derive(uniffi::Record)]
pub struct Progress {
    values: Option<Vec<u8>>,
    waiting: Option<Arc<Waiting>>,
}

/// A call between two slices. It lives only while a Java thread waits.
#[derive(uniffi::Object)]
pub struct Waiting {
    generator: Arc<RawGenerator>,
    call: Mutex<(Pending, Vec<u64>)>,
}

#[uniffi::export]
impl Waiting {
    /// Waits for one slice, then gives the packed values if they are all there.
    fn resume(&self) -> Outcome<Option<Vec<u8>>> {
        let (pending, values) = &mut *self.call.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(fill_for_a_slice(&self.generator.0, pending, values)?.then(|| packed(values)))
    }
}

#[derive(uniffi::Record)]
pub struct RawSlot {
    slot: i64,
    clock_sequence: i64,
    holder: Option<String>,
    expires_at_ms: Option<i64>,
    ceiling_ms: Option<i64>,
    damage: Option<Report>,
}

#[uniffi::export]
fn list_slots(layout: &str, options: RawIdOptions) -> Outcome<Vec<RawSlot>> {
    let statuses = flakeline::list_slots(&layout.parse()?, &options.resolve()?)?;
    let slots = statuses.into_iter().map(|status| RawSlot {
        slot: status.slot.cast_signed(),
        clock_sequence: status.clock_sequence.cast_signed(),
        holder: status.holder,
        expires_at_ms: status.expires_at.map(i64::from),
        ceiling_ms: status.ceiling.map(i64::from),
        damage: status.damage.map(Report::new),
    });
    Ok(slots.collect())
}
