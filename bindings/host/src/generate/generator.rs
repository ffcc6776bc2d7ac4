//! What both generators share: an engine for each process, and calls that can be polled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use flakeline_core::generate::check_take;

use super::engine::{Engine, Parts, Pending};
use super::{GenerateError, Result, Stats};
use crate::process::PerProcess;
use crate::{ErrorCode, SystemClock, TimeSource};

/// A generator of either kind. Language bindings build their own waiting on [`Self::poll`].
pub struct Generator {
    engine: PerProcess<Arc<Engine>>,
    /// Makes the engine again in a forked child.
    parts: Box<dyn Fn() -> Result<Parts> + Send + Sync>,
    clock: Option<Arc<dyn TimeSource>>,
    /// What to do about a ceiling that is far ahead.
    advice: String,
    closed: AtomicBool,
}

/// Room for the values of one `take`, or `out_of_memory`.
pub fn take_buffer<T: From<u64> + Clone>(count: u64) -> crate::Result<Vec<T>> {
    let (count, mut values) = (check_take(count)?, Vec::new());
    values.try_reserve_exact(count).map_err(|_| ErrorCode::OutOfMemory)?;
    values.resize(count, T::from(0));
    Ok(values)
}

impl Generator {
    pub(super) fn new(
        clock: Option<Arc<dyn TimeSource>>,
        advice: String,
        parts: impl Fn() -> Result<Parts> + Send + Sync + 'static,
    ) -> Result<Self> {
        let generator = Self {
            engine: PerProcess::new(),
            parts: Box::new(parts),
            clock,
            advice,
            closed: false.into(),
        };
        generator.engine()?;
        Ok(generator)
    }

    /// Takes no lock before it knows that this process made it.
    fn engine(&self) -> Result<&Arc<Engine>> {
        if let Some(engine) = self.engine.get() {
            return Ok(engine);
        }
        let parts = (self.parts)()?;
        let engine = self.engine.get_or_init(|| Engine::new(parts));
        if self.closed.load(SeqCst) {
            engine.begin_close();
        }
        Ok(engine)
    }

    /// The lock-free path. `None` says nothing is wrong: go on with [`Self::poll`].
    #[inline]
    pub fn try_next(&self) -> Option<u64> {
        let engine = self.engine.get()?;
        let wall_ms =
            self.clock.as_ref().map_or_else(|| SystemClock.unix_ms(), |clock| clock.unix_ms());
        engine.cursor.take(wall_ms, 1).map(|run| run.first)
    }

    /// Fills as much of `out` as can be without waiting, and returns whether it is full. Pass the
    /// same `pending` and `out` until then. An empty `out` asks whether the generator is open.
    pub fn poll<T: From<u64>>(&self, pending: &mut Pending, out: &mut [T]) -> Result<bool> {
        self.engine()?.poll(pending, out).map_err(|error| match error.code() {
            ErrorCode::CeilingAhead => GenerateError::new(error.error(), &self.advice),
            _ => error,
        })
    }

    /// Blocks until the next poll is worth making, for 20 ms at most.
    pub fn wait(&self, pending: &Pending) {
        if let Some(engine) = self.engine.get() {
            engine.wait(pending);
        }
    }

    /// Polls and waits until `out` is full.
    pub fn fill<T: From<u64>>(&self, out: &mut [T]) -> Result<()> {
        let mut pending = Pending::default();
        while !self.poll(&mut pending, out)? {
            self.wait(&pending);
        }
        Ok(())
    }

    /// Waits until the generator can issue.
    pub(super) fn opened(self) -> Result<Self> {
        self.fill::<u64>(&mut []).map(|()| self)
    }

    #[inline]
    pub(super) fn next(&self) -> Result<u64> {
        self.try_next().map_or_else(|| self.next_locked(), Ok)
    }

    #[inline(never)]
    pub(super) fn next_locked(&self) -> Result<u64> {
        let mut value = [0];
        self.fill(&mut value).map(|()| value[0])
    }

    pub(super) fn take<T: From<u64> + Clone>(&self, count: usize) -> Result<Vec<T>> {
        let mut values = take_buffer(count as u64)?;
        self.fill(&mut values).map(|()| values)
    }

    /// Counts since opening, or since a fork.
    pub fn stats(&self) -> Stats {
        self.engine.get().map_or_else(
            || Stats::new(Default::default(), Default::default()),
            |engine| engine.stats(),
        )
    }

    /// Stops issuing, and waits up to `patience` for the slot to be given back. Returns whether
    /// closing is over; if not, call it again.
    pub fn close_within(&self, patience: Duration) -> bool {
        self.closed.store(true, SeqCst);
        self.engine.get().is_none_or(|engine| {
            engine.begin_close();
            engine.finish_close(patience)
        })
    }

    /// Stops issuing and gives the slot back, waiting for one store timeout at most.
    pub fn close(&self) {
        self.close_within(Duration::MAX);
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        self.close();
    }
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.stats().fmt(f)
    }
}
