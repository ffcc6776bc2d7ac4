//! A lock, and the thread that takes, renews and releases it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use boot_time::Instant;
use flakeline_core::claim::{Answer, LockSettings, Name, Operation, Ticket};

use super::Job;
use super::job::{Completion, spawn};
use super::session::{Session, random};
use crate::error::Result;
use crate::process::Owner;
use crate::{Error, ErrorCode, lock};

/// A lock that is renewed in the background. It is not re-entrant. Dropping it unlocks it.
///
/// A paused process can act after its lease has ended, so guard each write with [`Self::fence`].
pub struct Lock {
    fence: u64,
    owner: Owner,
    holding: Arc<Holding>,
}

impl Lock {
    /// A number above that of every earlier holder.
    pub fn fence(&self) -> u64 {
        self.fence
    }

    /// Whether the lease still lasts, by this machine's clock. It asks the store nothing.
    pub fn held(&self) -> bool {
        self.owner.check().is_ok()
            && lock(&self.holding.state).deadline.is_some_and(|deadline| Instant::now() < deadline)
    }

    /// Fails with `claim_lost` if another has taken the lock meanwhile. A second call does nothing,
    /// and so does a call in a forked child.
    pub fn unlock(&self) -> Result<()> {
        self.start_unlock().wait()
    }

    /// [`Self::unlock`] without blocking, for the language bindings.
    #[doc(hidden)]
    pub fn start_unlock(&self) -> Job<()> {
        if self.owner.check().is_ok() { self.holding.release() } else { Job::ready(Ok(())) }
    }

    pub(super) fn start(
        session: Arc<Session>,
        name: Name,
        settings: LockSettings,
    ) -> Result<(Job<Self>, Weak<Holding>)> {
        let (holding, operation) = (Arc::<Holding>::default(), Operation::lock(settings)?);
        // Nobody waits for the unlocking of a lock that was never handed over.
        let (job, mut taken) = Job::new(|lock: Self| drop(lock.start_unlock()));
        let weak = Arc::downgrade(&holding);
        spawn(move || {
            let keeper =
                Keeper { session, name, holding, lease: Duration::from_millis(settings.lease_ms) };
            let released =
                match keeper.acquire(&operation, Duration::from_millis(settings.wait_ms), &taken) {
                    Ok(ticket) => {
                        let holding = Arc::clone(&keeper.holding);
                        taken.complete(Ok(Self {
                            fence: ticket.fence,
                            owner: Owner::current(),
                            holding,
                        }));
                        keeper.hold(ticket)
                    }
                    Err(error) => {
                        taken.complete(Err(error));
                        Ok(())
                    }
                };
            keeper.holding.end(released);
        })?;
        Ok((job, weak))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.unlock();
    }
}

impl std::fmt::Debug for Lock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lock").field("fence", &self.fence).field("held", &self.held()).finish()
    }
}

/// What a lock shares with its thread.
#[derive(Default)]
pub(super) struct Holding {
    state: Mutex<State>,
    released: Condvar,
}

#[derive(Default)]
struct State {
    /// Counted from before the request that got the lease, so it is never later than the store's.
    deadline: Option<Instant>,
    releasing: bool,
    /// Awaits the first call that asked for the release.
    unlocking: Option<Completion<()>>,
    ended: bool,
}

impl Holding {
    pub(super) fn release(&self) -> Job<()> {
        let mut state = lock(&self.state);
        if state.ended || std::mem::replace(&mut state.releasing, true) {
            return Job::ready(Ok(()));
        }
        let (job, completion) = Job::new(drop);
        (state.deadline, state.unlocking) = (None, Some(completion));
        self.released.notify_all();
        job
    }

    fn end(&self, result: Result<()>) {
        let ended = State { ended: true, ..State::default() };
        let State { unlocking, .. } = std::mem::replace(&mut *lock(&self.state), ended);
        if let Some(mut unlocking) = unlocking {
            unlocking.complete(result);
        }
    }

    /// Sleeps, unless the release is asked for.
    fn pause(&self, pause: Duration) -> MutexGuard<'_, State> {
        let waited =
            self.released.wait_timeout_while(lock(&self.state), pause, |state| !state.releasing);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

struct Keeper {
    session: Arc<Session>,
    name: Name,
    holding: Arc<Holding>,
    lease: Duration,
}

impl Keeper {
    fn set_deadline(&self, asked_at: Option<Instant>) {
        let mut state = lock(&self.holding.state);
        state.deadline = asked_at.filter(|_| !state.releasing).map(|at| at + self.lease);
    }

    fn acquire(
        &self,
        operation: &Operation,
        wait: Duration,
        taken: &Completion<Lock>,
    ) -> Result<Ticket> {
        let started = Instant::now();
        loop {
            let asked_at = Instant::now();
            if let Answer::Granted(ticket) = self.session.call(&self.name, operation.clone())? {
                self.set_deadline(Some(asked_at));
                return Ok(ticket);
            }
            let left = wait.saturating_sub(started.elapsed());
            // Those who wait together should not ask together.
            let pause = Duration::from_millis(10 + u64::from(random::<1>()?[0] % 64));
            if self.holding.pause(pause.min(left)).releasing {
                return Err(ErrorCode::ClaimsClosed.into());
            } else if left.is_zero() || !taken.is_awaited() {
                return Err(ErrorCode::LockBusy.into());
            }
        }
    }

    /// Renews the lease until the release is asked for, and then releases it.
    fn hold(&self, ticket: Ticket) -> Result<()> {
        let (mut pause, mut lost) = (self.lease / 3, false);
        while !self.holding.pause(pause).releasing {
            let asked_at = Instant::now();
            pause = match self.session.change(&self.name, Operation::Extend(ticket)) {
                Ok(()) => {
                    self.set_deadline(Some(asked_at));
                    self.lease / 3
                }
                Err(error) if error.code() == ErrorCode::ClaimLost => {
                    self.set_deadline(None);
                    lost = true;
                    Duration::MAX
                }
                Err(_) => (self.lease / 3).min(Duration::from_millis(500)),
            };
        }
        if lost {
            return Err(Error::new(ErrorCode::ClaimLost).into());
        }
        self.session.change(&self.name, Operation::Abandon(ticket))
    }
}
