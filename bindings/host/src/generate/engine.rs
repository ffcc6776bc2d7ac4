//! One process's running generator: a lock around the core's decisions, and a thread for the store.
//!
//! Callers never do I/O and the lock is never held across any, so every wait can be cut short.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use flakeline_core::generate::{Call, Counts, Cursor, Decider, Now, Reply, Request, Step};

use super::{GenerateError, Result, Stats};
use crate::process::{PerProcess, at_exit};
use crate::store::{Local, Store, ignore_sigpipe};
use crate::{Error, ErrorCode, SystemClock, TimeSource, lock};

/// The longest single wait, after which a caller may check for a signal or a cancellation.
const SLICE: Duration = Duration::from_millis(20);
/// The pause while the next tick is less than a millisecond away.
const GLANCE: Duration = Duration::from_micros(50);

/// How often the store's thread wakes after a failure, to try again.
const RETRY: Duration = Duration::from_millis(100);

/// What an engine is made of.
pub(super) struct Parts {
    pub decider: Box<dyn Decider + Send>,
    pub cursor: Cursor,
    pub store: Box<dyn Store>,
    pub clock: Option<Arc<dyn TimeSource>>,
    /// How often the store's thread wakes with no caller, if leases expire.
    pub heartbeat: Option<Duration>,
    pub timeout: Duration,
}

pub(super) struct Engine {
    pub cursor: Cursor,
    state: Mutex<State>,
    /// Wakes the store's thread.
    asked: Condvar,
    /// Wakes callers.
    answered: Condvar,
    heartbeat: Option<Duration>,
    timeout: Duration,
    started: Instant,
}

struct State {
    decider: Box<dyn Decider + Send>,
    clock: Option<Arc<dyn TimeSource>>,
    /// The store, until its thread takes it. One that does no I/O stays here.
    store: Option<Box<dyn Store>>,
    thread_runs: bool,
    closed_at: Option<Instant>,
    replies: u64,
    store_failure: Option<GenerateError>,
    failures: BTreeMap<ErrorCode, u64>,
    waited: Duration,
}

impl State {
    fn clock(&self) -> &dyn TimeSource {
        self.clock.as_deref().unwrap_or(&SystemClock)
    }

    /// Counts a failed call, and adds the store's own words if it was the store that failed.
    fn fail(&mut self, error: Error) -> GenerateError {
        *self.failures.entry(error.code()).or_default() += 1;
        self.store_failure
            .clone()
            .filter(|failure| failure.error() == error)
            .unwrap_or_else(|| error.into())
    }
}

/// One call's progress between polls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pending {
    call: Call,
    filled: usize,
    /// `None` while it is the store that is awaited.
    sleep: Option<Duration>,
    replies: u64,
    paused_at: Option<Instant>,
}

impl Pending {
    /// How many values have been written.
    pub fn filled(&self) -> usize {
        self.filled
    }

    /// How long an event loop should wait before it polls again.
    pub fn pause(&self) -> Duration {
        self.sleep.unwrap_or(Duration::from_millis(1))
    }
}

static ENGINES: PerProcess<Mutex<Vec<Weak<Engine>>>> = PerProcess::new();

/// Closes every generator of this process. A normal exit through the C library does this by itself.
pub fn close_all() {
    let engines: Vec<_> = ENGINES
        .get()
        .map(|all| lock(all).iter().filter_map(Weak::upgrade).collect())
        .unwrap_or_default();
    engines.iter().for_each(|engine| engine.begin_close());
    for engine in engines {
        engine.finish_close(Duration::MAX);
    }
}

extern "C" fn close_all_at_exit() {
    close_all();
}

