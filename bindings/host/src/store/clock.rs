//! The time of a store that has no clock: files and etcd.

use std::time::Duration;

/// The generator's own clocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Local {
    pub wall_ms: i64,
    pub monotonic: Duration,
}

/// Holds the store's time at the last grant, and the monotonic clock then.
#[derive(Default)]
pub(super) struct SteadyClock(Option<Local>);

impl SteadyClock {
    /// The wall clock as it would read if it had not jumped since the last grant.
    pub fn now_ms(&self, local: Local) -> i64 {
        self.0.map_or(local.wall_ms, |then| {
            then.wall_ms
                .saturating_add(local.monotonic.saturating_sub(then.monotonic).as_millis() as i64)
        })
    }

    /// Follows the wall clock, but never back, so that undoing a step back is not taken for a jump.
    pub fn note_grant(&mut self, local: Local) {
        self.0 = Some(Local { wall_ms: self.now_ms(local).max(local.wall_ms), ..local });
    }
}
