//! Carries calls to the store, for one `Claims` in one process.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use flakeline_core::claim::{Answer, Call, Name, Operation};

use crate::error::Result;
use crate::process::PerProcess;
use crate::store::{Address, Scope, Store};
use crate::{ErrorCode, GenerateError, lock};

/// One in this many new claims also removes some expired records.
const PURGE_EVERY: u64 = 16;
const PURGE_LIMIT: usize = 64;

pub(super) fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| GenerateError::new(ErrorCode::Internal, error))?;
    Ok(bytes)
}

pub(super) struct Session {
    address: Address,
    scope: Scope,
    /// Handles to the store that no call is using.
    idle: PerProcess<Mutex<Vec<Box<dyn Store>>>>,
    pub closed: AtomicBool,
    highest_fence: AtomicU64,
    state_lost: AtomicBool,
    granted: AtomicU64,
}

impl Session {
    pub fn new(address: Address, scope: Scope) -> Arc<Self> {
        let (closed, highest_fence, state_lost, granted) = Default::default();
        Arc::new(Self {
            address,
            scope,
            idle: PerProcess::new(),
            closed,
            highest_fence,
            state_lost,
            granted,
        })
    }

    pub fn check_open(&self) -> Result<()> {
        if self.closed.load(Relaxed) { Err(ErrorCode::ClaimsClosed.into()) } else { Ok(()) }
    }

    /// Lets the connections go.
    pub fn disconnect(&self) {
        self.idle.get().into_iter().for_each(|idle| drop(std::mem::take(&mut *lock(idle))));
    }

    fn with_store<T>(&self, work: impl FnOnce(&mut dyn Store) -> Result<T>) -> Result<T> {
        let idle = self.idle.get_or_init(Mutex::default);
        let reused = lock(idle).pop();
        let mut store = reused.map_or_else(|| self.address.open(&self.scope), Ok)?;
        let result = work(&mut *store);
        lock(idle).extend(self.check_open().is_ok().then_some(store));
        result
    }

    /// Blocks, so it runs on one of our own threads.
    pub fn call(&self, name: &Name, operation: Operation) -> Result<Answer> {
        let highest_fence = self.highest_fence.load(Relaxed);
        let mut call = Call::new(operation, u64::from_le_bytes(random()?));
        self.with_store(|store| {
            while !self.state_lost.load(Relaxed) {
                let reply = match store.swap(name, &call.swap()) {
                    Err(error) if error.code() == ErrorCode::StoreUnreachable => {
                        store.swap(name, &call.swap())
                    }
                    reply => reply,
                };
                match call.reply(reply?) {
                    None => {}
                    // A store that has forgotten its fences has forgotten finished requests too.
                    Some(Answer::Granted(ticket)) if ticket.fence <= highest_fence => {
                        self.state_lost.store(true, Relaxed)
                    }
                    Some(Answer::Granted(ticket)) => {
                        self.highest_fence.fetch_max(ticket.fence, Relaxed);
                        if self.granted.fetch_add(1, Relaxed) % PURGE_EVERY == PURGE_EVERY - 1 {
                            // The claim is granted, whatever comes of this.
                            _ = store.purge(PURGE_LIMIT);
                        }
                        return Ok(Answer::Granted(ticket));
                    }
                    Some(answer) => return Ok(answer),
                }
            }
            Err(ErrorCode::StoreStateLost.into())
        })
    }

    /// A holder's operation.
    pub fn change(&self, name: &Name, operation: Operation) -> Result<()> {
        let changed = self.call(name, operation)? == Answer::Changed;
        if changed { Ok(()) } else { Err(ErrorCode::ClaimLost.into()) }
    }

    /// Connects, checks the store and removes some expired records, which a short-lived program would never do.
    pub fn connect(&self) -> Result<()> {
        self.with_store(|store| store.purge(PURGE_LIMIT)).map(drop)
    }
}