impl Engine {
    pub fn new(parts: Parts) -> Arc<Self> {
        let Parts { decider, cursor, store, clock, heartbeat, timeout } = parts;
        let state = State {
            decider,
            clock,
            store: Some(store),
            thread_runs: false,
            closed_at: None,
            replies: 0,
            store_failure: None,
            failures: BTreeMap::new(),
            waited: Duration::ZERO,
        };
        let (asked, answered) = (Condvar::new(), Condvar::new());
        let engine = Arc::new(Self {
            cursor,
            state: state.into(),
            asked,
            answered,
            heartbeat,
            timeout,
            started: Instant::now(),
        });
        let mut all = lock(ENGINES.get_or_init(|| {
            at_exit(close_all_at_exit);
            Mutex::default()
        }));
        all.retain(|engine| engine.strong_count() > 0);
        all.push(Arc::downgrade(&engine));
        engine
    }

    /// Takes the lock and stops the lock-free path, so that the decider's state is whole.
    fn sealed(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        self.seal(&mut state);
        state
    }

    fn seal(&self, state: &mut State) {
        if let Some(last) = self.cursor.seal() {
            state.decider.absorb(last);
        }
    }

    /// Read under the lock, or a thread that was preempted after its reading would see a false rollback.
    fn now(&self, state: &State) -> Now {
        Now {
            wall_ms: state.clock().unix_ms(),
            steady_ms: self.started.elapsed().as_millis() as u64,
        }
    }

    /// Fills as much of `out` as can be without waiting. Returns whether it is full.
    pub fn poll<T: From<u64>>(
        self: &Arc<Self>,
        pending: &mut Pending,
        out: &mut [T],
    ) -> Result<bool> {
        loop {
            let mut state = self.sealed();
            if let Some(since) = pending.paused_at.take()
                && !out.is_empty()
            {
                state.waited += since.elapsed();
            }
            let (now, rest) = (self.now(&state), &mut out[pending.filled..]);
            let step = state.decider.step(&mut pending.call, now, rest.len() as u64);
            if let Ok(Step::Issue(run)) = step {
                self.cursor.open(run, now.wall_ms);
            }
            let replies = state.replies;
            let served =
                if state.decider.wants_store(now) { self.serve(&mut state) } else { Ok(()) };
            pending.sleep = match step.map_err(|error| state.fail(error))? {
                Step::Issue(run) => {
                    drop(state);
                    rest.iter_mut()
                        .zip(run.values())
                        .for_each(|(place, value)| *place = value.into());
                    pending.filled += run.count as usize;
                    if pending.filled == out.len() {
                        return Ok(true);
                    }
                    continue;
                }
                Step::AwaitStore if state.replies != replies => continue,
                Step::AwaitStore => served.map(|()| None)?,
                Step::Sleep(ms) => Some(Duration::from_millis(ms - 1).clamp(GLANCE, SLICE)),
            };
            (pending.replies, pending.paused_at) = (replies, Some(Instant::now()));
            return Ok(false);
        }
    }

    /// Blocks until the next poll is worth making, for one slice at most.
    pub fn wait(&self, pending: &Pending) {
        match pending.sleep {
            Some(pause) => std::thread::sleep(pause),
            None => drop(self.answered.wait_timeout_while(lock(&self.state), SLICE, |state| {
                state.replies == pending.replies
            })),
        }
    }

    /// Gets the decider's requests to the store. The cursor may be open.
    fn serve(self: &Arc<Self>, state: &mut State) -> Result<()> {
        if let Some(mut store) = state.store.take_if(|store| store.is_instant()) {
            while let Some((serial, request, local)) = self.next_request(state) {
                exchange(&mut *store, request, local, |reply| self.deliver(state, serial, reply));
            }
            state.store = Some(store);
        } else if state.store.is_some() && !state.thread_runs {
            let engine = Arc::clone(self);
            let thread = std::thread::Builder::new().name("flakeline-store".into());
            thread
                .spawn(move || engine.run())
                .map_err(|error| GenerateError::new(ErrorCode::StoreFailed, error))?;
            state.thread_runs = true;
        } else {
            self.asked.notify_one();
        }
        Ok(())
    }

    fn next_request(&self, state: &mut State) -> Option<(u64, Request, Local)> {
        let now = self.now(state);
        if !state.decider.wants_store(now) {
            return None;
        }
        let random = getrandom::u64();
        let (serial, request) = state.decider.request(now, random.unwrap_or_default())?;
        if let Err(error) = random {
            self.deliver(state, serial, Err(GenerateError::new(ErrorCode::Internal, error)));
            return None;
        }
        let local = Local { wall_ms: now.wall_ms, monotonic: state.clock().monotonic() };
        Some((serial, request, local))
    }

