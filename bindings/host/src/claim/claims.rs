//! The way in to claims, tokens and locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};

use flakeline_core::claim::{Answer, Name, Operation, Ticket};
use flakeline_core::generate::check_timeout;

use super::lock::Holding;
use super::session::{Session, random};
use super::{BeginOptions, Claim, ClaimOptions, Job, Lock, LockOptions};
use crate::error::Result;
use crate::process::PerProcess;
use crate::store::{Origin, Scope};
use crate::{ErrorCode, lock};

/// Idempotent requests, one-time tokens and locks, under one name in a store. Share one between
/// threads. A forked child may use it, and gets connections of its own.
///
/// ```
/// use flakeline::{BeginOptions, ClaimOptions, ClaimVerdict, Claims};
///
/// let claims = Claims::open("payments", ClaimOptions::new().store("memory:"))?;
/// let claim = claims.begin("key-1", "pay 5", BeginOptions::new())?;
/// assert_eq!(claim.verdict(), ClaimVerdict::First);
/// claim.finish("paid")?;
/// assert_eq!(claims.begin("key-1", "pay 5", BeginOptions::new())?.result(), Some(&b"paid"[..]));
/// # Ok::<(), flakeline::GenerateError>(())
/// ```
pub struct Claims {
    session: Arc<Session>,
    locks: PerProcess<Mutex<Vec<Weak<Holding>>>>,
}

impl Claims {
    /// Connects, and checks that the store keeps its writes.
    pub fn open(name: &str, options: ClaimOptions) -> Result<Self> {
        Self::start_open(name, options)?.wait()
    }

    /// Asks whether the request with this key is new. `fingerprint` is whatever identifies the
    /// request's content; it may be empty.
    pub fn begin(
        &self,
        key: impl AsRef<[u8]>,
        fingerprint: impl AsRef<[u8]>,
        options: BeginOptions,
    ) -> Result<Claim> {
        self.start_begin(key.as_ref(), fingerprint.as_ref(), options)?.wait()
    }

    /// A new token of 128 random bits, which can be spent once within `ttl_ms`.
    pub fn issue_token(&self, ttl_ms: u64) -> Result<String> {
        self.start_issue_token(Some(ttl_ms))?.wait()
    }

    /// True exactly once for a token. False if it is spent, expired or unknown.
    pub fn spend_token(&self, token: &str) -> Result<bool> {
        self.start_spend_token(token.as_bytes())?.wait()
    }

    /// Takes a lock, or fails with `lock_busy` after `wait_ms`.
    pub fn lock(&self, name: impl AsRef<[u8]>, options: LockOptions) -> Result<Lock> {
        self.start_lock(name.as_ref(), options)?.wait()
    }

    /// Unlocks its locks, and refuses further calls.
    pub fn close(&self) {
        _ = self.start_close().and_then(Job::wait);
    }
}

/// The same calls without blocking, for the language bindings. Arguments are checked at once.
#[doc(hidden)]
#[allow(missing_docs)]
impl Claims {
    pub fn start_open(name: &str, options: ClaimOptions) -> Result<Job<Self>> {
        let scope = Scope::claims(name, check_timeout(options.settings.timeout_ms)?)?;
        let (address, Origin::Option | Origin::Variable) = options.store.resolve()? else {
            return Err(ErrorCode::StoreRequired.into());
        };
        let session = Session::new(address, scope);
        Job::start(drop, move || {
            session.connect().map(|()| Self { session, locks: PerProcess::new() })
        })
    }

    fn session(&self) -> Result<Arc<Session>> {
        self.session.check_open().map(|()| Arc::clone(&self.session))
    }

    pub fn start_begin(
        &self,
        key: &[u8],
        fingerprint: &[u8],
        options: BeginOptions,
    ) -> Result<Job<Claim>> {
        let (name, operation) = (Name::key(key)?, Operation::begin(fingerprint, options.settings)?);
        let session = self.session()?;
        let abandon = |claim: Claim| drop(claim.start_abandon());
        Job::start(abandon, move || {
            Ok(Claim { answer: session.call(&name, operation)?, session, name })
        })
    }

    /// A claim that is held, from its key and [`Claim::to_ticket`].
    pub fn resume(&self, key: &[u8], ticket: Ticket) -> Result<Claim> {
        Ok(Claim {
            session: self.session()?,
            name: Name::key(key)?,
            answer: Answer::Granted(ticket),
        })
    }

    /// The default life is ten minutes.
    pub fn start_issue_token(&self, ttl_ms: Option<u64>) -> Result<Job<String>> {
        let (operation, session) =
            (Operation::issue_token(ttl_ms.unwrap_or(600_000))?, self.session()?);
        let token = hex::encode(random::<16>()?);
        Job::start(drop, move || match session.call(&Name::token(token.as_bytes()), operation)? {
            Answer::Granted(_) => Ok(token),
            _ => Err(ErrorCode::Internal.into()),
        })
    }

    pub fn start_spend_token(&self, token: &[u8]) -> Result<Job<bool>> {
        let (name, session) = (Name::token(token), self.session()?);
        Job::start(drop, move || Ok(session.call(&name, Operation::Spend)? == Answer::Changed))
    }

    pub fn start_lock(&self, name: &[u8], options: LockOptions) -> Result<Job<Lock>> {
        let mut locks = lock(self.locks.get_or_init(Mutex::default));
        let (job, holding) = Lock::start(self.session()?, Name::lock(name)?, options.settings)?;
        locks.retain(|holding| holding.strong_count() > 0);
        locks.push(holding);
        Ok(job)
    }

    pub fn start_close(&self) -> Result<Job<()>> {
        self.session.closed.store(true, Relaxed);
        let locks =
            self.locks.get().map(|locks| std::mem::take(&mut *lock(locks))).unwrap_or_default();
        let unlocking: Vec<_> =
            locks.iter().filter_map(Weak::upgrade).map(|holding| holding.release()).collect();
        let session = Arc::clone(&self.session);
        Job::start(drop, move || {
            unlocking.into_iter().for_each(|job| drop(job.wait()));
            session.disconnect();
            Ok(())
        })
    }
}

impl std::fmt::Debug for Claims {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Claims").finish_non_exhaustive()
    }
}
