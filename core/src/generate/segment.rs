//! Blocks of a named counter. No wall clock is involved.

use core::ops::Range;

use super::call::{Call, Line};
use super::{
    Counts, Decider, MAX_VALUE, Now, Reply, Request, Run, SegmentSettings, Step, check_timeout,
    require,
};
use crate::error::{ErrorCode, Result};

/// The step doubles when a block lasts less than the first, and halves when it lasts over the second.
const BLOCK_LIFE_MS: Range<u64> = 10_000..60_000;
const LARGEST_STEP: u64 = 1_000_000_000;

/// A request for a block of a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// No value below this is wanted.
    pub start: u64,
    /// The size of the block.
    pub count: u64,
    /// The highest value that this generator has been granted, or 0.
    pub granted: u64,
}

impl Block {
    /// What a store does: raises `last`, the highest value reserved so far, and returns the value
    /// just below the new block. A counter that is behind what it has granted is left as it is.
    pub fn reserve(&self, last: &mut u64) -> Option<u64> {
        let previous = (*last >= self.granted).then_some((*last).max(self.start - 1))?;
        *last = self.end(previous);
        Some(previous)
    }

    fn end(&self, previous: u64) -> u64 {
        (previous + self.count).min(MAX_VALUE)
    }
}

/// The decisions of one segment generator.
#[derive(Clone, Debug)]
pub struct Segments {
    settings: SegmentSettings,
    max_step: u64,
    step: u64,
    current: Range<u64>,
    spare: Range<u64>,
    /// When the last block was asked for, and how.
    asked: Option<(u64, Block)>,
    /// The end of the last block.
    granted: u64,
    /// What the largest waiting call still wants.
    wanted: u64,
    line: Line,
    closed: bool,
    counts: Counts,
}

impl Segments {
    /// Checks the options.
    pub fn new(settings: SegmentSettings) -> Result<Self> {
        let SegmentSettings { start, step, max_step, timeout_ms } = settings;
        let max_step = max_step.unwrap_or(step.max(1_000_000));
        require((1..=MAX_VALUE).contains(&start), "start must be 1 to 2^63-1")?;
        require(
            step >= 1 && step <= max_step && max_step <= LARGEST_STEP,
            "step must be 1 to max_step, and max_step at most 1000000000",
        )?;
        check_timeout(timeout_ms)?;
        Ok(Self {
            settings,
            max_step,
            step,
            current: 0..0,
            spare: 0..0,
            asked: None,
            granted: 0,
            wanted: 0,
            line: Line::default(),
            closed: false,
            counts: Counts::default(),
        })
    }

    fn adapt(&mut self, now: Now) {
        self.step = match self.asked.map(|(since_ms, _)| now.steady_ms - since_ms) {
            Some(ms) if ms < BLOCK_LIFE_MS.start && self.line.last_succeeded() => self.step * 2,
            Some(ms) if ms > BLOCK_LIFE_MS.end => self.step / 2,
            _ => self.step,
        }
        .clamp(self.settings.step, self.max_step);
    }
}

impl Decider for Segments {
    fn step(&mut self, call: &mut Call, now: Now, wanted: u64) -> Result<Step> {
        if self.closed {
            return Err(ErrorCode::GeneratorClosed.into());
        } else if self.line.is_state_lost() {
            return Err(ErrorCode::StoreStateLost.into());
        } else if self.current.is_empty() {
            self.current = core::mem::take(&mut self.spare);
        }
        if self.current.is_empty() {
            if self.granted == MAX_VALUE {
                return Err(ErrorCode::SegmentsExhausted.into());
            }
            self.wanted = self.wanted.max(wanted);
            return self.line.wait(call, now, 0, self.settings.timeout_ms);
        }
        let run = Run {
            first: self.current.start,
            count: wanted.min(self.current.end - self.current.start),
            stride: 1,
        };
        self.current.start += run.count;
        self.counts.issued += run.count;
        *call = Call::default();
        Ok(Step::Issue(run))
    }

    fn wants_store(&self, now: Now) -> bool {
        let half_used =
            self.counts.issued > 0 && self.current.end - self.current.start <= self.step / 2;
        let usable = !self.closed && self.granted < MAX_VALUE && self.line.can_send(now);
        usable && self.spare.is_empty() && (half_used || self.line.urgent || self.line.is_down())
    }

    fn request(&mut self, now: Now, _: u64) -> Option<(u64, Request)> {
        if !self.wants_store(now) {
            return None;
        }
        self.adapt(now);
        let count = self.step.max(core::mem::take(&mut self.wanted));
        let block = Block { start: self.settings.start, count, granted: self.granted };
        self.asked = Some((now.steady_ms, block));
        Some((self.line.send(now), Request::Reserve(block)))
    }

    fn reply(&mut self, serial: u64, reply: Reply<'_>, now: Now) {
        if !self.line.accept(serial, now) {
            return;
        }
        let error = match (reply, self.asked) {
            (Reply::Reserved(Some(previous)), Some((_, block))) => {
                self.granted = block.end(previous);
                self.spare = previous + 1..self.granted + 1;
                (self.wanted, self.line.urgent) = (0, false);
                self.counts.lease_renewals += 1;
                return;
            }
            (Reply::Reserved(None), _) => ErrorCode::StoreStateLost.into(),
            (Reply::Failed(error), _) => error,
            _ => ErrorCode::Internal.into(),
        };
        self.line.failures += 1;
        self.line.fail(error);
    }

    fn absorb(&mut self, _: u64) {}

    fn close(&mut self) {
        self.closed = true;
    }

    fn counts(&self, _: Now) -> Counts {
        self.line.report(self.counts)
    }
}