    fn deliver(&self, state: &mut State, serial: u64, reply: Result<Reply<'_>>) {
        self.seal(state);
        let now = self.now(state);
        state.store_failure = reply.as_ref().err().cloned();
        state.decider.reply(
            serial,
            reply.unwrap_or_else(|failure| Reply::Failed(failure.error())),
            now,
        );
        state.replies += 1;
        self.answered.notify_all();
    }

    /// The store's thread.
    fn run(&self) {
        ignore_sigpipe();
        let mut state = lock(&self.state);
        let mut store = state.store.take().expect("one thread takes the store");
        loop {
            if let Some((serial, request, local)) = self.next_request(&mut state) {
                drop(state);
                exchange(&mut *store, request, local, |reply| {
                    self.deliver(&mut lock(&self.state), serial, reply)
                });
                state = lock(&self.state);
            } else if state.closed_at.is_some() {
                break;
            } else {
                let retry =
                    state.store_failure.as_ref().map_or(Duration::from_secs(3600), |_| RETRY);
                let idle = self.heartbeat.unwrap_or(retry).min(retry);
                state =
                    self.asked.wait_timeout(state, idle).unwrap_or_else(PoisonError::into_inner).0;
            }
        }
        drop((state, store));
        lock(&self.state).thread_runs = false;
        self.answered.notify_all();
    }

    pub fn stats(&self) -> Stats {
        let state = self.sealed();
        let (counts, waited_ms) =
            (state.decider.counts(self.now(&state)), state.waited.as_millis() as u64);
        Stats::new(Counts { waited_ms, ..counts }, state.failures.clone())
    }

    /// Stops issuing, and starts to give the slot back.
    pub fn begin_close(self: &Arc<Self>) {
        let mut state = self.sealed();
        state.decider.close();
        state.closed_at.get_or_insert_with(Instant::now);
        // A C program may free its clock once the generator is closed.
        state.clock = None;
        if state.store.as_ref().is_none_or(|store| store.is_instant()) {
            _ = self.serve(&mut state);
        }
    }

    /// Waits up to `patience` for the slot to be given back. A silent store is given one timeout in
    /// all; after that the lease is left to expire.
    pub fn finish_close(&self, patience: Duration) -> bool {
        let state = lock(&self.state);
        let left =
            self.timeout.saturating_sub(state.closed_at.map_or(Duration::ZERO, |at| at.elapsed()));
        let waited =
            self.answered.wait_timeout_while(state, left.min(patience), |state| state.thread_runs);
        !waited.unwrap_or_else(PoisonError::into_inner).0.thread_runs || left <= patience
    }
}

/// Carries one request to the store, and hands over what came of it.
pub(super) fn exchange(
    store: &mut dyn Store,
    request: Request,
    local: Local,
    deliver: impl FnOnce(Result<Reply<'_>>),
) {
    let mut records = Vec::new();
    let reply = catch_unwind(AssertUnwindSafe(|| match request {
        Request::List => store.list(local).map(|listing| {
            records.extend(listing.entries.iter().map(|entry| entry.seen));
            Reply::Listed(listing.now_ms, &[])
        }),
        Request::Claim(terms) => store.claim(&terms, local).map(Reply::Answered),
        Request::Renew(terms) => store.renew(&terms, local).map(Reply::Answered),
        Request::Release(terms) => store.release(&terms).map(Reply::Answered),
        Request::Reserve(block) => store.reserve(&block).map(Reply::Reserved),
    }));
    records.sort_by_key(|seen| seen.space);
    deliver(match reply {
        Ok(Ok(Reply::Listed(now_ms, _))) => Ok(Reply::Listed(now_ms, &records)),
        Ok(reply) => reply,
        Err(_) => Err(ErrorCode::Internal.into()),
    });
}
