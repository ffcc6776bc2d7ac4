//! Timestamps, and the clocks that tell the time.

use std::time::Duration;

use flakeline::{ManualClock, Result, Syntax, TimeSource, Timestamp};
use flakeline_core::utf8;

use crate::convert::option;
use crate::error::Outcome;
use crate::shared_buffer::{Input, Output};

pub fn syntax(strict: bool) -> Syntax {
    if strict { Syntax::Strict } else { Syntax::General }
}

#[inline]
pub fn parse(text: &[u8], strict: bool) -> Result<i64> {
    // What is not Unicode is never a timestamp, so only a refused text needs that check.
    let time = flakeline::parse_timestamp(text, syntax(strict));
    time.map(i64::from).map_err(|error| utf8(text).err().unwrap_or(error))
}

#[inline]
pub fn format_timestamp(input: &mut Input, output: &mut Output) -> Result<()> {
    output.bytes(flakeline::format_timestamp(Timestamp::from_unix_ms(input.number())?));
    Ok(())
}

#[inline]
pub fn parse_timestamp(input: &mut Input, output: &mut Output) -> Result<()> {
    let strict = input.flag();
    output.number(parse(input.bytes(), strict)?);
    Ok(())
}

/// A manual clock lives here, because a generator's own thread reads it.
#[derive(uniffi::Object)]
pub struct RawClock(pub ManualClock);

#[uniffi::export]
impl RawClock {
    #[uniffi::constructor]
    fn new(unix_ms: i64) -> Self {
        Self(ManualClock::new(unix_ms))
    }

    fn unix_ms(&self) -> i64 {
        self.0.unix_ms()
    }

    fn monotonic_ns(&self) -> i64 {
        self.0.monotonic().as_nanos() as i64
    }

    fn set(&self, unix_ms: i64) {
        self.0.set(unix_ms);
    }

    fn advance(&self, seconds: i64, nanos: i32) -> Outcome<()> {
        self.0.advance(Duration::new(option(seconds)?, nanos.cast_unsigned()));
        Ok(())
    }
}
