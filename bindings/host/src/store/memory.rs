//! A store for tests. It forgets everything with its process, so it is outside the promise.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use flakeline_core::claim::{self, Name, Reply, Swap};
use flakeline_core::generate::{Answer, Block, Record, Terms};

use super::{Entry, Listing, Local, Scope, Store, holder, invalid_url};
use crate::error::Result;
use crate::process::{PerProcess, generation};
use crate::{SystemClock, TimeSource, lock};

#[derive(Default)]
struct Contents {
    /// Each pool's key and records.
    pools: BTreeMap<String, (String, BTreeMap<u64, Record>)>,
    counters: BTreeMap<String, u64>,
    /// The last fence and the records of each set of claims.
    claims: BTreeMap<String, (u64, BTreeMap<Name, claim::Record>)>,
}

type Shared = Arc<Mutex<Contents>>;

static NAMED: PerProcess<Mutex<BTreeMap<String, Shared>>> = PerProcess::new();

pub(crate) struct Address {
    contents: Shared,
    generation: u64,
}

impl Address {
    /// `memory:` is a new store each time; `memory:name` is shared within the process.
    pub(super) fn new(name: &str) -> Self {
        let named = NAMED.get_or_init(Mutex::default);
        let contents = if name.is_empty() {
            Shared::default()
        } else {
            lock(named).entry(name.into()).or_default().clone()
        };
        Self { contents, generation: generation() }
    }

    pub(super) fn open(&self, scope: Scope) -> Result<MemoryStore> {
        if self.generation != generation() {
            return Err(invalid_url("a forked child cannot share its parent's memory: store"));
        }
        Ok(MemoryStore { contents: self.contents.clone(), scope })
    }
}

pub(super) struct MemoryStore {
    contents: Shared,
    scope: Scope,
}

/// With no clock of its own, the store lets no lease expire and calls no ceiling skewed.
fn timeless(terms: &Terms) -> Terms {
    Terms { lease_ms: 1, max_ahead_ms: i64::MAX / 2, ..*terms }
}

impl MemoryStore {
    fn records<T>(&self, then: impl FnOnce(&mut BTreeMap<u64, Record>) -> T) -> Result<T> {
        let mut contents = lock(&self.contents);
        let (key, records) = contents.pools.entry(self.scope.name.clone()).or_default();
        if records.is_empty() {
            key.clone_from(&self.scope.key);
        }
        self.scope.check_key(key).map(|()| then(records))
    }

    fn record<T>(&self, space: u64, then: impl FnOnce(&mut Record) -> T) -> Result<T> {
        self.records(|records| then(records.entry(space).or_insert(Record::NEW)))
    }
}

impl Store for MemoryStore {
    fn list(&mut self, _: Local) -> Result<Listing> {
        let holder = holder();
        let entry = |(&space, record): (&u64, &Record)| Entry {
            expires_ms: None,
            ..Entry::new(space, record, &holder, 0)
        };
        // The listing is dated before every renewal, which tells the reader that holders are alive.
        Ok(Listing {
            now_ms: -1,
            entries: self.records(|records| records.iter().map(entry).collect())?,
        })
    }

    fn claim(&mut self, terms: &Terms, _: Local) -> Result<Answer> {
        self.record(terms.space, |record| record.claim(&timeless(terms), 0))
    }

    fn renew(&mut self, terms: &Terms, _: Local) -> Result<Answer> {
        self.record(terms.space, |record| record.renew(&timeless(terms), 0))
    }

    fn release(&mut self, terms: &Terms) -> Result<Answer> {
        self.record(terms.space, |record| record.release(terms))
    }

    fn repair(&mut self, space: u64, local: Local) -> Result<bool> {
        self.record(space, |record| {
            (record.request == 0).then(|| record.free(local.wall_ms)).is_some()
        })
    }

    fn reserve(&mut self, block: &Block) -> Result<Option<u64>> {
        Ok(block.reserve(lock(&self.contents).counters.entry(self.scope.name.clone()).or_default()))
    }

    fn is_instant(&self) -> bool {
        true
    }

    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        let mut contents = lock(&self.contents);
        let (last_fence, records) = contents.claims.entry(self.scope.name.clone()).or_default();
        let written = swap.apply(records.get(name).cloned(), SystemClock.unix_ms(), last_fence);
        Ok(written.map_or_else(
            |found| found,
            |record| Reply::Written(records.entry(name.clone()).insert_entry(record).get().fence),
        ))
    }

    fn purge(&mut self, limit: usize) -> Result<usize> {
        let (mut contents, now_ms) = (lock(&self.contents), SystemClock.unix_ms());
        let (_, records) = contents.claims.entry(self.scope.name.clone()).or_default();
        Ok(records.extract_if(.., |_, record| record.expires_ms <= now_ms).take(limit).count())
    }
}
