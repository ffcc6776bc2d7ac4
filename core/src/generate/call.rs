//! The bounds on waiting: for the wall clock, and for the store.

use super::{Counts, Now, Step};
use crate::error::{Error, ErrorCode, Result};

/// A wall clock that shows nothing new for this long has stalled. Coarse clocks move every 16 ms.
const STALL_MS: u64 = 250;

/// The pause after a setback, before the store is asked again: with a caller waiting, and without.
const URGENT_RETRY_MS: u64 = 50;
const IDLE_RETRY_MS: u64 = 500;

/// What one call has waited for since it last got values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Call {
    /// When it first had to wait.
    since_ms: Option<u64>,
    /// The highest wall-clock reading while sleeping, and when that was first seen.
    progress: Option<(i64, u64)>,
    /// The last reply before it began to wait for the store.
    store: Option<u64>,
}

impl Call {
    pub(super) fn elapsed_ms(&mut self, now: Now) -> u64 {
        now.steady_ms - *self.since_ms.get_or_insert(now.steady_ms)
    }

    /// Waits for the wall clock, for as long as it keeps moving.
    pub(super) fn sleep(&mut self, now: Now, ms: i64) -> Result<Step> {
        match self.progress {
            Some((highest, since)) if now.wall_ms <= highest => {
                if now.steady_ms - since > STALL_MS {
                    return Err(ErrorCode::ClockStalled.into());
                }
            }
            _ => self.progress = Some((now.wall_ms, now.steady_ms)),
        }
        Ok(Step::Sleep(ms.unsigned_abs()))
    }
}

/// Why the last request brought nothing.
#[derive(Clone, Copy, Debug)]
struct Setback {
    error: Error,
    /// Whether waiting may still help, as it does for a lease that is about to expire.
    passing: bool,
}

/// The line to the store: one request at a time, with a pause after each setback.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    sent: u64,
    sent_ms: u64,
    answered: u64,
    answered_ms: u64,
    setback: Option<Setback>,
    /// Requests that the store failed, or refused for another reason than a rival.
    pub failures: u64,
    /// Whether a caller is waiting.
    pub urgent: bool,
}

impl Line {
    pub fn is_idle(&self) -> bool {
        self.sent == self.answered
    }

    pub fn last_succeeded(&self) -> bool {
        self.setback.is_none()
    }

    fn last_error(&self) -> Option<ErrorCode> {
        self.setback.map(|setback| setback.error.code())
    }

    /// Whether the store is known to be down. It is then tried again with no caller waiting.
    pub fn is_down(&self) -> bool {
        self.last_error() == Some(ErrorCode::StoreUnreachable)
    }

    /// Whether the store has lost state. Nothing more is sent or issued, so this is final.
    pub fn is_state_lost(&self) -> bool {
        self.last_error() == Some(ErrorCode::StoreStateLost)
    }

    pub fn can_send(&self, now: Now) -> bool {
        let pause = if self.urgent { URGENT_RETRY_MS } else { IDLE_RETRY_MS };
        let rested = self.last_succeeded() || now.steady_ms >= self.answered_ms + pause;
        self.is_idle() && rested && !self.is_state_lost()
    }

    /// Adds the store's health to a generator's own counts.
    pub fn report(&self, counts: Counts) -> Counts {
        Counts { renewal_failures: self.failures, last_error: self.last_error(), ..counts }
    }

    pub fn send(&mut self, now: Now) -> u64 {
        (self.sent, self.sent_ms) = (self.sent + 1, now.steady_ms);
        self.sent
    }

    /// Whether this is the first reply to the request that is out.
    pub fn accept(&mut self, serial: u64, now: Now) -> bool {
        let awaited = serial == self.sent && !self.is_idle();
        if awaited {
            (self.answered, self.answered_ms, self.setback) = (serial, now.steady_ms, None);
        }
        awaited
    }

    /// Fails the calls that are waiting.
    pub fn fail(&mut self, error: Error) {
        self.setback = Some(Setback { error, passing: false });
        self.urgent = false;
    }

    /// Fails the calls that are waiting, once their patience has run out.
    pub fn delay(&mut self, error: Error) {
        self.setback = Some(Setback { error, passing: true });
        self.urgent = false;
    }

    /// Waits for the store, unless it is known to be down. Any other setback fails the call only if
    /// it arrives during the wait, so each call gets one attempt of its own.
    pub fn wait(
        &mut self,
        call: &mut Call,
        now: Now,
        patience_ms: u64,
        timeout_ms: u64,
    ) -> Result<Step> {
        let elapsed_ms = call.elapsed_ms(now);
        let seen = *call.store.get_or_insert(self.answered);
        if let Some(Setback { error, passing }) = self.setback
            && (self.answered > seen || self.is_down())
            && (!passing || elapsed_ms >= patience_ms)
        {
            self.urgent |= self.is_down();
            return Err(error);
        }
        // One request may queue for a connection, try several hosts, and then time out.
        if !self.is_idle() && now.steady_ms > self.sent_ms + 3 * timeout_ms + URGENT_RETRY_MS {
            return Err(Error::new(ErrorCode::StoreUnreachable).note("timed out"));
        }
        self.urgent = true;
        Ok(Step::AwaitStore)
    }
}
