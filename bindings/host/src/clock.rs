//! Thread-safe Lamport and hybrid clocks.

use std::sync::Mutex;

use flakeline_core::clock::{DEFAULT_MAX_JUMP, HybridLimits};

use crate::process::Owner;
use crate::{HybridStamp, LamportStamp, Result, SystemClock, TimeSource, lock};

/// A clock's last stamp, which only the process that made the clock may advance.
#[derive(Debug)]
struct Last<S> {
    owner: Owner,
    stamp: Mutex<S>,
}

impl<S: Copy> Last<S> {
    fn new(stamp: S) -> Self {
        Self { owner: Owner::current(), stamp: stamp.into() }
    }

    /// Replaces the stamp with the next. A failed step changes nothing.
    fn step(&self, next: impl FnOnce(&S) -> Result<S>) -> Result<S> {
        self.owner.check()?;
        let mut last = lock(&self.stamp);
        *last = next(&last)?;
        Ok(*last)
    }
}

/// A Lamport clock. In a forked child it gets `clock_forked`.
///
/// ```
/// let (a, b) = (flakeline::LamportClock::new("a", None)?, flakeline::LamportClock::new("b", None)?);
/// assert_eq!(b.observe(&a.tick()?)?.to_string(), "0000000000000002-b");
/// # Ok::<(), flakeline::Error>(())
/// ```
#[derive(Debug)]
pub struct LamportClock {
    last: Last<LamportStamp>,
    max_jump: u64,
}

impl LamportClock {
    /// A clock for `node`. Its stamps all come after `start`, if there is one.
    pub fn new(node: &str, start: Option<&LamportStamp>) -> Result<Self> {
        Ok(Self {
            last: Last::new(LamportStamp::initial(node, start)?),
            max_jump: DEFAULT_MAX_JUMP,
        })
    }

    /// Sets how far ahead of this clock's counter a remote one may be. The default is 2^48.
    #[must_use]
    pub fn with_max_jump(self, max_jump: u64) -> Self {
        Self { max_jump, ..self }
    }

    /// Stamps a local event.
    pub fn tick(&self) -> Result<LamportStamp> {
        self.last.step(LamportStamp::tick)
    }

    /// Stamps the receipt of another clock's stamp. One that is too far ahead is refused and
    /// changes nothing.
    pub fn observe(&self, remote: &LamportStamp) -> Result<LamportStamp> {
        self.last.step(|last| last.observe_within(remote, self.max_jump))
    }
}

/// A hybrid logical clock. In a forked child it gets `clock_forked`.
///
/// ```
/// use flakeline::{HybridClock, ManualClock};
///
/// let clock = HybridClock::new("a", None)?.with_clock(ManualClock::new(1741064767120));
/// assert_eq!(clock.tick()?.to_string(), "2025-03-04T05:06:07.120Z-0000-a");
/// assert_eq!(clock.tick()?.to_string(), "2025-03-04T05:06:07.120Z-0001-a");
/// # Ok::<(), flakeline::Error>(())
/// ```
#[derive(Debug)]
pub struct HybridClock {
    last: Last<HybridStamp>,
    limits: HybridLimits,
    clock: Box<dyn TimeSource>,
}

impl HybridClock {
    /// A clock for `node`. Its stamps all come after `start`, if there is one.
    pub fn new(node: &str, start: Option<&HybridStamp>) -> Result<Self> {
        let last = Last::new(HybridStamp::initial(node, start)?);
        Ok(Self { last, limits: HybridLimits::default(), clock: Box::new(SystemClock) })
    }

    /// Sets how far ahead of the wall clock a remote stamp may be. The default is 500.
    #[must_use]
    pub fn with_max_offset_ms(mut self, max_offset_ms: u64) -> Self {
        self.limits.max_offset_ms = Some(max_offset_ms);
        self
    }

    /// Sets how far ahead of the wall clock this clock may be and still make stamps. The default is
    /// 60,000, or the maximum offset if that is more.
    #[must_use]
    pub fn with_max_lead_ms(mut self, max_lead_ms: u64) -> Self {
        self.limits.max_lead_ms = Some(max_lead_ms);
        self
    }

    /// Reads this clock instead of the system's.
    #[must_use]
    pub fn with_clock(self, clock: impl TimeSource + 'static) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    /// Stamps a local event.
    pub fn tick(&self) -> Result<HybridStamp> {
        self.last.step(|last| last.step(None, self.clock.unix_ms(), self.limits))
    }

    /// Stamps the receipt of another clock's stamp. One that is too far ahead is refused and
    /// changes nothing.
    pub fn observe(&self, remote: &HybridStamp) -> Result<HybridStamp> {
        self.last.step(|last| last.step(Some(remote), self.clock.unix_ms(), self.limits))
    }
}
