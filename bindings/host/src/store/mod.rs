//! Where ceilings and counters are kept. Each store makes a change durable before it answers.

mod address;
#[cfg(test)]
mod claims_contract;
mod clock;
#[cfg(test)]
mod contract;
#[cfg(feature = "etcd")]
mod etcd;
mod file;
mod memory;
#[cfg(feature = "mysql")]
mod mysql;
#[cfg(feature = "network")]
#[cfg_attr(not(feature = "all-stores"), allow(dead_code))]
mod network;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "redis")]
mod redis;
mod state;
#[cfg(any(feature = "etcd", feature = "mysql"))]
mod table;

use std::time::Duration;

pub(crate) use address::{Address, Origin, StoreUrl, last_in_state_folder};
pub(crate) use clock::Local;
use flakeline_core::claim::{Name, Reply, Swap};
use flakeline_core::generate::{Answer, Block, Record, Seen, Spaces, Terms, check_name};

use crate::error::Result;
use crate::{Error, ErrorCode, GenerateError};

/// The version of every store's records.
const FORMAT: i64 = 1;

/// The pool, counter or claims that a store is opened on.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    name: String,
    /// The layout's key, which a pool records.
    key: String,
    pub timeout: Duration,
    #[cfg_attr(not(feature = "network"), allow(dead_code))]
    for_claims: bool,
}

impl Scope {
    pub fn pool(spaces: &Spaces, name: Option<&str>, timeout_ms: u64) -> Result<Self> {
        let key = spaces.pool_key().to_string();
        // No user's name starts with an underscore.
        let name =
            name.map(check_name).transpose()?.map_or_else(|| format!("_{key}"), str::to_owned);
        Ok(Self { name, key, timeout: Duration::from_millis(timeout_ms), for_claims: false })
    }

    pub fn counter(name: &str, timeout_ms: u64) -> Result<Self> {
        Ok(Self {
            name: check_name(name)?.into(),
            key: String::new(),
            timeout: Duration::from_millis(timeout_ms),
            for_claims: false,
        })
    }

    pub fn claims(name: &str, timeout_ms: u64) -> Result<Self> {
        Ok(Self { for_claims: true, ..Self::counter(name, timeout_ms)? })
    }

    fn check_key(&self, stored: &str) -> Result<()> {
        if stored == self.key {
            return Ok(());
        }
        Err(GenerateError::new(
            ErrorCode::PoolMismatch,
            format_args!("{} has {stored}, not {}", self.name, self.key),
        ))
    }
}

fn check_format(stored: i64) -> Result<()> {
    if stored == FORMAT {
        return Ok(());
    }
    Err(GenerateError::new(
        ErrorCode::StoreFormatUnknown,
        format_args!("it has format {stored}, not {FORMAT}"),
    ))
}

/// No part of a URL is ever quoted, since a password that lacks its percent-encoding can end up in any.
fn invalid_url(why: &'static str) -> GenerateError {
    Error::new(ErrorCode::StoreUrlInvalid).note(why).into()
}

/// Shown by `flakeline slots`. Nothing is decided by it.
fn holder() -> String {
    format!("{}:{}", gethostname::gethostname().display(), std::process::id())
}

/// Keeps a write to a reset connection, on this thread, from ending the process. Go and C programs
/// do not ignore the signal, as Rust, Python and Node do.
pub(crate) fn ignore_sigpipe() {
    #[cfg(unix)]
    #[allow(unsafe_code)]
    // SAFETY: the set is initialised before it is used, and only this thread's mask changes.
    unsafe {
        let mut signals = std::mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub seen: Seen,
    pub holder: String,
    pub expires_ms: Option<i64>,
    pub damage: Option<GenerateError>,
}

impl Entry {
    fn new(space: u64, record: &Record, holder: &str, now_ms: i64) -> Self {
        let (seen, expires_ms) = (record.seen(space, now_ms), Some(record.expires_ms));
        Self { seen, holder: holder.into(), expires_ms, damage: None }
    }

    /// A record that cannot be read stops no other from being used.
    fn damaged(space: u64, damage: GenerateError) -> Self {
        Self { damage: Some(damage), ..Self::new(space, &Record::DAMAGED, "", 0) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    /// The store's clock.
    pub now_ms: i64,
    /// In any order.
    pub entries: Vec<Entry>,
}

/// The operations of [`flakeline_core::generate::Record`], of a counter and of claims. Any may be repeated.
pub(crate) trait Store: Send {
    fn list(&mut self, local: Local) -> Result<Listing>;
    fn claim(&mut self, terms: &Terms, local: Local) -> Result<Answer>;
    fn renew(&mut self, terms: &Terms, local: Local) -> Result<Answer>;
    fn release(&mut self, terms: &Terms) -> Result<Answer>;
    /// Sets a space's ceiling to the store's present and ends any expired grant. False if it is held.
    fn repair(&mut self, space: u64, local: Local) -> Result<bool>;
    /// See [`Block::reserve`].
    fn reserve(&mut self, block: &Block) -> Result<Option<u64>>;
    /// See [`Swap::apply`].
    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply>;
    /// Removes at most `limit` expired claims, and says how many.
    fn purge(&mut self, limit: usize) -> Result<usize>;

    /// Whether it does no I/O, and so needs no thread.
    fn is_instant(&self) -> bool {
        false
    }
}
